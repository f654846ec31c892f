import { Ledger } from "./ledger.ts";
import type { Random } from "./random.ts";
import type { Solver } from "./solver.ts";
import type { TupleSpace } from "./tuple_space.ts";

/** How many rows a step may try to repair. */
const SHORTLIST = 2;

/**
 * Weighted local search. Each step puts one uncovered tuple into the row where that costs least.
 * Tuples that stay uncovered gain weight, which pushes the search out of local minima.
 */
export class Search {
  readonly #space: TupleSpace;
  readonly #solver: Solver;
  readonly #random: Random;
  readonly #ledger: Ledger;
  /** The numbers of the rows that are still in. */
  readonly #ids: number[];
  /** The step at which each cell last changed. */
  readonly #changedAt: Int32Array;
  #step = 100;
  #work = 0;
  // The tuple that the current step wants, and the uncovered tuples that share a cell with it.
  readonly #columns: Int32Array;
  readonly #levels: Int32Array;
  readonly #wanted: Int32Array;
  readonly #related: number[] = [];
  #relatedCount = 0;
  readonly #costs: Int32Array;
  readonly #candidates = new Int32Array(SHORTLIST + 1);
  readonly #scores = new Float64Array(SHORTLIST + 1);
  readonly #trial: Int32Array;
  readonly #repaired: Int32Array;

  constructor(space: TupleSpace, solver: Solver, random: Random, rows: Int32Array[]) {
    this.#space = space;
    this.#solver = solver;
    this.#random = random;
    this.#ledger = new Ledger(space, rows.map((row) => row.slice()));
    this.#ids = [...rows.keys()];
    this.#changedAt = new Int32Array(this.#ledger.loss.length);
    this.#columns = new Int32Array(space.width);
    this.#levels = new Int32Array(space.width);
    this.#wanted = space.newRow().fill(-1);
    this.#costs = new Int32Array(rows.length);
    this.#trial = space.newRow();
    this.#repaired = space.newRow();
  }

  get work(): number {
    return this.#work + this.#ledger.work;
  }

  get isComplete(): boolean {
    return this.#ledger.uncoveredEnd === 0;
  }

  rows(): Int32Array[] {
    this.#work += this.#ids.length * 20;
    return this.#ids.map((id) => this.#ledger.rows[id].slice());
  }

  /** Removes the row that covers least on its own. */
  dropRow(): void {
    const { loss } = this.#ledger;
    const sums = this.#costs.fill(0);
    for (let first = 0; first < loss.length - sums.length; first += sums.length) {
      for (let id = 0; id < sums.length; id++) sums[id] += loss[first + id];
    }
    const cheapest = this.#ids.reduce((best, id) => sums[id] <= sums[best] ? id : best);
    this.#work += loss.length >> 2;
    this.#ids.splice(this.#ids.indexOf(cheapest), 1);
    this.#ledger.remove(cheapest);
  }

  /** Redraws the cells that cover nothing on their own, favouring levels by weight. */
  favour(weights: readonly (readonly number[])[]): void {
    const { rows, loss } = this.#ledger;
    weights.forEach((levels, column) => {
      if (levels.every((weight) => weight === levels[0])) return;
      const total = levels.reduce((sum, weight) => sum + weight);
      for (const id of this.#ids) {
        if (loss[column * rows.length + id] > 0) continue;
        let draw = this.#random.below(total);
        this.#trial.set(rows[id]);
        const level = this.#trial[column] = levels.findIndex((weight) => (draw -= weight) < 0);
        if (level !== rows[id][column] && !this.#solver.breaksRule(this.#trial, column)) {
          this.#ledger.set(id, column, level);
        }
      }
    });
  }

  step(): void {
    const ledger = this.#ledger;
    const columns = this.#columns;
    // Cells that changed after this step must rest.
    const recent = ++this.#step - 1 - this.#random.below(3);
    const reachable = this.#pickTuple();
    const costs = this.#priceRows();
    const ids = this.#ids;

    let best = -1;
    let bestScore = -Infinity;
    let brokenCount = 0;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      if (reachable - costs[id] + 1 <= bestScore) continue;
      const changedAt = this.#lastChange(id);
      if (changedAt > recent) continue;
      // The fraction breaks ties toward the cells that have rested longest.
      const score = this.#gainIn(ledger.rows[id]) - costs[id] + 1 - (changedAt + 1) / this.#step;
      if (score <= bestScore) continue;
      if (this.#wouldBreak(ledger.rows[id])) brokenCount = this.#shortlist(id, score, brokenCount);
      else best = id, bestScore = score;
    }

    let needsRepair = false;
    for (let rank = 0; rank < brokenCount && this.#scores[rank] > bestScore; rank++) {
      const score = this.#scores[rank] - this.#repairCost(this.#candidates[rank], recent);
      if (score <= bestScore) continue;
      this.#repaired.set(this.#trial);
      best = this.#candidates[rank];
      bestScore = score;
      needsRepair = true;
    }

    if (needsRepair) {
      for (let column = 0; column < this.#repaired.length; column++) {
        this.#change(best, column, this.#repaired[column]);
      }
    } else if (best >= 0) {
      for (let at = 0; at < columns.length; at++) {
        this.#change(best, columns[at], this.#levels[at]);
      }
    }
    for (let at = 0; at < columns.length; at++) this.#wanted[columns[at]] = -1;
    if (bestScore >= 1) return;
    for (let at = 0; at < ledger.uncoveredEnd; at += ledger.entryLength) {
      ledger.weights[ledger.uncovered[at]]++;
    }
  }

