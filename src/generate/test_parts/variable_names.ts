import type { Imports } from "../../codegen/imports.ts";
import { camelCase } from "../../codegen/names.ts";

/** Names the variables of one test file. None of them hides an import. */
export class VariableNames {
  readonly #imports: Imports;
  readonly #names = new Map<string, string>();

  constructor(imports: Imports) {
    this.#imports = imports;
  }

  /**
   * The same `words` give the same name in every test of the file. Two variables that one test
   * describes with the same words get different names if their `role` differs.
   */
  nameFor(words: string, role = ""): string {
    const key = `${words} ${role}`;
    if (!this.#names.has(key)) this.#names.set(key, this.#imports.claim(identifierFrom(words)));
    return this.#names.get(key)!;
  }
}

function identifierFrom(words: string): string {
  const name = camelCase(words);
  const startsWithLetter = /^\p{L}/u.test(name);
  return startsWithLetter ? name : `_${name}`;
}
