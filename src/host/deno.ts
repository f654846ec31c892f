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

export interface Outcome {
  success: boolean;
  stdout: string;
  stderr: string;
}

/** Runs a Deno command of SpecProof's own, and keeps its output from the user. */
export async function runQuietly(
  { path }: Runtime,
  args: string[],
  cwd?: string,
): Promise<Outcome> {
  const { success, stdout, stderr } = await new Deno.Command(path, { args, cwd, env: QUIET_ENV })
    .output();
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
