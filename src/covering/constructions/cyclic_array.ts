// Pairwise arrays that grow from one row, the starter (Meagher and Stevens; Lobb and others). A
// search for a starter is tiny beside a search over a whole array.
//
// The low levels are rotating, and the few highest are fixed. The array has the starter at every
// cyclic shift of its columns, and each of those with 0, 1, 2, … added to its rotating levels,
// modulo their number.
//
// Shifting and rotating turn one pair of cells of the starter into a whole class of pairs, called
// an orbit. An orbit is known by the distance between the two columns, and by one of these:
//
// - the difference between the two levels, when both are rotating;
// - the fixed level and its side, when only one is fixed.
//
// A starter that has a pair in every orbit gives an array that covers all the pairs, except those
// of two fixed levels.
import type { Steps } from "../job.ts";
import type { Random } from "../random.ts";
import type { ArrayFinder, ArrayShape } from "./array_shape.ts";

const NO_ORBIT = -1;
/** A column that has changed must rest for this many steps, so that the change is not undone. */
const REST_STEPS = 2;
/** Columns begin as if they last changed at step 0, so steps are counted from well after that. */
const FIRST_STEP = 10;
/** The weights are halved this often, so that old failures fade. */
const STEPS_BETWEEN_HALVINGS = 64;

/**
 * Rows that cover every pair except those of two fixed levels, and that leave room for those within
 * `mostRows`. More fixed levels give fewer rows, so it fixes one more for as long as it finds a
 * starter within `work`.
 */
export function cyclicArray(
  columnCount: number,
  size: number,
  mostRows: number,
  work: number,
  random: Random,
): number[][] | undefined {
  let best: number[][] | undefined;
  // At each distance, a starter has `columnCount` pairs, and there are `size + fixedCount` orbits.
  const mostFixed = Math.min(columnCount - size, size - 2);
  for (let fixedCount = 1; fixedCount <= mostFixed; fixedCount++) {
    const rotatingCount = size - fixedCount;
    if (columnCount * rotatingCount + fixedCount ** 2 >= mostRows) continue;
    const starter = new StarterSearch(columnCount, size, rotatingCount).run(work, random);
    if (!starter) break;
    best = rowsFromStarter(starter, rotatingCount);
  }
  return best;
}

/** Completes a cyclic array with a short array for its fixed levels alone. */
export function* withFixedLevels(
  rows: number[][],
  { columnCount, size }: ArrayShape,
  find: ArrayFinder,
): Steps<number[][]> {
  const rotatingCount = rows.length / columnCount;
  const ofFixed = yield* find({ columnCount, size: size - rotatingCount, strength: 2 });
  return [...rows, ...ofFixed.map((row) => row.map((level) => rotatingCount + level))];
}

function rowsFromStarter(starter: Int32Array, rotatingCount: number): number[][] {
  const rows: number[][] = [];
  for (let rotation = 0; rotation < rotatingCount; rotation++) {
    for (let shift = 0; shift < starter.length; shift++) {
      rows.push(Array.from(starter, (_, column) => {
        const level = starter[(column + shift) % starter.length];
        return level < rotatingCount ? (level + rotation) % rotatingCount : level;
      }));
    }
  }
  return rows;
}

/** Numbers the orbits at one distance: differences, then fixed on the left, then on the right. */
function orbitOfPair(left: number, right: number, size: number, rotatingCount: number): number {
  const isLeftFixed = left >= rotatingCount;
  const isRightFixed = right >= rotatingCount;
  if (isLeftFixed && isRightFixed) return NO_ORBIT;
  if (isLeftFixed) return left;
  if (isRightFixed) return size + (right - rotatingCount);
  return (right - left + rotatingCount) % rotatingCount;
}

/**
 * A weighted local search for a starter. Each step makes the one change that leaves the least
 * weight in missing orbits, and the orbits that are still missing then get more weight.
 */
class StarterSearch {
  readonly #size: number;
  readonly #starter: Int32Array;
  /** The result of `orbitOfPair`, at `left * size + right`. */
  readonly #orbitByPair: Int32Array;
  readonly #orbitsPerDistance: number;
  /** Columns are on a circle, so longer distances mirror the ones up to this. */
  readonly #longestDistance: number;
  // For each orbit of each distance, how many pairs the starter has in it, and its weight.
  readonly #pairCounts: Int32Array;
  readonly #weights: Int32Array;
  /** The total weight of the orbits that have no pair. */
  #missingWeight: number;
  /** The step at which each column last changed. */
  readonly #changedAt: Int32Array;

