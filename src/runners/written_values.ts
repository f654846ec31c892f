// A report may hold a value only if the project's source or tests spell it out. What came from the
// environment, a data file or the network may be a secret.

import { isReadableFile, readSource } from "../host/files.ts";
import { CODE_FILE, isInNodeModules } from "../host/paths.ts";
import { literalValues } from "../instrument/module_facts.ts";
import { tryParseModule } from "../instrument/parser.ts";

export class WrittenValues {
  readonly #values = new Set<unknown>();
  /** The files that have not been read. Each is parsed only when those before it lack a value. */
  readonly #unread: string[];

  /** The paths most likely to have the values come first. `contracts` are in their JSON form. */
  constructor(paths: string[], contracts: unknown) {
    const isOwnCode = (path: string): boolean => CODE_FILE.test(path) && !isInNodeModules(path);
    this.#unread = [...new Set(paths)].filter(isOwnCode).reverse();
    JSON.stringify(contracts, (_, value) => {
      this.#values.add(value);
      return value;
    });
  }

  /** A number's sign is an operator in the source, so only its size is looked for. */
  has(value: string | number | bigint): boolean {
    const literal = typeof value !== "string" && value < 0 ? -value : value;
    while (!this.#values.has(literal) && this.#unread.length > 0) this.#read(this.#unread.pop()!);
    return this.#values.has(literal) || this.#values.has(value);
  }

  #read(path: string): void {
    const parsed = isReadableFile(path) ? tryParseModule(path, readSource(path)) : undefined;
    for (const value of parsed ? literalValues(parsed) : []) this.#values.add(value);
  }
}
