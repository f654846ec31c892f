// A dialect is how one test runner spells a test and an assertion. It knows nothing of what is tested.

import { quote } from "../diagnostics/text.ts";
import type { Imports } from "./imports.ts";

export interface Dialect {
  /** Declares a test. `body` is the code of a function. */
  test(name: string, body: string, imports: Imports): string;
  /** A statement which asserts that two expressions are deeply and strictly equal. */
  assertEqual(actual: string, expected: string, imports: Imports): string;
  /** Replaces the import of `assertEquals` in the helpers that generated tests share. */
  assertEqualsImport?: string;
}

const denoTest: Dialect["test"] = (name, body) => `Deno.test(${quote(name)}, ${body});`;

/** `Deno.test` with `node:assert`, which needs nothing installed. */
export const DENO_DIALECT: Dialect = {
  test: denoTest,
  assertEqual: (actual, expected, imports) =>
    `${imports.reserved("node:assert/strict", "assert")}.deepEqual(${actual}, ${expected});`,
};

/** For a project that maps `@std/assert`. */
export const DENO_STD_DIALECT: Dialect = {
  test: denoTest,
  assertEqual: (actual, expected, imports) =>
    `${imports.value("@std/assert", "assertEquals")}(${actual}, ${expected});`,
  assertEqualsImport: 'import { assertEquals } from "@std/assert";',
};
