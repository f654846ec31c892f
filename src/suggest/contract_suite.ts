// Asks the covering engine for the rows of a contract.
//
// The engine's first columns are the contract's inputs, and their levels are what groups combine:
// values or partitions. A range has a further column whose levels are the cells of its domain.
// Cells are finer than partitions, so that this column can ask for each boundary.
import type { CompiledContract } from "../contract/compiled.ts";
import { cover, type EngineOptions } from "../covering/cover.ts";
import type { Job } from "../covering/job.ts";
import { Solver } from "../covering/solver.ts";
import { type Demand, type Tuple, TupleSpace } from "../covering/tuple_space.ts";
import { fail } from "../diagnostics/error.ts";
import { CallModel, cellsCoveringMarks } from "../plan/encoding/call_model.ts";
import { idleLevel } from "../plan/encoding/constraints.ts";
import {
  type CaseRow,
  type KeptRow,
  requireStrength,
  type Solution,
  type Strength,
  strengthAmong,
} from "./case_model.ts";
import { caseCellOfSample } from "./contract_cells.ts";

/** Finds rows that have every planned value, and every allowed combination within each group. */
export function* solveContract(
  contract: CompiledContract,
  strength: Strength | undefined,
  kept: KeptRow[],
  options: EngineOptions,
): Job<Solution> {
  const calls = new CallModel(contract, /* withCells */ true);
  const space = neededTuples(contract, calls, strength);
  const keptTuples = requireAllowedRows(contract, calls, kept);
  const suite = yield* cover(calls.model, space, { ...options, kept: keptTuples });
  const rows = suite.rows.map((row, index) => caseRowOf(contract, calls, row, kept[index]));
  return { ...suite, rows };
}

function neededTuples(
  contract: CompiledContract,
  calls: CallModel,
  strength: Strength | undefined,
): TupleSpace {
  const { inputs } = contract;
  const groups = groupDemands(contract, strength);
  // A group already brings every level of its columns. That is not certain when one of its inputs
  // is conditional, because the group asks for no row in which that input does not apply.
  const groupedColumns = groups
    .filter(({ columns }) => !columns.some((column) => inputs[column].condition))
    .flatMap(({ columns }) => columns);
  const cellColumns = inputs.map((_, input) => calls.cellColumns[input]);
  const singleValues: Demand = {
    columns: cellColumns.filter((column) => !groupedColumns.includes(column)),
    strength: 1,
  };
  const space = new TupleSpace(calls.model.sizes, [...groups, singleValues]);

  const plannedCells = new Map<number, Set<number>>();
  for (const [input, { domain }] of inputs.entries()) {
    plannedCells.set(
      cellColumns[input],
      new Set(cellsCoveringMarks(domain, [...domain.marks.keys()])),
    );
  }
  // No row is needed to show that an input does not apply, or to reach a cell that is not planned.
  const isUnneeded = (column: number, level: number): boolean => {
    const isInputColumn = column < inputs.length;
    if (isInputColumn) return level === idleLevel(inputs[column]);
    return !plannedCells.get(column)!.has(level);
  };
  space.requireMarked(isUnneeded, /* count */ 0);
  return space;
}

/** Without a group, all the inputs that can be combined form one, of pairs. */
function groupDemands({ inputs, groups }: CompiledContract, strength?: Strength): Demand[] {
  requireStrength(strength);
  const combinable = [...inputs.keys()].filter((column) => inputs[column].domain.levels);
  const effectiveGroups = groups.length > 0 ? groups : [{ columns: combinable, strength: 2 }];
  return effectiveGroups.filter(({ columns }) => columns.length > 0).map((group) => ({
    columns: group.columns,
    strength: strengthAmong(group.columns.length, strength ?? group.strength),
  }));
}

/** The kept rows as the engine takes them. It fails if the contract does not allow one of them. */
function requireAllowedRows(
  contract: CompiledContract,
  calls: CallModel,
  kept: KeptRow[],
): Tuple[] {
  if (kept.length === 0) return [];
  if (contract.inputs.some((input) => input.operands)) {
    fail("invalid_seed_row", "A contract with a relation takes no seed rows.", {
      remedy: "Run the rows as tests, and use specproof suggest for the rest.",
    });
  }
  const solver = new Solver(calls.model);
  return kept.map(({ cells, source }, index) => {
    const tuple = tupleOf(contract, calls, cells);
    if (solver.allows(tuple.columns, tuple.levels)) return tuple;
    const message = `Seed row ${index + 1} is forbidden, or sets an input that does not apply.`;
    fail("invalid_seed_row", message, { source });
  });
}

/** Each given value fixes its input's column and, where there is one, its column of cells. */
function tupleOf({ inputs }: CompiledContract, calls: CallModel, row: CaseRow): Tuple {
  const levelsByColumn = new Map<number, number>();
  for (const [input, cell] of row.entries()) {
    if (!cell) continue;
    const { columns, levels } = calls.cellTuple(input, cell.index);
    levelsByColumn.set(columns[0], levels[0]);
    levelsByColumn.set(input, inputs[input].domain.cells[cell.index].level);
  }
  return { columns: [...levelsByColumn.keys()], levels: [...levelsByColumn.values()] };
}

/**
 * Turns one of the engine's rows into values. A kept row keeps the very values that it was given.
 */
function caseRowOf(
  { inputs }: CompiledContract,
  calls: CallModel,
  row: Int32Array,
  kept: KeptRow | undefined,
): CaseRow {
  const cellIndexes = calls.cellsOf(row);
  return calls.samplesOf(cellIndexes).map((sample, input) => {
    const given = kept?.cells[input];
    if (given) return given;
    return sample && caseCellOfSample(inputs[input].domain, sample, cellIndexes[input]);
  });
}