  /** For each row, the weight that it would lose by taking the tuple. */
  #priceRows(): Int32Array {
    const { cells, loss } = this.#ledger;
    const costs = this.#costs.fill(0);
    for (let at = 0; at < this.#columns.length; at++) {
      const first = this.#columns[at] * costs.length;
      const level = this.#levels[at];
      // A mask in place of a branch, which the processor could not predict.
      for (let id = 0; id < costs.length; id++) {
        costs[id] += loss[first + id] & -(cells[first + id] ^ level) >> 31;
      }
    }
    this.#work += 30 + (costs.length * (this.#columns.length + 1) >> 1);
    return costs;
  }

  /** When a cell that the tuple would change in this row last changed. */
  #lastChange(id: number): number {
    let step = 0;
    for (let at = 0; at < this.#columns.length; at++) {
      const cell = this.#columns[at] * this.#costs.length + id;
      if (this.#ledger.cells[cell] !== this.#levels[at]) {
        step = Math.max(step, this.#changedAt[cell]);
      }
    }
    return step;
  }

  /** Keeps the best few rows that would need a repair, in order. Returns how many there are. */
  #shortlist(id: number, score: number, count: number): number {
    const scores = this.#scores;
    let rank = count;
    for (; rank > 0 && scores[rank - 1] < score; rank--) {
      scores[rank] = scores[rank - 1];
      this.#candidates[rank] = this.#candidates[rank - 1];
    }
    scores[rank] = score;
    this.#candidates[rank] = id;
    return Math.min(count + 1, SHORTLIST);
  }

  /** Picks an uncovered tuple, and returns the most weight that putting it in a row could gain. */
  #pickTuple(): number {
    const { uncovered, uncoveredEnd, entryLength, weights } = this.#ledger;
    const wanted = this.#wanted;
    const picked = this.#random.below(uncoveredEnd / entryLength) * entryLength;
    for (let at = 0; at < this.#columns.length; at++) {
      wanted[this.#columns[at] = uncovered[picked + 1 + 2 * at]] =
        this.#levels[at] =
          uncovered[picked + 2 + 2 * at];
    }
    wanted[this.#space.blank] = -1;
    let reachable = 0;
    this.#relatedCount = 0;
    for (let entry = 0; entry < uncoveredEnd; entry += entryLength) {
      let at = entry + 1;
      while (at < entry + entryLength && wanted[uncovered[at]] !== uncovered[at + 1]) at += 2;
      if (at === entry + entryLength) continue;
      this.#related[this.#relatedCount++] = entry;
      reachable += weights[uncovered[entry]];
    }
    this.#work += uncoveredEnd >> 1;
    return reachable;
  }

  #gainIn(row: Int32Array): number {
    const { uncovered, entryLength, weights } = this.#ledger;
    let gain = 0;
    for (let index = 0; index < this.#relatedCount; index++) {
      const entry = this.#related[index];
      let at = entry + 1;
      for (; at < entry + entryLength; at += 2) {
        const level = this.#wanted[uncovered[at]];
        if ((level < 0 ? row[uncovered[at]] : level) !== uncovered[at + 1]) break;
      }
      if (at === entry + entryLength) gain += weights[uncovered[entry]];
    }
    this.#work += 4 + 2 * this.#relatedCount;
    return gain;
  }

  #wouldBreak(row: Int32Array): boolean {
    const columns = this.#columns;
    const levels = this.#levels;
    let isBroken = false;
    // Swapping puts the levels in for the test, and swapping again takes them out.
    for (let pass = 0; pass < 2; pass++) {
      for (let at = 0; at < columns.length; at++) {
        const old = row[columns[at]];
        row[columns[at]] = levels[at];
        levels[at] = old;
      }
      for (let at = 0; at < columns.length && pass === 0 && !isBroken; at++) {
        isBroken = levels[at] !== row[columns[at]] && this.#solver.breaksRule(row, columns[at]);
      }
    }
    return isBroken;
  }

  /** Leaves an allowed version of the row in `#trial`, and prices its further changes. */
  #repairCost(id: number, recent: number): number {
    const row = this.#ledger.rows[id];
    const trial = this.#trial;
    trial.set(row);
    this.#solver.impose(trial, this.#columns, this.#levels);
    let cost = 0;
    for (let column = 0; column < trial.length; column++) {
      if (trial[column] === row[column] || this.#wanted[column] >= 0) continue;
      const cell = column * this.#costs.length + id;
      cost += this.#changedAt[cell] > recent ? Infinity : this.#ledger.loss[cell];
    }
    this.#work += 30 + (trial.length >> 1);
    return cost;
  }

  #change(id: number, column: number, level: number): void {
    if (this.#ledger.rows[id][column] === level) return;
    this.#ledger.set(id, column, level);
    this.#changedAt[column * this.#costs.length + id] = this.#step;
  }
}
