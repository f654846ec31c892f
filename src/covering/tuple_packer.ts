import type { OpenTuples } from "./open_tuples.ts";
import type { Random } from "./random.ts";
import type { Solver } from "./solver.ts";
import { NO_LEVEL, type Tuple, type TupleSpace, writeTuple } from "./tuple_space.ts";

/** Packing ends after the rules have refused this many tuples. */
const MOST_REFUSALS = 200;

/** How a tuple compares with the levels that are packed so far. */
type Fit = "conflicts" | "already_packed" | "adds_levels";

/**
 * Grows one possible tuple into a partial row, by adding other open tuples that fit with it. When
 * the open tuples are few and scattered, a row that is filled column by column seldom meets two.
 */
export class TuplePacker {
  readonly #space: TupleSpace;
  readonly #solver: Solver;
  readonly #open: OpenTuples;
  // The levels that are packed so far, as a tuple and as a partial row.
  readonly #columns: number[];
  readonly #levels: number[];
  readonly #partialRow: Int32Array;
  /** An allowed row that has the packed levels. */
  readonly #allowedRow: Int32Array;
  #refusals = 0;

  constructor(space: TupleSpace, solver: Solver, open: OpenTuples, start: Tuple) {
    this.#space = space;
    this.#solver = solver;
    this.#open = open;
    this.#columns = [...start.columns];
    this.#levels = [...start.levels];
    this.#partialRow = space.partialRow(start);
    this.#allowedRow = space.newRow(solver.example);
    solver.impose(this.#allowedRow, start.columns, start.levels);
  }

  /**
   * Adds at most one tuple from each of the blocks, in random order, and returns all the levels.
   */
  packFrom(blocks: Int32Array, random: Random): Tuple {
    // The blocks from `index` on are the ones that have not been drawn yet.
    const pool = blocks.slice();
    for (let index = 0; index < pool.length && !this.#isDone(); index++) {
      const drawn = index + random.below(pool.length - index);
      const block = pool[drawn];
      pool[drawn] = pool[index];
      this.#packOneOf(block);
    }
    return { columns: this.#columns, levels: this.#levels };
  }

  #isDone(): boolean {
    const columnCount = this.#space.columnsBySize.length;
    return this.#columns.length >= columnCount || this.#refusals >= MOST_REFUSALS;
  }

  #packOneOf(block: number): void {
    const { firstTuple } = this.#space;
    const { isOpen } = this.#open;
    for (let tuple = firstTuple[block]; tuple < firstTuple[block + 1]; tuple++) {
      if (!isOpen[tuple]) continue;
      const fit = this.#fitOf(block, tuple);
      if (fit === "conflicts") continue;
      if (fit === "already_packed") return;
      const wasAdded = this.#addIfAllowed(this.#space.decode(block, tuple));
      if (wasAdded) return;
      this.#refusals++;
    }
  }

  /** Reads the levels as `decode` does, but builds no arrays, since most tuples conflict. */
  #fitOf(block: number, tuple: number): Fit {
    const { blockColumns, width, sizes, firstTuple } = this.#space;
    let fit: Fit = "already_packed";
    let digits = tuple - firstTuple[block];
    for (let at = (block + 1) * width - 1; at >= block * width; at--) {
      const column = blockColumns[at];
      const packedLevel = this.#partialRow[column];
      if (packedLevel === NO_LEVEL) fit = "adds_levels";
      else if (packedLevel !== digits % sizes[column]) return "conflicts";
      digits = (digits / sizes[column]) | 0;
    }
    return fit;
  }

  #addIfAllowed(tuple: Tuple): boolean {
    const row = this.#allowedRow.slice();
    writeTuple(row, tuple);
    if (tuple.columns.some((column) => this.#solver.breaksRule(row, column))) {
      const columns = [...tuple.columns, ...this.#columns];
      const levels = [...tuple.levels, ...this.#levels];
      if (!this.#solver.impose(row, columns, levels)) return false;
    }
    this.#allowedRow.set(row);
    for (const column of tuple.columns) {
      if (this.#partialRow[column] !== NO_LEVEL) continue;
      this.#partialRow[column] = row[column];
      this.#columns.push(column);
      this.#levels.push(row[column]);
    }
    return true;
  }
}
