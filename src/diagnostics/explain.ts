import { CODES } from "./codes.ts";
import { type DocumentHeader, documentHeader } from "./document.ts";
import { fail } from "./error.ts";
import { didYouMean } from "./nearest.ts";
import { quote } from "./text.ts";

/** The result of {@linkcode explain}. */
export interface Explanation extends DocumentHeader<"explanation"> {
  /** The code asked for, or else all of them. */
  codes: { code: string; meaning: string; remedy: string }[];
}

/**
 * What a diagnostic code means, and its usual remedy.
 *
 * @example
 * ```ts
 * import { explain } from "@specproof/core/project";
 *
 * console.log(explain("partition_gap").codes[0].remedy);
 * ```
 */
export function explain(code?: string): Explanation {
  const all = Object.entries(CODES).map(([code, [meaning, remedy]]) => ({ code, meaning, remedy }));
  if (code === undefined) return { ...documentHeader("explanation"), codes: all };
  const wanted = all.find((entry) => entry.code === code);
  if (!wanted) {
    fail("usage", `There is no code ${quote(code)}.${didYouMean(code, Object.keys(CODES))}`, {
      remedy: "specproof explain lists them.",
    });
  }
  return { ...documentHeader("explanation"), codes: [wanted] };
}
