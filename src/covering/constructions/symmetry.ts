// A symmetry is a group of ways to turn one row into another: a shift moves the columns round in
// cycles, and a relabelling swaps the levels. The tuples that it turns into each other form an
// orbit. A few rows, the starters, that have a tuple of every orbit give a whole covering array
// when each is turned in every way (Chateauneuf, Colbourn and Kreher).
import { numbersBelow } from "../subsets.ts";
import { fieldOfAtLeast } from "./field.ts";

const MOST_CYCLES = 4;

/** How a shift moves the columns. */
export interface ColumnCycles {
  /** This may be more than the array needs, where that lets the cycles be of one length. */
  columnCount: number;
  /** After this many shifts, each column is back. A column that is left over does not move. */
  cycleLength: number;
}

/** The ways in which the levels are relabelled. */
export interface LevelGroup {
  /** Each gives the new level at the index of the old one. */
  relabellings: number[][];
  /** The array also has a row with one of these levels in every column, for each of them. */
  constantLevels: number[];
}

export interface Symmetry extends ColumnCycles, LevelGroup {}

/** The symmetries worth trying for an array, those with most ways to turn a row first. */
export function symmetriesFor(columnCount: number, size: number): Symmetry[] {
  const groups = levelGroups(size);
  return columnCycles(columnCount)
    .flatMap((cycles) => groups.map((group) => ({ ...cycles, ...group })))
    .sort((a, b) => rowsPerStarter(b) - rowsPerStarter(a));
}

export function rowsPerStarter({ cycleLength, relabellings }: Symmetry): number {
  return cycleLength * relabellings.length;
}

/** Where one shift moves a column. */
export function shiftedColumn(column: number, { columnCount, cycleLength }: ColumnCycles): number {
  const cycleStart = column - column % cycleLength;
  const isLeftOver = cycleStart + cycleLength > columnCount;
  return isLeftOver ? column : cycleStart + (column + 1) % cycleLength;
}

/** The constant rows, and each starter turned in every way. */
export function rowsFromStarters(starters: Int32Array[], symmetry: Symmetry): number[][] {
  const columns = numbersBelow(symmetry.columnCount);
  const rows = symmetry.constantLevels.map((level) => columns.map(() => level));
  for (const starter of starters) {
    let shifted = columns.map((column) => starter[column]);
    for (let shift = 0; shift < symmetry.cycleLength; shift++) {
      for (const newLevels of symmetry.relabellings) {
        rows.push(shifted.map((level) => newLevels[level]));
      }
      shifted = columns.map((column) => shifted[shiftedColumn(column, symmetry)]);
    }
  }
  return rows;
}

function columnCycles(leastColumns: number): ColumnCycles[] {
  const layouts = new Map<string, ColumnCycles>();
  for (let cycleCount = 1; cycleCount <= MOST_CYCLES; cycleCount++) {
    for (const leftOver of [0, 1]) {
      const shortest = Math.ceil((leastColumns - leftOver) / cycleCount);
      for (const cycleLength of [shortest, shortest + 1]) {
        const columnCount = Math.max(leastColumns, cycleCount * cycleLength);
        if (cycleLength < 2) continue;
        layouts.set(`${columnCount} ${cycleLength}`, { columnCount, cycleLength });
      }
    }
  }
  return [...layouts.values()];
}

function levelGroups(size: number): LevelGroup[] {
  const levels = numbersBelow(size);
  const rotations = levels.map((step) => levels.map((level) => (level + step) % size));
  const rotationsBesideZero = numbersBelow(size - 1).map((step) =>
    levels.map((level) => level === 0 ? 0 : 1 + (level - 1 + step) % (size - 1))
  );
  const groups: LevelGroup[] = [
    { relabellings: [levels], constantLevels: levels },
    { relabellings: [levels], constantLevels: [] },
    { relabellings: rotations, constantLevels: levels },
    { relabellings: rotations, constantLevels: [] },
    { relabellings: rotationsBesideZero, constantLevels: [0] },
  ];
  const field = fieldOfAtLeast(size);
  if (size > 2 && field.order === size) {
    // These are all the maps from x to factor * x + step.
    const relabellings = levels.slice(1).flatMap((factor) =>
      levels.map((step) => levels.map((level) => field.add(field.multiply(factor, level), step)))
    );
    groups.push({ relabellings, constantLevels: levels });
  }
  return groups;
}
