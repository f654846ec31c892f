import { cyclicArray } from "./cyclic_array.ts";
import { linearArrays } from "./linear_array.ts";
import type { Random } from "./random.ts";
import type { Tuple, TupleSpace } from "./tuple_space.ts";

/** Cyclic starters are worth seeking up to this many columns. Beyond, their arrays are too long. */
const MOST_CYCLIC_COLUMNS = 60;

/**
 * Ways to begin a suite: rows that algebra gives for the columns with most levels, fewer than
 * `mostRows`. On uniform models they beat any search. Forbids are left to the caller.
 */
export function constructRows(
  space: TupleSpace,
  mostRows: number,
  work: number,
  random: Random,
): Tuple[][] {
  const { sizes, order, width } = space;
  const size = sizes[order[0]];
  const core = order.filter((column) => sizes[column] >= 0.75 * size);
  // Where small columns abound, they and not the large ones decide the size.
  if (core.length <= width || size < 2 || work === 0 && core.length * 2 < order.length) return [];
  const linear = linearArrays(core.length, size, width, mostRows, random);
  const isUniform = sizes[core.at(-1)!] === size && core.length * 2 >= order.length;
  const cyclic = width === 2 && isUniform && core.length <= MOST_CYCLIC_COLUMNS &&
    cyclicArray(core.length, size, linear[0]?.length ?? mostRows, work, random);
  return (cyclic ? [cyclic] : linear).map((rows) =>
    rows.map((row) => {
      const kept = [...core.keys()].filter((at) => row[at] < sizes[core[at]]);
      return { columns: kept.map((at) => core[at]), levels: kept.map((at) => row[at]) };
    })
  );
}
