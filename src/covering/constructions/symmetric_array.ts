// Searches for the starters of an array with a symmetry. symmetry.ts defines the terms.
import { blockRecordsByColumn, FIRST_TUPLE, OTHER_COLUMNS, OWN_STRIDE } from "../block_records.ts";
import type { Steps } from "../job.ts";
import type { Random } from "../random.ts";
import { numbersBelow } from "../subsets.ts";
import type { Tuple } from "../tuple_space.ts";
import { type ArrayShape, tupleCountOf } from "./array_shape.ts";
import { Orbits } from "./orbits.ts";
import { rowsFromStarters, rowsPerStarter, symmetriesFor, type Symmetry } from "./symmetry.ts";

/** With more tuples than this, numbering the orbits of each symmetry takes too long. */
const MOST_TUPLES = 300_000;
/** With more starters than this, the symmetry is too slight to beat a plain search. */
const MOST_STARTERS = 4;
/** Most searches fail, and one that will succeed mostly does so early. So there are many short ones. */
const MOST_WORK_PER_SEARCH = 1e7;
const LEAST_SEARCHES = 30;
/** A search that misses at most this many orbits is worth repeating. */
const NEAR_MISS = 12;
const WORK_TO_NUMBER_A_TUPLE = 60;
/** A cell that has changed must rest for up to this many steps, so that the change is not undone. */
const LONGEST_REST = 3;

/**
 * The shortest array with some symmetry that `work` finds, if it has fewer than `mostRows` rows. It
 * may miss a few tuples, where that saves more rows than it will take to cover them.
 */
export function* symmetricArray(
  { columnCount, size, strength }: ArrayShape,
  mostRows: number,
  work: number,
  random: Random,
): Steps<number[][] | undefined> {
  let best: number[][] | undefined;
  let rowsToBeat = mostRows;
  let workLeft = work;
  const workPerSearch = Math.min(MOST_WORK_PER_SEARCH, work / LEAST_SEARCHES);
  const queue = symmetriesFor(columnCount, size);
  while (queue.length > 0 && workLeft > 0) {
    const symmetry = queue.shift()!;
    const tupleCount = tupleCountOf({ columnCount: symmetry.columnCount, size, strength });
    const roomForStarters = rowsToBeat - 1 - symmetry.constantLevels.length;
    const mostStarters = Math.floor(roomForStarters / rowsPerStarter(symmetry));
    if (tupleCount > MOST_TUPLES || mostStarters < 1 || mostStarters > MOST_STARTERS) continue;

    const orbits = new Orbits(symmetry, size, strength);
    workLeft -= tupleCount * WORK_TO_NUMBER_A_TUPLE;
    for (let starterCount = mostStarters; starterCount > 0; starterCount--) {
      const search = new OrbitSearch(orbits, symmetry, starterCount, random);
      const { starters, missedOrbits } = search.run(workPerSearch);
      workLeft -= search.work;
      yield;
      const isNearMiss = missedOrbits > 0 && missedOrbits <= NEAR_MISS;
      if (isNearMiss) queue.push(symmetry);
      const rows = rowsFromStarters(starters, symmetry);
      // A further row can take about as many of the missed tuples as it has columns.
      const furtherRows = Math.ceil(missedOrbits * rowsPerStarter(symmetry) / columnCount);
      if (rows.length + furtherRows >= rowsToBeat) break;
      rowsToBeat = rows.length + furtherRows;
      best = rows.map((row) => row.slice(0, columnCount));
    }
  }
  return best;
}

/** A new level for one cell of a starter. */
interface Move {
  starterIndex: number;
  column: number;
  level: number;
}

/**
 * A weighted local search, like that of search.ts but over orbits. Each step picks a missed orbit,
 * and makes the best change of one cell that gives a starter one of its tuples.
 */
class OrbitSearch {
  /** The work done so far, in the units of budgets.ts. */
  work = 0;

  readonly #orbits: Orbits;
  readonly #random: Random;
  readonly #starters: Int32Array[];
  readonly #recordsByColumn: Int32Array[];
  // For each orbit, how many of its tuples the starters and constant rows have, and its weight.
  readonly #counts: Int32Array;
  readonly #weights: Int32Array;
  /** For each starter and column, the first step at which the cell may change again. */
  readonly #restsUntil: Int32Array[];

  constructor(orbits: Orbits, symmetry: Symmetry, starterCount: number, random: Random) {
    const { space, orbitOfTuple, examples } = orbits;
    const rowOf = (levelOf: () => number): Int32Array =>
      space.newRow(Array.from({ length: symmetry.columnCount }, levelOf));
    this.#orbits = orbits;
    this.#random = random;
    this.#starters = numbersBelow(starterCount).map(() =>
      rowOf(() => random.below(space.sizes[0]))
    );
    this.#recordsByColumn = blockRecordsByColumn(space);
    this.#counts = new Int32Array(examples.length);
    this.#weights = new Int32Array(examples.length).fill(1);
    this.#restsUntil = this.#starters.map(() => space.newRow());

