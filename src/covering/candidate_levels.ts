import { hasBit, setBit, wordsForBits } from "./bit_sets.ts";
import type { RuleTable } from "./rule_table.ts";
import { partStarts } from "./subsets.ts";

/** The cause of a change that no rule forced: a level that was asked for, or a guess. */
export const NOT_FORCED = -1;

// The log has four numbers for each change. These are their positions.
const WORD = 0;
const OLD_BITS = 1;
const COLUMN = 2;
const CAUSE = 3;
const CHANGE_LENGTH = 4;

/**
 * The candidates of each column: the levels that the solver has not ruled out. Changes only remove
 * candidates, and they are logged, so that the solver can undo them when it backtracks.
 */
export class CandidateLevels {
  /** The number of changes in the log. Pass it to `undoTo` later to come back to this state. */
  changeCount = 0;

  readonly #rules: RuleTable;
  /** The candidates of all the columns, as bit sets. */
  readonly #words: Int32Array;
  /** Where each column's set starts in `#words`. */
  readonly #firstWord: Int32Array;
  readonly #log: number[] = [];

  /** Every level starts as a candidate. */
  constructor(sizes: readonly number[], rules: RuleTable) {
    this.#rules = rules;
    this.#firstWord = partStarts(sizes.map(wordsForBits));
    this.#words = new Int32Array(this.#firstWord[sizes.length]);
    sizes.forEach((size, column) => {
      for (let level = 0; level < size; level++) {
        setBit(this.#words, this.#firstWord[column], level);
      }
    });
  }

  has(column: number, level: number): boolean {
    return hasBit(this.#words, this.#firstWord[column], level);
  }

  /** Whether the term's column has a candidate that is one of the term's levels. */
  canHold(term: number): boolean {
    const { termColumn, termLevels, termFirstWord } = this.#rules;
    const column = termColumn[term];
    const end = this.#firstWord[column + 1];
    for (let word = this.#firstWord[column], at = termFirstWord[term]; word < end; word++, at++) {
      if ((this.#words[word] & termLevels[at]) !== 0) return true;
    }
    return false;
  }

  /** Whether the term's column has a candidate that is not one of the term's levels. */
  canFail(term: number): boolean {
    const { termColumn, termLevels, termFirstWord } = this.#rules;
    const column = termColumn[term];
    const end = this.#firstWord[column + 1];
    for (let word = this.#firstWord[column], at = termFirstWord[term]; word < end; word++, at++) {
      if ((this.#words[word] & ~termLevels[at]) !== 0) return true;
    }
    return false;
  }

  /** Leaves only the term's levels in its column. */
  makeHold(term: number): void {
    const { termColumn, termLevels, termFirstWord } = this.#rules;
    const column = termColumn[term];
    const end = this.#firstWord[column + 1];
    for (let word = this.#firstWord[column], at = termFirstWord[term]; word < end; word++, at++) {
      this.#keepBits(word, termLevels[at], column, NOT_FORCED);
    }
  }

  /** Removes the term's levels from its column. `cause` is the rule that forces this. */
  makeFail(term: number, cause: number): void {
    const { termColumn, termLevels, termFirstWord } = this.#rules;
    const column = termColumn[term];
    const end = this.#firstWord[column + 1];
    for (let word = this.#firstWord[column], at = termFirstWord[term]; word < end; word++, at++) {
      this.#keepBits(word, ~termLevels[at], column, cause);
    }
  }

  /** Leaves only one level in a column. Returns false, and changes nothing, if it is ruled out. */
  fix(column: number, level: number): boolean {
    if (!this.has(column, level)) return false;
    const wordOfLevel = this.#firstWord[column] + (level >> 5);
    for (let word = this.#firstWord[column]; word < this.#firstWord[column + 1]; word++) {
      this.#keepBits(word, word === wordOfLevel ? 1 << level : 0, column, NOT_FORCED);
    }
    return true;
  }

  /** The column that a logged change was made in. */
  columnOf(change: number): number {
    return this.#log[change * CHANGE_LENGTH + COLUMN];
  }

  /** The rule that forced a logged change, or `NOT_FORCED`. */
  causeOf(change: number): number {
    return this.#log[change * CHANGE_LENGTH + CAUSE];
  }

  /** Undoes the latest changes, until only `changeCount` remain. */
  undoTo(changeCount: number): void {
    while (this.changeCount > changeCount) {
      this.changeCount--;
      const entry = this.changeCount * CHANGE_LENGTH;
      this.#words[this.#log[entry + WORD]] = this.#log[entry + OLD_BITS];
    }
  }

  /** Empties the log, so that the changes made so far are never undone. */
  commit(): void {
    this.changeCount = 0;
  }

  /** A copy of the candidates, for `restore`. */
  snapshot(): Int32Array {
    return this.#words.slice();
  }

  /** Goes back to a snapshot, with an empty log. */
  restore(snapshot: Int32Array): void {
    this.#words.set(snapshot);
    this.changeCount = 0;
  }

  #keepBits(word: number, bits: number, column: number, cause: number): void {
    const oldBits = this.#words[word];
    if ((oldBits & bits) === oldBits) return;
    this.#words[word] = oldBits & bits;
    const log = this.#log;
    const entry = this.changeCount * CHANGE_LENGTH;
    log[entry + WORD] = word;
    log[entry + OLD_BITS] = oldBits;
    log[entry + COLUMN] = column;
    log[entry + CAUSE] = cause;
    this.changeCount++;
  }
}
