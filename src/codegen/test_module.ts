// The one emitter of test files. A driver hands it the statements of each test, and the dialect
// spells the test around them.

import type { Dialect } from "./dialect.ts";
import { Imports } from "./imports.ts";

export interface PrintedTest {
  name: string;
  /** Whole comment lines, to stand above it. */
  comments: string[];
  /** The body of its async function. */
  statements: string[];
  /** Puts the code of that function into a call, where the test needs a harness. */
  wrap?(testFunction: string): string;
}

export class TestModule {
  readonly imports = new Imports();
  readonly #dialect: Dialect;
  readonly #declarations: string[] = [];
  readonly #tests: string[] = [];

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  /** Adds code between the imports and the tests. */
  declare(code: string): void {
    this.#declarations.push(code);
  }

  addTest({ name, comments, statements, wrap }: PrintedTest): void {
    const testFunction = ["async () => {", ...statements, "}"].join("\n");
    const test = this.#dialect.test(name, wrap?.(testFunction) ?? testFunction, this.imports);
    this.#tests.push([...comments, test].join("\n"));
  }

  assertEqual(actual: string, expected: string): string {
    return this.#dialect.assertEqual(actual, expected, this.imports);
  }

  /** The whole file, not formatted. `header` has comment lines, and `footer` has code for its end. */
  print({ header = [], footer = [] }: { header?: string[]; footer?: string[] } = {}): string {
    const head = [...header, ...this.imports.lines].join("\n");
    return [head, ...this.#declarations, ...this.#tests, ...footer].join("\n\n");
  }
}