    const constantRows = symmetry.constantLevels.map((level) => rowOf(() => level));
    for (const row of [...constantRows, ...this.#starters]) {
      for (let block = 0; block < space.blockCount; block++) {
        this.#counts[orbitOfTuple[space.tupleIn(row, block)]]++;
      }
    }
  }

  /** The starters that missed the fewest orbits before `mostWork` ran out. */
  run(mostWork: number): { starters: Int32Array[]; missedOrbits: number } {
    let best = { starters: this.#starters, missedOrbits: Infinity };
    for (let step = 0;; step++) {
      const missed = this.#missedOrbits();
      if (missed.length < best.missedOrbits) {
        best = { starters: this.#starters.map((row) => row.slice()), missedOrbits: missed.length };
      }
      if (missed.length === 0 || this.work >= mostWork) return best;

      const move = this.#bestMove(missed[this.#random.below(missed.length)], step);
      const gain = this.#setCell(move.starterIndex, move.column, move.level);
      const rest = 1 + this.#random.below(LONGEST_REST);
      this.#restsUntil[move.starterIndex][move.column] = step + 1 + rest;
      if (gain > 0) continue;
      for (const orbit of missed) this.#weights[orbit]++;
    }
  }

  #missedOrbits(): number[] {
    const counts = this.#counts;
    const missed: number[] = [];
    for (let orbit = counts.indexOf(0); orbit >= 0; orbit = counts.indexOf(0, orbit + 1)) {
      missed.push(orbit);
    }
    this.work += counts.length >> 2;
    return missed;
  }

  /** The best move that covers the orbit, or a random one if every such cell is resting. */
  #bestMove(orbit: number, step: number): Move {
    let best = this.#randomMove();
    let bestGain = -Infinity;
    const members = this.#orbits.membersOf(orbit);
    this.work += 50 + 4 * members.length * this.#starters.length;
    for (const member of members) {
      for (let starterIndex = 0; starterIndex < this.#starters.length; starterIndex++) {
        const move = this.#moveTo(member, starterIndex);
        if (!move || this.#restsUntil[starterIndex][move.column] > step) continue;
        const oldLevel = this.#starters[starterIndex][move.column];
        const gain = this.#setCell(starterIndex, move.column, move.level);
        this.#setCell(starterIndex, move.column, oldLevel);
        if (gain <= bestGain) continue;
        best = move;
        bestGain = gain;
      }
    }
    return best;
  }

  #randomMove(): Move {
    const { sizes, paddingColumn: columnCount } = this.#orbits.space;
    const column = this.#random.below(columnCount);
    const level = this.#random.below(sizes[column]);
    return { starterIndex: this.#random.below(this.#starters.length), column, level };
  }

  /** The move that gives a starter the tuple. Undefined if that takes more than one cell. */
  #moveTo({ columns, levels }: Tuple, starterIndex: number): Move | undefined {
    const starter = this.#starters[starterIndex];
    let move: Move | undefined;
    for (let at = 0; at < columns.length; at++) {
      if (starter[columns[at]] === levels[at]) continue;
      if (move) return undefined;
      move = { starterIndex, column: columns[at], level: levels[at] };
    }
    return move;
  }

  /** Returns the weight of the orbits that the change covers, less that of those it uncovers. */
  #setCell(starterIndex: number, column: number, level: number): number {
    const { orbitOfTuple, space } = this.#orbits;
    const starter = this.#starters[starterIndex];
    const records = this.#recordsByColumn[column];
    const recordLength = 2 * space.width;
    const counts = this.#counts;
    const weights = this.#weights;
    const oldLevel = starter[column];
    let gain = 0;
    for (let record = 0; record < records.length; record += recordLength) {
      let atLevelZero = records[record + FIRST_TUPLE];
      for (let at = record + OTHER_COLUMNS; at < record + recordLength; at += 2) {
        atLevelZero += starter[records[at]] * records[at + 1];
      }
      const stride = records[record + OWN_STRIDE];
      const lost = orbitOfTuple[atLevelZero + oldLevel * stride];
      counts[lost]--;
      if (counts[lost] === 0) gain -= weights[lost];
      const gained = orbitOfTuple[atLevelZero + level * stride];
      if (counts[gained] === 0) gain += weights[gained];
      counts[gained]++;
    }
    starter[column] = level;
    this.work += records.length >> 1;
    return gain;
  }
}
