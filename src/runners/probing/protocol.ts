// What the command and the processes under test tell each other, through files in the run folder.
//
// The command writes one plan file. It is made of sections, so that a process reads only those of
// the modules that it loads. Each process writes one log file, with a `LogEvent` on each line.

import type { Criterion } from "../../plan/criteria.ts";
import type { Tally } from "../../plan/tally.ts";

/** A part of the plan file, in bytes from the end of its head. */
export type Section = [start: number, length: number];

/** The start of the plan file, which every process reads. */
export interface PlanHead {
  /**
   * By URL, the test files that load only what their imports show, and so start no Worker and do not
   * use `node:child_process`. The value is whether a target is among what they load.
   */
  plainTestFiles: Record<string, boolean>;
  /** The script of session_main.ts. It is absent when there is nothing to probe. */
  session?: Section;
  /** A `PlanIndex`. */
  index: Section;
  /** The names of the properties that some probe reads. */
  propertyKeys: string[];
  /** For each target module that is also imported as text or bytes, by `pathKey`, a `data:` URL of its file. */
  importedAsData: Record<string, Section>;
}

export interface PlanIndex {
  criterion: Criterion;
  modules: ModuleEntry[];
}

export interface ModuleEntry {
  /** The `pathKey` of its real path, and of each link to it that is known. */
  keys: string[];
  firstTarget: string;
  /** The code that the runner is expected to load, and then the code to run in its place. */
  code: Section;
  /** Where the first of those two ends, in characters. */
  plainLength: number;
  hasModuleSyntax: boolean;
  /** For a module that is probed as it is written, the JSON of its `map` and its `splices`. */
  mapping?: Section;
  /** Its contracts in their JSON form, one on each line. */
  contracts: Section;
}

export type LogEvent =
  /** The first line. A child process gives its own ID, and the test file that started it. */
  | { type: "start"; testFile: string; mainModule: string; child?: string }
  /** A local module was loaded with its probes, or without any. */
  | { type: "probed" | "unprobed"; url: string }
  /** An ES module was required, and so was not hooked. */
  | { type: "required"; path: string }
  /** The tests have load hooks, which can keep a module from ours. */
  | { type: "own_hooks" }
  /** The URL is null where it is not known. */
  | { type: "worker"; url: string | null }
  | { type: "child"; child: ChildCommand }
  /** A call that showed something new. It is written at once, so that it outlives a crash. */
  | { type: "first_call"; target: string; tally: Tally }
  /** All the calls so far, which replace those of every earlier line. */
  | { type: "totals"; tallies: [target: string, tally: Tally][] }
  /** From a runner's main process: a test file that failed to load, or whose worker died. */
  | { type: "unfinished_file"; url: string }
  /** From a runner's main process: tests ran in a place where there are no probes. */
  | { type: "unseen_pool"; pool: string }
  /** The test file has run all its tests. */
  | { type: "end" }
  /** The test file asked to end the process. */
  | { type: "exit" };

/** A program that the tests started. */
export interface ChildCommand {
  program: string;
  args: string[];
  /** The working folder of the parent, and then the one that the child was given, if any. */
  folders: string[];
  /** Present if it was given our preload, and so should write a log of its own. */
  id?: string;
}

/**
 * The text by which a `file:` URL is matched with a module. Tools disagree on which characters of a
 * path to escape, so it has no escapes.
 */
export function pathKey(url: string): string {
  return withoutQuery(url).replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

export function withoutQuery(url: string): string {
  return url.replace(/[?#].*/s, "");
}

/** What a transpiler puts in front of the source map at the end of its output. */
export const INLINE_MAP_START = "//# sourceMappingURL=data:application/json;base64,";
