import type { Source } from "../../diagnostics/error.ts";
import { quote } from "../../diagnostics/text.ts";
import { failInvalidModel } from "./parameters.ts";

/** How much of an unexpected word a message shows. */
const MAX_FOUND_LENGTH = 30;

/**
 * Reads the rules of a model token by token, and skips white space before each. As in PICT,
 * keywords may be in any case and need no space around them.
 */
export class Scanner {
  readonly #text: string;
  readonly #start: Source;
  #offset = 0;

  /** `start` is the line of the file at which the text begins. */
  constructor(text: string, start: Source) {
    this.#text = text;
    this.#start = start;
  }

  /** How much of the text has been read. */
  get offset(): number {
    return this.#offset;
  }

  /** Moves to the start of the next token. Returns false if there is none. */
  skipToToken(): boolean {
    while (this.#text[this.#offset]?.trim() === "") this.#offset++;
    return this.#offset < this.#text.length;
  }

  /** Reads a keyword or a punctuation mark if it comes next, and tells whether it did. */
  take(token: string): boolean {
    this.skipToToken();
    const next = this.#text.slice(this.#offset, this.#offset + token.length);
    if (next.toLowerCase() !== token.toLowerCase()) return false;
    this.#offset += token.length;
    return true;
  }

  /** Reads the next token if it matches a pattern, which must have the sticky flag `y`. */
  takeMatch(pattern: RegExp): RegExpExecArray | undefined {
    this.skipToToken();
    pattern.lastIndex = this.#offset;
    const match = pattern.exec(this.#text);
    if (!match) return undefined;
    this.#offset = pattern.lastIndex;
    return match;
  }

  /** Like `take`, but fails if the token is not there. The message asks for `description`. */
  expect(token: string, description = quote(token)): void {
    if (!this.take(token)) this.#failExpected(description);
  }

  /** Like `takeMatch`, but fails if nothing matches. The message asks for `description`. */
  expectMatch(pattern: RegExp, description: string): RegExpExecArray {
    return this.takeMatch(pattern) ?? this.#failExpected(description);
  }

  fail(problem: string, offset = this.#offset): never {
    failInvalidModel(problem, this.sourceAt(offset));
  }

  sourceAt(offset: number): Source {
    const lines = this.#text.slice(0, offset).split("\n");
    return {
      ...this.#start,
      line: this.#start.line + lines.length - 1,
      column: lines.at(-1)!.length + 1,
    };
  }

  #failExpected(description: string): never {
    const [nextWord] = this.#text.slice(this.#offset, this.#offset + MAX_FOUND_LENGTH).split(/\s/);
    if (nextWord) this.fail(`Expected ${description}, found ${quote(nextWord)}.`);
    this.fail(`Expected ${description}, found the end of the file.`, this.#text.trimEnd().length);
  }
}
