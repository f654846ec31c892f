// What a run needs from a test runner. All that is particular to one runner is in a folder of its
// own, behind this interface.

import type { CompiledContract } from "../contract/compiled.ts";
import type { Diagnostic } from "../diagnostics/error.ts";
import type { RunScope } from "../evidence/report.ts";
import type { TargetMatch } from "../instrument/match_targets.ts";
import type { Criterion } from "../plan/criteria.ts";
import type { Tally } from "../plan/tally.ts";

export interface Runner {
  /** What a report says of a run with these arguments, before anything has been started.
   * Of the arguments it may keep the flags' names, and values only where they select tests. */
  describe(
    args: readonly string[],
    cwd: string,
  ): Pick<RunScope, "runtime" | "arguments" | "filter" | "window">;
  /** Starts the tests at once, so that their start-up overlaps the loading of contracts. */
  start(options: SuiteOptions): Promise<StartedSuite>;
}

export interface SuiteOptions {
  cwd: string;
  root: string;
  /** The runner's own arguments, as the user gave them. */
  args: readonly string[];
  /** Keeps standard output free for a JSON document. */
  outputToStderr?: boolean;
  signal?: AbortSignal;
}

/** A suite whose test files wait for `release`. Its methods are called once each, in this order. */
export interface StartedSuite {
  /** The flags with which Deno resolves the imports of contract files as the tests' own. */
  resolutionFlags: string[];
  /** Tells the test files which functions to probe, and lets them go on. */
  release(modules: TargetModules, criterion: Criterion): Promise<void>;
  /** Waits for the tests to end. */
  finish(): Promise<SuiteResult>;
  /** Removes what the run made. It is called even when an earlier step has failed. */
  dispose(): Promise<void>;
}

/** The contracts of each target module, by its real path. */
export type TargetModules = Map<string, CompiledContract[]>;

export interface SuiteResult {
  /** Null when the tests gave no result, as when they were stopped. */
  passed: boolean | null;
  runtime: RunScope["runtime"];
  /** Whether each target could be probed, in the code as the runner loads it. */
  matches: Map<string, TargetMatch>;
  testFiles: TestFileResult[];
  blindSpots: BlindSpot[];
}

/** What the probes saw while one test file ran, or in one child process of it. */
export interface TestFileResult {
  url: string;
  /** A target may have several, which add up. */
  tallies: [target: string, tally: Tally][];
  /** The URLs of the local modules that it loaded. */
  loaded: string[];
}

/** A reason why calls may have gone unseen. What is absent from those targets is then unknown. */
export interface BlindSpot {
  reason: Diagnostic;
  /** The paths of the target modules concerned, or "all" when the run as a whole broke off. */
  modules: string[] | "all";
}
