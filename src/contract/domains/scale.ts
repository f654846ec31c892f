// Integers, floats, dates and sizes share one implementation of ranges. To allow that, a scale
// gives each value of its kind a rank: a bigint that is one more than the rank of the value before
// it. An integer's rank is the integer itself, a date's is its time in milliseconds, and a string's
// is its length.
import type { Place } from "../../diagnostics/fields.ts";
import type { Sample } from "../sample.ts";

/** A range of ranks. Both ends are inclusive. */
export type Span = [lower: bigint, upper: bigint];

/** Converts between an ordered kind of value and its ranks. */
export interface Scale {
  /** `integer`, `bigint`, `number` or `date`, or what has the size, such as `string` or `Map`. */
  name: string;
  /** What is measured, where that is not the value itself. */
  unit?: "length" | "size";
  /** True for floats, where a value's neighbour is too close to be worth a test of its own. */
  isContinuous?: boolean;
  /** The lowest rank there is, if there is one. */
  least?: bigint;
  /** The ranks from which to draw values where a range has no end. */
  practical: Span;
  /** True when `measure` looks into objects. See `Domain.readsObjects`. */
  readsObjects?: boolean;
  /** The rank of a value as a contract writes it. Rejects a value of another kind. */
  rank(end: unknown, place: Place): bigint;
  /** The rank of the value whose measure is closest to the given one. */
  rankNear(measure: number): bigint;
  /** A value that has the rank. */
  valueAt(rank: bigint): Sample;
  /** The measure of the value that has the rank. */
  threshold(rank: bigint): number | bigint;
  /**
   * The quantity by which one of the program's values is ordered: itself, its time or its size.
   * Returns undefined for a value of another kind, and null for one that cannot be read safely.
   * It is a part of `Domain.classify`, and follows the same rules.
   */
  measure(value: unknown): number | bigint | undefined | null;
}

/** The rank of a missing upper end. Its negation is the rank of a missing lower end. */
export const INFINITE_RANK = 1n << 4096n;

// The code that looks at the neighbours of an end also does so for a missing end, and such
// neighbours must count as infinite too.
const HIGHEST_FINITE_RANK = INFINITE_RANK - 3n;
const LOWEST_FINITE_RANK = -HIGHEST_FINITE_RANK;

/** True when the rank is that of a value, and false when it stands for a missing end. */
export function isFiniteRank(rank: bigint): boolean {
  return rank >= LOWEST_FINITE_RANK && rank <= HIGHEST_FINITE_RANK;
}

export function spanIncludes([lower, upper]: Span, rank: bigint): boolean {
  return lower <= rank && rank <= upper;
}

/** Sorts ranks in ascending order. */
export function compareRanks(a: bigint, b: bigint): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}
