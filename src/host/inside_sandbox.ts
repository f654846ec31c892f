// The I/O of the sandbox, which is a process with no permissions that makes made-up calls.

const { stdin, inspect } = Deno;

/** Each line of standard input. It must be called before `isolateFromHost`. */
export function inputLines(): AsyncIterable<string> {
  const chunks = stdin.readable.pipeThrough(new TextDecoderStream());
  return (async function* () {
    let unfinished = "";
    for await (const chunk of chunks) {
      const lines = (unfinished + chunk).split("\n");
      unfinished = lines.pop()!;
      yield* lines;
    }
  })();
}

export function inspectValue(value: unknown): string {
  // Deno would print half of a character as a replacement mark.
  if (typeof value === "string" && !value.isWellFormed()) return JSON.stringify(value);
  return inspect(value, {
    depth: 4,
    breakLength: Infinity,
    compact: true,
    iterableLimit: 12,
    colors: false,
  });
}

/** Takes away what needs no permission and could still be felt outside: output, input, exits and storage. */
export function isolateFromHost(onExit: () => never): void {
  const replace = (holder: object, key: string, value: unknown): void => {
    Reflect.defineProperty(holder, key, { value, writable: true, configurable: true });
  };
  for (const key of Object.keys(console)) replace(console, key, () => {});
  for (const stream of [Deno.stdout, Deno.stderr]) {
    replace(stream, "writeSync", (bytes: Uint8Array) => bytes.length);
    replace(stream, "write", (bytes: Uint8Array) => Promise.resolve(bytes.length));
    replace(stream, "writable", new WritableStream());
    replace(stream, "close", () => {});
  }
  // Standard input carries the calls, and code that asks a person for input cannot be tried.
  const refuseInput = (): never => {
    throw new Deno.errors.NotCapable("Requires standard input");
  };
  for (const key of ["read", "readSync", "setRaw", "close"]) replace(stdin, key, refuseInput);
  Reflect.defineProperty(stdin, "readable", { get: refuseInput });
  for (const key of ["prompt", "confirm", "alert"]) replace(globalThis, key, refuseInput);
  for (const key of ["localStorage", "caches"]) {
    const refuseStorage = (): never => {
      throw new Deno.errors.NotCapable(`Requires ${key}`);
    };
    Reflect.defineProperty(globalThis, key, { get: refuseStorage });
  }
  replace(Deno, "openKv", undefined);
  replace(Deno, "exit", onExit);
  replace(globalThis, "close", onExit);
}

/** What the watchdog writes to standard error before it ends the process. */
export const WATCHDOG_WORDS = { stalled: "specproof: stalled", exhausted: "specproof: exhausted" };

const MOST_RESIDENT_BYTES = 1 << 30;
const CHECK_EVERY_MILLISECONDS = 25;
/** A call that is blocked uses no processor, so it is ended after this many times its limit. */
const CLOCK_TIME_FACTOR = 6;

/**
 * It runs in a Worker, so that it works while the main thread is in an endless loop. It counts
 * processor time, which a busy machine does not use up. `shared` holds the number of the running
 * call, and its limit in milliseconds, which is 0 between calls.
 */
const WATCHDOG_CODE = `onmessage = ({ data: shared }) => {
  const used = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  const say = (text) => Deno.stderr.writeSync(new TextEncoder().encode(text));
  const end = (text) => { try { say(text); } finally { Deno.kill(Deno.pid, "SIGKILL"); } };
  let call, usedAtStart, start;
  setInterval(() => {
    // This write fails once the command has gone.
    try { say(" "); } catch { end(""); }
    if (Deno.memoryUsage().rss > ${MOST_RESIDENT_BYTES}) end("${WATCHDOG_WORDS.exhausted}");
    const limit = Atomics.load(shared, 1);
    if (call !== Atomics.load(shared, 0) || limit === 0) {
      [call, usedAtStart, start] = [Atomics.load(shared, 0), used(), performance.now()];
    } else if (used() - usedAtStart > limit || performance.now() - start > limit * ${CLOCK_TIME_FACTOR}) {
      end("${WATCHDOG_WORDS.stalled}");
    }
  }, ${CHECK_EVERY_MILLISECONDS});
  postMessage("ready");
};`;

/** Returns a function that gives the next piece of work its limit in milliseconds, or 0 for none. */
export async function startWatchdog(): Promise<(limit: number) => void> {
  const shared = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  const url = `data:text/javascript,${encodeURIComponent(WATCHDOG_CODE)}`;
  const worker = new Worker(url, { type: "module" });
  worker.postMessage(shared);
  // A Worker needs the main thread in order to start, so no call may run before it has.
  await new Promise((resolve) => worker.onmessage = resolve);
  return (limit) => {
    Atomics.add(shared, 0, 1);
    Atomics.store(shared, 1, limit);
  };
}
