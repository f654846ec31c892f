import { delimiter, dirname, isAbsolute, join } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { environment, isCompiledBinary } from "./environment.ts";
import { isReadableFile, realPath } from "./files.ts";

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

/** The paths and names by which tests can start the Deno that runs them. */
export function programsOfDeno(): string[] {
  const { path } = findDeno();
  const onPath = (environment("PATH") ?? "").split(delimiter)
    .flatMap((folder) => ["deno", "deno.exe"].map((name) => join(folder, name)))
    .find(isReadableFile);
  if (!isAbsolute(path)) return onPath ? [path, realPath(onPath)] : [path];
  if (!isReadableFile(path)) return [path];
  // The npm package puts a script on PATH, which starts the binary beside it.
  const isOnPath = onPath !== undefined && dirname(realPath(onPath)) === dirname(realPath(path));
  return [path, realPath(path), ...isOnPath ? ["deno"] : []];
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
