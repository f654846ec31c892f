// Tells a crash from a deliberate error.
import { frameSource } from "../../diagnostics/call_site.ts";
import { inspectValue } from "../../host/inside_sandbox.ts";
import { bareOutcome, type Outcome } from "./protocol.ts";
import type { World } from "./world.ts";

/** `JSON.parse` and its like raise a SyntaxError to refuse a text, which is what they are for. */
const CRASH_PROTOTYPES: object[] = [TypeError, RangeError, ReferenceError, URIError]
  .map(({ prototype }) => prototype);
/** A frame of one of the language's own functions, such as `at String.repeat (<anonymous>)`. */
const BUILT_IN_FRAME = /\((<anonymous>|native|index \d+)\)$/;
/** These refuse a value, a pattern or a locale in words that a caller can act on. */
const REFUSING_FRAME =
  /(JSON\.stringify|replaceAll|matchAll|toLocale|localeCompare|Intl|Locale|Format|Collator|Segmenter).*\(<anonymous>\)/;
const MOST_CAUSES = 5;

/** Thrown in place of ending the process. */
export class ExitRequest extends Error {}

export function outcomeOfError(error: unknown, world: World, rootUrl: string): Outcome {
  if (error instanceof ExitRequest) return bareOutcome("exited", "asks to end the process");
  if (!(error instanceof Error)) {
    return { ...bareOutcome("threw", `throws ${inspectValue(error)}`), digest: "threw a value" };
  }
  const denial = causesOf(error).find(({ name, message }) =>
    name === "NotCapable" || /^Requires \w+ access/.test(message)
  );
  if (denial) return bareOutcome("denied", denial.message.split(/,| to /)[0]);

  const name = String(error.name);
  const message = String(error.message).split("\n")[0];
  const isByEngine = CRASH_PROTOTYPES.includes(Object.getPrototypeOf(error)) &&
    !world.wasConstructed(error);
  // To format a stack takes longer than most calls do, and only a crash needs one.
  const stack = isByEngine ? String(error.stack) : "";
  const allFrames = stack.split("\n").filter((line) => /^\s+at /.test(line));
  const frames = allFrames.filter((frame) => !BUILT_IN_FRAME.test(frame));
  const sources = frames.map((frame) =>
    frame.includes("(eval at ") ? undefined : frameSource(frame)
  );
  const own = sources.find((source) =>
    source?.path.startsWith(rootUrl) && !source.path.includes("/node_modules/")
  );
  // An error on top of the stack of the platform, or of a made-up callback, is not the project's.
  const isCrash = sources[0] !== undefined && own !== undefined &&
    !REFUSING_FRAME.test(allFrames[0]);
  return {
    ending: isCrash ? "crashed" : "threw",
    shown: `throws ${name}: ${message}`,
    digest: `threw ${name}`,
    shape: `${name} ${own?.line} ${message.replace(/["'`:].*|\d+/g, "").slice(0, 40)}`,
    marks: [],
    error: { name, message, url: own?.path, line: own?.line },
  };
}

function causesOf(error: Error): Error[] {
  const chain = [error];
  while (chain.length < MOST_CAUSES && chain.at(-1)!.cause instanceof Error) {
    chain.push(chain.at(-1)!.cause as Error);
  }
  return chain;
}
