import { compileContract } from "../contract/compile.ts";
import type { CompiledContract } from "../contract/compiled.ts";
import type { Contract } from "../contract/define.ts";
import { buildSample } from "../contract/sample.ts";
import type { EngineOptions } from "../covering/cover.ts";
import { runJob } from "../covering/job.ts";
import { fail } from "../diagnostics/error.ts";
import { quote } from "../diagnostics/text.ts";
import { requireSound } from "../plan/check/check.ts";
import type { CaseModel, CaseRow, KeptRow, Strength } from "./case_model.ts";
import { caseCellOfText, caseCellOfValue } from "./contract_cells.ts";
import { solveContract } from "./contract_suite.ts";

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
  const model = contractCaseModel(compiled, options.strength);
  const kept = (options.seedRows ?? []).map((row, index) => readSeedRow(compiled, row, index + 1));
  const { rows } = runJob(model.solve(kept, options));
  return rows.map((row) => valuesByName(model.names, row) as Row);
}

/** A contract as a model of cases. It fails if the contract has findings. */
export function contractCaseModel(contract: CompiledContract, strength?: Strength): CaseModel {
  requireSound(contract);
  const { inputs } = contract;
  return {
    names: inputs.map((input) => input.name),
    warnings: [],
    readCell: (column, text) => caseCellOfText(inputs[column].domain, text),
    solve: (kept, options) => solveContract(contract, strength, kept, options),
  };
}

function readSeedRow({ inputs }: CompiledContract, row: object, rowNumber: number): KeptRow {
  const given = new Map(Object.entries(row));
  for (const name of given.keys()) {
    if (!inputs.some((input) => input.name === name)) {
      fail("invalid_seed_row", `Seed row ${rowNumber} has the unknown input ${quote(name)}.`);
    }
  }
  const cells = inputs.map(({ name, domain }) => {
    if (!given.has(name)) return undefined;
    const cell = caseCellOfValue(domain, given.get(name));
    if (cell) return cell;
    fail("invalid_seed_row", `In seed row ${rowNumber}, ${quote(name)} is outside its domain.`);
  });
  return { cells };
}

function valuesByName(names: string[], row: CaseRow): Record<string, unknown> {
  const entries: [string, unknown][] = [];
  for (const [column, cell] of row.entries()) {
    if (cell) entries.push([names[column], buildSample(cell.value)]);
  }
  return Object.fromEntries(entries);
}
