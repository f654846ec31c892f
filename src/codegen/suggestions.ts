import type { CompiledContract } from "../contract/compiled.ts";
import type { Sample } from "../contract/sample.ts";
import type { Parameter } from "../contract/signature.ts";
import { nameKey, valueKey } from "../contract/value.ts";
import { cover, type EngineOptions, type Job } from "../covering/cover.ts";
import { Solver } from "../covering/solver.ts";
import { type Tuple, TupleSpace } from "../covering/tuple_space.ts";
import { fail, type Source } from "../diagnostics/error.ts";
import { compareText } from "../diagnostics/text.ts";
import { CallModel, cellsFor } from "../plan/encoding/call_model.ts";
import { Judge } from "../plan/judge.ts";
import type { PlannedRow, TargetPlan } from "../plan/obligations.ts";
import { callText } from "./call_text.ts";
import { isIdentifier } from "./names.ts";
import { sampleCode } from "./sample_code.ts";

/** One call to write a test for. It has not been run, and it has no expected result. */
export interface Suggestion {
  /** Stable for the same target and values. */
  id: string;
  /** The target. */
  target: string;
  /** The values to pass. */
  inputs: Record<string, Sample>;
  /** The call as source text. An excluded parameter stands as its own name. */
  call: string;
  /** The missing obligations that it covers, and that no earlier row does. */
  covers: string[];
  /** The inputs that the caller must supply. */
  unassigned_inputs: string[];
  /** True when only a forbidden call has the value, which `input-basics-v1` still asks for. */
  forbidden?: true;
  /** The declarations that it comes from. */
  sources: Source[];
}

export function* suggestFor(
  { layout, rows }: TargetPlan,
  missing: Set<string>,
  parameters: Parameter[] | undefined,
  options: EngineOptions,
): Job<{ suggestions: Suggestion[]; lowerBound: number }> {
  const { contract } = layout;
  const open = new Map(
    rows.filter((row) => missing.has(row.obligation.id)).map((row) => [row.slot, row]),
  );
  const withCells = layout.firstMark.length > 0;
  const judge = new Judge(layout);
  const suggestions: Suggestion[] = [];
  const invalid = [...open.values()].flatMap((row) => invalidCall(contract, row, parameters) ?? []);
  for (const [slot, row] of open) if (outsideSample(contract, row)) open.delete(slot);
  const lowerBounds = [];
  // The second round finds only values that no allowed call has, which basics plan regardless.
  for (const rules of [contract, { ...contract, forbids: [] }]) {
    if (open.size === 0) break;
    const calls = new CallModel(rules, withCells);
    const space = TupleSpace.of(calls.model.sizes, tuplesOf([...open.values()], contract, calls));
    const suite = yield* cover(calls.model, space, { ...options, weights: calls.weights });
    lowerBounds.push(suite.lowerBound);
    const judged = suite.rows.map((row) => {
      const cells = calls.cellsOf(row);
      judge.judge(cells);
      return {
        cells,
        slots: [...judge.earned.subarray(0, judge.earnedCount)].filter((slot) => open.has(slot)),
      };
    });
    for (const { cells, slots } of judged.sort((a, b) => b.slots.length - a.slots.length)) {
      const covered = slots.flatMap((slot) => open.get(slot) ?? []);
      for (const slot of slots) open.delete(slot);
      if (covered.length === 0) continue;
      const forbidden = rules !== contract || undefined;
      suggestions.push({
        ...describe(contract, calls.samplesOf(cells), covered, withCells, parameters),
        forbidden,
      });
    }
  }
  if (open.size > 0) {
    fail("internal_error", `The calls for ${contract.id} leave an obligation uncovered.`);
  }
  // A forbidden call could cover other values too, so the two rounds' bounds do not add up.
  return {
    suggestions: [...suggestions, ...invalid],
    lowerBound: (lowerBounds.at(-1) ?? 0) + invalid.length,
  };
}

