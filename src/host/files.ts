import { basename, dirname, join, relative, sep } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { grouped } from "../diagnostics/text.ts";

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

export function statOf(path: string, stat = Deno.statSync): Deno.FileInfo | undefined {
  try {
    return stat(path);
  } catch (error) {
    // A missing permission of SpecProof's own must not look like a missing file.
    if (/^Requires /.test((error as Error).message)) throw error;
    return undefined;
  }
}

export function realPath(path: string): string {
  return statOf(path) ? Deno.realPathSync(path) : path;
}

export function readBytes(path: string): Uint8Array<ArrayBuffer> {
  return withPath(path, "read", () => Deno.readFileSync(path));
}

/** Reads UTF-8 text, without its byte order mark. */
export function readText(path: string, mostMib = 64): string {
  const bytes = withPath(path, "read", () => {
    if (Deno.statSync(path).size <= mostMib * MIB) return Deno.readFileSync(path);
    fail("file_too_large", `${path} is larger than ${grouped(mostMib)} MiB.`, { path });
  });
  return decodeText(bytes, path);
}

export function decodeText(bytes: Uint8Array, path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    fail(
      "invalid_encoding",
      `${path} is not UTF-8 text. It may be UTF-16 or a Windows code page.`,
      { path },
    );
  }
}

export function writeAll(
  file: { writeSync(bytes: Uint8Array): number },
  content: string | Uint8Array,
): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
}

/** Replaces a file in one step, so that a reader sees the old content or the new, never a part. */
export function writeAtomically(path: string, content: string): void {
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

/** A path as documents show it: relative, with forward slashes. */
export function displayPath(root: string, path: string): string {
  return relative(root, path).split(sep).join("/");
}

export function isInside(folder: string, path: string): boolean {
  return !/^(\.\.(\/|$)|[A-Za-z]:\/)/.test(displayPath(folder, path));
}

/** A folder, then each of its parents. */
export function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
}

/** Offers the closest name in the folder of a file that does not exist. */
export function nearestFile(path: string): string {
  const folder = dirname(path);
  if (!statOf(folder)?.isDirectory) return folder === path ? "" : nearestFile(folder);
  return didYouMean(
    basename(path),
    [...Deno.readDirSync(folder)].map((entry) => entry.name).sort(),
  );
}

/** Creates a file that must not exist yet. */
export function createFile(path: string, content: string): void {
  if (statOf(path, Deno.lstatSync)) fail("file_exists", `${path} exists already.`, { path });

  writeAtomically(path, content);
}
