// Starts Deno as a child process, and sees to it that no child outlives this process.

import { findDeno } from "./deno.ts";
import { writeAll } from "./terminal.ts";

/** Keeps colours and notices out of output that we read. */
const QUIET_ENV = {
  NO_COLOR: "1",
  FORCE_COLOR: "",
  RUST_BACKTRACE: "0",
  DENO_NO_UPDATE_CHECK: "1",
};

/** Most children end sooner than this, and so cost no watcher process. */
const WATCH_AFTER_MILLISECONDS = 300;

/** Resolves once in the life of this process, when the first child has all its input. */
const firstChildAtWork = Promise.withResolvers<void>();

/**
 * Waits until a child has all its input, or until `job` has ended without one. That is the time
 * to import more modules: loading blocks this thread, and any sooner it would hold up the child.
 */
export async function untilChildWorks(job: Promise<unknown>): Promise<void> {
  await Promise.race([firstChildAtWork.promise, job]);
}

/** A running Deno whose three standard streams are pipes. */
export interface PipedChild {
  stdout: ReadableStream<Uint8Array>;
  stderr: ReadableStream<Uint8Array>;
  /** Resolves, when the child has ended, to whether it succeeded. */
  ended: Promise<boolean>;
  /** Writes all of its standard input. It must be called once, even with nothing to say. */
  send(input: string): Promise<void>;
  kill(): void;
}

export function startPiped(args: string[], cwd?: string): PipedChild {
  const child = new Deno.Command(findDeno().path, {
    args,
    cwd,
    env: QUIET_ENV,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  // Until it has its input the child needs no watcher, since it ends when its standard input closes.
  const inputSent = Promise.withResolvers<void>();
  return {
    stdout: child.stdout,
    stderr: child.stderr,
    ended: inputSent.promise
      .then(() => killWithParent(child, WATCH_AFTER_MILLISECONDS))
      .then((status) => status.success),
    async send(input: string): Promise<void> {
      await sendInput(child, input);
      inputSent.resolve();
      firstChildAtWork.resolve();
    },
    kill: () => sendSignal(child, "SIGKILL"),
  };
}

export interface ProcessOutput {
  success: boolean;
  stdout: string;
  stderr: string;
}

export interface QuietOptions {
  cwd?: string;
  /** Defaults to Deno. */
  program?: string;
  /** Variables to add. */
  env?: Record<string, string>;
  /** Its standard input. The child starts at once, and need not wait for this to be ready. */
  input?: Promise<string>;
  signal?: AbortSignal;
}

/** Runs a Deno command of SpecProof's own, and keeps its output from the user. */
export async function runQuietly(
  args: string[],
  { cwd, program, env, input, signal }: QuietOptions = {},
): Promise<ProcessOutput> {
  const child = new Deno.Command(program ?? findDeno().path, {
    args,
    cwd,
    env: { ...QUIET_ENV, ...env },
    signal,
    stdin: input ? "piped" : "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const [{ success, stdout, stderr }] = await Promise.all([
    child.output(),
    input && sendInput(child, input),
    killWithParent(child, WATCH_AFTER_MILLISECONDS),
  ]);
  const decoder = new TextDecoder();
  return { success, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Our programs run under none of the project's settings, and can only read. */
const OWN_PROGRAM_FLAGS = [
  "--quiet",
  "--no-config",
  "--no-lock",
  "--node-modules-dir=none",
  "--allow-read",
  "--allow-env",
];

/** Runs one of the bundles of child_modules.ts, which loads none of the project's code. */
export function runOwnProgram(path: string, options: QuietOptions): Promise<ProcessOutput> {
  return runQuietly(["run", ...OWN_PROGRAM_FLAGS, path], options);
}

export interface VisibleOptions {
  cwd: string;
  /** Defaults to Deno. */
  program?: string;
  /** Variables to add. */
  env?: Record<string, string>;
  /** Sends its standard output to standard error, to keep ours free for a JSON document. */
  outputToStderr?: boolean;
  signal?: AbortSignal;
  /** Until this resolves, the child notices by itself when we have gone, and needs no watcher. */
  watchAfter?: Promise<void>;
  /** A folder that the child writes to, which is removed if this process is killed outright. */
  scratchFolder?: string;
}

/** Runs a command whose output is for the user. */
export async function runVisibly(
  args: string[],
  { cwd, program, env, outputToStderr, signal, watchAfter, scratchFolder }: VisibleOptions,
): Promise<"succeeded" | "failed" | "killed"> {
  const stdout = outputToStderr ? "piped" : "inherit";
  const child = new Deno.Command(program ?? findDeno().path, { args, cwd, env, stdout }).spawn();
  const terminate = (): void => sendSignal(child, "SIGTERM");
  signal?.addEventListener("abort", terminate);
  const watched = Promise.race([watchAfter, child.status]).then(() => {
    firstChildAtWork.resolve();
    return killWithParent(child, 0, scratchFolder);
  });
  try {
    if (outputToStderr) {
      for await (const chunk of child.stdout) writeAll(Deno.stderr, chunk);
    }
    const status = await child.status;
    if (status.signal) return "killed";
    return status.success ? "succeeded" : "failed";
  } finally {
    terminate();
    await watched;
    signal?.removeEventListener("abort", terminate);
  }
}

function sendSignal(child: Deno.ChildProcess, signal: Deno.Signal): void {
  try {
    child.kill(signal);
  } catch {
    // It has already ended.
  }
}

/** A child that has ended takes no input. That is no error here, since its exit status says why. */
async function sendInput(child: Deno.ChildProcess, input: Promise<string> | string): Promise<void> {
  const stdin = child.stdin.getWriter();
  try {
    const bytes = new TextEncoder().encode(await input);
    await stdin.write(bytes).catch(() => {});
  } finally {
    await stdin.close().catch(() => {});
  }
}

/**
 * Waits for a child, and ends it if this process is killed outright first. A child in an endless
 * loop can notice nothing, so a third process waits for our end of a pipe to close.
 */
async function killWithParent(
  child: Deno.ChildProcess,
  delayMilliseconds: number,
  scratchFolder?: string,
): Promise<Deno.CommandStatus> {
  let watcher: Deno.ChildProcess | undefined;
  const timer = setTimeout(() => {
    watcher = startWatcher(child.pid, scratchFolder);
  }, delayMilliseconds);
  const status = await child.status;
  clearTimeout(timer);
  if (watcher) {
    sendSignal(watcher, "SIGKILL");
    await watcher.status;
    await watcher.stdin.close().catch(() => {});
  }
  return status;
}

function startWatcher(pid: number, scratchFolder?: string): Deno.ChildProcess {
  const removal = scratchFolder === undefined
    ? ""
    : `Deno.removeSync(${JSON.stringify(scratchFolder)}, { recursive: true });`;
  const script = `await Deno.stdin.read(new Uint8Array(1));
    try { Deno.kill(${pid}, "SIGKILL"); } finally { ${removal} }`;
  return new Deno.Command(findDeno().path, {
    args: ["eval", "--no-config", "--no-npm", "--ext=js", script],
    env: QUIET_ENV,
    stdin: "piped",
    stdout: "null",
    stderr: "null",
  }).spawn();
}
