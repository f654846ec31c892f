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
  /** A row is forbidden when all the terms of any one entry hold. Its terms differ in column. */
  forbidden: readonly (readonly Term[])[];
}

export function holds(terms: readonly Term[], row: ArrayLike<number>): boolean {
  return terms.every(({ column, levels }) => levels.includes(row[column]));
}
