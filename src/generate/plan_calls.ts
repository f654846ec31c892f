// The one planner: the fewest calls that cover a contract's plan and the boundaries of its rules.
import type { CompiledContract, CompiledRule, InputTerm } from "../contract/compiled.ts";
import type { Cell } from "../contract/domains/domain.ts";
import type { Sample } from "../contract/sample.ts";
import { cover, type EngineOptions, finish } from "../covering/cover.ts";
import { Solver } from "../covering/solver.ts";
import { type Tuple, TupleSpace } from "../covering/tuple_space.ts";
import { cellsFor } from "../plan/encoding/call_model.ts";
import { DecisionModel } from "../plan/encoding/decision_model.ts";
import { layOut } from "../plan/layout.ts";
import { type Obligation, type PlannedRow, planTarget } from "../plan/obligations.ts";

export interface PlannedCall {
  samples: (Sample | undefined)[];
  /** Every rule that applies to it. There is at least one. */
  rules: CompiledRule[];
}

export interface CallPlan {
  calls: PlannedCall[];
  /** Planned inputs that no rule applies to. */
  unruled: Obligation[];
  /** Planned inputs that only a call with an unbuildable value has. */
  unbuilt: Obligation[];
}

/** `unbuildable` lists the cells for which a test has no value to pass. */
export function planCalls(
  contract: CompiledContract,
  unbuildable: InputTerm[],
  options: EngineOptions,
): CallPlan {
  const decisions = new DecisionModel(contract);
  const boundaries = [...decisions.columns].flatMap(([rule, column]) =>
    boundariesOf(rule, column, decisions)
  );
  const { sizes, forbidden } = decisions.model;
  const ruled = [[{ column: decisions.unruled, levels: [1] }]];
  const built = unbuildable.map((term) => [decisions.onCells(term)]);
  const model = { sizes, forbidden: [...forbidden, ...ruled, ...built] };
  const solver = new Solver(model);
  const isPossible = ({ columns, levels }: Tuple): boolean => solver.allows(columns, levels);
  const withoutSetup = built.length > 0
    ? new Solver({ sizes, forbidden: [...forbidden, ...ruled] })
    : solver;

  const plan: CallPlan = { calls: [], unruled: [], unbuilt: [] };
  const tuples = boundaries.flatMap((choices) => choices.find(isPossible) ?? []);
  const marks = decisions.contract.inputs.map((): number[] => []);
  const invalid: PlannedRow[] = [];
  for (const row of planTarget(layOut(decisions.contract, "full-v1")).rows) {
    const choices = tuplesOf(row, decisions);
    if (choices.length === 0) invalid.push(row);
    else if (!choices.some(isPossible)) {
      const hasRule = choices.some(({ columns, levels }) => withoutSetup.allows(columns, levels));
      plan[hasRule ? "unbuilt" : "unruled"].push(row.obligation);
    } else if (row.obligation.inputs) tuples.push(row);
    else marks[row.columns[0]].push(row.levels[0]);
  }
  decisions.contract.inputs.forEach(({ domain }, input) => {
    const tupleOf = (cell: number): Tuple => decisions.calls.cellTuple(input, cell);
    tuples.push(
      ...cellsFor(domain, marks[input], (cell) => isPossible(tupleOf(cell))).map(tupleOf),
    );
  });

  const weights = sizes.map((): number[] => []);
  decisions.calls.weights.forEach((own, column) => weights[column] = own);
  const rows = tuples.length > 0
    ? finish(cover(model, TupleSpace.of(sizes, tuples), { ...options, weights })).rows
    : [];
  plan.calls = inReadingOrder(rows, decisions).map((row) => ({
    samples: decisions.samplesIn(row),
    rules: decisions.rulesIn(row),
  }));
  const anyCall = invalid.length > 0
    ? new Solver({ sizes, forbidden: [...forbidden, ...built] })
    : solver;
  for (const row of invalid) addInvalidCall(plan, row, decisions, anyCall);
  return plan;
}

