// Runs before each test file, in that file's isolate.
import {
  type EarlyHit,
  type IsolateRecord,
  PLAN_FILE,
  type PreloadOptions,
  RECORD_PREFIX,
  type RunIndex,
} from "./protocol.ts";

const { folder, revoke }: PreloadOptions = JSON.parse(
  new URL(import.meta.url).searchParams.get("run")!,
);

// Not named with crypto.randomUUID, which --seed makes the same in every isolate.
const recordPath = Deno.makeTempFileSync({ dir: folder, prefix: RECORD_PREFIX });
const recordFile = Deno.openSync(recordPath, { write: true });
const [indexLine, ...moduleLines] = awaitPlan().split("\n");
for (const name of revoke) Deno.permissions.revokeSync({ name, path: folder });

// Captured, because a test may stub any of them and never restore it.
const { stringify } = JSON;
const encode = TextEncoder.prototype.encode.bind(new TextEncoder());
const write = recordFile.writeSync.bind(recordFile);
const listen = addEventListener.bind(globalThis);

const index: RunIndex = JSON.parse(indexLine);

append(() => Deno.mainModule);
const canReach = index.modules.length > 0 && !index.unrelated.includes(Deno.mainModule);
const prober = canReach
  ? new (await import("./prober.ts")).Prober(index, moduleLines, (hit) => append(() => hit))
  : undefined;

// Deno.exit() sends unload alone.
let exited = true;
listen("unload", finish);
// A second record follows the tests' own unload listeners, unless one of them stops the event.
listen("beforeunload", ({ cancelable }) => {
  if (cancelable && exited) listen("unload", () => finish());
  exited &&= !cancelable;
});

/** The command starts the tests while it still loads contracts, and holds a lock until then. */
function awaitPlan(): string {
  const file = Deno.openSync(`${folder}/${PLAN_FILE}`);
  file.lockSync(false);
  file.close();
  // An empty plan means that the command was killed. Nobody is waiting for these tests.
  return Deno.readTextFileSync(`${folder}/${PLAN_FILE}`) || Deno.exit(1);
}

function finish(): void {
  const nothing = {
    bindings: [],
    tallies: [],
    probed: [],
    unprobed: [],
    required: [],
    workers: [],
  };
  append(() => ({ ...prober?.record() ?? nothing, exited }));
}

function append(entry: () => string | EarlyHit | IsolateRecord): void {
  try {
    const bytes = encode(`${stringify(entry())}\n`);
    for (let done = 0; done < bytes.length;) done += write(done ? bytes.subarray(done) : bytes);
  } catch {
    // The tests' result must not change. The command reports a record that has no end.
  }
}
