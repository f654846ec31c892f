// The one call planner: it finds few calls that together hold some planned rows. gap_calls.ts asks
// it for what a run missed, and rule_calls.ts for what generated tests should assert.

import type { CompiledContract } from "../../contract/compiled.ts";
import type { Sample } from "../../contract/sample.ts";
import { cover, type EngineOptions } from "../../covering/cover.ts";
import type { Job } from "../../covering/job.ts";
import type { ConstraintModel } from "../../covering/model.ts";
import { Solver } from "../../covering/solver.ts";
import { type Tuple, TupleSpace } from "../../covering/tuple_space.ts";
import { type CallModel, cellsCoveringMarks, type Fill } from "../encoding/call_model.ts";
import type { PlannedRow } from "../obligations.ts";

/** Whole calls, as a model for the covering engine. */
export interface CallSpace {
  contract: CompiledContract;
  calls: CallModel;
  /** The model of `calls`. It may have more columns after those, and more forbidden tuples. */
  model: ConstraintModel;
}

export interface CoveringCalls {
  /** One row of the model for each call. */
  rows: Int32Array[];
  /** No fewer calls would do. */
  lowerBound: number;
  /** The wanted rows that no call of the model has. */
  impossible: PlannedRow[];
}

export interface CallGoal {
  /** Rows whose values are inside their domains. */
  rows: PlannedRow[];
  /** Lists of tuples. Some call must hold one tuple of each list, if any is possible. */
  alsoOneOf?: Tuple[][];
  /**
   * What the engine is given first. That decides only which of several equally good results it
   * finds, but users commit those results, so a caller must keep its choice.
   */
  first: "values" | "combinations";
  fill?: Fill;
}

export function* coverRows(
  space: CallSpace,
  goal: CallGoal,
  options: EngineOptions,
): Job<CoveringCalls> {
  const { contract: { inputs }, calls, model } = space;
  const isPossible = possibilityTest(model);
  const combinations = (goal.alsoOneOf ?? []).flatMap((choices) => choices.find(isPossible) ?? []);
  const impossible: PlannedRow[] = [];
  const wantedMarks = inputs.map((): number[] => []);
  for (const row of goal.rows) {
    if (!waysToCover(row, space).some(isPossible)) impossible.push(row);
    else if (row.obligation.inputs) combinations.push(row);
    else wantedMarks[row.columns[0]].push(row.levels[0]);
  }
  // One cell can hold several marks, so the cells are chosen for all of an input's marks together.
  const values = inputs.flatMap(({ domain }, input) => {
    const tupleOf = (cell: number): Tuple => calls.cellTuple(input, cell);
    const cells = cellsCoveringMarks(
      domain,
      wantedMarks[input],
      (cell) => isPossible(tupleOf(cell)),
    );
    return cells.map(tupleOf);
  });
  const tuples = goal.first === "values"
    ? [...values, ...combinations]
    : [...combinations, ...values];
  if (tuples.length === 0) return { rows: [], lowerBound: 0, impossible };

  const callWeights = calls.weights(goal.fill);
  const weights = model.sizes.map((_, column) => callWeights[column] ?? []);
  const suite = yield* cover(model, TupleSpace.of(model.sizes, tuples), { ...options, weights });
  return { rows: suite.rows, lowerBound: suite.lowerBound, impossible };
}

/** Tells whether some row that the model allows has a tuple. */
export function possibilityTest(model: ConstraintModel): (tuple: Tuple) => boolean {
  if (model.forbidden.length === 0) return () => true;
  const solver = new Solver(model);
  return ({ columns, levels }) => solver.allows(columns, levels);
}

/** The tuples of which any one covers a row: the combination itself, or each cell that has the value. */
export function waysToCover(
  row: PlannedRow,
  { contract, calls }: Omit<CallSpace, "model">,
): Tuple[] {
  if (row.obligation.inputs) return [row];
  const [input] = row.columns;
  const [mark] = row.levels;
  return contract.inputs[input].domain.cells.flatMap(({ marks }, cell) =>
    marks.includes(mark) ? [calls.cellTuple(input, cell)] : []
  );
}

/** Whether a row asks for a value outside its domain, as `outside: true` plans. */
export function isOutsideRow({ inputs }: CompiledContract, row: PlannedRow): boolean {
  if (row.obligation.inputs) return false;
  const outside = inputs[row.columns[0]].domain.outside ?? [];
  return outside.some(({ mark }) => mark === row.levels[0]);
}

/**
 * A value outside its domain counts only when it alone is invalid, so each such row gets a call to
 * itself. The samples are undefined where the model allows no call around the value.
 */
export function outsideCalls(
  { calls, model }: CallSpace,
  rows: PlannedRow[],
): { row: PlannedRow; samples?: (Sample | undefined)[] }[] {
  if (rows.length === 0) return [];
  const solver = new Solver(model);
  return rows.map((row) => ({
    row,
    samples: calls.samplesWithInvalidValue(row.columns[0], row.levels[0], solver),
  }));
}
