import { fail } from "../diagnostics/error.ts";

/** The Deno that runs users' code. */
export interface Runtime {
  path: string;
  version: string;
}

export function environment(name: string): string | undefined {
  const isGranted = Deno.permissions.querySync({ name: "env", variable: name }).state === "granted";
  return isGranted && Deno.env.get(name) || undefined;
}

/** SPECPROOF_DENO, else the running Deno, else (in the compiled binary) the one on PATH. */
export function findDeno(): Runtime {
  const chosen = environment("SPECPROOF_DENO");
  const runtime = !chosen && Deno.build.standalone === false
    ? { path: Deno.execPath(), version: Deno.version.deno }
    : identify(chosen ?? "deno");
  const [major, minor] = runtime.version.split(".").map(Number);
  if (major > 2 || major === 2 && minor >= 9) return runtime;
  fail(
    "deno_too_old",
    `SpecProof needs Deno 2.9 or later, and ${runtime.path} is ${runtime.version}.`,
  );
}

function identify(path: string): Runtime {
  let version;
  try {
    const { stdout } = new Deno.Command(path, { args: ["--version"] }).outputSync();
    version = /^deno (\S+)/.exec(new TextDecoder().decode(stdout))?.[1];
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
  if (version) return { path, version };
  fail(
    "deno_not_found",
    `This command runs your code in Deno, and no Deno was found as "${path}".`,
  );
}

export interface ProcessOutput {
  success: boolean;
  stdout: string;
  stderr: string;
}

/** Runs a Deno command of SpecProof's own, and keeps its output from the user. */
export async function runQuietly(
  runtime: Runtime,
  args: string[],
  { cwd, input, signal }: { cwd?: string; input?: Promise<string>; signal?: AbortSignal } = {},
): Promise<ProcessOutput> {
  const stdin = input ? "piped" : "null";
  const child = new Deno.Command(runtime.path, {
    args,
    cwd,
    env: QUIET_ENV,
    signal,
    stdin,
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const [{ success, stdout, stderr }] = await Promise.all([
    child.output(),
    input && feed(child, input),
    killWithParent(child, runtime),
  ]);
  const decoder = new TextDecoder();
  return { success, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

export const QUIET_ENV = {
  NO_COLOR: "1",
  FORCE_COLOR: "",
  RUST_BACKTRACE: "0",
  DENO_NO_UPDATE_CHECK: "1",
};

export function stop(child: Deno.ChildProcess, signal: Deno.Signal): void {
  try {
    child.kill(signal);
  } catch {
    // It has already ended.
  }
}

/** Most children end sooner than this, and so cost no second process. */
const TETHER_AFTER_MILLISECONDS = 300;

/**
 * Ends a child if this process is killed outright, and resolves when the child has ended. A child
 * in an endless loop can notice nothing, so a third process waits for our end of a pipe to close.
 */
export async function killWithParent(
  child: Deno.ChildProcess,
  { path }: Runtime,
  delay = TETHER_AFTER_MILLISECONDS,
): Promise<void> {
  let watcher: Deno.ChildProcess | undefined;
  const timer = setTimeout(() => {
    const script = `await Deno.stdin.read(new Uint8Array(1)); Deno.kill(${child.pid}, "SIGKILL");`;
    const args = ["eval", "--no-config", "--no-npm", "--ext=js", script];
    watcher = new Deno.Command(path, {
      args,
      env: QUIET_ENV,
      stdin: "piped",
      stdout: "null",
      stderr: "null",
    }).spawn();
  }, delay);
  await child.status;
  clearTimeout(timer);
  if (!watcher) return;
  stop(watcher, "SIGKILL");
  await watcher.status;
  await watcher.stdin.close().catch(() => {});
}

/** A child that has ended takes no input. Its exit status says why. */
export async function feed(
  child: Deno.ChildProcess,
  input: Promise<string> | string,
): Promise<void> {
  const stdin = child.stdin.getWriter();
  try {
    await stdin.write(new TextEncoder().encode(await input)).catch(() => {});
  } finally {
    await stdin.close().catch(() => {});
  }
}
