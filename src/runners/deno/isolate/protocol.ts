// What the command and the test isolates tell each other, through files in the run folder.
//
// The plan file has a `RunIndex` on its first line, and then one line for each target module, with
// that module's contracts. An isolate parses only the lines of the modules that it loads.
// A record file has the test file's URL, then its early hits, then an `IsolateRecord`.

import type { Criterion } from "../../../plan/criteria.ts";
import type { TestFileResult } from "../../runner.ts";

/** Passed in the query of the preload's URL, which needs no permission to read. */
export interface PreloadOptions {
  folder: string;
  planPath: string;
  /** The permissions that were added for that folder only. */
  revoke: ("read" | "write")[];
}

export interface RunIndex {
  criterion: Criterion;
  /** Each URL of a target module, with the line after this one that holds its contracts. */
  modules: [url: string, line: number][];
  /** The test files that cannot reach any target. */
  unrelated: string[];
}

/** A module's URL as the index lists it. */
export function withoutQueryOrFragment(url: string): string {
  return url.replace(/[?#].*/s, "");
}

/** Where probes went into a module. */
export interface ProbedModule {
  url: string;
  splices: [offset: number, length: number][];
  probedLength: number;
  /** The length of the code that Deno runs when nothing is probed. */
  plainLength: number;
}

/** All that one isolate saw. */
export interface IsolateRecord extends Pick<TestFileResult, "matches" | "tallies"> {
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

export function emptyIsolateRecord(): IsolateRecord {
  return { matches: [], tallies: [], probed: [], unprobed: [], required: [], workers: [] };
}
