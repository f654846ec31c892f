// The covering engine knows nothing of contracts. These are its words:
//
// - A column is one input, and its levels are the values that it can take, numbered from 0. The
//   size of a column is its number of levels.
// - A row has a level in every column. A cell is one column of one row.
// - A rule forbids a combination of levels. A row that breaks no rule is allowed.
// - A tuple has a level in each of a few columns, and the number of those columns is its strength.
//   A row covers a tuple when it has the same levels. A tuple is possible when an allowed row does.
// - A suite, or covering array, is a list of allowed rows that covers every tuple asked for.
//
// cover.ts describes how a suite is found.

export const DEFAULT_MAX_ROWS = 10_000;

/** Holds when the column is at one of the levels. */
export interface Term {
  column: number;
  levels: readonly number[];
}

/** Columns of whole-number levels, and the combinations of them that no row may hold. */
export interface ConstraintModel {
  /** The number of levels in each column. */
  sizes: readonly number[];
  /**
   * The rules. A row breaks a rule when all the rule's terms hold. No rule may have two terms for
   * the same column.
   */
  forbidden: readonly (readonly Term[])[];
}

/** Whether all the terms hold in a row. */
export function allTermsHold(terms: readonly Term[], row: ArrayLike<number>): boolean {
  return terms.every(({ column, levels }) => levels.includes(row[column]));
}
