import type { DocumentHeader } from "../diagnostics/document.ts";
import type { Source } from "../diagnostics/error.ts";

/**
 * What is wrong with a call.
 *
 * - `hang`: it never returns, never settles, or exhausts memory.
 * - `crash`: the engine raised an error, where the code has no `throw`.
 * - `nan`, `junk`: its result has NaN, a text such as "undefined", half of a character, or a value
 *   outside its declared type.
 * - `pollution`: it changed a built-in.
 * - `rule`: it breaks a rule of its written contract.
 * - `changed`: it ends otherwise than at another revision.
 */
export type Symptom = "hang" | "crash" | "nan" | "junk" | "pollution" | "rule" | "changed";

/** A call that goes wrong. It has been confirmed in a process of its own. */
export interface TrialFinding {
  /** Stable for as long as the target and the cause are. A baseline can accept it. */
  id: string;
  /** The target. */
  target: string;
  /** What is wrong. */
  symptom: Symptom;
  /** The call as source text. */
  call: string;
  /** A module for the project root, whose default export makes the call. */
  script: string;
  /** What the call does in the working tree, such as `never returns`. */
  outcome: string;
  /** For `changed`, what it does at the other revision. */
  earlier_outcome?: string;
  /** For `changed`, that revision. */
  against?: string;
  /** The line that raised the error, or else the one that is most to do with the changed input. */
  source: Source;
  /** The other targets that lead to the same cause. */
  also_through?: string[];
}

/**
 * A target of which no call was made.
 *
 * @internal
 */
export interface UntriedTarget {
  /** The target. */
  target: string;
  /** Why not. */
  reason: string;
}

/** The result of {@linkcode tryCalls}. */
export interface TrialReport extends DocumentHeader<"trial"> {
  /** The seed of the random variations. */
  seed: number;
  /** The revision that the working tree was compared with. */
  against?: string;
  /** The result of the suite, or null when it gave none. */
  tests_passed: boolean | null;
  /** How many targets were tried. */
  target_count: number;
  /** How many calls were made. */
  trial_count: number;
  /** The most serious come first. */
  findings: TrialFinding[];
  /** The IDs of the findings that the baseline accepts. They are not among `findings`. */
  accepted: string[];
  /** The targets that could not be tried. */
  not_tried: UntriedTarget[];
  /** The targets whose calls are so slow that they did not get their whole budget. */
  cut_short: string[];
  /** The test file that `--to` wrote. */
  written?: string;
}
