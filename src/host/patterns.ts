// Globs on the command line, and the lists of paths in deno.json. picomatch does the matching. It
// is loaded only for a pattern that has a wildcard, since loading it takes milliseconds.

import { resolve } from "node:path";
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
  /** The part before its first wildcard. All that it matches is at or below this. */
  base: string;
  hasWildcard: boolean;
  matches(path: string): boolean;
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

  /**
   * What the list, read as `exclude`, says of a path. A pattern with no wildcard also speaks of
   * all that is below it.
   */
  verdictOn(path: string): "excluded" | "included" | undefined {
    const last = this.#patterns.findLast(({ hasWildcard, base, matches }) =>
      hasWildcard ? matches(path) : isInside(base, path)
    );
    if (!last) return undefined;
    return last.isNegated ? "included" : "excluded";
  }

  /** The list without the plain paths that exclude the whole of a folder. */
  withoutExclusionsOf(folder: string): PathPatterns {
    const excludesFolder = ({ isNegated, hasWildcard, base }: PathPattern): boolean =>
      !isNegated && !hasWildcard && isInside(base, folder);
    return new PathPatterns(this.#patterns.filter((pattern) => !excludesFolder(pattern)));
  }

  /** Whether a negated pattern starts below a folder, so that the folder must be entered anyway. */
  mayIncludeBelow(folder: string): boolean {
    return this.#patterns.some(({ isNegated, base }) => isNegated && isInside(folder, base));
  }
}

async function compilePattern(text: string, folder: string): Promise<PathPattern> {
  const isNegated = text.startsWith("!");
  const written = isNegated ? text.slice(1) : text;
  const segments = written.split("/").filter((segment) => segment !== "");
  const firstWildcard = segments.findIndex((segment) => /[*?]/.test(segment));
  if (firstWildcard < 0) {
    const base = resolve(folder, written);
    return { isNegated, base, hasWildcard: false, matches: (path) => path === base };
  }
  const base = resolve(folder, ...segments.slice(0, firstWildcard));
  const matchesBelow = await compileDenoGlob(segments.slice(firstWildcard).join("/"));
  const matches = (path: string): boolean =>
    path !== base && isInside(base, path) && matchesBelow(displayPath(base, path));
  return { isNegated, base, hasWildcard: true, matches };
}

/** To Deno only `*` and `?` are special, and case does not count. */
async function compileDenoGlob(glob: string): Promise<Matcher> {
  const { default: picomatch } = await import("npm:picomatch@4");
  const escaped = glob.replace(/[^\w*?/.-]/g, "\\$&");
  // To Deno `a/**` is what is below `a`, while to picomatch it is `a` as well.
  const belowOnly = escaped.endsWith("/**") ? `${escaped}/*` : escaped;
  return picomatch(belowOnly, { nocase: true });
}
