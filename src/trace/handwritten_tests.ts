// Finds the tests that a source or a binding declares, where tests must come from fixtures.

import { CODE_FILE } from "../host/paths.ts";
import { lineOfFirstTest } from "../instrument/declared_tests.ts";
import { tryParseModule } from "../instrument/parser.ts";
import { likelyImports } from "./code_text.ts";
import type { ProjectFiles } from "./project_files.ts";

const TEST_FRAMEWORK = new RegExp(
  [
    /^(node|bun):test$/.source,
    /(^|[:/])@std\/testing(@[^/]*|\/[\d.]+)?\/(unstable-)?bdd(\.ts)?$/.source,
    /\/testing\/bdd\.ts$/.source,
    /^(npm:)?(vitest|mocha|ava|@jest\/globals|@playwright\/test)(@[^/]*)?$/.source,
    /^(npm:)?playwright(@[^/]*)?\/test$/.source,
  ].join("|"),
);
/** Every way to reach `Deno.test` has one of these in it, and most sources need no parsing. */
const SIGN_OF_DENO_TEST = /\btest\b|\bDeno\b(?!\.)/;

export class HandwrittenTests {
  readonly #files: ProjectFiles;
  readonly #checkedPaths: Set<string>;
  readonly #lines = new Map<string, number | undefined>();

  /** A file among `checkedPaths` answers for its own tests, so importing it is no further fault. */
  constructor(files: ProjectFiles, checkedPaths: string[]) {
    this.#files = files;
    this.#checkedPaths = new Set(checkedPaths);
  }

  /** The line at which a module declares its first test, or imports the means to. */
  firstLineIn(path: string): number | undefined {
    if (!this.#lines.has(path)) {
      // This ends a cycle of imports.
      this.#lines.set(path, undefined);
      this.#lines.set(path, this.#findLine(path));
    }
    return this.#lines.get(path);
  }

  #findLine(path: string): number | undefined {
    if (!CODE_FILE.test(path)) return undefined;
    const code = this.#files.looseText(path);
    const bringsTests = (specifier: string): boolean => {
      const target = this.#files.resolve(specifier, path);
      if (!target.startsWith("./")) return TEST_FRAMEWORK.test(target);
      const other = target.slice("./".length);
      return !this.#checkedPaths.has(other) && this.#files.has(other) &&
        this.firstLineIn(other) !== undefined;
    };
    if (!SIGN_OF_DENO_TEST.test(code) && !likelyImports(code).some(bringsTests)) return undefined;
    const parsed = tryParseModule(path, code);
    return parsed && lineOfFirstTest(parsed, bringsTests);
  }
}
