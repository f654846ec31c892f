import type { Random } from "./random.ts";
import type { Solver } from "./solver.ts";
import { SuiteCoverage } from "./suite_coverage.ts";
import type { TupleSpace } from "./tuple_space.ts";
import { WantedTuple } from "./wanted_tuple.ts";

/** How many rows a step may ask the solver to repair, which is slow. */
const MOST_REPAIRS = 2;
/**
 * A cell that has changed must rest for up to this many steps, so that the change is not undone.
 */
const LONGEST_REST = 2;
/** Cells begin as if they last changed at step 0, so steps are counted from well after that. */
const FIRST_STEP = 100;
const NO_ROW = -1;

/**
 * Changes the cells of a suite until it covers every needed tuple again, by weighted local search.
 *
 * Each step picks an uncovered tuple, and puts it into the row with the best score: the weight of
 * the tuples that the row would gain, less that of those it would lose. When a step gains nothing,
 * the tuples that stay uncovered get more weight, which pushes the search out of local minima.
 */
export class Search {
  readonly #solver: Solver;
  readonly #random: Random;
  readonly #coverage: SuiteCoverage;
  readonly #wanted: WantedTuple;
  /** The IDs of the rows that have not been dropped. */
  readonly #rowIds: number[];
  /** The step at which each cell last changed. */
  readonly #changedAt: Int32Array;
  #stepNumber = FIRST_STEP;
  #work = 0;

  // The best move that the current step has found. One that needs a repair is spelled out in
  // `#bestRepairedRow`. These are fields so that a step allocates nothing.
  #bestRowId = NO_ROW;
  #bestScore = -Infinity;
  #bestNeedsRepair = false;
  readonly #bestRepairedRow: Int32Array;
  /** The most promising rows that would break a rule by taking the tuple. */
  readonly #toRepair = new Shortlist(MOST_REPAIRS);
  readonly #trialRow: Int32Array;

  constructor(space: TupleSpace, solver: Solver, random: Random, rows: Int32Array[]) {
    this.#solver = solver;
    this.#random = random;
    this.#coverage = new SuiteCoverage(space, rows.map((row) => row.slice()));
    this.#wanted = new WantedTuple(space, this.#coverage);
    this.#rowIds = [...rows.keys()];
    this.#changedAt = new Int32Array(this.#coverage.cellLevels.length);
    this.#bestRepairedRow = space.newRow();
    this.#trialRow = space.newRow();
  }

  /** The work done so far, in the units of budgets.ts. The solver counts its own. */
  get work(): number {
    return this.#work + this.#wanted.work + this.#coverage.work;
  }

  /** Whether the rows cover every needed tuple. */
  get isComplete(): boolean {
    return this.#coverage.uncovered.end === 0;
  }

  /** A copy of the rows as they are now. */
  rows(): Int32Array[] {
    this.#work += 20 * this.#rowIds.length;
    return this.#rowIds.map((rowId) => this.#coverage.rows[rowId].slice());
  }

  /** Removes the row that covers least on its own. */
  dropRow(): void {
    const { rows, cellLosses } = this.#coverage;
    const rowCount = rows.length;
    const lossByRow = new Int32Array(rowCount);
    const firstPaddingCell = cellLosses.length - rowCount;
    for (let firstCell = 0; firstCell < firstPaddingCell; firstCell += rowCount) {
      for (let rowId = 0; rowId < rowCount; rowId++) {
        lossByRow[rowId] += cellLosses[firstCell + rowId];
      }
    }
    this.#work += cellLosses.length >> 2;
    let cheapest = this.#rowIds[0];
    for (const rowId of this.#rowIds) {
      if (lossByRow[rowId] <= lossByRow[cheapest]) cheapest = rowId;
    }
    this.#rowIds.splice(this.#rowIds.indexOf(cheapest), 1);
    this.#coverage.removeRow(cheapest);
  }

