import type { Source } from "./error.ts";

/** The end of a frame, as in `at run (file:///app/main.ts:12:5)`. It captures the URL and line. */
const FRAME_LOCATION = /((?:file|https?):\/\/.*?):(\d+):\d+\)?$/;

/** V8's `Error`, captured before any test can stub it. */
const V8Error = Error as ErrorConstructor & { stackTraceLimit: number };
const { captureStackTrace } = V8Error;
const { set } = Reflect;

/** The file and line of one frame of a stack trace. Frames of built-in functions have none. */
export function frameSource(frame: string): Source | undefined {
  const match = FRAME_LOCATION.exec(frame);
  return match ? { path: match[1], line: Number(match[2]) } : undefined;
}

/**
 * A stack trace of the nearest `depth` callers of `callee`, which must be running. It uses the
 * `Error` of this realm, so a probe calls it only from a realm of its own.
 */
export function stackAbove(callee: CallableFunction, depth: number): string {
  const holder = { stack: "" };
  const usualLimit = V8Error.stackTraceLimit;
  // Unlike an assignment, this does not throw where the program has frozen `Error`.
  set(V8Error, "stackTraceLimit", depth);
  captureStackTrace(holder, callee);
  set(V8Error, "stackTraceLimit", usualLimit);
  // A program's `Error.prepareStackTrace` can make the stack something other than a string.
  return `${holder.stack}`;
}

/** Where `builder` was called. */
export function callSite(builder: CallableFunction): Source {
  // This takes two frames, since in `names.map(builder)` the first is that of the built-in `map`.
  const frames = stackAbove(builder, 2).split("\n");
  const site = frames.map(frameSource).find((source) => source !== undefined);
  return { path: site?.path ?? "unknown", line: site?.line ?? 1, kind: "dsl" };
}
