import type { WorkBudget } from "../budgets.ts";
import type { Steps } from "../job.ts";
import type { Random } from "../random.ts";
import { countSubsets } from "../subsets.ts";
import type { Tuple, TupleSpace } from "../tuple_space.ts";
import type { ArrayFinder, ArrayShape } from "./array_shape.ts";
import { doubledArray, orderedDesignArray } from "./composed_arrays.ts";
import { cyclicArray } from "./cyclic_array.ts";
import { fieldOfAtLeast } from "./field.ts";
import { linearArrays } from "./linear_array.ts";
import { gatherSpareLevel } from "./spare_level.ts";
import { symmetricArray } from "./symmetric_array.ts";

/** A column counts as large when it has at least this share of the levels of the largest. */
const LARGE_COLUMN_SHARE = 0.75;
/** Cyclic arrays are worth seeking up to this many columns. Beyond that, they are too long. */
const MOST_CYCLIC_COLUMNS = 60;

/**
 * Ways to begin a suite. Each is a list of fewer than `mostRows` partial rows, which algebra gives
 * for the large columns. Where those are all of one size, no search does as well. The rows may
 * break rules, which the caller must check.
 * `find` supplies the smaller arrays that some constructions are made of.
 */
export function* constructRows(
  space: TupleSpace,
  mostRows: number,
  budget: WorkBudget,
  random: Random,
  find: ArrayFinder,
): Steps<Tuple[][]> {
  const { sizes, columnsBySize, width: strength } = space;
  const size = sizes[columnsBySize[0]];
  const largeColumns = columnsBySize.filter((column) => sizes[column] >= LARGE_COLUMN_SHARE * size);
  const columnCount = largeColumns.length;
  if (columnCount <= strength || size < 2) return [];
  // Where most columns are small, they decide the length of the suite, so a construction for the
  // large ones seldom helps. The lowest effort does not try.
  const areMostColumnsLarge = columnCount * 2 >= columnsBySize.length;
  if (!areMostColumnsLarge && budget.perStarter === 0) return [];

  let arrays = linearArrays(columnCount, size, strength, mostRows, random);
  const isUniform = areMostColumnsLarge && largeColumns.every((column) => sizes[column] === size);
  if (strength === 2 && isUniform && columnCount <= MOST_CYCLIC_COLUMNS) {
    const rowsToBeat = arrays[0]?.length ?? mostRows;
    const cyclic = cyclicArray(columnCount, size, rowsToBeat, budget.perStarter, random);
    if (cyclic) arrays = budget.forSymmetries > 0 ? [...arrays, cyclic] : [cyclic];
  }
  // Where most tuples are covered already or not asked for, a whole array is of no use.
  const tupleCount = countSubsets(columnCount, strength) * size ** strength;
  if (budget.forSymmetries > 0 && isUniform && space.neededCount() * 2 >= tupleCount) {
    const shape = { columnCount, size, strength };
    arrays = yield* withSlowConstructions(arrays, shape, mostRows, budget, random, find);
  }
  return arrays.map((rows) => rows.map((row) => toPartialRow(row, largeColumns, sizes)));
}

/** Adds the arrays that only the highest effort has time for. */
function* withSlowConstructions(
  quickArrays: number[][][],
  shape: ArrayShape,
  mostRows: number,
  budget: WorkBudget,
  random: Random,
  find: ArrayFinder,
): Steps<number[][][]> {
  const { columnCount, size, strength } = shape;
  const hasOrthogonalArray = fieldOfAtLeast(size).order === size && columnCount <= size + 1 &&
    strength <= size;
  if (hasOrthogonalArray) return quickArrays;

  const hasOneSpareLevel = (rows: number[][]): boolean => rows.length === (size + 1) ** 2;
  const arrays = quickArrays.map((rows) =>
    strength === 2 && hasOneSpareLevel(rows) ? gatherSpareLevel(rows, size, random) : rows
  );
  const offer = (rows: number[][] | undefined): void => {
    if (rows && rows.length < mostRows) arrays.push(rows);
  };
  if (strength === 3) {
    offer(yield* orderedDesignArray(shape, find));
    if (columnCount >= 2 * strength) offer(yield* doubledArray(shape, find));
  }
  offer(yield* symmetricArray(shape, mostRows, budget.forSymmetries, random));
  return arrays;
}

/** An array may use more levels than a column has. Such cells are left free. */
function toPartialRow(levels: number[], columns: number[], sizes: Int32Array): Tuple {
  const usable = [...columns.keys()].filter((at) => levels[at] < sizes[columns[at]]);
  return { columns: usable.map((at) => columns[at]), levels: usable.map((at) => levels[at]) };
}
