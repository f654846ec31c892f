import { sampleCode } from "../codegen/literal.ts";
import { compileContract } from "../contract/compile.ts";
import type { CompiledContract, CompiledInput } from "../contract/compiled.ts";
import type { Contract } from "../contract/define.ts";
import { buildSample, type Sample } from "../contract/sample.ts";
import { toTyped, valueKey } from "../contract/value.ts";
import { cover, type EngineOptions, finish, type Job } from "../covering/cover.ts";
import { Solver } from "../covering/solver.ts";
import { type Demand, type Tuple, TupleSpace } from "../covering/tuple_space.ts";
import { fail } from "../diagnostics/error.ts";
import { printable, quote } from "../diagnostics/text.ts";
import { requireSound } from "../plan/check/check.ts";
import { CallModel, cellsFor } from "../plan/encoding/call_model.ts";
import { idleLevel } from "../plan/encoding/constraints.ts";
import {
  type CaseCell,
  type CaseModel,
  type KeptRow,
  requireStrength,
  type Solution,
  type Strength,
} from "./case_model.ts";

/** Options of {@linkcode cases}. */
export interface CasesOptions<Row> extends EngineOptions {
  /** Replaces each group's own. Without a group, all inputs that can be combined form one. */
  strength?: number | "all";
  /** Rows to keep. They come first, and their missing inputs are filled. */
  seedRows?: readonly Partial<Row>[];
}

/**
 * A complete suite for a contract: every boundary, value and allowed combination, in few rows.
 * The rows have no expected results. An input that does not apply is left out of its row.
 *
 * @example
 * ```ts
 * import { boolean, cases, define, oneOf } from "@specproof/core";
 * import assert from "node:assert/strict";
 *
 * const contract = define("./font.ts:style", {
 *   inputs: { bold: boolean(), italic: boolean(), size: oneOf([10, 12]) },
 * });
 * assert.equal(cases(contract).length, 4);
 * // The rows also fit Deno.test.each.
 * for (const { size } of cases(contract)) assert.ok(size >= 10);
 * ```
 */
export function cases<Row>(
  contract: Contract<Row>,
  options: CasesOptions<NoInfer<Row>> = {},
): Row[] {
  const compiled = compileContract(contract);
  const { names, solve } = contractCases(compiled, options.strength);
  const kept = (options.seedRows ?? []).map((row, index): KeptRow => {
    const given = new Map(Object.entries(row));
    const unknown = [...given.keys()].find((name) => !names.includes(name));
    if (unknown !== undefined) {
      fail("invalid_seed_row", `Seed row ${index + 1} has the unknown input ${quote(unknown)}.`);
    }
    return {
      cells: compiled.inputs.map((input) =>
        !given.has(input.name) ? undefined : cellOf(input, toTyped(given.get(input.name))) ??
          fail(
            "invalid_seed_row",
            `In seed row ${index + 1}, ${quote(input.name)} is outside its domain.`,
          )
      ),
    };
  });
  return finish(solve(kept, options)).rows.map((row) =>
    Object.fromEntries(
      row.flatMap((cell, column) => cell ? [[names[column], buildSample(cell.value)]] : []),
    ) as Row
  );
}

export function contractCases(contract: CompiledContract, strength?: Strength): CaseModel {
  requireSound(contract);
  const { inputs } = contract;
  return {
    names: inputs.map((input) => input.name),
    warnings: [],
    readCell(column, text): CaseCell | undefined {
      const input = inputs[column];
      const listed = input.domain.cells.map(({ sample }, cell) => cellOf(input, sample, cell)!);
      // Spreadsheets write booleans in capitals.
      const spelled = listed.find((cell) => cell.text === text || valueKey(cell.value) === text) ??
        listed.find((cell) => cell.value.kind === "boolean" && cell.text === text.toLowerCase());
      const number = /^-?\d+n$/.test(text)
        ? BigInt(text.slice(0, -1))
        : /^-?[\d.]+(e[+-]?\d+)?$/i.test(text)
        ? Number(text)
        : text;
      return spelled ?? cellOf(input, toTyped(number)) ?? cellOf(input, toTyped(text));
    },
    solve: (kept, options) => solve(contract, strength, kept, options),
  };
}

