import { join } from "node:path";
import { environment } from "./deno.ts";
import { statOf, withPath, writeAtomically } from "./files.ts";

/** A bundled module that a child process runs. */
export interface Embedded {
  /** Holds a hash of the text, so that releases never share a file. */
  name: string;
  text: string;
}

/** The user's private cache folder, which is made on first use. */
export function cacheFolder(root: string): string {
  const home = environment("HOME");
  const base = environment("XDG_CACHE_HOME") ?? environment("LOCALAPPDATA") ??
    (home && join(home, ".cache"));
  const chosen = environment("SPECPROOF_CACHE") ?? (base && join(base, "specproof"));
  try {
    if (chosen && Deno.permissions.querySync({ name: "write", path: chosen }).state === "granted") {
      Deno.mkdirSync(chosen, { recursive: true, mode: 0o700 });
      return Deno.realPathSync(chosen);
    }
  } catch {
    // A read-only home, as in many containers. The project's own folder serves as well.
  }
  const local = join(stateFolder(root), "cache");
  withPath(local, "create", () => Deno.mkdirSync(local, { recursive: true, mode: 0o700 }));
  return local;
}

/** The project's `.specproof` folder, which keeps itself out of git. */
export function stateFolder(root: string): string {
  const ignoreFile = join(root, ".specproof", ".gitignore");
  if (!statOf(ignoreFile)) writeAtomically(ignoreFile, "*\n");
  return join(root, ".specproof");
}

const SCRATCH_PREFIX = "run-";
const ONE_DAY = 86_400_000;

/** A new private folder in `home`. Those that killed runs left there are removed after a day. */
export function makeScratchFolder(home: string): string {
  for (const { name } of Deno.readDirSync(home)) {
    try {
      const path = join(home, name);
      if (name.startsWith(SCRATCH_PREFIX) && Date.now() - +Deno.statSync(path).mtime! > ONE_DAY) {
        Deno.removeSync(path, { recursive: true });
      }
    } catch {
      // Another run removed it first.
    }
  }
  return withPath(home, "write", () => Deno.makeTempDirSync({ dir: home, prefix: SCRATCH_PREFIX }));
}

export async function inScratchFolder<Result>(
  root: string,
  job: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = makeScratchFolder(cacheFolder(root));
  try {
    return await job(folder);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

/** Gives a bundled module a real file, since a child cannot import from JSR's or a binary's graph. */
export function materialize({ name, text }: Embedded, root: string): string {
  const path = join(cacheFolder(root), name);
  if (!statOf(path) || Deno.readTextFileSync(path) !== text) writeAtomically(path, text);
  return path;
}

export function defaultReportPath(root: string): string {
  return join(root, ".specproof", "coverage.json");
}
