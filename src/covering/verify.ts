import { fail } from "../diagnostics/error.ts";
import { type ConstraintModel, holds } from "./model.ts";
import type { TupleSpace } from "./tuple_space.ts";

/** Checks a finished suite from scratch, with none of the search's bookkeeping. */
export function verifySuite(
  { forbidden }: ConstraintModel,
  space: TupleSpace,
  rows: readonly Int32Array[],
): void {
  if (rows.some((row) => forbidden.some((rule) => holds(rule, row)))) {
    fail("internal_error", "A forbidden row was built, so the suite is withheld.");
  }
  if (countUncovered(space, rows) > 0) {
    fail("internal_error", "The suite misses a tuple, so it is withheld.");
  }
}

/** How many needed tuples no row has. Each level gets the set of its rows, as bits. */
export function countUncovered(space: TupleSpace, rows: readonly Int32Array[]): number {
  const { blockCount, members, width, sizes, offsets, needed } = space;
  const words = rows.length + 31 >> 5;
  const rowsWith = Array.from(sizes, (size) => new Int32Array(size * words));
  rows.forEach((row, id) =>
    row.forEach((level, column) => rowsWith[column][level * words + (id >> 5)] |= 1 << id)
  );
  const levels = new Int32Array(width);
  let count = 0;
  for (let block = 0; block < blockCount; block++) {
    const first = block * width;
    for (let tuple = offsets[block]; tuple < offsets[block + 1]; tuple++) {
      let shared = needed[tuple] ? 0 : 1;
      for (let word = 0; word < words && shared === 0; word++) {
        shared = -1;
        for (let at = 0; at < width; at++) {
          shared &= rowsWith[members[first + at]][levels[at] * words + word];
        }
      }
      if (shared === 0) count++;
      for (let at = width - 1; at >= 0 && ++levels[at] === sizes[members[first + at]]; at--) {
        levels[at] = 0;
      }
    }
  }
  return count;
}
