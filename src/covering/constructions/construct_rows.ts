import type { WorkBudget } from "../budgets.ts";
import type { Steps } from "../job.ts";
import type { Random } from "../random.ts";
import type { Tuple, TupleSpace } from "../tuple_space.ts";
import { type ArrayFinder, type ArrayShape, tupleCountOf } from "./array_shape.ts";
import { doubledArray, orderedDesignArray } from "./composed_arrays.ts";
import { cyclicArray, withFixedLevels } from "./cyclic_array.ts";
import { fieldOfAtLeast } from "./field.ts";
import { linearArrays } from "./linear_array.ts";
import { gatherSpareLevel } from "./spare_level.ts";
import { symmetricArray } from "./symmetric_array.ts";

/** A column counts as large when it has at least this share of the levels of the largest. */
const LARGE_COLUMN_SHARE = 0.75;
/** Cyclic arrays are worth seeking up to this many columns. Beyond that, they are too long. */
const MOST_CYCLIC_COLUMNS = 60;
/** A small space has few possible starters, so a long search for one finds nothing new. */
const MOST_WORK_PER_TUPLE = 30_000;

/** The columns that a construction is made for, taken as if each had the size of the largest. */
interface LargeColumns extends ArrayShape {
  columns: number[];
  areMostColumns: boolean;
  /** True when they are most of the columns, and really are all of one size. */
  areUniform: boolean;
}

function largeColumnsOf({ sizes, columnsBySize, width: strength }: TupleSpace): LargeColumns {
  const size = sizes[columnsBySize[0]];
  const columns = columnsBySize.filter((column) => sizes[column] >= LARGE_COLUMN_SHARE * size);
  const areMostColumns = columns.length * 2 >= columnsBySize.length;
  const areUniform = areMostColumns && columns.every((column) => sizes[column] === size);
  return { columns, columnCount: columns.length, size, strength, areMostColumns, areUniform };
}

/** Whether `constructRows` will spend seconds on this space, as only the highest effort does. */
export function triesSlowConstructions(space: TupleSpace, budget: WorkBudget): boolean {
  if (budget.forSymmetries === 0) return false;
  const large = largeColumnsOf(space);
  const { columnCount, size, strength, areUniform } = large;
  const hasOrthogonalArray = fieldOfAtLeast(size).order === size && columnCount <= size + 1 &&
    strength <= size;
  // Where most tuples are covered already or not asked for, a whole array is of no use.
  return areUniform && !hasOrthogonalArray && space.neededCount() * 2 >= tupleCountOf(large);
}

/**
 * Ways to begin a suite. Each is a list of fewer than `mostRows` partial rows, which algebra gives
 * for the large columns. Where those are all of one size, no search does as well. The rows may
 * break rules, which the caller must check.
 *
 * `find` supplies the smaller arrays that some constructions are made of.
 */
export function* constructRows(
  space: TupleSpace,
  mostRows: number,
  budget: WorkBudget,
  random: Random,
  find: ArrayFinder,
): Steps<Tuple[][]> {
  const large = largeColumnsOf(space);
  const { columnCount, size, strength } = large;
  if (columnCount <= strength || size < 2) return [];
  // Where most columns are small, they decide the length of the suite, so a construction for the
  // large ones seldom helps. The lowest effort does not try.
  if (!large.areMostColumns && budget.perStarter === 0) return [];

  const mostWork = MOST_WORK_PER_TUPLE * space.needed.length;
  const starterWork = Math.min(budget.perStarter, mostWork);
  const symmetryWork = Math.min(budget.forSymmetries, mostWork);
  const linear = linearArrays(columnCount, size, strength, mostRows, random);
  const seeksCyclic = strength === 2 && large.areUniform && columnCount <= MOST_CYCLIC_COLUMNS;
  const cyclic = seeksCyclic
    ? cyclicArray(columnCount, size, linear[0]?.length ?? mostRows, starterWork, random)
    : undefined;
  const toPartialRows = (rows: number[][]): Tuple[] =>
    rows.map((row) => toPartialRow(row, large.columns, space.sizes));
  if (!triesSlowConstructions(space, budget)) {
    return (cyclic ? [cyclic] : linear).map(toPartialRows);
  }

  const hasOneSpareLevel = (rows: number[][]): boolean =>
    strength === 2 && rows.length === (size + 1) ** 2;
  const arrays: (number[][] | undefined)[] = linear.map((rows) =>
    hasOneSpareLevel(rows) ? gatherSpareLevel(rows, size, random) : rows
  );
  if (strength === 3) {
    arrays.push(yield* orderedDesignArray(large, find));
    if (columnCount >= 2 * strength) arrays.push(yield* doubledArray(large, find));
  }
  // A cyclic array has a stronger symmetry than any that the other search tries.
  if (cyclic) arrays.push(yield* withFixedLevels(cyclic, large, find));
  else arrays.push(yield* symmetricArray(large, mostRows, symmetryWork, random));
  return arrays.filter((rows) => rows !== undefined).filter((rows) => rows.length < mostRows)
    .map(toPartialRows);
}

/** An array may use more levels than a column has. Such cells are left free. */
function toPartialRow(levels: number[], columns: number[], sizes: Int32Array): Tuple {
  const usable = [...columns.keys()].filter((at) => levels[at] < sizes[columns[at]]);
  return { columns: usable.map((at) => columns[at]), levels: usable.map((at) => levels[at]) };
}
