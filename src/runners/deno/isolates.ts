import type { EarlyHit } from "../runner.ts";
import type { IsolateRecord } from "./isolate/protocol.ts";

/** What one test file left behind. Deno runs each test file in an isolate of its own. */
export interface Isolate {
  /** Absent when it was stopped before it wrote anything. */
  url?: string;
  /** Absent when it crashed or was stopped. */
  record?: IsolateRecord;
  /** Those that no record includes. */
  earlyHits: EarlyHit[];
}

/** Reads the lines of a record file. A record is an object, and an early hit is an array. */
export function readIsolate([urlLine, ...lines]: string[]): Isolate {
  const lastRecord = lines.findLastIndex((line) => line.startsWith("{"));
  return {
    url: urlLine ? JSON.parse(urlLine) : undefined,
    record: lastRecord < 0 ? undefined : JSON.parse(lines[lastRecord]),
    earlyHits: lines.slice(lastRecord + 1).map((line) => JSON.parse(line)),
  };
}
