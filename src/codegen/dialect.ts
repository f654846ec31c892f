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
  /** Present where files are not written as Deno would have them. */
  files?: FileStyle;
}

/** How a Node project names and imports its files. Everything is printed for Deno first, and then restyled. */
export interface FileStyle {
  language: "ts" | "js";
  /** What an import of a TypeScript file ends in. */
  importEnding: ".ts" | ".js" | "";
  usesRequire: boolean;
}

const denoTest: Dialect["test"] = (name, body) => `Deno.test(${quote(name)}, ${body});`;

const nodeAssertEqual: Dialect["assertEqual"] = (actual, expected, imports) =>
  `${imports.reserved("node:assert/strict", "assert")}.deepEqual(${actual}, ${expected});`;

/** `Deno.test` with `node:assert`, which needs nothing installed. */
export const DENO_DIALECT: Dialect = { test: denoTest, assertEqual: nodeAssertEqual };

/** For a project that maps `@std/assert`. */
export const DENO_STD_DIALECT: Dialect = {
  test: denoTest,
  assertEqual: (actual, expected, imports) =>
    `${imports.value("@std/assert", "assertEquals")}(${actual}, ${expected});`,
  assertEqualsImport: 'import { assertEquals } from "@std/assert";',
};

export function nodeDialect(runner: "vitest" | "jest" | "node", files: FileStyle): Dialect {
  const module = { vitest: "vitest", jest: "@jest/globals", node: "node:test" }[runner];
  const test: Dialect["test"] = (name, body, imports) =>
    `${imports.value(module, "test")}(${quote(name)}, ${body});`;
  if (runner === "node") return { test, assertEqual: nodeAssertEqual, files };
  return {
    test,
    assertEqual: (actual, expected, imports) =>
      `${imports.value(module, "expect")}(${actual}).toStrictEqual(${expected});`,
    files,
  };
}

/** The name that a file has in the project. Node's runners look for `.test.` where Deno has `_test.`. */
export function styledFileName(name: string, { files }: Dialect): string {
  if (!files || !name.endsWith(".ts")) return name;
  return name.replace(/_test\.ts$/, ".test.ts").replace(/\.ts$/, `.${files.language}`);
}
