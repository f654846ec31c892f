import { hasBit, setBit, wordsForBits } from "./bit_sets.ts";
import type { ConstraintModel } from "./model.ts";
import { partStarts } from "./subsets.ts";

/**
 * A model's rules in flat arrays, which are quick to check. Rules and terms are known by number.
 */
export class RuleTable {
  readonly ruleCount: number;
  /** Rule `r` has the terms from `firstTerm[r]` up to, but not including, `firstTerm[r + 1]`. */
  readonly firstTerm: Int32Array;
  /** The column of each term. */
  readonly termColumn: Int32Array;
  /** The levels of all the terms, as bit sets. */
  readonly termLevels: Int32Array;
  /** Where each term's set starts in `termLevels`. */
  readonly termFirstWord: Int32Array;
  /** For each column, the rules that name it. */
  readonly rulesOf: number[][];

  constructor({ sizes, forbidden }: ConstraintModel) {
    const terms = forbidden.flat();
    this.ruleCount = forbidden.length;
    this.firstTerm = partStarts(forbidden.map((rule) => rule.length));
    this.termColumn = new Int32Array(terms.map(({ column }) => column));
    this.termFirstWord = partStarts(terms.map(({ column }) => wordsForBits(sizes[column])));
    this.termLevels = new Int32Array(this.termFirstWord[terms.length]);
    terms.forEach(({ levels }, term) => {
      for (const level of levels) setBit(this.termLevels, this.termFirstWord[term], level);
    });
    this.rulesOf = sizes.map(() => []);
    forbidden.forEach((terms, rule) => {
      for (const { column } of terms) this.rulesOf[column].push(rule);
    });
  }

  /** The first of the given rules that a whole row breaks, if it breaks any. */
  firstBroken(row: Int32Array, rules: number[]): number | undefined {
    for (let index = 0; index < rules.length; index++) {
      if (this.#isBroken(row, rules[index])) return rules[index];
    }
    return undefined;
  }

  #isBroken(row: Int32Array, rule: number): boolean {
    const end = this.firstTerm[rule + 1];
    for (let term = this.firstTerm[rule]; term < end; term++) {
      const level = row[this.termColumn[term]];
      if (!hasBit(this.termLevels, this.termFirstWord[term], level)) return false;
    }
    return true;
  }

  /** The columns that a rule names. */
  columnsOf(rule: number): Int32Array {
    return this.termColumn.subarray(this.firstTerm[rule], this.firstTerm[rule + 1]);
  }
}
