import { fail } from "../diagnostics/error.ts";
import { withSeparators } from "../diagnostics/text.ts";
import { countSubsets, countTuples, forEachSubset } from "./subsets.ts";

const MOST_TUPLES = 50_000_000;
/** A block has at least four tuples unless a column has one level, so this limit is seldom met. */
const MOST_BLOCKS = MOST_TUPLES / 4;

/** In a partial row, stands in a column that has no level. */
export const NO_LEVEL = -1;

/** Asks for every tuple over `strength` of some columns. */
export interface Demand {
  columns: readonly number[];
  strength: number;
  /** Leaves out the sets of columns for which it is false. */
  includes?(columns: readonly number[]): boolean;
}

/** Some columns, and the level of each. */
export interface Tuple {
  columns: readonly number[];
  levels: readonly number[];
}

/**
 * Gives every demanded tuple a number, so that facts about tuples fit in typed arrays.
 *
 * A block is one set of columns, with all the tuples over it. Its columns go from most levels to
 * fewest. Its tuples are numbered in a run, with their levels as the digits: for columns of 3 and 2
 * levels, the order is (0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1).
 *
 * So that one loop serves all strengths, every block is stored at the same width. A narrower one
 * begins with the padding column, an extra column whose only level is 0.
 */
export class TupleSpace {
  /** The model's columns, from most levels to fewest. */
  readonly columnsBySize: number[];
  /** The size of each column, with the padding column last. Rows are this long too. */
  readonly sizes: Int32Array;
  readonly paddingColumn: number;
  /** The number of columns in every block, padding included. It is at least 2. */
  readonly width: number;
  /** The columns of all the blocks. Those of block `b` start at `b * width`. */
  readonly blockColumns: Int32Array;
  /**
   * Block `b` has the tuples from `firstTuple[b]` up to, but not including, `firstTuple[b + 1]`.
   */
  readonly firstTuple: Int32Array;
  readonly blockCount: number;
  /** 1 for each tuple that a suite must cover, and 0 for the others. */
  readonly needed: Uint8Array;

  constructor(sizes: readonly number[], demands: readonly Demand[]) {
    const { mostTuples, mostBlocks } = measureDemands(sizes, demands);
    requireWithinTupleLimits(mostTuples, mostBlocks);
    this.paddingColumn = sizes.length;
    this.sizes = Int32Array.from([...sizes, 1]);
    this.columnsBySize = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]);
    this.width = demands.reduce((widest, { strength }) => Math.max(widest, strength), 2);
    this.blockColumns = new Int32Array(mostBlocks * this.width).fill(this.paddingColumn);
    this.firstTuple = new Int32Array(mostBlocks + 1);

    let blockCount = 0;
    forEachBlock(demands, this.columnsBySize, (columns) => {
      this.#defineBlock(blockCount, columns);
      blockCount++;
    });
    this.blockCount = blockCount;
    this.needed = new Uint8Array(this.firstTuple[blockCount]).fill(1);
  }

  /** A space in which only the given tuples are needed. */
  static of(sizes: readonly number[], tuples: readonly Tuple[]): TupleSpace {
    const byColumns = Map.groupBy(tuples, ({ columns }) => columns.toSorted().join());
    const tuplesByBlock = [...byColumns.values()];
    const demands = tuplesByBlock.map(([{ columns }]) => ({ columns, strength: columns.length }));
    const space = new TupleSpace(sizes, demands);
    const row = space.newRow();
    space.needed.fill(0);
    tuplesByBlock.forEach((blockTuples, block) => {
      for (const tuple of blockTuples) {
        writeTuple(row, tuple);
        space.needed[space.tupleIn(row, block)] = 1;
      }
    });
    return space;
  }

  /** A row that begins with the given levels, and has 0 in its other columns. */
  newRow(levels: ArrayLike<number> = []): Int32Array {
    const row = new Int32Array(this.sizes.length);
    row.set(levels);
    return row;
  }

  /** A row with the tuple's levels, and `NO_LEVEL` in the model's other columns. */
  partialRow(tuple: Tuple): Int32Array {
    const row = this.newRow().fill(NO_LEVEL, 0, this.paddingColumn);
    writeTuple(row, tuple);
    return row;
  }

  neededCount(): number {
    let count = 0;
    for (let tuple = 0; tuple < this.needed.length; tuple++) count += this.needed[tuple];
    return count;
  }

  /** The number of the tuple that a row has in a block. */
  tupleIn(row: Int32Array, block: number): number {
    const { blockColumns, sizes, width } = this;
    let offset = 0;
    for (let at = block * width, end = at + width; at < end; at++) {
      const column = blockColumns[at];
      offset = offset * sizes[column] + row[column];
    }
    return this.firstTuple[block] + offset;
  }

  /** The columns and levels of a numbered tuple, last column first and without padding. */
  decode(block: number, tuple: number): Tuple {
    const columns: number[] = [];
    const levels: number[] = [];
    let digits = tuple - this.firstTuple[block];
    for (let at = (block + 1) * this.width - 1; at >= block * this.width; at--) {
      const column = this.blockColumns[at];
      if (column === this.paddingColumn) break;
      columns.push(column);
      levels.push(digits % this.sizes[column]);
      digits = (digits / this.sizes[column]) | 0;
    }
    return { columns, levels };
  }

  /**
   * Keeps needed only the tuples that have exactly `count` levels for which `isMarked` is true. A
   * count of 0 drops every tuple that has such a level.
   */
  requireMarked(isMarked: (column: number, level: number) => boolean, count: number): void {
    const marks = Array.from(this.sizes, (size) => new Uint8Array(size));
    for (let column = 0; column < this.paddingColumn; column++) {
      for (let level = 0; level < this.sizes[column]; level++) {
        if (isMarked(column, level)) marks[column][level] = 1;
      }
    }
    const isMarkedColumn = marks.map((levels) => levels.includes(1));
    const { firstTuple, needed } = this;
    for (let block = 0; block < this.blockCount; block++) {
      if (count === 0 && !this.#hasMarkedColumn(block, isMarkedColumn)) continue;
      for (let tuple = firstTuple[block]; tuple < firstTuple[block + 1]; tuple++) {
        if (this.#countMarks(block, tuple, marks) !== count) needed[tuple] = 0;
      }
    }
  }

  #hasMarkedColumn(block: number, isMarkedColumn: boolean[]): boolean {
    for (let at = block * this.width; at < (block + 1) * this.width; at++) {
      if (isMarkedColumn[this.blockColumns[at]]) return true;
    }
    return false;
  }

  /** Reads the levels as `decode` does, but builds no arrays, since it runs for every tuple. */
  #countMarks(block: number, tuple: number, marks: Uint8Array[]): number {
    const { blockColumns, sizes, width } = this;
    let count = 0;
    let digits = tuple - this.firstTuple[block];
    for (let at = (block + 1) * width - 1; at >= block * width; at--) {
      const column = blockColumns[at];
      count += marks[column][digits % sizes[column]];
      digits = (digits / sizes[column]) | 0;
    }
    return count;
  }

  #defineBlock(block: number, columns: readonly number[]): void {
    const afterPadding = (block + 1) * this.width - columns.length;
    let tupleCount = 1;
    for (let at = 0; at < columns.length; at++) {
      this.blockColumns[afterPadding + at] = columns[at];
      tupleCount *= this.sizes[columns[at]];
    }
    this.firstTuple[block + 1] = this.firstTuple[block] + tupleCount;
  }
}

