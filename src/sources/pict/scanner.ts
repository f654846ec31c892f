import type { Source } from "../../diagnostics/error.ts";
import { quote } from "../../diagnostics/text.ts";
import { malformed } from "./parameters.ts";

/** Reads the rules of a model piece by piece. Keywords need no space around them, as in PICT. */
export class Scanner {
  offset = 0;
  readonly #text: string;
  readonly #start: Source;

  constructor(text: string, start: Source) {
    this.#text = text;
    this.#start = start;
  }

  get isAtEnd(): boolean {
    this.#skipSpace();
    return this.offset >= this.#text.length;
  }

  /** Takes the next piece if it matches a sticky pattern. */
  take(pattern: RegExp): RegExpExecArray | undefined {
    this.#skipSpace();
    pattern.lastIndex = this.offset;
    const match = pattern.exec(this.#text) ?? undefined;
    if (match) this.offset = pattern.lastIndex;
    return match;
  }

  expect(pattern: RegExp, what: string): RegExpExecArray {
    return this.take(pattern) ?? this.expected(what);
  }

  expected(what: string): never {
    const found = /\S{0,30}/.exec(this.#text.slice(this.offset, this.offset + 30))![0];
    if (found) this.fail(`Expected ${what}, found ${quote(found)}.`);
    this.fail(`Expected ${what}, found the end of the file.`, this.#text.trimEnd().length);
  }

  fail(problem: string, offset = this.offset): never {
    malformed(problem, this.sourceAt(offset));
  }

  sourceAt(offset: number): Source {
    const lines = this.#text.slice(0, offset).split("\n");
    return {
      ...this.#start,
      line: this.#start.line + lines.length - 1,
      column: lines.at(-1)!.length + 1,
    };
  }

  #skipSpace(): void {
    while (this.#text[this.offset]?.trim() === "") this.offset++;
  }
}
