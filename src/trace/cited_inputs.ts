// Joins requirements, through the contracts that cite them, with planned inputs and observed calls.
import type { Citation, CompiledContract } from "../contract/compiled.ts";
import { contractDigest } from "../contract/digest.ts";
import { defaultReportPath } from "../host/cache.ts";
import { findingsOf } from "../check/check.ts";
import { isSpecProofError } from "../diagnostics/error.ts";
import { statOf } from "../host/files.ts";
import { planProject } from "../plan/plan.ts";
import type { PlannedRow } from "../plan/obligations.ts";
import { changedSources } from "../report/fingerprints.ts";
import { readReport } from "../report/read.ts";
import type { CoverageReport } from "../report/report.ts";
import { recordPath } from "./evidence.ts";
import type { Model } from "./model.ts";

/** The inputs that one citation plans, and what current runs saw of them. */
export interface CitedInputs {
  /** The contract's target. */
  target: string;
  /** What cites the obligation: `contract`, `partition NAME`, `forbid` or `rule`. */
  cited_by: string;
  /** Obligation IDs of the `full-v1` plan that a current run exercised. */
  exercised: string[];
  /** Those that current runs did not. */
  missing: string[];
  /** Those that no current run measured. */
  unknown: string[];
}

/** By `id@revision`. Without `reports`, it takes those of the suites and of `specproof test`. */
export async function citedInputs(
  model: Model,
  reports = savedReports(model),
): Promise<Map<string, CitedInputs[]>> {
  const citing = model.contracts.filter((contract) =>
    contract.citations.length > 0 && findingsOf(contract).length === 0
  );
  if (citing.length === 0) return new Map();
  const digest = await contractDigest(model.contracts);
  const statuses = new Map<string, string>();
  for (const report of reports) {
    if (
      report.contract_digest !== digest || (await changedSources(report, model.root)).length > 0
    ) continue;
    for (const { id, status } of report.obligations) {
      if (status === "exercised" || (statuses.get(id) ?? "not_observed") === "not_observed") {
        statuses.set(id, status);
      }
    }
  }
  const { targets } = await planProject(citing.map(({ form }) => form), { criterion: "full-v1" });
  const entries = targets.flatMap(({ layout: { contract }, rows }) =>
    contract.citations.map((citation): [string, CitedInputs] => {
      const ids = rows.filter((row) => isCited(contract, citation, row)).map((row) =>
        row.obligation.id
      );
      const having = (status: string): string[] =>
        ids.filter((id) => (statuses.get(id) ?? "unknown") === status);
      return [citation.reference, {
        target: contract.id,
        cited_by: citation.by,
        exercised: having("exercised"),
        missing: having("not_observed"),
        unknown: having("unknown"),
      }];
    })
  );
  return new Map(
    [...Map.groupBy(entries, ([reference]) => reference)].map((
      [reference, list],
    ) => [reference, list.map(([, inputs]) => inputs)]),
  );
}

/** A row belongs to a citation when it is about the cited cells of the inputs that it names. */
function isCited(
  { inputs }: CompiledContract,
  { cells }: Citation,
  { obligation, columns, levels }: PlannedRow,
): boolean {
  if (!cells) return true;
  const named = [...columns.keys()].filter((at) => cells.has(columns[at]));
  return named.length > 0 &&
    named.every((at) =>
      cells.get(columns[at])!.map((cell) => inputs[columns[at]].domain.cells[cell])
        .some(({ level, marks }) =>
          obligation.inputs ? level === levels[at] : marks.includes(levels[at])
        )
    );
}

function savedReports(model: Model): CoverageReport[] {
  const paths = [
    ...Object.keys(model.profile.suites).map((suite) => recordPath(model, suite, "coverage.json")),
    defaultReportPath(model.root),
  ];
  return paths.filter((path) => statOf(path)).flatMap((path) => {
    try {
      return readReport(path);
    } catch (error) {
      if (isSpecProofError(error)) return [];
      throw error;
    }
  });
}
