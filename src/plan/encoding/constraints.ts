import type {
  CompiledContract,
  CompiledForbid,
  CompiledInput,
  InputTerm,
} from "../../contract/compiled.ts";
import { samplesInOrder } from "../../contract/domains/relation.ts";
import { fromTyped } from "../../contract/value.ts";
import type { ConstraintModel } from "../../covering/model.ts";
import { Solver } from "../../covering/solver.ts";
import type { Source } from "../../diagnostics/error.ts";

/** The level, after its real ones, that stands for a conditional input which does not apply. */
export function idleLevel({ domain }: CompiledInput): number {
  return domain.levels?.length ?? 1;
}

/** A contract's forbids and conditions, as questions about the levels of its inputs. */
export class Constraints {
  readonly model: ConstraintModel;
  readonly #forbids: CompiledForbid[];
  readonly #inputs: CompiledInput[];
  /** For each input, the column of its cells, or its own where it has none. */
  readonly cellColumns: number[];
  #solver?: Solver;

  /** With `withCells`, every range gets a column of cells. Otherwise only those tied to another input do. */
  constructor({ inputs, forbids }: CompiledContract, withCells = false) {
    this.#inputs = inputs;
    const sizes = inputs.map((input) => idleLevel(input) + (input.condition ? 1 : 0));
    const levelsBelow = (size: number): number[] =>
      Array.from({ length: size }, (_, level) => level);
    // A conditional input is idle exactly when its condition fails.
    const conditions = inputs.flatMap((input, column) =>
      !input.condition ? [] : [
        [...input.condition, { column, levels: [idleLevel(input)] }],
        ...input.condition.map((term) => [
          {
            column: term.column,
            levels: levelsBelow(sizes[term.column]).filter((level) => !term.levels.includes(level)),
          },
          { column, levels: levelsBelow(idleLevel(input)) },
        ]),
      ].map((terms) => ({
        terms,
        because: `${input.name} applies only under its condition`,
        source: input.source,
      }))
    );
    const nested = inputs.flatMap(({ name }, parent) =>
      [...inputs.keys()].filter((child) =>
        !inputs[child].operands && inputs[child].name.startsWith(`${name}.`)
      ).map((child) => [parent, child])
    );
    const operands = [...inputs.flatMap((input) => input.operands ?? []), ...nested.flat()];
    this.cellColumns = inputs.map(({ domain, condition }, column) =>
      !domain.finite && (withCells || operands.includes(column))
        ? sizes.push(domain.cells.length + (condition ? 1 : 0)) - 1
        : column
    );
    const ties = inputs.flatMap((input, column) =>
      [
        ...this.#cellTies(column, sizes),
        ...this.#relationTies(column),
        ...nested.filter(([, child]) => child === column).flatMap(([parent]) =>
          this.#parentTies(parent, column)
        ),
      ].map((terms) => ({
        terms,
        because: `${input.name} cannot have that value`,
        source: input.source,
      }))
    );
    this.#forbids = [...forbids, ...conditions, ...ties];
    this.model = { sizes, forbidden: this.#forbids.map((forbid) => forbid.terms) };
  }

  /** Asks for an input to be in a cell or, where cells have no column, at that cell's level. */
  cellTuple(input: number, cell: number): { columns: number[]; levels: number[] } {
    const column = this.cellColumns[input];
    return {
      columns: [column],
      levels: [column === input ? this.#inputs[input].domain.cells[cell].level : cell],
    };
  }

  /** Whether some allowed call has these levels. */
  allows(columns: readonly number[], levels: readonly number[]): boolean {
    if (this.model.forbidden.length === 0) return true;
    return (this.#solver ??= new Solver(this.model)).allows(columns, levels);
  }

  /** The forbids that rule out levels which `allows` refused. */
  blame(columns: readonly number[], levels: readonly number[]): CompiledForbid[] {
    return this.#solver!.blame(columns, levels).map((index) => this.#forbids[index]);
  }

  #cellTies(column: number, sizes: number[]): InputTerm[][] {
    const own = this.cellColumns[column];
    const { cells } = this.#inputs[column].domain;
    return own === column ? [] : levelsBelow(sizes[column]).map((level) => [
      { column, levels: [level] },
      {
        column: own,
        levels: levelsBelow(sizes[own]).filter((cell) =>
          (cells[cell]?.level ?? sizes[column] - 1) !== level
        ),
      },
    ]).filter(([, { levels }]) => levels.length > 0);
  }

  /** Only an object has properties. Below any other value, they read as undefined. */
  #parentTies(parent: number, child: number): InputTerm[][] {
    const { domain, fallback, path } = this.#inputs[child];
    const { cells } = this.#inputs[parent].domain;
    const bare = [...cells.keys()].filter((cell) =>
      cells[cell].sample.kind !== "present" && path.at(-1) !== "length"
    );
    const absent = domain.classify(fallback && fromTyped(fallback));
    const terms = [
      { column: this.cellColumns[parent], levels: bare },
      {
        column: this.cellColumns[child],
        levels: [...domain.cells.keys()].filter((cell) => cell !== absent),
      },
    ];
    return terms.every(({ levels }) => levels.length > 0) ? [terms] : [];
  }

  #relationTies(column: number): InputTerm[][] {
    const { operands, domain } = this.#inputs[column];
    if (!operands) return [];
    const [lefts, rights] = operands.map((operand) => this.#inputs[operand].domain.cells);
    return lefts.flatMap((left, cell) =>
      domain.cells.map((_, order) => [
        { column, levels: [order] },
        { column: this.cellColumns[operands[0]], levels: [cell] },
        {
          column: this.cellColumns[operands[1]],
          levels: [...rights.keys()].filter((other) => !samplesInOrder(left, rights[other], order)),
        },
      ]).filter(([, , { levels }]) => levels.length > 0)
    );
  }
}

export function distinctSources(declarations: readonly { source: Source }[]): Source[] {
  const byPlace = new Map(
    declarations.map(({ source }) => [`${source.line}:${source.path}`, source]),
  );
  return [...byPlace.values()];
}

function levelsBelow(size: number): number[] {
  return Array.from({ length: size }, (_, level) => level);
}
