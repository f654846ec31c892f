import type { Tally } from "../../plan/tally.ts";
import type { TestFileResult } from "../runner.ts";
import type { ChildCommand, RecordEvent } from "./protocol.ts";

/** What one test file, or one child process of it, left behind. */
export interface ProcessRecord {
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

/** A record that names no test file is that of a runner's own process. */
export function testFileResults(records: ProcessRecord[]): TestFileResult[] {
  return records.flatMap(({ testFile: url, tallies, probed, unprobed }) =>
    url === undefined ? [] : { url, tallies, loaded: [...probed, ...unprobed] }
  );
}

/** Reads the lines of a record file. */
export function readRecord(lines: string[]): ProcessRecord {
  const record: ProcessRecord = {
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
  for (const line of lines) addEvent(record, JSON.parse(line));
  return record;
}

function addEvent(record: ProcessRecord, event: RecordEvent): void {
  switch (event.type) {
    case "start":
      record.testFile = event.testFile;
      record.mainModule = event.mainModule;
      record.child = event.child;
      break;
    case "probed":
    case "unprobed":
      record[event.type].push(event.url);
      break;
    case "required":
      record.required.push(event.path);
      break;
    case "own_hooks":
      record.hasOwnHooks = true;
      break;
    case "worker":
      record.workers.push(event.url);
      break;
    case "child":
      record.children.push(event.child);
      break;
    case "unfinished_file":
      record.unfinishedFiles.push(event.url);
      break;
    case "unseen_pool":
      if (!record.unseenPools.includes(event.pool)) record.unseenPools.push(event.pool);
      break;
    case "first_call":
      record.tallies.push([event.target, event.tally]);
      break;
    case "totals":
      record.tallies = event.tallies;
      break;
    case "exit":
      // The runner may catch the attempt and go on, and an `end` then follows.
      if (record.state === "unfinished") record.state = "exited";
      break;
    case "end":
      record.state = "ended";
  }
}
