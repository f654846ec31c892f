import type { Random } from "./random.ts";
import { partStarts } from "./subsets.ts";
import type { TupleSpace } from "./tuple_space.ts";

/**
 * The open tuples while a suite is being built: those that are needed, and that no row covers yet.
 * A block is unfinished for as long as it has one.
 */
export class OpenTuples {
  /** 1 for each open tuple, and 0 for the others. */
  readonly isOpen: Uint8Array;
  /** How many there are in each block. */
  readonly countByBlock: Int32Array;
  /** How many there are in all. */
  count = 0;
  /** How many a random row would cover, on average. */
  expectedByChance = 0;
  /**
   * For each level of each column, how many a random row with that level would cover, on average,
   * in the blocks that begin with that column. The index is `firstLevel[column] + level`.
   */
  readonly expectedByLevel: Float64Array;
  readonly firstLevel: Int32Array;

  readonly #space: TupleSpace;
  /** The blocks that may be unfinished, those that began with the most open tuples first. */
  #blockQueue: Int32Array;

  constructor(space: TupleSpace) {
    this.#space = space;
    this.isOpen = space.needed.slice();
    this.countByBlock = new Int32Array(space.blockCount);
    this.firstLevel = partStarts(space.sizes);
    this.expectedByLevel = new Float64Array(this.firstLevel[space.sizes.length]);
    for (let block = 0; block < space.blockCount; block++) this.#countBlock(block);
    this.#blockQueue = indexesByDescendingCount(this.countByBlock);
  }

  /** Records that a row covers an open tuple. */
  close(block: number, tuple: number): void {
    this.isOpen[tuple] = 0;
    this.countByBlock[block]--;
    this.count--;
    const { blockColumns, width, sizes, firstTuple } = this.#space;
    const firstColumn = blockColumns[block * width];
    const tupleCount = firstTuple[block + 1] - firstTuple[block];
    const tuplesPerLevel = tupleCount / sizes[firstColumn];
    const level = ((tuple - firstTuple[block]) / tuplesPerLevel) | 0;
    this.expectedByLevel[this.firstLevel[firstColumn] + level] -= 1 / tuplesPerLevel;
    this.expectedByChance -= 1 / tupleCount;
  }

  /** Closes a tuple that no allowed row covers, and tells the space that it is not needed. */
  dropImpossible(block: number, tuple: number): void {
    this.#space.needed[tuple] = 0;
    this.close(block, tuple);
  }

  /** The unfinished block that began with the most open tuples. There must be one. */
  firstUnfinishedBlock(): number {
    while (this.countByBlock[this.#blockQueue[0]] === 0) {
      this.#blockQueue = this.#blockQueue.subarray(1);
    }
    return this.#blockQueue[0];
  }

  /** The unfinished blocks, those that began with the most open tuples first. Do not change it. */
  unfinishedBlocks(): Int32Array {
    this.#blockQueue = this.#blockQueue.filter((block) => this.countByBlock[block] > 0);
    return this.#blockQueue;
  }

  /**
   * The first open tuple from a random place in an unfinished block, wrapping around at its end.
   */
  pickIn(block: number, random: Random): number {
    const first = this.#space.firstTuple[block];
    const end = this.#space.firstTuple[block + 1];
    let tuple = first + random.below(end - first);
    while (!this.isOpen[tuple]) tuple = tuple + 1 < end ? tuple + 1 : first;
    return tuple;
  }

  #countBlock(block: number): void {
    const { blockColumns, width, sizes, firstTuple } = this.#space;
    const firstColumn = blockColumns[block * width];
    const tupleCount = firstTuple[block + 1] - firstTuple[block];
    // The first column is the highest digit, so the tuples of each of its levels lie together.
    const tuplesPerLevel = tupleCount / sizes[firstColumn];
    let openInBlock = 0;
    let tuple = firstTuple[block];
    for (let level = 0; level < sizes[firstColumn]; level++) {
      let openAtLevel = 0;
      for (const end = tuple + tuplesPerLevel; tuple < end; tuple++) {
        openAtLevel += this.isOpen[tuple];
      }
      this.expectedByLevel[this.firstLevel[firstColumn] + level] += openAtLevel / tuplesPerLevel;
      openInBlock += openAtLevel;
    }
    this.countByBlock[block] = openInBlock;
    this.count += openInBlock;
    this.expectedByChance += openInBlock / tupleCount;
  }
}

/** A counting sort, since there may be millions of counts. Equal counts keep their order. */
function indexesByDescendingCount(counts: Int32Array): Int32Array {
  let largest = 0;
  for (let index = 0; index < counts.length; index++) largest = Math.max(largest, counts[index]);
  // Bucket 0 is for the largest count, and the last bucket is for a count of 0.
  const bucketSizes = new Int32Array(largest + 1);
  for (let index = 0; index < counts.length; index++) bucketSizes[largest - counts[index]]++;
  const nextPlace = partStarts(bucketSizes);
  const sorted = new Int32Array(counts.length);
  for (let index = 0; index < counts.length; index++) {
    const bucket = largest - counts[index];
    sorted[nextPlace[bucket]] = index;
    nextPlace[bucket]++;
  }
  return sorted;
}
