import type { Random } from "../random.ts";
import { numbersBelow } from "../subsets.ts";

/** Five rows can share a level in ten columns, two at a time, which leaves each of them sparse. */
const ROWS_TO_EMPTY = 5;
const TRIES = 20_000;

/**
 * Takes an array that has one level more than is needed, whose cells with that spare level will be
 * free. Renames each column's levels so that the free cells gather in a few rows. Those rows then
 * cover little, and the search can do without them.
 */
export function gatherSpareLevel(rows: number[][], spare: number, random: Random): number[][] {
  const columns = [...rows[0].keys()];
  let levelsToFree = columns.map(() => spare);
  let mostFreed = 0;
  for (let tries = 0; tries < TRIES; tries++) {
    const chosen = new Set(numbersBelow(ROWS_TO_EMPTY).map(() => rows[random.below(rows.length)]));
    // A level that more than two rows share would leave the other rows full.
    const shared = columns.map((column) => levelOfExactlyTwo([...chosen], column));
    const freed = shared.filter((level) => level !== undefined).length;
    if (freed <= mostFreed) continue;
    mostFreed = freed;
    levelsToFree = shared.map((level) => level ?? spare);
  }
  return rows.map((row) =>
    row.map((level, column) => {
      if (level === levelsToFree[column]) return spare;
      return level === spare ? levelsToFree[column] : level;
    })
  );
}

function levelOfExactlyTwo(rows: number[][], column: number): number | undefined {
  const levels = rows.map((row) => row[column]);
  return levels.find((level) => levels.filter((other) => other === level).length === 2);
}
