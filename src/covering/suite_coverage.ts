import { blockRecordsByColumn, FIRST_TUPLE, OTHER_COLUMNS, OWN_STRIDE } from "./block_records.ts";
import { type TupleSpace, writeTuple } from "./tuple_space.ts";
import { UncoveredList } from "./uncovered_list.ts";

// A tuple's state is one 32-bit number. Its high half counts the rows that cover the tuple, and its
// low half is the XOR of their IDs. So when one row is left, the low half says which.
// An uncovered tuple has a negative state instead: `~entry`, for its entry in the UncoveredList.
const NO_ROWS = 0;
const ONE_ROW = 1 << 16;
const TWO_ROWS = 2 * ONE_ROW;

/** The most rows that a state can count. */
export const MOST_TRACKED_ROWS = 32_000;

const withRow = (state: number, rowId: number): number => (state + ONE_ROW) ^ rowId;
const withoutRow = (state: number, rowId: number): number => (state - ONE_ROW) ^ rowId;
/** The ID in a state that counts one row. */
const soleRowOf = (state: number): number => state - ONE_ROW;

/**
 * Keeps track of what a suite covers while its rows change: which tuples are uncovered, and what
 * would be lost by changing each cell. A search can then price a change without walking its tuples.
 *
 * A row's ID is its index in `rows`. A cell's index is `column * rows.length + rowId`, so that the
 * cells of a column lie together, as the search scans them.
 */
export class SuiteCoverage {
  readonly rows: Int32Array[];
  /** The level of each cell. */
  readonly cellLevels: Int32Array;
  /** For each cell, the total weight of the tuples through it that only its row covers. */
  readonly cellLosses: Int32Array;
  /** How much each tuple matters. It starts at 1, and may change only while it is uncovered. */
  readonly weights: Int32Array;
  readonly uncovered: UncoveredList;
  /** The work done so far, in the units of budgets.ts. */
  work = 0;

  readonly #space: TupleSpace;
  readonly #states: Int32Array;
  readonly #recordsByColumn: Int32Array[];
  readonly #recordLength: number;

  /** It keeps the given rows, and changes them. */
  constructor(space: TupleSpace, rows: Int32Array[]) {
    const { blockCount, width, sizes, needed } = space;
    this.#space = space;
    this.rows = rows;
    this.cellLevels = new Int32Array(rows.length * sizes.length);
    this.cellLosses = new Int32Array(rows.length * sizes.length);
    this.weights = new Int32Array(needed.length).fill(1);
    this.uncovered = new UncoveredList(width);
    this.#states = new Int32Array(needed.length);
    this.#recordsByColumn = blockRecordsByColumn(space);
    this.#recordLength = 2 * width;

    rows.forEach((row, rowId) => {
      for (let column = 0; column < row.length; column++) {
        this.cellLevels[column * rows.length + rowId] = row[column];
      }
    });
    const offsets = new Int32Array(rows.length);
    for (let block = 0; block < blockCount; block++) {
      this.#countRowsIn(block, offsets);
      this.#noteScarceTuplesIn(block);
    }
    this.work = ((rows.length * blockCount) >> 1) + needed.length;
  }

