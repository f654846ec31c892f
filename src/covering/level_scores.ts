import type { OpenTuples } from "./open_tuples.ts";
import type { TupleSpace } from "./tuple_space.ts";

/**
 * Scores the levels of one column at a time, for a row that is being filled in the order of
 * `columnsBySize`. A level's score is the number of open tuples that the row can expect to cover
 * with it, if the columns still to come were filled at random.
 *
 * The columns of a block are in that same order, so a column meets three kinds of block:
 *
 * - In a block that ends with it, the other levels are settled, and each level covers one tuple.
 * - In a block that begins with it, none is settled. `OpenTuples` keeps that average up to date.
 * - In a block that has it in the middle, the average is taken over the columns still to come.
 */
export class LevelScores {
  /** The score of each level of the current column. */
  readonly scores: Float64Array;
  /** The work done so far, in the units of budgets.ts. */
  work = 0;

  readonly #space: TupleSpace;
  readonly #open: OpenTuples;
  // For each column, the blocks that end with it, and those that have it in the middle. Finished
  // blocks are removed when they are next met.
  readonly #endingBlocks: Int32Array[];
  readonly #middleBlocks: Int32Array[];
  /** For each block that ends with the current column, the tuple that its level 0 would cover. */
  readonly #tuplesAtLevelZero: Int32Array;

  constructor(space: TupleSpace, open: OpenTuples) {
    const { sizes, columnsBySize, width } = space;
    this.#space = space;
    this.#open = open;
    this.scores = new Float64Array(sizes[columnsBySize[0]] ?? 0);
    this.#endingBlocks = blocksByColumn(space, width - 1, width);
    this.#middleBlocks = blocksByColumn(space, 1, width - 1);
    const mostEnding = this.#endingBlocks.reduce((most, { length }) => Math.max(most, length), 0);
    this.#tuplesAtLevelZero = new Int32Array(mostEnding);
  }

  /** Makes a column the current one, and scores it by the blocks that begin or end with it. */
  beginColumn(row: Int32Array, column: number): void {
    const space = this.#space;
    const { isOpen, countByBlock, expectedByLevel, firstLevel } = this.#open;
    const scores = this.scores;
    const size = space.sizes[column];
    for (let level = 0; level < size; level++) {
      scores[level] = expectedByLevel[firstLevel[column] + level];
    }

    const blocks = this.#endingBlocks[column];
    let unfinishedCount = 0;
    for (let index = 0; index < blocks.length; index++) {
      const block = blocks[index];
      if (countByBlock[block] === 0) continue;
      // The last column is the lowest digit, so its levels give consecutive tuples.
      const atLevelZero = space.tupleIn(row, block) - row[column];
      for (let level = 0; level < size; level++) scores[level] += isOpen[atLevelZero + level];
      this.#tuplesAtLevelZero[unfinishedCount] = atLevelZero;
      blocks[unfinishedCount] = block;
      unfinishedCount++;
    }
    if (unfinishedCount < blocks.length) {
      this.#endingBlocks[column] = blocks.subarray(0, unfinishedCount);
    }
    this.work += 2 * unfinishedCount + size;
  }

  /** Completes the current column's scores with the blocks that have it in the middle. */
  addMiddleBlocks(row: Int32Array, column: number): void {
    const { countByBlock } = this.#open;
    const blocks = this.#middleBlocks[column];
    let unfinishedCount = 0;
    for (let index = 0; index < blocks.length; index++) {
      const block = blocks[index];
      if (countByBlock[block] === 0) continue;
      this.#addMiddleBlock(row, column, block);
      blocks[unfinishedCount] = block;
      unfinishedCount++;
    }
    if (unfinishedCount < blocks.length) {
      this.#middleBlocks[column] = blocks.subarray(0, unfinishedCount);
    }
    this.work += 4 * unfinishedCount;
  }

  /** Closes the tuples that the row covers, now that the current column has its level. */
  endColumn(row: Int32Array, column: number): void {
    const open = this.#open;
    const blocks = this.#endingBlocks[column];
    for (let index = 0; index < blocks.length; index++) {
      const tuple = this.#tuplesAtLevelZero[index] + row[column];
      if (open.isOpen[tuple]) open.close(blocks[index], tuple);
    }
  }

  #addMiddleBlock(row: Int32Array, column: number, block: number): void {
    const { blockColumns, width, sizes, firstTuple } = this.#space;
    const { isOpen } = this.#open;
    const scores = this.scores;
    const size = sizes[column];

    // The settled columns are the high digits of the tuple's number, and those to come are the low.
    let at = block * width;
    let highDigits = 0;
    for (; blockColumns[at] !== column; at++) {
      highDigits = highDigits * sizes[blockColumns[at]] + row[blockColumns[at]];
    }
    let tuplesPerLevel = 1;
    for (let later = at + 1; later < (block + 1) * width; later++) {
      tuplesPerLevel *= sizes[blockColumns[later]];
    }

    const chanceOfEach = 1 / tuplesPerLevel;
    let tuple = firstTuple[block] + highDigits * size * tuplesPerLevel;
    for (let level = 0; level < size; level++) {
      let openCount = 0;
      for (const end = tuple + tuplesPerLevel; tuple < end; tuple++) openCount += isOpen[tuple];
      scores[level] += openCount * chanceOfEach;
    }
  }
}

/**
 * For each column, the blocks that have it at a position from `from` up to, but not including,
 * `to`.
 */
function blocksByColumn(
  { blockColumns, width, sizes, blockCount }: TupleSpace,
  from: number,
  to: number,
): Int32Array[] {
  const lengths = new Int32Array(sizes.length);
  for (let block = 0; block < blockCount; block++) {
    for (let at = from; at < to; at++) lengths[blockColumns[block * width + at]]++;
  }
  const lists = Array.from(lengths, (length) => new Int32Array(length));
  const filled = new Int32Array(sizes.length);
  for (let block = 0; block < blockCount; block++) {
    for (let at = from; at < to; at++) {
      const column = blockColumns[block * width + at];
      lists[column][filled[column]] = block;
      filled[column]++;
    }
  }
  return lists;
}
