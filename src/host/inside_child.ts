// The I/O of our own programs that run as child processes: the contract loader and the type reader.

import { writeAll } from "./terminal.ts";

// Captured now, because the user's modules load later and may replace them.
const { exit, stdout } = Deno;
const originalStdout = { writeSync: stdout.writeSync.bind(stdout) };

/** Reads the JSON that the parent process sends on standard input. */
export function readStandardInput<Value>(): Promise<Value> {
  return new Response(Deno.stdin.readable).json();
}

export function writeToParent(text: string): void {
  writeAll(originalStdout, text);
}

export function exitChild(status: number): never {
  return exit(status);
}