/** A string stands bare unless it could be taken for something else. */
function cellOf({ domain }: CompiledInput, value?: Sample, known?: number): CaseCell | undefined {
  const index = known ?? (value ? domain.classify(buildSample(value)) : -1);
  if (!value || index < 0) return undefined;
  const isBare = value.kind === "string" && /^[^\s"]/.test(value.value) &&
    printable(value.value).trim() === value.value &&
    !domain.cells.some(({ sample }) =>
      sample.kind !== "string" && valueKey(sample) === value.value
    );
  return {
    value,
    index,
    text: isBare ? value.value : value.kind === "date" ? value.value : sampleCode(value, "present"),
  };
}

function* solve(
  contract: CompiledContract,
  strength: Strength | undefined,
  kept: KeptRow[],
  options: EngineOptions,
): Job<Solution> {
  const { inputs } = contract;
  const calls = new CallModel(contract, true);
  const marked = inputs.map(({ domain }, input) => ({
    column: calls.cellColumns[input],
    cells: new Set(cellsFor(domain, [...domain.marks.keys()])),
  }));
  const demands = groupDemands(contract, strength);
  const alone = marked.filter(({ column }) =>
    !demands.some(({ columns }) =>
      columns.includes(column) && !columns.some((other) => inputs[other].condition)
    )
  );
  const space = new TupleSpace(calls.model.sizes, [...demands, {
    columns: alone.map(({ column }) => column),
    strength: 1,
  }]);
  const wantedCells = new Map(marked.map(({ column, cells }) => [column, cells]));
  space.requireMarked(
    (column, level) =>
      column < inputs.length
        ? level === idleLevel(inputs[column])
        : !wantedCells.get(column)!.has(level),
    0,
  );

  const solver = new Solver(calls.model);
  if (kept.length > 0 && inputs.some((input) => input.operands)) {
    fail("invalid_seed_row", "A contract with a relation takes no seed rows.", {
      remedy: "Run the rows as tests, and use specproof suggest for the rest.",
    });
  }
  const given = kept.map(({ cells, source }, index): Tuple => {
    const tuples = cells.flatMap((cell, input) =>
      cell
        ? [calls.cellTuple(input, cell.index), {
          columns: [input],
          levels: [inputs[input].domain.cells[cell.index].level],
        }]
        : []
    );
    const levels = new Map(tuples.map(({ columns, levels }) => [columns[0], levels[0]]));
    const tuple = { columns: [...levels.keys()], levels: [...levels.values()] };
    if (solver.allows(tuple.columns, tuple.levels)) return tuple;
    fail(
      "invalid_seed_row",
      `Seed row ${index + 1} is forbidden, or sets an input that does not apply.`,
      { source },
    );
  });
  const suite = yield* cover(calls.model, space, { ...options, kept: given });
  const rows = suite.rows.map((row, index) => {
    const cells = calls.cellsOf(row);
    return calls.samplesOf(cells).map((sample, input) =>
      kept[index]?.cells[input] ?? (sample && cellOf(inputs[input], sample, cells[input]))
    );
  });
  return { ...suite, rows };
}

function groupDemands({ inputs, groups }: CompiledContract, strength?: Strength): Demand[] {
  requireStrength(strength);
  const combinable = [...inputs.keys()].filter((column) => inputs[column].domain.levels);
  return (groups.length > 0 ? groups : [{ columns: combinable, strength: 2 }]).filter((
    { columns },
  ) => columns.length > 0)
    .map(({ columns, strength: own }) => ({
      columns,
      strength: Math.min(columns.length, strength === "all" ? Infinity : strength ?? own),
    }));
}
