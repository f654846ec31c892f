// Pairwise arrays from one starter row, turned through every shift of the columns and of most of the
// levels, while the other levels stay fixed (Meagher and Stevens; Lobb and others). A search over the
// starter is tiny beside one over the whole array.
import type { Random } from "./random.ts";

/**
 * Rows that hold every pair except those of two fixed levels. It fixes more and more levels, which
 * gives fewer rows, for as long as it finds a starter within `work`.
 */
export function cyclicArray(
  count: number,
  size: number,
  mostRows: number,
  work: number,
  random: Random,
): number[][] | undefined {
  let best: number[][] | undefined;
  // At each distance the starter must show every difference, and each fixed level on both sides.
  for (let fixed = 1; size + fixed <= count && fixed < size - 1; fixed++) {
    const turns = size - fixed;
    if (count * turns + fixed ** 2 >= mostRows) continue;
    const starter = findStarter(count, size, turns, work, random);
    if (!starter) break;
    best = Array.from({ length: count * turns }, (_, index) =>
      Array.from(starter, (_, column) => {
        const level = starter[(column + index) % count];
        return level < turns ? (level + Math.floor(index / count)) % turns : level;
      }));
  }
  return best;
}

/** Weighted search over starters. A pair's orbit is its distance, with its difference or fixed level. */
function findStarter(
  count: number,
  size: number,
  turns: number,
  work: number,
  random: Random,
): Int32Array | undefined {
  const orbits = 2 * size - turns;
  const orbitOf = Int32Array.from({ length: size * size }, (_, pair) => {
    const [left, right] = [pair / size | 0, pair % size];
    if (left >= turns) return right >= turns ? -1 : left;
    return right >= turns ? right + size - turns : (right - left + turns) % turns;
  });
  const starter = Int32Array.from({ length: count }, () => size - 1);
  // Distances past half the circle mirror those before it.
  const half = count >> 1;
  const seen = new Int32Array(half * orbits);
  const weights = new Int32Array(half * orbits).fill(1);
  let cost = seen.length;
  const tally = (column: number, level: number, change: number): void => {
    const edge = change > 0 ? 1 : 0;
    for (let distance = 1, first = 0; distance <= half; distance++, first += orbits) {
      const ahead = orbitOf[
        level * size + starter[column + distance - (column + distance < count ? 0 : count)]
      ];
      const behind =
        orbitOf[starter[column - distance + (column < distance ? count : 0)] * size + level];
      if (ahead >= 0 && (seen[first + ahead] += change) === edge) {
        cost -= change * weights[first + ahead];
      }
      if (behind >= 0 && (seen[first + behind] += change) === edge) {
        cost -= change * weights[first + behind];
      }
    }
  };
  const set = (column: number, level: number): void => {
    tally(column, starter[column], -1);
    tally(column, starter[column] = level, 1);
  };

  for (let column = 0; column < count; column++) set(column, random.below(size));
  const changedAt = new Int32Array(count);
  for (let step = 10; cost > 0 && step * count * count * size < work; step++) {
    let [bestColumn, bestLevel, least] = [0, 0, Infinity];
    for (let column = 0; column < count; column++) {
      if (changedAt[column] >= step - 2) continue;
      tally(column, starter[column], -1);
      for (let level = 0; level < size; level++) {
        if (level === starter[column]) continue;
        tally(column, level, 1);
        if (cost < least) [bestColumn, bestLevel, least] = [column, level, cost];
        tally(column, level, -1);
      }
      tally(column, starter[column], 1);
    }
    set(bestColumn, bestLevel);
    changedAt[bestColumn] = step;
    cost = 0;
    for (let orbit = 0; orbit < seen.length; orbit++) {
      if (step % 64 === 0) weights[orbit] = weights[orbit] + 1 >> 1;
      if (seen[orbit] === 0) cost += ++weights[orbit];
    }
  }
  return cost === 0 ? starter : undefined;
}
