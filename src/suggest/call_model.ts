import { idleLevel, Rules } from "../check/rules.ts";
import type { CompiledContract } from "../contract/compiled.ts";
import { fromTyped } from "../contract/value.ts";
import type { Model, Term } from "../covering/model.ts";
import type { Tuple } from "../covering/tuple_space.ts";

/** In place of a cell, for an input whose condition does not hold. */
export const NO_CELL = -1;

/**
 * A contract as columns for the covering engine. Each input has a column of levels. A range whose
 * boundaries are wanted also has one of cells, tied to the first by forbids, so that boundaries and
 * combinations share rows.
 */
export class CallModel {
  readonly model: Model;
  /** Favours each input's default, so that a call spells out only what matters. */
  readonly weights: number[][];
  readonly #contract: CompiledContract;
  readonly #cellColumn: number[];

  constructor(contract: CompiledContract, withCells: boolean) {
    this.#contract = contract;
    const { model } = new Rules(contract);
    const sizes = [...model.sizes];
    const ties: Term[][] = [];
    this.weights = sizes.map(() => []);
    this.#cellColumn = contract.inputs.map(({ domain, fallback, condition }, column) => {
      const { cells } = domain;
      const own = domain.finite || !withCells
        ? column
        : sizes.push(cells.length + (condition ? 1 : 0)) - 1;
      const plain = domain.classify(fallback && fromTyped(fallback));
      if (own !== column || domain.finite) {
        this.weights[own] = cells.map((_, cell) => Number(cell === plain));
      }
      for (let level = 0; own !== column && level < sizes[column]; level++) {
        const others = Array.from({ length: sizes[own] }, (_, cell) => cell)
          .filter((cell) => (cells[cell]?.level ?? sizes[column] - 1) !== level);
        if (others.length > 0) {
          ties.push([{ column, levels: [level] }, { column: own, levels: others }]);
        }
      }
      return own;
    });
    this.model = { sizes, forbidden: [...model.forbidden, ...ties] };
  }

  /** Asks for an input to be in a cell. */
  cellTuple(input: number, cell: number): Tuple {
    return { columns: [this.#cellColumn[input]], levels: [cell] };
  }

  /** The cell of each input in a row. Without a column of cells, it is the level's lowest. */
  cellsOf(row: Int32Array): Int32Array {
    return Int32Array.from(this.#contract.inputs, (input, column) => {
      if (row[column] === idleLevel(input)) return NO_CELL;
      const own = this.#cellColumn[column];
      return own !== column
        ? row[own]
        : input.domain.cells.findIndex((cell) => cell.level === row[column]);
    });
  }
}

/** Cells that together hold the marks. A point's cell also holds the ranges around it. */
export function cellsFor(
  { cells }: CompiledContract["inputs"][number]["domain"],
  marks: number[],
): number[] {
  const open = new Set(marks);
  const openIn = (cell: number): number[] => cells[cell].marks.filter((mark) => open.has(mark));
  return [...cells.keys()].sort((a, b) => openIn(b).length - openIn(a).length)
    .filter((cell) => openIn(cell).filter((mark) => open.delete(mark)).length > 0);
}
