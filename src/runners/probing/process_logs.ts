import type { Tally } from "../../plan/tally.ts";
import type { TestFileResult } from "../runner.ts";
import type { ChildCommand, LogEvent } from "./protocol.ts";

/** What one test file, or one child process of it, left behind. */
export interface ProcessLog {
  /** Absent when it was stopped before it wrote anything. */
  testFile?: string;
  /** The test file again, or a child's script. */
  mainModule?: string;
  /** Present for a child process. */
  child?: string;
  state: "unfinished" | "exited" | "ended";
  /** The last totals, and then any first calls that came after them. */
  tallies: [target: string, tally: Tally][];
  /** The URLs of the local modules that were loaded, with probes and without. */
  probed: string[];
  unprobed: string[];
  required: string[];
  hasOwnHooks: boolean;
  workers: (string | null)[];
  children: ChildCommand[];
  unfinishedFiles: string[];
  unseenPools: string[];
}

/** A log that names no test file is that of a runner's own process. */
export function testFileResults(logs: ProcessLog[]): TestFileResult[] {
  return logs.flatMap(({ testFile: url, tallies, probed, unprobed }) =>
    url === undefined ? [] : { url, tallies, loaded: [...probed, ...unprobed] }
  );
}

/** Reads the lines of a log file. */
export function readLog(lines: string[]): ProcessLog {
  const log: ProcessLog = {
    state: "unfinished",
    tallies: [],
    probed: [],
    unprobed: [],
    required: [],
    hasOwnHooks: false,
    workers: [],
    children: [],
    unfinishedFiles: [],
    unseenPools: [],
  };
  for (const line of lines) addEvent(log, JSON.parse(line));
  return log;
}

function addEvent(log: ProcessLog, event: LogEvent): void {
  switch (event.type) {
    case "start":
      log.testFile = event.testFile;
      log.mainModule = event.mainModule;
      log.child = event.child;
      break;
    case "probed":
    case "unprobed":
      log[event.type].push(event.url);
      break;
    case "required":
      log.required.push(event.path);
      break;
    case "own_hooks":
      log.hasOwnHooks = true;
      break;
    case "worker":
      log.workers.push(event.url);
      break;
    case "child":
      log.children.push(event.child);
      break;
    case "unfinished_file":
      log.unfinishedFiles.push(event.url);
      break;
    case "unseen_pool":
      if (!log.unseenPools.includes(event.pool)) log.unseenPools.push(event.pool);
      break;
    case "first_call":
      log.tallies.push([event.target, event.tally]);
      break;
    case "totals":
      log.tallies = event.tallies;
      break;
    case "exit":
      // The runner may catch the attempt and go on, and an `end` then follows.
      if (log.state === "unfinished") log.state = "exited";
      break;
    case "end":
      log.state = "ended";
  }
}
