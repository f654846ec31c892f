import type { CompiledContract } from "../../contract/compiled.ts";
import type { Domain } from "../../contract/domains/domain.ts";
import { samplesInOrder } from "../../contract/domains/relation.ts";
import type { Sample } from "../../contract/sample.ts";
import { fromTyped } from "../../contract/value.ts";
import type { Solver } from "../../covering/solver.ts";
import { Constraints, idleLevel } from "./constraints.ts";

/** In place of a cell, for an input whose condition does not hold. */
const NO_CELL = -1;

/**
 * Turns the covering engine's rows into calls. Cells have columns of their own beside levels, so
 * that boundaries and combinations share rows.
 */
export class CallModel extends Constraints {
  readonly #contract: CompiledContract;

  constructor(contract: CompiledContract, withCells: boolean) {
    super(contract, withCells);
    this.#contract = contract;
  }

  /** Favours each input's default, so that a call spells out only what matters. */
  get weights(): number[][] {
    const weights = this.model.sizes.map((): number[] => []);
    this.#contract.inputs.forEach(({ domain, fallback }, input) => {
      const plain = domain.classify(fallback && fromTyped(fallback));
      if (plain < 0) return;
      const { columns: [column], levels: [favourite] } = this.cellTuple(input, plain);
      weights[column] = Array.from(
        { length: favourite + 2 },
        (_, level) => Number(level === favourite),
      );
    });
    return weights;
  }

  /** The cell of each input in a row. Without a column of cells, it is the level's lowest. */
  cellsOf(row: Int32Array): Int32Array {
    return Int32Array.from(this.#contract.inputs, (input, column) => {
      if (row[column] === idleLevel(input)) return NO_CELL;
      const own = this.cellColumns[column];
      return own !== column
        ? row[own]
        : input.domain.cells.findIndex((cell) => cell.level === row[column]);
    });
  }

  /** A value from each cell, such that every relation holds. */
  samplesOf(cells: Int32Array): (Sample | undefined)[] {
    const { inputs } = this.#contract;
    const chosen = inputs.map(({ domain }, column) => domain.cells[cells[column]]);
    const samples = chosen.map((cell) => cell?.sample);
    inputs.forEach(({ operands }, column) => {
      if (!operands) return;
      const [left, right] = operands;
      [samples[left], samples[right]] = samplesInOrder(chosen[left], chosen[right], cells[column])!;
    });
    return samples;
  }

  /** An allowed call, but for one input that has the value outside its domain with the given mark. */
  samplesAround(input: number, mark: number, solver: Solver): (Sample | undefined)[] | undefined {
    const { inputs } = this.#contract;
    const { cells, outside } = inputs[input].domain;
    const tuple = cells.map((_, cell) => this.cellTuple(input, cell)).find(({ columns, levels }) =>
      solver.allows(columns, levels)
    );
    if (!tuple) return undefined;
    const row = solver.example.slice();
    solver.impose(row, tuple.columns, tuple.levels);
    // A relation of the invalid value is no longer known.
    return this.samplesOf(this.cellsOf(row)).map((sample, column) =>
      column === input
        ? outside!.find((planned) => planned.mark === mark)!.sample
        : inputs[column].operands?.includes(input)
        ? undefined
        : sample
    );
  }
}

/** Cells that together hold the marks. A point's cell also holds the ranges around it. */
export function cellsFor(
  { cells }: Domain,
  marks: number[],
  isUsable = (_cell: number): boolean => true,
): number[] {
  const open = new Set(marks);
  const openIn = (cell: number): number[] => cells[cell].marks.filter((mark) => open.has(mark));
  // Of a range's cells, one that is no boundary is the plainest to show.
  const plainness = (cell: number): number => 8 * openIn(cell).length - cells[cell].marks.length;
  return [...cells.keys()].filter((cell) => openIn(cell).length > 0 && isUsable(cell)).sort((
    a,
    b,
  ) => plainness(b) - plainness(a))
    .filter((cell) => openIn(cell).filter((mark) => open.delete(mark)).length > 0);
}
