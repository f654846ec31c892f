import type { CompiledContract } from "../../contract/compiled.ts";
import type { Domain } from "../../contract/domains/domain.ts";
import { samplesInOrder } from "../../contract/domains/relation.ts";
import type { Sample } from "../../contract/sample.ts";
import { type ExactValue, fromTyped } from "../../contract/value.ts";
import type { Solver } from "../../covering/solver.ts";
import { cellWhenOmitted, Constraints, idleLevel } from "./constraints.ts";

/** What an input gets in a call that asks nothing of it. */
export type Fill = "first" | "ordinary";

/** In place of a cell, for an input whose condition does not hold. */
const NO_CELL = -1;

/**
 * Turns the covering engine's rows into calls. With `withCells`, each range has a column of cells
 * beside its column of levels, so that one row can serve both a boundary and a combination.
 */
export class CallModel extends Constraints {
  readonly #contract: CompiledContract;

  constructor(contract: CompiledContract, withCells: boolean) {
    super(contract, withCells);
    this.#contract = contract;
  }

  /**
   * The `weights` option of `cover`. It favours each input's default, so that a call spells out
   * only what matters. With `ordinary`, an input that has none is not left empty, zero or negative.
   */
  weights(fill: Fill = "first"): number[][] {
    const weights = this.model.sizes.map((): number[] => []);
    for (const [index, input] of this.#contract.inputs.entries()) {
      let cell = cellWhenOmitted(input);
      if (cell < 0 && fill === "ordinary") cell = ordinaryCell(input.domain);
      if (cell < 0) continue;
      const { columns: [column], levels: [level] } = this.cellTuple(index, cell);
      // Equal weights mean no preference, so the list always ends with a 0.
      weights[column] = new Array<number>(level + 2).fill(0);
      weights[column][level] = 1;
    }
    return weights;
  }

  /** The cell of each input in a row. Without a column of cells, it is the first of its level. */
  cellsOf(row: Int32Array): Int32Array {
    return Int32Array.from(this.#contract.inputs, (input, column) => {
      const level = row[column];
      if (level === idleLevel(input)) return NO_CELL;
      const cellColumn = this.cellColumns[column];
      if (cellColumn !== column) return row[cellColumn];
      return input.domain.cells.findIndex((cell) => cell.level === level);
    });
  }

  /** A value from each cell, such that every relation holds. An idle input gets undefined. */
  samplesOf(cells: Int32Array): (Sample | undefined)[] {
    const { inputs } = this.#contract;
    const chosen = inputs.map(({ domain }, column) => domain.cells[cells[column]]);
    const samples = chosen.map((cell) => cell?.sample);
    for (const [column, { operands }] of inputs.entries()) {
      if (!operands) continue;
      const [left, right] = operands;
      const order = cells[column];
      const [leftSample, rightSample] = samplesInOrder(chosen[left], chosen[right], order)!;
      samples[left] = leftSample;
      samples[right] = rightSample;
    }
    return samples;
  }

  /**
   * A call in which one input has the planned invalid value that has the given mark, and which
   * would otherwise be allowed. Returns undefined if the input applies in no allowed call.
   */
  samplesWithInvalidValue(
    input: number,
    mark: number,
    solver: Solver,
  ): (Sample | undefined)[] | undefined {
    const { inputs } = this.#contract;
    const { cells, outside } = inputs[input].domain;
    const allowedCell = cells.map((_, cell) => this.cellTuple(input, cell))
      .find(({ columns, levels }) => solver.allows(columns, levels));
    if (!allowedCell) return undefined;
    const row = solver.example.slice();
    solver.impose(row, allowedCell.columns, allowedCell.levels);

    const samples = this.samplesOf(this.cellsOf(row));
    samples[input] = outside!.find((planned) => planned.mark === mark)!.sample;
    // A relation that compares the replaced value may no longer hold.
    for (const [column, { operands }] of inputs.entries()) {
      if (operands?.includes(input)) samples[column] = undefined;
    }
    return samples;
  }
}

/** A value that tends to end a call at its first guard. */
function isDegenerate(sample: Sample): boolean {
  if (sample.kind === "sized") return sample.size === 0;
  if (sample.kind === "string") return sample.value === "";
  if (sample.kind === "null") return true;
  return ["integer", "number", "bigint"].includes(sample.kind) &&
    !(Number(fromTyped(sample as ExactValue)) > 0);
}

/** The first cell that is not degenerate, or `NO_CELL` if the domain has no degenerate one to avoid. */
function ordinaryCell({ cells }: Domain): number {
  if (!cells.some(({ sample }) => isDegenerate(sample))) return NO_CELL;
  return cells.findIndex(({ sample }) => !isDegenerate(sample));
}

/** When cells are ranked, one wanted mark outweighs this many marks of any kind. */
const WANTED_MARK_WEIGHT = 8;

/**
 * A few cells that together exercise the given marks. One cell may serve several: the cell of a
 * boundary also has the mark of the partition that it lies in.
 */
export function cellsCoveringMarks(
  { cells }: Domain,
  marks: number[],
  isUsable: (cell: number) => boolean = () => true,
): number[] {
  const wanted = new Set(marks);
  const wantedIn = (cell: number): number[] => cells[cell].marks.filter((mark) => wanted.has(mark));
  // Cells with more wanted marks come first. Among those, one with fewer other marks is the plainer
  // example: for a partition, a value from its middle rather than a boundary.
  const merit = (cell: number): number =>
    WANTED_MARK_WEIGHT * wantedIn(cell).length - cells[cell].marks.length;
  const bestFirst = [...cells.keys()]
    .filter((cell) => wantedIn(cell).length > 0 && isUsable(cell))
    .sort((a, b) => merit(b) - merit(a));

  const chosen: number[] = [];
  for (const cell of bestFirst) {
    const newMarks = wantedIn(cell);
    if (newMarks.length > 0) chosen.push(cell);
    for (const mark of newMarks) wanted.delete(mark);
  }
  return chosen;
}
