// What the command and its sandbox tell each other. Each message is one line of JSON.
import type { Expression } from "../../codegen/whole_call_code.ts";
import type { ValueType } from "../../contract/inferred/value_type.ts";

/** What a rule of a written contract says of a call. The expected values are code. */
export type Expectation =
  | { kind: "returns" | "matches"; code: string }
  | { kind: "throws"; error?: string; messageCode?: string };

export interface SandboxCall extends Expression {
  /** True when its result is the target's own, and so must be of the batch's `resultType`. */
  checksResult?: boolean;
  expectations?: Expectation[];
}

/** The sandbox answers each call in turn, and drops the rest after one that does not end. */
export interface Batch {
  calls: SandboxCall[];
  /** A first try gives up soon. What seems not to end is tried again with more patience. */
  patience: "first" | "confirming";
  /** The declared type of the target's result. */
  resultType?: ValueType;
}

/** How a call ended. */
export type Ending =
  | "returned"
  /** By a `throw` in the code, or because a function of the platform refused its arguments. */
  | "threw"
  /** By an error that the engine raised in the project's code. */
  | "crashed"
  /** It kept running past the limit. */
  | "stalled"
  | "exhausted"
  /** Its promise is open, and nothing is left that could settle it. */
  | "pending"
  /** Its promise is open, and it still sets timers or waits for input. */
  | "waiting"
  | "denied"
  | "exited"
  /** A module or an export that the call needs did not load. */
  | "unavailable";

export interface Outcome {
  ending: Ending;
  /** The result or the error, short enough to print. */
  shown: string;
  /** Equal for equal results, and for errors of one class. */
  digest: string;
  /** Equal for outcomes that are alike, such as two texts of about one length. */
  shape: string;
  /** What is suspect in the result, such as `NaN`, or `text:undefined` for that word in a text. */
  marks: string[];
  error?: { name: string; message: string; url?: string; line?: number };
  /** The built-in property that the call added or replaced. */
  polluted?: string;
  /** True when it read the clock or drew a random number. */
  varies?: true;
  /** Present when the result was iterated over. */
  drained?: "sync" | "async";
  /** True for a loop that `node:vm` could stop, because no `await` came before it. */
  isStoppable?: true;
  /** The position of the first expectation that it does not meet. */
  unmet?: number;
}

/** A global of the sandbox. What comes out of a function that it wraps is no fault of the target. */
export const WATCH_CALLBACK = "__specproof_watch";

export const MOST_DRAINED_ITEMS = 200;

export function bareOutcome(ending: Ending, shown: string): Outcome {
  return { ending, shown, digest: ending, shape: ending, marks: [] };
}

export function isEndless({ ending }: Outcome): boolean {
  return ending === "stalled" || ending === "exhausted" || ending === "pending";
}

/** What the generated entry module hands to the sandbox. */
export interface SandboxSetup {
  /** Only lines that start with this are answers, since the code under trial may print too. */
  marker: string;
  /** The URL of the project's folder. It is left out of results, so that two checkouts agree. */
  rootUrl: string;
  /** By path from that folder. */
  modules: Record<string, () => Promise<Record<string, unknown>>>;
}