  /** Redraws the cells that cover nothing on their own, with the given weight for each level. */
  redrawFreeCells(weightsByColumn: readonly (readonly number[])[]): void {
    const { rows, cellLosses } = this.#coverage;
    for (const [column, weights] of weightsByColumn.entries()) {
      const hasPreference = weights.some((weight) => weight !== weights[0]);
      if (!hasPreference) continue;
      for (const rowId of this.#rowIds) {
        if (cellLosses[this.#cellOf(rowId, column)] > 0) continue;
        const level = drawByWeight(weights, this.#random);
        if (level === rows[rowId][column]) continue;
        this.#trialRow.set(rows[rowId]);
        this.#trialRow[column] = level;
        if (!this.#solver.breaksRule(this.#trialRow, column)) {
          this.#coverage.setCell(rowId, column, level);
        }
      }
    }
  }

  /** Tries to cover one uncovered tuple. There must be one. */
  step(): void {
    this.#stepNumber++;
    // Cells that changed after this step may not change now. The length of the rest varies, so that
    // the search does not fall into a cycle.
    const restingAfter = this.#stepNumber - 1 - this.#random.below(LONGEST_REST + 1);
    this.#wanted.pick(this.#random);
    this.#findBestPlainMove(restingAfter);
    this.#findBetterRepairedMove(restingAfter);
    if (this.#bestRowId !== NO_ROW) this.#makeBestMove();
    // The part of a score that breaks ties is below 1, so a score of 1 or more is a real gain.
    if (this.#bestScore < 1) this.#raiseUncoveredWeights();
  }

  /** Finds the best row that can take the tuple as it is, and shortlists those that cannot. */
  #findBestPlainMove(restingAfter: number): void {
    const { rows } = this.#coverage;
    const wanted = this.#wanted;
    const { mostGain } = wanted;
    const rowIds = this.#rowIds;
    const lossByRow = wanted.lossByRow();
    let bestRowId = NO_ROW;
    let bestScore = -Infinity;
    this.#toRepair.clear();
    for (let index = 0; index < rowIds.length; index++) {
      const rowId = rowIds[index];
      // This bound spares most rows the slower tests below.
      const highestPossibleScore = mostGain - lossByRow[rowId] + 1;
      if (highestPossibleScore <= bestScore) continue;
      const changedAt = this.#lastChangeOfWantedCells(rowId);
      if (changedAt > restingAfter) continue;
      // Adding less than 1 breaks ties in favour of the cells that have rested longest.
      const netGain = wanted.gainIn(rows[rowId]) - lossByRow[rowId];
      const score = netGain + 1 - (changedAt + 1) / this.#stepNumber;
      if (score <= bestScore) continue;
      if (wanted.breaksRuleIn(rows[rowId], this.#solver)) {
        this.#toRepair.offer(rowId, score);
      } else {
        bestRowId = rowId;
        bestScore = score;
      }
    }
    this.#bestRowId = bestRowId;
    this.#bestScore = bestScore;
    this.#bestNeedsRepair = false;
  }

  /** Lets a shortlisted row win if it scores best even after paying for its repair. */
  #findBetterRepairedMove(restingAfter: number): void {
    const { rowIds, scores, count } = this.#toRepair;
    for (let rank = 0; rank < count && scores[rank] > this.#bestScore; rank++) {
      const rowId = rowIds[rank];
      this.#trialRow.set(this.#coverage.rows[rowId]);
      this.#solver.impose(this.#trialRow, this.#wanted.columns, this.#wanted.levels);
      const score = scores[rank] - this.#lossOfRepair(rowId, this.#trialRow, restingAfter);
      if (score <= this.#bestScore) continue;
      this.#bestRowId = rowId;
      this.#bestScore = score;
      this.#bestNeedsRepair = true;
      this.#bestRepairedRow.set(this.#trialRow);
    }
  }

  /**
   * The loss of the cells that a repair changes besides the tuple's. Infinite if one is resting.
   */
  #lossOfRepair(rowId: number, repaired: Int32Array, restingAfter: number): number {
    const { rows, cellLosses } = this.#coverage;
    const row = rows[rowId];
    this.#work += 30 + (repaired.length >> 1);
    let loss = 0;
    for (let column = 0; column < repaired.length; column++) {
      if (repaired[column] === row[column] || this.#wanted.hasColumn(column)) continue;
      const cell = this.#cellOf(rowId, column);
      if (this.#changedAt[cell] > restingAfter) return Infinity;
      loss += cellLosses[cell];
    }
    return loss;
  }

  /** The latest step that changed one of the cells that the tuple would change in a row. */
  #lastChangeOfWantedCells(rowId: number): number {
    const { columns, levels } = this.#wanted;
    const { cellLevels } = this.#coverage;
    let latest = 0;
    for (let at = 0; at < columns.length; at++) {
      const cell = this.#cellOf(rowId, columns[at]);
      if (cellLevels[cell] !== levels[at]) latest = Math.max(latest, this.#changedAt[cell]);
    }
    return latest;
  }

  #makeBestMove(): void {
    const rowId = this.#bestRowId;
    if (this.#bestNeedsRepair) {
      const row = this.#bestRepairedRow;
      for (let column = 0; column < row.length; column++) this.#setCell(rowId, column, row[column]);
    } else {
      const { columns, levels } = this.#wanted;
      for (let at = 0; at < columns.length; at++) this.#setCell(rowId, columns[at], levels[at]);
    }
  }

  #setCell(rowId: number, column: number, level: number): void {
    if (this.#coverage.rows[rowId][column] === level) return;
    this.#coverage.setCell(rowId, column, level);
    this.#changedAt[this.#cellOf(rowId, column)] = this.#stepNumber;
  }

  #raiseUncoveredWeights(): void {
    const { uncovered: { entries, entryLength, end }, weights } = this.#coverage;
    for (let entry = 0; entry < end; entry += entryLength) weights[entries[entry]]++;
  }

  #cellOf(rowId: number, column: number): number {
    return column * this.#coverage.rows.length + rowId;
  }
}

/** The few best-scoring rows that were offered, best first. */
class Shortlist {
  readonly rowIds: Int32Array;
  readonly scores: Float64Array;
  count = 0;
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
    // The extra place takes the row that falls off the end.
    this.rowIds = new Int32Array(capacity + 1);
    this.scores = new Float64Array(capacity + 1);
  }

  clear(): void {
    this.count = 0;
  }

  offer(rowId: number, score: number): void {
    const { rowIds, scores } = this;
    let rank = this.count;
    for (; rank > 0 && scores[rank - 1] < score; rank--) {
      rowIds[rank] = rowIds[rank - 1];
      scores[rank] = scores[rank - 1];
    }
    rowIds[rank] = rowId;
    scores[rank] = score;
    this.count = Math.min(this.count + 1, this.#capacity);
  }
}

/** A random index, each with a chance in proportion to its weight. */
function drawByWeight(weights: readonly number[], random: Random): number {
  let remaining = random.below(weights.reduce((sum, weight) => sum + weight));
  let index = 0;
  while (remaining >= weights[index]) {
    remaining -= weights[index];
    index++;
  }
  return index;
}