/** Sets a tuple's levels in a row. */
export function writeTuple(row: Int32Array, { columns, levels }: Tuple): void {
  for (let at = 0; at < columns.length; at++) row[columns[at]] = levels[at];
}

/** Upper bounds, since a set of columns that two demands share is counted twice. */
function measureDemands(
  sizes: readonly number[],
  demands: readonly Demand[],
): { mostTuples: number; mostBlocks: number } {
  let mostTuples = 0;
  let mostBlocks = 0;
  for (const { columns, strength } of demands) {
    mostTuples += countTuples(columns.map((column) => sizes[column]), strength);
    mostBlocks += countSubsets(columns.length, strength);
  }
  return { mostTuples, mostBlocks };
}

function requireWithinTupleLimits(tuples: number, blocks: number): void {
  const isTooLarge = tuples > MOST_TUPLES || blocks > MOST_BLOCKS;
  if (!isTooLarge) return;
  const count = Math.max(tuples, blocks);
  const limit = tuples > MOST_TUPLES ? MOST_TUPLES : MOST_BLOCKS;
  fail(
    "combination_limit_exceeded",
    `The model has ${withSeparators(count)} tuples, and the limit is ${withSeparators(limit)}.`,
    { remedy: "Lower the strength, or split the model." },
  );
}

/** Visits each demanded set of columns once, with its columns in the given order. */
function forEachBlock(
  demands: readonly Demand[],
  columnOrder: readonly number[],
  visit: (columns: readonly number[]) => void,
): void {
  const rankOf = new Int32Array(columnOrder.length);
  for (const [rank, column] of columnOrder.entries()) rankOf[column] = rank;
  // For each column, the demands handled so far that name it.
  const earlierDemands = columnOrder.map(() => new Set<Demand>());
  for (const [index, demand] of demands.entries()) {
    const { columns, strength, includes } = demand;
    const ordered = columns.toSorted((a, b) => rankOf[a] - rankOf[b]);
    forEachSubset(ordered, strength, (subset) => {
      if (includes?.(subset) === false) return;
      if (index > 0 && wasDemanded(subset, earlierDemands)) return;
      visit(subset);
    });
    for (const column of columns) earlierDemands[column].add(demand);
  }
}

function wasDemanded(columns: readonly number[], earlierDemands: Set<Demand>[]): boolean {
  for (const demand of earlierDemands[columns[0]]) {
    if (demand.strength !== columns.length) continue;
    const namesAll = columns.every((column) => earlierDemands[column].has(demand));
    if (namesAll && demand.includes?.(columns) !== false) return true;
  }
  return false;
}
