import type { Random } from "./random.ts";
import type { Solver } from "./solver.ts";
import type { SuiteCoverage } from "./suite_coverage.ts";
import { NO_LEVEL, type TupleSpace } from "./tuple_space.ts";

/**
 * The uncovered tuple that a step of the search wants to put into a row, and what that would gain
 * or lose in each row. One object serves all the steps, so that a step allocates nothing.
 */
export class WantedTuple {
  // The tuple, padding included.
  readonly columns: Int32Array;
  readonly levels: Int32Array;
  /** No row can gain more weight than this by taking the tuple. */
  mostGain = 0;
  /** The work done so far, in the units of budgets.ts. */
  work = 0;

  readonly #coverage: SuiteCoverage;
  readonly #paddingColumn: number;
  /** The tuple as a partial row, without its padding. */
  readonly #levelByColumn: Int32Array;
  /**
   * The entries of the uncovered tuples that share a cell with this one, itself included. Only they
   * can become covered when a row takes it.
   */
  readonly #overlapping: number[] = [];
  #overlappingCount = 0;
  // Room for the results of `lossByRow`, and for the levels that `breaksRuleIn` overwrites.
  readonly #lossByRow: Int32Array;
  readonly #savedLevels: Int32Array;

  constructor(space: TupleSpace, coverage: SuiteCoverage) {
    this.#coverage = coverage;
    this.#paddingColumn = space.paddingColumn;
    this.columns = new Int32Array(space.width);
    this.levels = new Int32Array(space.width);
    this.#levelByColumn = space.newRow().fill(NO_LEVEL);
    this.#lossByRow = new Int32Array(coverage.rows.length);
    this.#savedLevels = new Int32Array(space.width);
  }

  /** Replaces the tuple with a random uncovered one. */
  pick(random: Random): void {
    const { columns, levels } = this;
    const levelByColumn = this.#levelByColumn;
    for (let at = 0; at < columns.length; at++) levelByColumn[columns[at]] = NO_LEVEL;

    const { entries, entryLength, end } = this.#coverage.uncovered;
    const entry = random.below(end / entryLength) * entryLength;
    for (let at = 0; at < columns.length; at++) {
      columns[at] = entries[entry + 1 + 2 * at];
      levels[at] = entries[entry + 2 + 2 * at];
      levelByColumn[columns[at]] = levels[at];
    }
    // Tuples that share only their padding do not overlap.
    levelByColumn[this.#paddingColumn] = NO_LEVEL;
    this.#findOverlapping();
  }

  hasColumn(column: number): boolean {
    return this.#levelByColumn[column] !== NO_LEVEL;
  }

  /** For each row ID, the weight that the row would stop covering if it took the tuple. */
  lossByRow(): Int32Array {
    const { cellLevels, cellLosses } = this.#coverage;
    const losses = this.#lossByRow.fill(0);
    const rowCount = losses.length;
    for (let at = 0; at < this.columns.length; at++) {
      const firstCell = this.columns[at] * rowCount;
      const level = this.levels[at];
      for (let rowId = 0; rowId < rowCount; rowId++) {
        // A cell's loss counts only if its level changes. The processor could not predict a branch
        // on that, so this mask is all ones where the levels differ, and 0 where they are equal.
        const changeMask = -(cellLevels[firstCell + rowId] ^ level) >> 31;
        losses[rowId] += cellLosses[firstCell + rowId] & changeMask;
      }
    }
    this.work += 30 + ((rowCount * (this.columns.length + 1)) >> 1);
    return losses;
  }

  /** The weight of the uncovered tuples that a row would cover if it took the tuple. */
  gainIn(row: Int32Array): number {
    const { uncovered: { entries, entryLength }, weights } = this.#coverage;
    const levelByColumn = this.#levelByColumn;
    let gain = 0;
    for (let index = 0; index < this.#overlappingCount; index++) {
      const entry = this.#overlapping[index];
      let isCovered = true;
      for (let at = entry + 1; at < entry + entryLength && isCovered; at += 2) {
        const column = entries[at];
        const newLevel = levelByColumn[column] === NO_LEVEL ? row[column] : levelByColumn[column];
        isCovered = newLevel === entries[at + 1];
      }
      if (isCovered) gain += weights[entries[entry]];
    }
    this.work += 4 + 2 * this.#overlappingCount;
    return gain;
  }

  /** Whether an allowed row would break a rule if it took the tuple. The row ends up as it was. */
  breaksRuleIn(row: Int32Array, solver: Solver): boolean {
    const { columns, levels } = this;
    const saved = this.#savedLevels;
    for (let at = 0; at < columns.length; at++) {
      saved[at] = row[columns[at]];
      row[columns[at]] = levels[at];
    }
    let isBroken = false;
    for (let at = 0; at < columns.length && !isBroken; at++) {
      isBroken = levels[at] !== saved[at] && solver.breaksRule(row, columns[at]);
    }
    for (let at = 0; at < columns.length; at++) row[columns[at]] = saved[at];
    return isBroken;
  }

  #findOverlapping(): void {
    const { uncovered: { entries, entryLength, end }, weights } = this.#coverage;
    const levelByColumn = this.#levelByColumn;
    let count = 0;
    let totalWeight = 0;
    for (let entry = 0; entry < end; entry += entryLength) {
      for (let at = entry + 1; at < entry + entryLength; at += 2) {
        const sharesCell = levelByColumn[entries[at]] === entries[at + 1];
        if (!sharesCell) continue;
        this.#overlapping[count] = entry;
        count++;
        totalWeight += weights[entries[entry]];
        break;
      }
    }
    this.#overlappingCount = count;
    this.mostGain = totalWeight;
    this.work += end >> 1;
  }
}
