// Joins requirements, through the contracts that cite them, with planned inputs and observed calls.

import { compileContracts } from "../contract/compile.ts";
import type { Citation, CompiledContract } from "../contract/compiled.ts";
import { isSpecProofError } from "../diagnostics/error.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { defaultReportPath } from "../host/cache.ts";
import { statOf } from "../host/files.ts";
import { findingsOf } from "../plan/check/check.ts";
import { contractDigest } from "../plan/digest.ts";
import type { PlannedRow } from "../plan/obligations.ts";
import { planProject } from "../plan/plan.ts";
import { changedSources } from "../sources/reports/changed_sources.ts";
import { readReport } from "../sources/reports/read_report.ts";
import { suiteReportPath } from "./evidence.ts";
import type { TraceGraph } from "./graph.ts";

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

type RowStatus = CoverageReport["obligations"][number]["status"];

/** The cited inputs of each obligation, by its `id@revision`. */
export async function citedInputs(
  graph: TraceGraph,
  reports: CoverageReport[],
): Promise<Map<string, CitedInputs[]>> {
  const byObligation = new Map<string, CitedInputs[]>();
  // A contract that has findings cannot be planned.
  const citing = graph.contracts.filter((contract) =>
    contract.citations.length > 0 && findingsOf(contract).length === 0
  );
  if (citing.length === 0) return byObligation;

  const statuses = mergeRowStatuses(await currentReports(graph, reports));
  const { targets } = await planProject(citing.map(({ form }) => form), { criterion: "full-v1" });
  for (const { layout: { contract }, rows } of targets) {
    for (const citation of contract.citations) {
      const list = byObligation.get(citation.reference) ?? [];
      list.push(inputsOfCitation(contract, citation, rows, statuses));
      byObligation.set(citation.reference, list);
    }
  }
  return byObligation;
}

/** The reports of runs whose contracts and files have not changed since. */
async function currentReports(
  graph: TraceGraph,
  reports: CoverageReport[],
): Promise<CoverageReport[]> {
  const digest = await contractDigest(graph.contracts);
  const current: CoverageReport[] = [];
  for (const report of reports) {
    // A run may have inferred other targets too, which says nothing against what it saw of these.
    const written = report.contracts.filter(({ inferred }) => !inferred);
    const hasInferred = written.length < report.contracts.length;
    const reported = hasInferred
      ? await contractDigest(compileContracts(written))
      : report.contract_digest;
    if (reported !== digest) continue;
    const changed = await changedSources(report, graph.root);
    if (changed.length === 0) current.push(report);
  }
  return current;
}

/** By row ID. Where reports differ, `exercised` wins over `unknown`, and that over `not_observed`. */
function mergeRowStatuses(reports: CoverageReport[]): Map<string, RowStatus> {
  const statuses = new Map<string, RowStatus>();
  for (const report of reports) {
    for (const { id, status } of report.obligations) {
      const earlier = statuses.get(id);
      const wins = earlier === undefined || earlier === "not_observed" || status === "exercised";
      if (wins) statuses.set(id, status);
    }
  }
  return statuses;
}

function inputsOfCitation(
  contract: CompiledContract,
  citation: Citation,
  rows: PlannedRow[],
  statuses: Map<string, RowStatus>,
): CitedInputs {
  const ids = rows.filter((row) => isCited(contract, citation, row))
    .map((row) => row.obligation.id);
  const idsWith = (status: RowStatus): string[] =>
    ids.filter((id) => (statuses.get(id) ?? "unknown") === status);
  return {
    target: contract.id,
    cited_by: citation.by,
    exercised: idsWith("exercised"),
    missing: idsWith("not_observed"),
    unknown: idsWith("unknown"),
  };
}

/**
 * A row belongs to a citation if they share an input, and the row's value of each shared input is in
 * a cited cell. A citation without cells is about every call.
 */
function isCited(contract: CompiledContract, citation: Citation, row: PlannedRow): boolean {
  if (!citation.cells) return true;
  const isCombination = row.obligation.inputs !== undefined;
  let sharesInput = false;
  for (const [position, column] of row.columns.entries()) {
    const cellIndexes = citation.cells.get(column);
    if (!cellIndexes) continue;
    sharesInput = true;

    const citedCells = cellIndexes.map((index) => contract.inputs[column].domain.cells[index]);
    // A combination has a level for each input, and a row for a single value has a mark.
    const levelOrMark = row.levels[position];
    const isInCitedCell = isCombination
      ? citedCells.some((cell) => cell.level === levelOrMark)
      : citedCells.some((cell) => cell.marks.includes(levelOrMark));
    if (!isInCitedCell) return false;
  }
  return sharesInput;
}

/** The reports that the suites and `specproof test` have saved. */
export function savedReports(
  graph: TraceGraph,
  testReportPath = defaultReportPath(graph.root),
): CoverageReport[] {
  const suites = Object.keys(graph.profile.suites);
  const paths = [
    ...suites.map((suite) => suiteReportPath(graph, suite)),
    testReportPath,
  ];
  return paths.map(tryReadReport).filter((report) => report !== undefined);
}

/** Returns undefined if the report is absent or damaged, since a status can do without it. */
function tryReadReport(path: string): CoverageReport | undefined {
  if (!statOf(path)) return undefined;
  try {
    return readReport(path);
  } catch (error) {
    if (isSpecProofError(error)) return undefined;
    throw error;
  }
}
