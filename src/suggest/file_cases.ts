import { resolve } from "node:path";
import { compileContracts } from "../contract/compile.ts";
import type { Sample } from "../contract/sample.ts";
import type { EngineOptions } from "../covering/cover.ts";
import { type DocumentHeader, header } from "../diagnostics/document.ts";
import { type Diagnostic, fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { readText } from "../host/files.ts";
import type { LoadOptions } from "../sources/loaded.ts";
import type { PictOptions } from "../sources/pict/parameters.ts";
import { readPict } from "../sources/pict/read_pict.ts";
import type { CaseModel } from "./case_model.ts";
import { drive, type DriveOptions } from "./drive.ts";
import { pictCases } from "./pict_cases.ts";
import { readSeedRows } from "./seed_rows.ts";

/** Options of {@linkcode casesOfFile}. */
export interface FileCasesOptions
  extends EngineOptions, PictOptions, DriveOptions, Omit<LoadOptions, "files"> {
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
  const read = (name: string): string => readText(options.cwd ? resolve(options.cwd, name) : name);
  const model = /\.([cm]?[jt]sx?|jsonc?)$/i.test(path)
    ? await contractModel(path, options)
    : pictCases(readPict(read(path), path, options), options.strength);
  const kept = options.seedRows
    ? readSeedRows(read(options.seedRows), options.seedRows, model)
    : [];
  const { rows, lowerBound, tupleCount, keptTupleCount } = await drive(
    model.solve(kept, options),
    options,
  );
  return {
    ...header("cases"),
    warnings: model.warnings,
    columns: model.names,
    row_count: rows.length,
    kept_row_count: kept.length,
    lower_bound: kept.length + lowerBound,
    minimality: rows.length === kept.length + lowerBound ? "proven" : "not_guaranteed",
    tuple_count: tupleCount,
    kept_tuple_count: keptTupleCount,
    interrupted: options.signal?.aborted ?? false,
    rows: rows.map((row) =>
      Object.fromEntries(
        row.flatMap((cell, column) =>
          cell
            ? [[model.names[column], { ...cell.value, text: cell.text, negative: cell.negative }]]
            : []
        ),
      )
    ),
  };
}

async function contractModel(path: string, options: FileCasesOptions): Promise<CaseModel> {
  const [{ loadContracts }, { contractCases }] = await Promise.all([
    import("../sources/load.ts"),
    import("./cases.ts"),
  ]);
  const contracts = compileContracts(
    (await loadContracts({ ...options, files: [path] })).contracts,
  );
  const { target } = options;
  const chosen = contracts.filter((contract) =>
    target === undefined || [contract.id, contract.target.name].includes(target)
  );
  if (chosen.length === 1) return contractCases(chosen[0], options.strength);
  const hint = didYouMean(target ?? "", contracts.map(({ id }) => id));
  fail("usage", `${path} has ${chosen.length} contracts${target ? ` for ${target}` : ""}.${hint}`, {
    path,
    remedy: "Choose one with --target.",
  });
}