  /** Stops counting a row. It stays in `rows`, so that the other IDs remain valid. */
  removeRow(rowId: number): void {
    const space = this.#space;
    const row = this.rows[rowId];
    for (let block = 0; block < space.blockCount; block++) {
      const tuple = space.tupleIn(row, block);
      const state = withoutRow(this.#states[tuple], rowId);
      this.#states[tuple] = state;
      if (state === NO_ROWS) this.#listByBlock(tuple, row, block);
      else if (state < TWO_ROWS) this.#addLossByBlock(soleRowOf(state), block, this.weights[tuple]);
    }
    this.work += 2 * space.blockCount;
  }

  /** Gives a cell a different level. Most of a search's time is spent here. */
  setCell(rowId: number, column: number, level: number): void {
    const row = this.rows[rowId];
    const oldLevel = row[column];
    const states = this.#states;
    const records = this.#recordsByColumn[column];
    const recordLength = this.#recordLength;
    for (let record = 0; record < records.length; record += recordLength) {
      // Every block has one other column, and at strength 2 it has no more.
      const other = record + OTHER_COLUMNS;
      let atLevelZero = records[record + FIRST_TUPLE] + row[records[other]] * records[other + 1];
      for (let at = other + 2; at < record + recordLength; at += 2) {
        atLevelZero += row[records[at]] * records[at + 1];
      }
      const stride = records[record + OWN_STRIDE];

      const lost = atLevelZero + oldLevel * stride;
      const lostState = withoutRow(states[lost], rowId);
      states[lost] = lostState;
      if (lostState < TWO_ROWS) {
        if (lostState === NO_ROWS) {
          this.#addLossByRecord(rowId, column, record, -this.weights[lost]);
          this.#listByRecord(lost, row, column, record);
        } else {
          // The one row that is left now covers the tuple alone.
          this.#addLossByRecord(soleRowOf(lostState), column, record, this.weights[lost]);
        }
      }

      const gained = atLevelZero + level * stride;
      const oldState = states[gained];
      const wasUncovered = oldState < 0;
      if (wasUncovered) {
        this.#unlist(~oldState);
        states[gained] = withRow(NO_ROWS, rowId);
        this.#addLossByRecord(rowId, column, record, this.weights[gained]);
      } else {
        states[gained] = withRow(oldState, rowId);
        if (oldState < TWO_ROWS) {
          // The row that covered the tuple alone no longer does.
          this.#addLossByRecord(soleRowOf(oldState), column, record, -this.weights[gained]);
        }
      }
    }
    row[column] = level;
    this.cellLevels[column * this.rows.length + rowId] = level;
    this.work += records.length >> 1;
  }

  /**
   * Adds every row to the state of its tuple in a block. This is `tupleIn` for all the rows at
   * once, a column at a time, with `offsets` as room for one number a row.
   */
  #countRowsIn(block: number, offsets: Int32Array): void {
    const { blockColumns, width, sizes, firstTuple } = this.#space;
    const { cellLevels } = this;
    const states = this.#states;
    const rowCount = offsets.length;
    offsets.fill(0);
    for (let at = block * width; at < (block + 1) * width; at++) {
      const size = sizes[blockColumns[at]];
      const firstCell = blockColumns[at] * rowCount;
      for (let rowId = 0; rowId < rowCount; rowId++) {
        offsets[rowId] = offsets[rowId] * size + cellLevels[firstCell + rowId];
      }
    }
    const first = firstTuple[block];
    for (let rowId = 0; rowId < rowCount; rowId++) {
      const tuple = first + offsets[rowId];
      states[tuple] = withRow(states[tuple], rowId);
    }
  }

  /** Lists a block's needed tuples that no row covers, and adds the loss of those that one does. */
  #noteScarceTuplesIn(block: number): void {
    const space = this.#space;
    const { firstTuple, needed } = space;
    const states = this.#states;
    for (let tuple = firstTuple[block]; tuple < firstTuple[block + 1]; tuple++) {
      if (!needed[tuple]) {
        // With two imaginary rows, it never looks uncovered or covered once.
        states[tuple] += TWO_ROWS;
      } else if (states[tuple] === NO_ROWS) {
        const row = space.newRow();
        writeTuple(row, space.decode(block, tuple));
        this.#listByBlock(tuple, row, block);
      } else if (states[tuple] < TWO_ROWS) {
        this.#addLossByBlock(soleRowOf(states[tuple]), block, this.weights[tuple]);
      }
    }
  }

  /** Adds to the loss of a row's cells in the columns of a block. */
  #addLossByBlock(rowId: number, block: number, amount: number): void {
    const { blockColumns, width } = this.#space;
    for (let at = block * width; at < (block + 1) * width; at++) {
      this.cellLosses[blockColumns[at] * this.rows.length + rowId] += amount;
    }
  }

  /** As `#addLossByBlock`, for a block that is known by its record in a column. */
  #addLossByRecord(rowId: number, column: number, record: number, amount: number): void {
    const records = this.#recordsByColumn[column];
    const rowCount = this.rows.length;
    this.cellLosses[column * rowCount + rowId] += amount;
    for (let at = record + OTHER_COLUMNS, end = record + this.#recordLength; at < end; at += 2) {
      this.cellLosses[records[at] * rowCount + rowId] += amount;
    }
  }

  /** Lists a tuple as uncovered. Its levels are those of `row` in the block's columns. */
  #listByBlock(tuple: number, row: Int32Array, block: number): void {
    const { blockColumns, width } = this.#space;
    const entry = this.uncovered.beginEntry(tuple);
    this.#states[tuple] = ~entry;
    for (let at = block * width; at < (block + 1) * width; at++) {
      this.uncovered.addCell(blockColumns[at], row[blockColumns[at]]);
    }
  }

  /** As `#listByBlock`, for a block that is known by its record in a column. */
  #listByRecord(tuple: number, row: Int32Array, column: number, record: number): void {
    const records = this.#recordsByColumn[column];
    const entry = this.uncovered.beginEntry(tuple);
    this.#states[tuple] = ~entry;
    this.uncovered.addCell(column, row[column]);
    for (let at = record + OTHER_COLUMNS; at < record + this.#recordLength; at += 2) {
      this.uncovered.addCell(records[at], row[records[at]]);
    }
  }

  #unlist(entry: number): void {
    const movedTuple = this.uncovered.remove(entry);
    this.#states[movedTuple] = ~entry;
  }
}
