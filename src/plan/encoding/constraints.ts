// Encodes a contract as a model for the solver and the covering engine, which know only columns,
// levels and forbidden combinations.
//
// Input number `i` has column `i`, whose levels are the ones that take part in combinations: listed
// values, or the partitions of a range. A conditional input has one more, its idle level.
//
// A level can be too coarse. The partition 0 to 17 has the cells 0, 1, 2 to 16 and 17, because some
// of its values are boundaries. Where that matters, the input also gets a column of cells, after
// the columns of all the inputs, and forbids keep its two columns in agreement.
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
import { numbersBelow } from "../../covering/subsets.ts";
import type { Source } from "../../diagnostics/error.ts";

/** The level, after its real ones, that stands for a conditional input which does not apply. */
export function idleLevel({ domain }: CompiledInput): number {
  // A domain that has no levels counts as having one.
  return domain.levels?.length ?? 1;
}

/** The cell of an input that is not passed, or a negative code if it has to be passed. */
export function cellWhenOmitted({ domain, defaultValue }: CompiledInput): number {
  return domain.classify(defaultValue && fromTyped(defaultValue));
}

/** The term that holds exactly where the given one does not. `size` is that of its column. */
export function oppositeTerm({ column, levels }: InputTerm, size: number): InputTerm {
  return { column, levels: numbersBelow(size).filter((level) => !levels.includes(level)) };
}

/** A contract's forbids and conditions, as questions about the levels of its inputs. */
export class Constraints {
  readonly model: ConstraintModel;
  /** For each input, the column of its cells, or its own where it has none. */
  readonly cellColumns: number[] = [];

  readonly #inputs: CompiledInput[];
  readonly #sizes: number[];
  /** The contract's forbids, then those that the encoding adds, in the order of the model's. */
  readonly #forbids: CompiledForbid[];
  #solver?: Solver;

