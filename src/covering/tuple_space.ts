import { fail } from "../diagnostics/error.ts";
import { grouped } from "../diagnostics/text.ts";
import { countTuples, forEachSubset } from "./subsets.ts";

const MOST_TUPLES = 50_000_000;
/** Only columns of one level can bring this many blocks within the limit on tuples. */
const MOST_BLOCKS = MOST_TUPLES / 4;

/** Asks for every tuple over `strength` of some columns. */
export interface Demand {
  columns: readonly number[];
  strength: number;
  /** Leaves out the sets of columns for which it is false. */
  includes?(columns: readonly number[]): boolean;
}

export interface Tuple {
  columns: readonly number[];
  levels: readonly number[];
}

/**
 * Numbers every tuple over some sets of columns, called blocks. Within a block the columns go from
 * most levels to fewest, and the last one counts fastest.
 */
export class TupleSpace {
  /** The columns, from most levels to fewest. */
  readonly order: number[];
  /** The sizes, then a 1 for the blank column that pads narrow blocks. Rows are this long too. */
  readonly sizes: Int32Array;
  readonly blank: number;
  readonly width: number;
  /** `width` columns for each block, with the padding first. */
  readonly members: Int32Array;
  /** The number of each block's first tuple, then the number of tuples. */
  readonly offsets: Int32Array;
  readonly blockCount: number;
  /** 1 for each tuple that a suite must hold. */
  readonly needed: Uint8Array;
  readonly #rank: Int32Array;

  constructor(sizes: readonly number[], demands: readonly Demand[]) {
    const most = (sizeOf: (column: number) => number): number =>
      demands.reduce(
        (sum, { columns, strength }) => sum + countTuples(columns.map(sizeOf), strength),
        0,
      );
    const [tuples, blocks] = [most((column) => sizes[column]), most(() => 1)];
    if (tuples > MOST_TUPLES || blocks > MOST_BLOCKS) {
      const message = `The model has ${
        grouped(Math.max(tuples, blocks))
      } tuples, and the limit is ${grouped(tuples > MOST_TUPLES ? MOST_TUPLES : MOST_BLOCKS)}.`;
      fail("combination_limit_exceeded", message, {
        remedy: "Lower the strength, or split the model.",
      });
    }
    this.blank = sizes.length;
    this.sizes = Int32Array.from([...sizes, 1]);
    this.order = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]);
    this.#rank = new Int32Array(sizes.length);
    this.order.forEach((column, rank) => this.#rank[column] = rank);
    const width = this.width = demands.reduce(
      (widest, { strength }) => Math.max(widest, strength),
      2,
    );
    const members = this.members = new Int32Array(blocks * width).fill(this.blank);
    const offsets = this.offsets = new Int32Array(blocks + 1);

    let count = 0;
    const demandsOf = sizes.map(() => new Set<number>());
    demands.forEach(({ columns, strength, includes }, index) => {
      const isRepeat = (subset: readonly number[]): boolean =>
        [...demandsOf[subset[0]]].some((earlier) =>
          demands[earlier].strength === strength && subset.every((column) =>
            demandsOf[column].has(earlier)
          ) &&
          demands[earlier].includes?.(subset) !== false
        );
      forEachSubset(this.#inOrder(columns), strength, (subset) => {
        if (includes?.(subset) === false || index > 0 && isRepeat(subset)) return;
        let size = 1;
        for (let at = 0; at < strength; at++) {
          members[(count + 1) * width - strength + at] = subset[at];
          size *= sizes[subset[at]];
        }
        offsets[count + 1] = offsets[count++] + size;
      });
      for (const column of columns) demandsOf[column].add(index);
    });
    this.blockCount = count;
    this.needed = new Uint8Array(offsets[count]).fill(1);
  }

  /** A space in which only the given tuples are needed. */
  static of(sizes: readonly number[], tuples: readonly Tuple[]): TupleSpace {
    const byColumns = [...Map.groupBy(tuples, ({ columns }) => columns.toSorted().join()).values()];
    const space = new TupleSpace(
      sizes,
      byColumns.map(([{ columns }]) => ({ columns, strength: columns.length })),
    );
    const row = space.newRow();
    space.needed.fill(0);
    byColumns.forEach((members, block) => {
      for (const { columns, levels } of members) {
        columns.forEach((column, at) => row[column] = levels[at]);
        space.needed[space.tupleIn(row, block)] = 1;
      }
    });
    return space;
  }

  newRow(levels: ArrayLike<number> = []): Int32Array {
    const row = new Int32Array(this.sizes.length);
    row.set(levels);
    return row;
  }

  /** A row with -1 in the columns that the tuple leaves open. */
  partialRow({ columns, levels }: Tuple): Int32Array {
    const row = this.newRow().fill(-1, 0, this.blank);
    columns.forEach((column, at) => row[column] = levels[at]);
    return row;
  }

  neededCount(): number {
    let count = 0;
    for (let tuple = 0; tuple < this.needed.length; tuple++) count += this.needed[tuple];
    return count;
  }

  /** The number of the tuple that a row has in a block. */
  tupleIn(row: Int32Array, block: number): number {
    const { members, sizes, width } = this;
    let index = 0;
    for (let at = block * width, end = at + width; at < end; at++) {
      index = index * sizes[members[at]] + row[members[at]];
    }
    return this.offsets[block] + index;
  }

  decode(block: number, tuple: number): Tuple {
    const [columns, levels]: number[][] = [[], []];
    let rest = tuple - this.offsets[block];
    for (let at = (block + 1) * this.width - 1; at >= block * this.width; at--) {
      const column = this.members[at];
      if (column === this.blank) break;
      columns.push(column);
      levels.push(rest % this.sizes[column]);
      rest = rest / this.sizes[column] | 0;
    }
    return { columns, levels };
  }

  /** Keeps needed only the tuples that have exactly `count` of the marked levels. */
  requireMarked(isMarked: (column: number, level: number) => boolean, count: number): void {
    const marks = Array.from(
      this.sizes,
      (size, column) =>
        Uint8Array.from(
          { length: size },
          (_, level) => Number(column !== this.blank && isMarked(column, level)),
        ),
    );
    const { members, sizes, width, offsets, needed } = this;
    const hasMarks = marks.map((levels) => levels.includes(1));
    for (let block = 0; block < this.blockCount; block++) {
      let isTouched = count > 0;
      for (let at = block * width; at < (block + 1) * width; at++) {
        isTouched ||= hasMarks[members[at]];
      }
      for (let tuple = offsets[block]; isTouched && tuple < offsets[block + 1]; tuple++) {
        let found = 0;
        for (
          let at = (block + 1) * width - 1, rest = tuple - offsets[block];
          at >= block * width;
          at--
        ) {
          found += marks[members[at]][rest % sizes[members[at]]];
          rest = rest / sizes[members[at]] | 0;
        }
        if (found !== count) needed[tuple] = 0;
      }
    }
  }

  #inOrder(columns: readonly number[]): number[] {
    return columns.toSorted((a, b) => this.#rank[a] - this.#rank[b]);
  }
}
