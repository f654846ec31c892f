// Runs before each test file, in that file's isolate.
import { awaitPendingFile } from "../../../host/await_pending_file.ts";
import { currentTestFile, openRecordFile, revokePermission } from "../../../host/inside_tests.ts";
import type { EarlyHit } from "../../runner.ts";
import type { Prober } from "./prober.ts";
import {
  emptyIsolateRecord,
  type IsolateRecord,
  type PreloadOptions,
  type RunIndex,
} from "./protocol.ts";

const options: PreloadOptions = JSON.parse(new URL(import.meta.url).searchParams.get("run")!);
const writeLine = openRecordFile(options.folder);
const [indexLine, ...moduleLines] = awaitPendingFile(options.planPath).split("\n");
for (const name of options.revoke) revokePermission(name, options.folder);

// Captured, because a test may stub either and never restore it.
const { stringify } = JSON;
const listen = addEventListener.bind(globalThis);

const index: RunIndex = JSON.parse(indexLine);
writeStart();
const prober = await startProber();

// A file that ends by itself gets a cancelable `beforeunload` and then `unload`. Deno.exit() sends
// `unload` alone.
let endedByItself = false;
listen("unload", writeRecord);
listen("beforeunload", ({ cancelable }) => {
  if (!cancelable || endedByItself) return;
  endedByItself = true;
  // The tests' own unload listeners may call targets too, so a second record follows them.
  listen("unload", () => writeRecord());
});

/** Returns undefined in a test file that can reach no target, which then runs as it always does. */
async function startProber(): Promise<Prober | undefined> {
  if (index.modules.length === 0 || index.unrelated.includes(currentTestFile())) return undefined;
  const module = await import("./prober.ts");
  return new module.Prober(index, moduleLines, writeEarlyHit);
}

/** The first line names the test file. A start that no record follows makes absence unknown. */
function writeStart(): void {
  append(currentTestFile);
}

/** The first hit of a slot is written at once, so that it outlives a crash. */
function writeEarlyHit(hit: EarlyHit): void {
  append(() => hit);
}

function writeRecord(): void {
  append(() => ({ ...prober?.record() ?? emptyIsolateRecord(), exited: !endedByItself }));
}

/** It takes a function, so that a failure in making the entry is caught too. */
function append(makeEntry: () => string | EarlyHit | IsolateRecord): void {
  try {
    writeLine(stringify(makeEntry()));
  } catch {
    // The tests' result must not change. The command reports a record that has no end.
  }
}