  /**
   * With `withCells`, every range gets a column of cells. Otherwise only those do whose value is
   * limited by another input's.
   */
  constructor({ inputs, forbids }: CompiledContract, withCells = false) {
    this.#inputs = inputs;
    this.#sizes = inputs.map((input) => idleLevel(input) + idleLevelCount(input));
    const dependent = inputsThatLimitEachOther(inputs);
    for (const [column, input] of inputs.entries()) {
      if (!input.domain.finite && (withCells || dependent.has(column))) {
        this.cellColumns.push(this.#sizes.length);
        this.#sizes.push(input.domain.cells.length + idleLevelCount(input));
      } else {
        this.cellColumns.push(column);
      }
    }
    this.#forbids = [
      ...forbids,
      ...inputs.flatMap((_, column) => this.#conditionForbids(column)),
      ...inputs.flatMap((_, column) => this.#impossibleValueForbids(column)),
    ];
    this.model = { sizes: this.#sizes, forbidden: this.#forbids.map((forbid) => forbid.terms) };
  }

  /** Asks for an input to be in a cell or, where cells have no column, at that cell's level. */
  cellTuple(input: number, cell: number): { columns: number[]; levels: number[] } {
    const column = this.cellColumns[input];
    if (column !== input) return { columns: [column], levels: [cell] };
    return { columns: [input], levels: [this.#inputs[input].domain.cells[cell].level] };
  }

  /** Whether some allowed call has these levels. */
  allows(columns: readonly number[], levels: readonly number[]): boolean {
    if (this.model.forbidden.length === 0) return true;
    this.#solver ??= new Solver(this.model);
    return this.#solver.allows(columns, levels);
  }

  /** The forbids that rule out levels which `allows` refused. */
  blame(columns: readonly number[], levels: readonly number[]): CompiledForbid[] {
    return this.#solver!.blame(columns, levels).map((index) => this.#forbids[index]);
  }

  /** Makes a conditional input idle exactly when its condition fails. */
  #conditionForbids(column: number): CompiledForbid[] {
    const input = this.#inputs[column];
    const { name, condition, source } = input;
    if (!condition) return [];
    const isIdle: InputTerm = { column, levels: [idleLevel(input)] };
    const isNotIdle = oppositeTerm(isIdle, this.#sizes[column]);
    const forbidden = [
      [...condition, isIdle],
      ...condition.map((term) => [oppositeTerm(term, this.#sizes[term.column]), isNotIdle]),
    ];
    const because = `${name} applies only under its condition`;
    return forbidden.map((terms) => ({ terms, because, source }));
  }

  /** Rules out the rows that no real call could have, whatever the contract allows. */
  #impossibleValueForbids(column: number): CompiledForbid[] {
    const { name, source } = this.#inputs[column];
    const parents = parentsOf(this.#inputs[column], this.#inputs);
    const forbidden = [
      ...this.#cellsOfAnotherLevel(column),
      ...this.#operandsOutOfOrder(column),
      ...parents.map((parent) => this.#propertyWithoutObject(column, parent)),
    ];
    const because = `${name} cannot have that value`;
    return forbidden
      // A term without levels never holds, so its forbid would rule out nothing.
      .filter((terms) => terms.every(({ levels }) => levels.length > 0))
      .map((terms) => ({ terms, because, source }));
  }

  /** Each level of an input, together with the cells that do not belong to it. */
  #cellsOfAnotherLevel(column: number): InputTerm[][] {
    const cellColumn = this.cellColumns[column];
    if (cellColumn === column) return [];
    const input = this.#inputs[column];
    const levelByCell = input.domain.cells.map((cell) => cell.level);
    if (input.condition) levelByCell.push(idleLevel(input));
    return numbersBelow(this.#sizes[column]).map((level) => {
      const otherCells = [...levelByCell.keys()].filter((cell) => levelByCell[cell] !== level);
      return [{ column, levels: [level] }, { column: cellColumn, levels: otherCells }];
    });
  }

  /** Each order of a relation, together with the cells of its operands that cannot be in it. */
  #operandsOutOfOrder(column: number): InputTerm[][] {
    const { operands, domain } = this.#inputs[column];
    if (!operands) return [];
    const [left, right] = operands;
    const leftCells = this.#inputs[left].domain.cells;
    const rightCells = this.#inputs[right].domain.cells;
    const forbidden: InputTerm[][] = [];
    for (const leftCell of leftCells.keys()) {
      for (const order of domain.cells.keys()) {
        const outOfOrder = [...rightCells.keys()].filter((rightCell) =>
          !samplesInOrder(leftCells[leftCell], rightCells[rightCell], order)
        );
        forbidden.push([
          { column, levels: [order] },
          { column: this.cellColumns[left], levels: [leftCell] },
          { column: this.cellColumns[right], levels: outOfOrder },
        ]);
      }
    }
    return forbidden;
  }

  /** A property that is passed, together with a parent that is not an object and so has none. */
  #propertyWithoutObject(column: number, parent: number): InputTerm[] {
    const property = this.#inputs[column];
    const parentCells = this.#inputs[parent].domain.cells;
    // Strings and arrays have a length too, so no parent rules that property out.
    const isLength = property.path.at(-1) === "length";
    const cellsWithoutProperty = [...parentCells.keys()].filter((cell) =>
      parentCells[cell].sample.kind !== "present" && !isLength
    );
    const omittedCell = cellWhenOmitted(property);
    const passedCells = [...property.domain.cells.keys()].filter((cell) => cell !== omittedCell);
    return [
      { column: this.cellColumns[parent], levels: cellsWithoutProperty },
      { column: this.cellColumns[column], levels: passedCells },
    ];
  }
}

/** The sources of some declarations, with one for each line. */
export function distinctSources(declarations: readonly { source: Source }[]): Source[] {
  const byPlace = new Map(
    declarations.map(({ source }) => [`${source.line}:${source.path}`, source]),
  );
  return [...byPlace.values()];
}

function idleLevelCount({ condition }: CompiledInput): number {
  return condition ? 1 : 0;
}

/** The inputs that hold the given one: `options` and `options.page`, for `options.page.size`. */
function parentsOf({ name, operands }: CompiledInput, inputs: CompiledInput[]): number[] {
  // A relation is no property, whatever its name.
  if (operands) return [];
  return [...inputs.keys()].filter((parent) => name.startsWith(`${inputs[parent].name}.`));
}

/** The operands of relations, and the inputs that are a parent or a property of another. */
function inputsThatLimitEachOther(inputs: CompiledInput[]): Set<number> {
  const columns = new Set(inputs.flatMap((input) => input.operands ?? []));
  for (const [column, input] of inputs.entries()) {
    for (const parent of parentsOf(input, inputs)) {
      columns.add(parent);
      columns.add(column);
    }
  }
  return columns;
}
