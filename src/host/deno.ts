import { fail } from "../diagnostics/error.ts";
import { environment, isCompiledBinary } from "./environment.ts";

/** The Deno that runs users' code. */
export interface DenoInstall {
  path: string;
  version: string;
}

/** Asking a program for its version starts a process, so each is asked once. */
const identified = new Map<string, DenoInstall>();

/** SPECPROOF_DENO, else the running Deno, else (in the compiled binary) the one on PATH. */
export function findDeno(): DenoInstall {
  const chosen = environment("SPECPROOF_DENO");
  const deno = chosen || isCompiledBinary()
    ? identify(chosen ?? "deno")
    : { path: Deno.execPath(), version: Deno.version.deno };
  const [major, minor] = deno.version.split(".").map(Number);
  if (major > 2 || (major === 2 && minor >= 9)) return deno;
  fail("deno_too_old", `SpecProof needs Deno 2.9 or later, and ${deno.path} is ${deno.version}.`);
}

function identify(path: string): DenoInstall {
  const known = identified.get(path);
  if (known) return known;
  const version = versionOf(path);
  if (version === undefined) {
    fail(
      "deno_not_found",
      `This command runs your code in Deno, and no Deno was found as "${path}".`,
    );
  }
  identified.set(path, { path, version });
  return { path, version };
}

function versionOf(path: string): string | undefined {
  try {
    const { stdout } = new Deno.Command(path, { args: ["--version"] }).outputSync();
    return /^deno (\S+)/.exec(new TextDecoder().decode(stdout))?.[1];
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}
