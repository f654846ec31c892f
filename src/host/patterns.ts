// Globs on the command line, and the lists of paths in deno.json. picomatch does the matching. It
// is loaded only for a pattern that has a wildcard, since loading it takes milliseconds.

import { basename, dirname, join, resolve, sep } from "node:path";
import { displayPath, isInside } from "./paths.ts";

type Matcher = (relativePath: string) => boolean;

/** Splits a glob of the command line into its fixed folder and a test of the paths below that. */
export async function compileGlob(glob: string): Promise<{ base: string; matches: Matcher }> {
  const { default: picomatch } = await import("npm:picomatch@4");
  const { base, glob: rest } = picomatch.scan(glob, { noparen: true, nonegate: true });
  return { base, matches: rest ? picomatch(rest, { dot: true, noextglob: true }) : () => false };
}

interface PathPattern {
  /** True when it starts with `!`, and so takes back what an earlier pattern matched. */
  isNegated: boolean;
  /** The absolute path that it names, if it has no wildcard. */
  plainPath?: string;
  /** Whether it names this very path. */
  matches(path: string): boolean;
  /** Whether it speaks of the path when it stands in `exclude`. */
  covers(path: string, isFolder: boolean): boolean;
}

/** A list such as `exclude` or `workspace`. Of the patterns that match a path, the last decides. */
export class PathPatterns {
  readonly #patterns: PathPattern[];

  private constructor(patterns: PathPattern[]) {
    this.#patterns = patterns;
  }

  /** `folder` is that of the file which has the list. */
  static async compile(texts: string[], folder: string): Promise<PathPatterns> {
    return new PathPatterns(await Promise.all(texts.map((text) => compilePattern(text, folder))));
  }

  /** Whether the list names this very path. */
  matchesExactly(path: string): boolean {
    const last = this.#patterns.findLast((pattern) => pattern.matches(path));
    return last !== undefined && !last.isNegated;
  }

  /** What the list, read as `exclude`, says of a path. */
  verdictOn(path: string, isFolder: boolean): "excluded" | "included" | undefined {
    const last = this.#patterns.findLast((pattern) => pattern.covers(path, isFolder));
    if (!last) return undefined;
    return last.isNegated ? "included" : "excluded";
  }

  /** The list without the plain paths that exclude the whole of a folder. */
  withoutExclusionsOf(folder: string): PathPatterns {
    const excludesFolder = ({ isNegated, plainPath }: PathPattern): boolean =>
      !isNegated && plainPath !== undefined && isInside(plainPath, folder);
    return new PathPatterns(this.#patterns.filter((pattern) => !excludesFolder(pattern)));
  }

  /** Whether an excluded folder must be entered anyway. Deno does that for a plain path only. */
  mayIncludeBelow(folder: string): boolean {
    return this.#patterns.some(({ isNegated, plainPath }) =>
      isNegated && plainPath !== undefined && plainPath !== folder && isInside(folder, plainPath)
    );
  }
}

async function compilePattern(text: string, folder: string): Promise<PathPattern> {
  const isNegated = text.startsWith("!");
  const written = isNegated ? text.slice(1) : text;
  const absolute = resolve(folder, written);
  if (!written.includes("*") && !written.includes("?")) {
    const matches = (path: string): boolean => path === absolute;
    // A walk asks this of every folder, and both paths are normalized, so `isInside` is not needed.
    const prefix = join(absolute, sep);
    const covers = (path: string): boolean => matches(path) || path.startsWith(prefix);
    return { isNegated, plainPath: absolute, matches, covers };
  }
  const matches = await compileDenoGlob(absolute, folder);
  // To Deno, `a/*` also matches the folder `a` itself, since `*` may stand for nothing.
  const parent = dirname(absolute);
  const matchesParent = basename(absolute) === "*" && parent !== folder
    ? await compileDenoGlob(parent, folder)
    : () => false;
  return {
    isNegated,
    matches,
    covers: (path, isFolder) => matches(path) || (isFolder && matchesParent(path)),
  };
}

/** To Deno only `*` and `?` are special, and case does not count. */
async function compileDenoGlob(
  absolute: string,
  folder: string,
): Promise<(path: string) => boolean> {
  const { default: picomatch } = await import("npm:picomatch@4");
  const escaped = displayPath(folder, absolute).replace(/[^\w*?/.-]/g, "\\$&");
  const matches = picomatch(escaped, { nocase: true });
  return (path) => matches(displayPath(folder, path));
}