  constructor(columnCount: number, size: number, rotatingCount: number) {
    this.#size = size;
    // With a fixed level in every column, no pair is in an orbit, so all the counts start at 0.
    this.#starter = new Int32Array(columnCount).fill(size - 1);
    this.#orbitByPair = Int32Array.from(
      { length: size * size },
      (_, pair) => orbitOfPair(Math.floor(pair / size), pair % size, size, rotatingCount),
    );
    this.#orbitsPerDistance = rotatingCount + 2 * (size - rotatingCount);
    this.#longestDistance = Math.floor(columnCount / 2);
    const orbitCount = this.#longestDistance * this.#orbitsPerDistance;
    this.#pairCounts = new Int32Array(orbitCount);
    this.#weights = new Int32Array(orbitCount).fill(1);
    this.#missingWeight = orbitCount;
    this.#changedAt = new Int32Array(columnCount);
  }

  /** Returns a starter that misses no orbit, or undefined if `work` runs out first. */
  run(work: number, random: Random): Int32Array | undefined {
    const columnCount = this.#starter.length;
    for (let column = 0; column < columnCount; column++) {
      this.#setLevel(column, random.below(this.#size));
    }
    const workPerStep = columnCount * columnCount * this.#size;
    for (let step = FIRST_STEP; this.#missingWeight > 0 && step * workPerStep < work; step++) {
      this.#makeBestChange(step);
      this.#updateWeights(step);
    }
    return this.#missingWeight === 0 ? this.#starter : undefined;
  }

  #makeBestChange(step: number): void {
    const starter = this.#starter;
    let bestColumn = 0;
    let bestLevel = 0;
    let leastMissingWeight = Infinity;
    for (let column = 0; column < starter.length; column++) {
      if (this.#changedAt[column] >= step - REST_STEPS) continue;
      this.#countPairs(column, starter[column], -1);
      for (let level = 0; level < this.#size; level++) {
        if (level === starter[column]) continue;
        this.#countPairs(column, level, 1);
        if (this.#missingWeight < leastMissingWeight) {
          bestColumn = column;
          bestLevel = level;
          leastMissingWeight = this.#missingWeight;
        }
        this.#countPairs(column, level, -1);
      }
      this.#countPairs(column, starter[column], 1);
    }
    this.#setLevel(bestColumn, bestLevel);
    this.#changedAt[bestColumn] = step;
  }

  #updateWeights(step: number): void {
    const weights = this.#weights;
    const shouldHalve = step % STEPS_BETWEEN_HALVINGS === 0;
    this.#missingWeight = 0;
    for (let orbit = 0; orbit < weights.length; orbit++) {
      if (shouldHalve) weights[orbit] = Math.ceil(weights[orbit] / 2);
      if (this.#pairCounts[orbit] !== 0) continue;
      weights[orbit]++;
      this.#missingWeight += weights[orbit];
    }
  }

  #setLevel(column: number, level: number): void {
    this.#countPairs(column, this.#starter[column], -1);
    this.#starter[column] = level;
    this.#countPairs(column, level, 1);
  }

  /** Adds or removes the pairs that a level in one column forms with the rest of the starter. */
  #countPairs(column: number, level: number, change: 1 | -1): void {
    const starter = this.#starter;
    const size = this.#size;
    const orbitByPair = this.#orbitByPair;
    const pairCounts = this.#pairCounts;
    const weights = this.#weights;
    const columnCount = starter.length;
    // An orbit stops being missing when its count rises to 1, and starts when it falls to 0.
    const turningCount = change === 1 ? 1 : 0;
    let turnedWeight = 0;
    for (let distance = 1; distance <= this.#longestDistance; distance++) {
      const firstOrbit = (distance - 1) * this.#orbitsPerDistance;

      let right = column + distance;
      if (right >= columnCount) right -= columnCount;
      const withRight = orbitByPair[level * size + starter[right]];
      if (withRight !== NO_ORBIT) {
        const orbit = firstOrbit + withRight;
        pairCounts[orbit] += change;
        if (pairCounts[orbit] === turningCount) turnedWeight += weights[orbit];
      }

      let left = column - distance;
      if (left < 0) left += columnCount;
      const withLeft = orbitByPair[starter[left] * size + level];
      if (withLeft !== NO_ORBIT) {
        const orbit = firstOrbit + withLeft;
        pairCounts[orbit] += change;
        if (pairCounts[orbit] === turningCount) turnedWeight += weights[orbit];
      }
    }
    if (change === 1) this.#missingWeight -= turnedWeight;
    else this.#missingWeight += turnedWeight;
  }
}
