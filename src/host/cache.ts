// The folders in which SpecProof keeps its own files.

import { join } from "node:path";
import { environment } from "./environment.ts";
import {
  isFile,
  namesInFolder,
  readTextLeniently,
  removeTree,
  statOf,
  withPath,
  writeAtomically,
} from "./files.ts";

const SCRATCH_PREFIX = "run-";
const ONE_DAY = 86_400_000;
const PRIVATE_FOLDER = { recursive: true, mode: 0o700 };

/** The user's private cache folder, which is made on first use. */
export function cacheFolder(root: string): string {
  const path = userCachePath();
  try {
    if (path && Deno.permissions.querySync({ name: "write", path }).state === "granted") {
      Deno.mkdirSync(path, PRIVATE_FOLDER);
      return Deno.realPathSync(path);
    }
  } catch {
    // The home folder is read-only, as in many containers. The project's own folder serves as well.
  }
  const local = join(stateFolder(root), "cache");
  withPath(local, "create", () => Deno.mkdirSync(local, PRIVATE_FOLDER));
  return local;
}

function userCachePath(): string | undefined {
  const chosen = environment("SPECPROOF_CACHE");
  if (chosen) return chosen;
  const caches = environment("XDG_CACHE_HOME") ?? environment("LOCALAPPDATA");
  if (caches) return join(caches, "specproof");
  const home = environment("HOME");
  return home && join(home, ".cache", "specproof");
}

/** The place for what is remembered about a folder. The cache mirrors the folder's absolute path. */
export function cacheFileFor(folder: string, name: string, root: string): string {
  const withoutDriveColon = folder.replaceAll(":", "");
  return join(cacheFolder(root), "folders", withoutDriveColon, name);
}

/** The project's `.specproof` folder, which keeps itself out of git. */
export function stateFolder(root: string): string {
  const ignoreFile = join(root, ".specproof", ".gitignore");
  if (!statOf(ignoreFile)) writeAtomically(ignoreFile, "*\n");
  return join(root, ".specproof");
}

export function defaultReportPath(root: string): string {
  return join(root, ".specproof", "coverage.json");
}

/** A new private folder in `home`. Those that killed runs left there are removed after a day. */
export function makeScratchFolder(home: string): string {
  for (const name of namesInFolder(home)) {
    if (name.startsWith(SCRATCH_PREFIX)) removeIfAbandoned(join(home, name));
  }
  return withPath(home, "write", () => Deno.makeTempDirSync({ dir: home, prefix: SCRATCH_PREFIX }));
}

function removeIfAbandoned(path: string): void {
  try {
    const age = Date.now() - Deno.statSync(path).mtime!.getTime();
    if (age > ONE_DAY) removeTree(path);
  } catch {
    // Another run removed it first.
  }
}

/** Runs a job in a new private folder, and removes the folder afterwards. */
export async function inScratchFolder<Result>(
  root: string,
  job: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = makeScratchFolder(cacheFolder(root));
  try {
    return await job(folder);
  } finally {
    removeTree(folder);
  }
}

/** Leaves a file of the cache alone if it has the text already, and repairs it otherwise. */
export function writeUnlessCurrent(path: string, text: string): void {
  if (!isFile(path) || readTextLeniently(path) !== text) writeAtomically(path, text);
}

/** Reads JSON that we wrote earlier. Returns undefined if the file is missing or damaged. */
export function readCachedJson<Value>(path: string): Value | undefined {
  if (!isFile(path)) return undefined;
  try {
    return JSON.parse(readTextLeniently(path));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
