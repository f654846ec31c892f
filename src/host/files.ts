import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { withSeparators } from "../diagnostics/text.ts";
import { ancestors } from "./paths.ts";

/** By its first two bytes. PowerShell writes the first of these when it redirects. */
const MARKED_ENCODINGS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
const MIB = 1024 * 1024;

/** Runs a file operation, and names the file when the system refuses it. */
export function withPath<Result>(path: string, verb: string, operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    const reason = /^.*\(os error \d+\)/.exec((error as Error).message);
    if (!reason) throw error;
    fail("io_error", `Cannot ${verb} ${path}: ${reason[0]}.`, { path });
  }
}

/** What is at a path, after following links. Returns undefined if nothing is. */
export function statOf(path: string): Deno.FileInfo | undefined {
  return unlessMissing(() => Deno.statSync(path));
}

/** Like `statOf`, but a link is described itself, even one that leads nowhere. */
export function linkStatOf(path: string): Deno.FileInfo | undefined {
  return unlessMissing(() => Deno.lstatSync(path));
}

function unlessMissing(stat: () => Deno.FileInfo): Deno.FileInfo | undefined {
  try {
    return stat();
  } catch (error) {
    // A missing permission of SpecProof's own must not look like a missing file.
    if ((error as Error).message.startsWith("Requires ")) throw error;
    return undefined;
  }
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile === true;
}

/** Folders above the project are often outside a narrow --allow-read, and that is no error. */
export function mayRead(path: string): boolean {
  return Deno.permissions.querySync({ name: "read", path }).state === "granted";
}

export function isReadableFile(path: string): boolean {
  return mayRead(path) && isFile(path);
}

/** The path without links. A path that does not exist stays as it is. */
export function realPath(path: string): string {
  return statOf(path) ? Deno.realPathSync(path) : path;
}

const MOST_LINKS = 40;

/** Where a link leads, even if no file is there yet. Any other path stays as it is. */
export function endOfLinks(start: string): string {
  let path = start;
  for (let count = 0; count < MOST_LINKS; count++) {
    if (!mayRead(path) || !linkStatOf(path)?.isSymlink) return path;
    path = resolve(realPath(dirname(path)), Deno.readLinkSync(path));
  }
  fail("io_error", `Cannot write ${start}: its links form a loop.`, { path: start });
}

/** The real, absolute path of a `cwd` option, which defaults to the folder of this process. */
export function workingFolder(cwd?: string): string {
  // The system gives its own folder without links, so that needs no permission to read.
  return cwd === undefined ? Deno.cwd() : realPath(absolutePath(cwd));
}

/** Left to find the working folder itself, `resolve` loads `node:process`, which takes 10 ms. */
export function absolutePath(path: string): string {
  return isAbsolute(path) ? resolve(path) : resolve(Deno.cwd(), path);
}

/** Text that changes whenever the file does. Undefined if it is absent or may not be read. */
export function stampOf(path: string): string | undefined {
  const info = mayRead(path) ? statOf(path) : undefined;
  return info && `${info.size} ${info.mtime?.getTime()} ${info.ctime?.getTime()}`;
}

/** Whether a file still has the stamp that it had. Without an earlier stamp, that is not known. */
export function isUnchanged(path: string, earlierStamp: string | null | undefined): boolean {
  return typeof earlierStamp === "string" && earlierStamp === stampOf(path);
}

export function listFolder(path: string): Deno.DirEntry[] {
  return withPath(path, "list", () => [...Deno.readDirSync(path)]);
}

/** The names in a folder. A folder that does not exist has none. */
export function namesInFolder(path: string): string[] {
  return statOf(path)?.isDirectory ? listFolder(path).map((entry) => entry.name) : [];
}

export function readBytes(path: string): Uint8Array<ArrayBuffer> {
  return withPath(path, "read", () => Deno.readFileSync(path));
}

/** Reads text that a user wrote. It is UTF-8, or UTF-16 with a byte order mark. The mark is dropped. */
export function readText(path: string, mostMib = 64): string {
  const { size } = withPath(path, "read", () => Deno.statSync(path));
  if (size > mostMib * MIB) {
    fail("file_too_large", `${path} is larger than ${withSeparators(mostMib)} MiB.`, { path });
  }
  return decodeText(readBytes(path), path);
}

/** Reads text without judging its encoding, for files that we only compare or wrote ourselves. */
export function readTextLeniently(path: string): string {
  return withPath(path, "read", () => Deno.readTextFileSync(path));
}

/** Reads text as Deno and git do: a byte order mark is dropped, and a stray byte is no error. */
export function readSource(path: string): string {
  return new TextDecoder().decode(readBytes(path));
}

export function decodeText(bytes: Uint8Array, path: string): string {
  try {
    const encoding = MARKED_ENCODINGS[bytes.subarray(0, 2).join()] ?? "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const message = `${path} is not UTF-8 text. It may be in a Windows code page.`;
    fail("invalid_encoding", message, { path });
  }
}

/** Writes a file that no other process reads yet. */
export function writeText(path: string, content: string): void {
  withPath(path, "write", () => Deno.writeTextFileSync(path, content));
}

/** Replaces a file in one step, so that a reader sees the old content or the new, never a part.
 * A link stays, and the file that it leads to is written. */
export function writeAtomically(givenPath: string, content: string): void {
  const path = endOfLinks(givenPath);
  if (statOf(path)?.isFile === false) {
    fail("io_error", `Cannot write ${path}: it is not a regular file.`, { path });
  }
  withPath(path, "write", () => {
    Deno.mkdirSync(dirname(path), { recursive: true });
    const draft = join(dirname(path), `.specproof-${crypto.randomUUID()}.tmp`);
    try {
      Deno.writeTextFileSync(draft, content);
      Deno.renameSync(draft, path);
    } catch (error) {
      if (statOf(draft)) Deno.removeSync(draft);
      throw error;
    }
  });
}

/** Creates a file that must not exist yet. */
export function createFile(path: string, content: string): void {
  if (linkStatOf(path)) fail("file_exists", `${path} exists already.`, { path });
  writeAtomically(path, content);
}

export function createFolder(path: string): void {
  withPath(path, "write", () => Deno.mkdirSync(path, { recursive: true }));
}

/** Runs a job while a folder exists. The folders that had to be made for it are removed again. */
export async function withFolderPresent<Result>(
  path: string,
  job: () => Promise<Result>,
): Promise<Result> {
  const missing = ancestors(path).filter((folder) => mayRead(folder) && !linkStatOf(folder));
  createFolder(path);
  try {
    return await job();
  } finally {
    // Another process may have put a file there meanwhile.
    for (const folder of missing) {
      if (namesInFolder(folder).length === 0 && statOf(folder)) removeFile(folder);
    }
  }
}

/** Removes a file, or a folder that is empty. */
export function removeFile(path: string): void {
  withPath(path, "remove", () => Deno.removeSync(path));
}

export function removeTree(path: string): void {
  withPath(path, "remove", () => Deno.removeSync(path, { recursive: true }));
}

/** A sentence that offers the closest name in the folder of a file that does not exist. */
export function nearestFile(path: string): string {
  const folder = dirname(path);
  if (statOf(folder)?.isDirectory) return didYouMean(basename(path), namesInFolder(folder).sort());
  return folder === path ? "" : nearestFile(folder);
}
