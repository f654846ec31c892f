// A report may hold a value only if the project's source or tests spell it out. What came from the
// environment, a data file or the network may be a secret.

import { isReadableFile, readSource } from "../host/files.ts";
import { CODE_FILE, isInNodeModules } from "../host/paths.ts";
import { literalLists, literalValues } from "../instrument/module_facts.ts";
import { tryParseModule } from "../instrument/parser.ts";
import { TestCode } from "./samples/test_code.ts";

/** What one file spells out. */
interface Literals {
  values: Set<unknown>;
  /** The JSON of each array that has nothing but literals. */
  lists: Set<string>;
}

/** Reads each file at most once, and only when it is asked about. */
export class SourceFiles {
  readonly root: string;
  readonly #literals = new Map<string, Literals>();
  /** Test files are read one after another, and a syntax tree is large, so only the last is kept. */
  #last?: {
    path: string;
    text: string;
    parsed: ReturnType<typeof tryParseModule>;
    code?: TestCode;
  };

  constructor(root: string) {
    this.root = root;
  }

  /** The paths most likely to have the values come first. `contracts` are in their JSON form. */
  valuesIn(paths: string[], contracts?: unknown): WrittenValues {
    const ofContracts = new Set<unknown>();
    JSON.stringify(contracts, (_, value) => {
      ofContracts.add(value);
      return value;
    });
    const own = paths.filter((path) => CODE_FILE.test(path) && !isInNodeModules(path));
    const isInFiles = (test: (literals: Literals) => boolean): boolean =>
      own.some((path) => test(this.#literalsOf(path)));
    return {
      has(value): boolean {
        // A number's sign is an operator in the source, so only its size is looked for.
        const literal = typeof value !== "string" && value < 0 ? -value : value;
        return ofContracts.has(value) || isInFiles(({ values }) => values.has(literal));
      },
      hasList: (items) => isInFiles(({ lists }) => lists.has(JSON.stringify(items))),
    };
  }

  /** Returns undefined if the file cannot be parsed. */
  codeOf(path: string): TestCode | undefined {
    this.turnTo(path);
    const last = this.#last!;
    if (last.parsed) last.code ??= new TestCode(path, this.root, last.text, last.parsed);
    return last.code;
  }

  /** Makes a test file the one whose syntax tree is kept, so that it is parsed once for both uses. */
  turnTo(path: string): void {
    if (this.#last?.path !== path) this.#last = { path, ...parseFile(path) };
  }

  #literalsOf(path: string): Literals {
    if (!this.#literals.has(path)) {
      const { parsed } = this.#last?.path === path ? this.#last : parseFile(path);
      this.#literals.set(path, {
        values: new Set(parsed && literalValues(parsed)),
        lists: new Set(parsed && literalLists(parsed).map((list) => JSON.stringify(list))),
      });
    }
    return this.#literals.get(path)!;
  }
}

export interface WrittenValues {
  has(value: string | number | bigint): boolean;
  /** Whether an array of just these literals is written. */
  hasList(items: unknown[]): boolean;
}

function parseFile(path: string): { text: string; parsed: ReturnType<typeof tryParseModule> } {
  if (!isReadableFile(path)) return { text: "", parsed: undefined };
  const text = readSource(path);
  return { text, parsed: tryParseModule(path, text) };
}
