import { cyclicArray } from "./cyclic_array.ts";
import { linearArrays } from "./linear_array.ts";
import type { Random } from "./random.ts";
import type { Tuple, TupleSpace } from "./tuple_space.ts";

/** A column counts as large when it has at least this share of the levels of the largest. */
const LARGE_COLUMN_SHARE = 0.75;
/** Cyclic arrays are worth seeking up to this many columns. Beyond that, they are too long. */
const MOST_CYCLIC_COLUMNS = 60;

/**
 * Ways to begin a suite. Each is a list of fewer than `mostRows` partial rows, which algebra gives
 * for the large columns. Where those are all of one size, no search does as well. The rows may
 * break rules, which the caller must check.
 *
 * `starterWork` limits each search for a cyclic array, and is 0 at the lowest effort.
 */
export function constructRows(
  space: TupleSpace,
  mostRows: number,
  starterWork: number,
  random: Random,
): Tuple[][] {
  const { sizes, columnsBySize, width: strength } = space;
  const size = sizes[columnsBySize[0]];
  const largeColumns = columnsBySize.filter((column) => sizes[column] >= LARGE_COLUMN_SHARE * size);
  const columnCount = largeColumns.length;
  if (columnCount <= strength || size < 2) return [];
  // Where most columns are small, they decide the length of the suite, so a construction for the
  // large ones seldom helps. The lowest effort does not try.
  const areMostColumnsLarge = columnCount * 2 >= columnsBySize.length;
  if (!areMostColumnsLarge && starterWork === 0) return [];

  let arrays = linearArrays(columnCount, size, strength, mostRows, random);
  const isUniform = areMostColumnsLarge && largeColumns.every((column) => sizes[column] === size);
  if (strength === 2 && isUniform && columnCount <= MOST_CYCLIC_COLUMNS) {
    const rowsToBeat = arrays[0]?.length ?? mostRows;
    const cyclic = cyclicArray(columnCount, size, rowsToBeat, starterWork, random);
    if (cyclic) arrays = [cyclic];
  }
  return arrays.map((rows) => rows.map((row) => toPartialRow(row, largeColumns, sizes)));
}

/** An array may use more levels than a column has. Such cells are left free. */
function toPartialRow(levels: number[], columns: number[], sizes: Int32Array): Tuple {
  const usable = [...columns.keys()].filter((at) => levels[at] < sizes[columns[at]]);
  return { columns: usable.map((at) => columns[at]), levels: usable.map((at) => levels[at]) };
}