/** The ways to cover an obligation. A value outside its domain has none. */
function tuplesOf(row: PlannedRow, { contract, calls }: DecisionModel): Tuple[] {
  if (row.obligation.inputs) return [row];
  const [[input], [mark]] = [row.columns, row.levels];
  return contract.inputs[input].domain.cells.flatMap(({ marks }, cell) =>
    marks.includes(mark) ? calls.cellTuple(input, cell) : []
  );
}

/**
 * For each input that a rule names or reads: its first and last value under the rule, and the
 * value next to those with the rest of the rule still met. Any one of each list will do.
 */
function boundariesOf(rule: CompiledRule, applies: number, decisions: DecisionModel): Tuple[][] {
  const { contract: { inputs }, calls } = decisions;
  const read = rule.reads.filter((input) => !rule.terms.some(({ column }) => column === input))
    .map((column) => ({ column, levels: [...inputs[column].domain.cells.keys()] }));
  const perTerm = [...rule.terms, ...read].flatMap((term) => {
    const { cells } = inputs[term.column].domain;
    const chosen = new Set(term.levels);
    const rest = decisions.whereAll(rule.terms.filter((other) => other !== term));
    const beside = (column: number) => (cell: number): Tuple => ({
      columns: [column, calls.cellColumns[term.column]],
      levels: [1, cell],
    });
    // Among floats, the stretch between two planned points is no edge.
    const stops = [...cells.keys()].filter((cell) =>
      !isStretch(cells[cell]) || !areAdjacent(cells[cell], cells[cell - 1]) ||
      !areAdjacent(cells[cell], cells[cell + 1])
    );
    const neighbours = (cell: number): number[] =>
      [-1, 1].map((side) => stops[stops.indexOf(cell) + side]).filter((other) =>
        areAdjacent(cells[cell], cells[other])
      );
    const edges = stops.filter((cell) =>
      chosen.has(cell) && neighbours(cell).filter((other) => chosen.has(other)).length < 2
    );
    const past = edges.flatMap(neighbours).filter((cell) => !chosen.has(cell));
    const others = [...cells.keys()].filter((cell) => !chosen.has(cell));
    return [
      ...edges.map((cell) => [beside(applies)(cell)]),
      ...past.length > 0 ? past.map((cell) => [beside(rest)(cell)]) : [others.map(beside(rest))],
    ];
  });
  return [[{ columns: [applies], levels: [1] }], ...perTerm];
}

function isStretch({ range }: Cell): boolean {
  return Boolean(range?.scale.isContinuous) && range!.span[0] < range!.span[1];
}

function areAdjacent(cell: Cell, other?: Cell): boolean {
  return cell.range !== undefined && cell.range.scale === other?.range?.scale;
}

/** By rule, then by value. */
function inReadingOrder(rows: Int32Array[], decisions: DecisionModel): Int32Array[] {
  const columns = [...decisions.columns.values()];
  const keys = new Map(
    rows.map((row) => [row, [
      columns.findIndex((column) => row[column] === 1),
      ...decisions.calls.cellsOf(row),
    ]]),
  );
  return rows.sort((a, b) =>
    keys.get(a)!.map((key, at) => key - keys.get(b)![at]).find(Boolean) ?? 0
  );
}

/** A value outside its domain counts only when it alone is invalid, so it gets a call to itself. */
function addInvalidCall(
  plan: CallPlan,
  { obligation, columns: [input], levels: [mark] }: PlannedRow,
  { contract, calls }: DecisionModel,
  solver: Solver,
): void {
  const rules = contract.table!.rules.filter(({ outside }) =>
    outside?.column === input && outside.marks.includes(mark)
  );
  const samples = calls.samplesAround(input, mark, solver);
  if (rules.length > 0 && samples) plan.calls.push({ samples, rules });
  else plan[rules.length > 0 ? "unbuilt" : "unruled"].push(obligation);
}
