import { resolve } from "node:path";
import type { Sample } from "../contract/sample.ts";
import type { EngineOptions } from "../covering/cover.ts";
import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { type Diagnostic, fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { readText } from "../host/files.ts";
import type { LoadOptions } from "../sources/loaded.ts";
import type { PictOptions } from "../sources/pict/parameters.ts";
import { readPict } from "../sources/pict/read_pict.ts";
import type { CaseCell, CaseModel, KeptRow } from "./case_model.ts";
import { pictCaseModel } from "./pict_cases.ts";
import { type JobOptions, runJobWithPauses } from "./run_job.ts";

const CONTRACT_ENDING = /\.([cm]?[jt]sx?|jsonc?)$/i;

/** Options of {@linkcode casesOfFile}. */
export interface FileCasesOptions
  extends EngineOptions, PictOptions, JobOptions, Omit<LoadOptions, "files"> {
  /** Defaults to each group's own, else 2. */
  strength?: number | "all";
  /** The contract to use, in a file that has several: its target, or the name in it. */
  target?: string;
  /** A TSV, CSV or JSON file of rows to keep. */
  seedRows?: string;
}

/** A typed value, with its spelling in the model. `negative` marks PICT's invalid values. */
export type CaseValue = Sample & { text: string; negative?: true };

/** The result of {@linkcode casesOfFile}. */
export interface CaseTable extends DocumentHeader<"cases"> {
  /** The parts of a PICT model that were skipped. */
  warnings: Diagnostic[];
  /** The inputs or parameters, in order. */
  columns: string[];
  /** The number of rows. */
  row_count: number;
  /** How many of them, from the first, were kept. */
  kept_row_count: number;
  /** No complete suite with those kept rows is smaller. */
  lower_bound: number;
  /** `proven` when there are as many rows as the lower bound. */
  minimality: "proven" | "not_guaranteed";
  /** The values and combinations that the suite covers, which is every possible one. */
  tuple_count: number;
  /** How many of them the kept rows cover as given. */
  kept_tuple_count: number;
  /** True when the search for fewer rows was stopped early. The suite is still complete. */
  interrupted: boolean;
  /** The rows. An input that does not apply is left out. */
  rows: Record<string, CaseValue>[];
}

/**
 * A complete, verified suite for a contract file or a PICT model.
 *
 * @example
 * ```ts
 * import { casesOfFile } from "@specproof/core/project";
 *
 * const { rows } = await casesOfFile("examples/volumes.pict", { effort: "fast" });
 * console.log(rows.map((row) => row["File system"].text));
 * ```
 */
export async function casesOfFile(
  path: string,
  options: FileCasesOptions = {},
): Promise<CaseTable> {
  const model = CONTRACT_ENDING.test(path)
    ? await contractModel(path, options)
    : pictCaseModel(readPict(readInput(path, options), path, options), options.strength);
  const kept = await keptRows(model, options);
  const { rows, lowerBound, tupleCount, keptTupleCount } = await runJobWithPauses(
    model.solve(kept, options),
    options,
  );
  return {
    ...documentHeader("cases"),
    warnings: model.warnings,
    columns: model.names,
    row_count: rows.length,
    kept_row_count: kept.length,
    lower_bound: kept.length + lowerBound,
    minimality: rows.length === kept.length + lowerBound ? "proven" : "not_guaranteed",
    tuple_count: tupleCount,
    kept_tuple_count: keptTupleCount,
    interrupted: options.signal?.aborted ?? false,
    rows: rows.map((row) => valuesByName(model.names, row)),
  };
}

function readInput(path: string, { cwd }: FileCasesOptions): string {
  return readText(cwd ? resolve(cwd, path) : path);
}

async function keptRows(model: CaseModel, options: FileCasesOptions): Promise<KeptRow[]> {
  const path = options.seedRows;
  if (!path) return [];
  const { readSeedRows } = await import("./seed_rows.ts");
  return readSeedRows(readInput(path, options), path, model);
}

function valuesByName(names: string[], row: (CaseCell | undefined)[]): Record<string, CaseValue> {
  const entries = row.flatMap((cell, column) =>
    cell ? [[names[column], { ...cell.value, text: cell.text, negative: cell.negative }]] : []
  );
  return Object.fromEntries(entries);
}

async function contractModel(path: string, options: FileCasesOptions): Promise<CaseModel> {
  // A PICT model needs none of this, so it is loaded only here.
  const [{ loadProject }, { compileContracts }, { contractCaseModel }] = await Promise.all([
    import("../sources/load.ts"),
    import("../contract/compile.ts"),
    import("./cases.ts"),
  ]);
  const loaded = await loadProject({ ...options, files: [path], recordUse: "ignored" });
  const contracts = compileContracts(loaded.contracts);
  const { target } = options;
  const chosen = contracts.filter((contract) =>
    target === undefined || [contract.id, contract.target.name].includes(target)
  );
  if (chosen.length === 1) return contractCaseModel(chosen[0], options.strength);
  const hint = didYouMean(target ?? "", contracts.map(({ id }) => id));
  const message = `${path} has ${chosen.length} contracts${target ? ` for ${target}` : ""}.${hint}`;
  fail("usage", message, { path, remedy: "Choose one with --target." });
}