function outsideSample(
  { inputs }: CompiledContract,
  { obligation, columns, levels }: PlannedRow,
): Sample | undefined {
  return obligation.inputs
    ? undefined
    : inputs[columns[0]].domain.outside?.find(({ mark }) => mark === levels[0])?.sample;
}

/** A value outside its domain counts only when it alone is invalid, so it gets a call to itself. */
function invalidCall(
  contract: CompiledContract,
  row: PlannedRow,
  parameters?: Parameter[],
): Suggestion | undefined {
  if (!outsideSample(contract, row)) return undefined;
  const calls = new CallModel(contract, true);
  const samples = calls.samplesAround(row.columns[0], row.levels[0], new Solver(calls.model));
  return describe(contract, samples!, [row], true, parameters);
}

function tuplesOf(rows: PlannedRow[], { inputs }: CompiledContract, calls: CallModel): Tuple[] {
  const singles = Map.groupBy(
    rows.filter((row) => !row.obligation.inputs),
    (row) => row.columns[0],
  );
  const cells = [...singles].flatMap(([input, marks]) =>
    cellsFor(inputs[input].domain, marks.map((row) => row.levels[0])).map((cell) =>
      calls.cellTuple(input, cell)
    )
  );
  return [...cells, ...rows.filter((row) => row.obligation.inputs)];
}

function describe(
  contract: CompiledContract,
  samples: (Sample | undefined)[],
  covered: PlannedRow[],
  assignsAll: boolean,
  parameters: Parameter[] | undefined,
): Suggestion {
  const { id: target, inputs, groups, exclusions, otherInputs } = contract;
  const isAssigned = (column: number): boolean =>
    assignsAll || groups.some((group) => group.columns.includes(column));
  const active = [...inputs.keys()].filter((column) => samples[column]);
  const assigned = active.filter(isAssigned).map((column) =>
    [inputs[column].name, samples[column]!] as const
  );
  const passed = [...inputs.entries()].filter(([, input]) => !input.operands);
  const code = new Map(passed.map(([column, { name, path, fallback }]) => {
    const isHolder = inputs.some((other) => other.name.startsWith(`${name}.`));
    const text = samples[column] &&
      sampleCode(
        samples[column],
        isHolder ? "{}" : isIdentifier(path.at(-1)!) ? path.at(-1)! : "value",
      );
    const parent = inputs.findLastIndex((other) => name.startsWith(`${other.name}.`));
    if (parent >= 0 && samples[parent]?.kind !== "present") return [name, undefined];
    // A property that the body defaults is left out, unless the row is about that value.
    const isImplied = text === (fallback ? valueKey(fallback) : "undefined") &&
      !covered.some((row) => row.columns.includes(column));
    return [name, isImplied ? undefined : memberFor(contract, name, samples[column]) ?? text];
  }));
  const names = [...code.keys(), ...exclusions.map(({ name }) => name)].map((name) =>
    name.split(".")[0]
  );
  const signature = contract.form.parameters ?? parameters ??
    [...new Set(names)].map((name, position) => ({ name, position, path: [] }));
  const others = otherInputs
    ? signature.map(({ name }) => name).filter((name) => !names.includes(name))
    : [];
  const key = assigned.toSorted(([a], [b]) => compareText(a, b)).map(([name, value]) =>
    `${nameKey(name)}=${valueKey(value)}`
  );
  return {
    id: ["call", target, ...key].join("|"),
    target,
    inputs: Object.fromEntries(assigned),
    call: callText(contract.target, signature, code),
    covers: covered.map((row) => row.obligation.id),
    unassigned_inputs: [
      ...active.filter((column) => !isAssigned(column)).map((column) => inputs[column].name),
      ...exclusions.map(({ name }) => name),
      ...others,
    ],
    sources: [contract.source],
  };
}

function memberFor({ form }: CompiledContract, input: string, sample?: Sample): string | undefined {
  const member = sample?.kind === "string" && form.spellings?.[input]?.[sample.value];
  return typeof member === "string" && member.split(".").every(isIdentifier) ? member : undefined;
}
