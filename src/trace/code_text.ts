// What the engine reads from code without running it.

import { calledNames } from "../instrument/module_facts.ts";
import { tryParseModule } from "../instrument/parser.ts";

const FIXTURE_STEP = /^(given|when|then|forbid)_\w+$/;
const LIKELY_IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;
const FIXTURE_EXPORT =
  /\bexport\s+(?:\{[^}]*|(?:abstract\s+)?(?:class|const|let|function)\s+)\bFixture\b/;

/** The fixture methods that instrumentation calls, in order. Returns undefined if it does not parse. */
export function stepsCalledBy(instrumentation: string): string[] | undefined {
  const parsed = tryParseModule("instrumentation.ts", instrumentation);
  return parsed && calledNames(parsed).filter((name) => FIXTURE_STEP.test(name));
}

/** What a module imports, and perhaps what a comment says. Parsing thousands of sources would take too long. */
export function likelyImports(code: string): string[] {
  return [...code.matchAll(LIKELY_IMPORT)].map(([, specifier]) => specifier);
}

export function exportsFixture(code: string): boolean {
  return FIXTURE_EXPORT.test(code);
}
