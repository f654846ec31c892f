// What the command and the test isolates tell each other, through files in the run's folder.
import type { ContractForm } from "../../../contract/form.ts";
import type { TargetMatch } from "../../../instrument/bind.ts";
import type { Criterion } from "../../../plan/criteria.ts";
import type { Tally } from "../../../plan/tally.ts";

/** Passed in the query of the preload's URL, which needs no permission to read. */
export interface PreloadOptions {
  folder: string;
  /** The permissions that were added for that folder only. */
  revoke: ("read" | "write")[];
}

/** Locked until it is complete. Its first line is a `RunIndex`; each other, a module's contracts. */
export const PLAN_FILE = "plan";
export const RECORD_PREFIX = "record-";

export interface RunIndex {
  criterion: Criterion;
  /** Each URL of a target module, with the line that holds its contracts. */
  modules: [url: string, line: number][];
  /** The test files that cannot reach any target. */
  unrelated: string[];
}

/** Where probes went into a module. */
export interface ProbedModule {
  url: string;
  splices: [offset: number, length: number][];
  probedLength: number;
  /** The length of the code that Deno runs when nothing is probed. */
  plainLength: number;
}

/** A call that was the first to earn some slots. It is written at once, so that it outlives a crash. */
export type EarlyHit = [target: string, slots: number[]];

/** A record file holds the test file's URL, then its early hits, then this, one to a line. */
export interface IsolateRecord {
  bindings: [target: string, binding: TargetMatch][];
  tallies: [target: string, tally: Tally][];
  probed: ProbedModule[];
  /** The other local modules that were loaded. */
  unprobed: string[];
  /** The paths of the ES modules that were required, and so not hooked. */
  required: string[];
  /** True when the tests have load hooks, which can keep a module from ours. */
  hasOwnHooks?: boolean;
  /** True when the file ended the process, so that later tests never ran. */
  exited?: boolean;
  /** The URL of each Worker, or null where it is not known. */
  workers: (string | null)[];
}

/** A module to read without running it, with the contracts that it should fit. */
export interface Inspection {
  path: string;
  forms: ContractForm[];
}

export interface Inspected {
  bindings: [target: string, binding: TargetMatch][];
  /** Null where they are not all known. */
  exportNames: string[] | null;
}
