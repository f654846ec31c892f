import { fail } from "../diagnostics/error.ts";
import { setBit, wordsForBits } from "./bit_sets.ts";
import { allTermsHold, type ConstraintModel } from "./model.ts";
import { NO_LEVEL, type TupleSpace } from "./tuple_space.ts";

/** Checks a finished suite from scratch, with none of the search's bookkeeping. */
export function verifySuite(
  { forbidden }: ConstraintModel,
  space: TupleSpace,
  rows: readonly Int32Array[],
): void {
  if (rows.some((row) => forbidden.some((rule) => allTermsHold(rule, row)))) {
    fail("internal_error", "A forbidden row was built, so the suite is withheld.");
  }
  if (countUncovered(space, rows) > 0) {
    fail("internal_error", "The suite misses a tuple, so it is withheld.");
  }
}

/**
 * How many needed tuples none of the rows covers. The rows may be partial.
 *
 * Each level gets the bit set of the rows that have it. A tuple is covered when the sets of its
 * levels intersect, which is tested 32 rows at a time.
 */
export function countUncovered(space: TupleSpace, rows: readonly Int32Array[]): number {
  const { blockCount, blockColumns, width, sizes, firstTuple, needed } = space;
  const wordCount = wordsForBits(rows.length);
  const rowSets = rowSetsByLevel(sizes, rows, wordCount);
  // The levels of the current tuple. They come back to all zeros at the end of each block.
  const levels = new Int32Array(width);
  let count = 0;
  for (let block = 0; block < blockCount; block++) {
    const first = block * width;
    for (let tuple = firstTuple[block]; tuple < firstTuple[block + 1]; tuple++) {
      let isMissing = needed[tuple] !== 0;
      for (let word = 0; word < wordCount && isMissing; word++) {
        let sharedRows = ~0;
        for (let at = 0; at < width; at++) {
          sharedRows &= rowSets[blockColumns[first + at]][levels[at] * wordCount + word];
        }
        isMissing = sharedRows === 0;
      }
      if (isMissing) count++;

      // Steps to the levels of the next tuple, last column fastest.
      for (let at = width - 1; at >= 0; at--) {
        levels[at]++;
        if (levels[at] !== sizes[blockColumns[first + at]]) break;
        levels[at] = 0;
      }
    }
  }
  return count;
}

/** For each column, one set of `wordCount` words for each level: the rows that have that level. */
function rowSetsByLevel(
  sizes: Int32Array,
  rows: readonly Int32Array[],
  wordCount: number,
): Int32Array[] {
  const rowSets = Array.from(sizes, (size) => new Int32Array(size * wordCount));
  rows.forEach((row, rowId) => {
    row.forEach((level, column) => {
      if (level !== NO_LEVEL) setBit(rowSets[column], level * wordCount, rowId);
    });
  });
  return rowSets;
}
