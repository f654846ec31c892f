// Joins requirements, through the contracts that cite them, with planned inputs and observed calls.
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
import { evidencePath } from "./evidence.ts";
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

/** By `id@revision`. Without `reports`, it takes those of the suites and of `specproof test`. */
export async function citedInputs(
  graph: TraceGraph,
  reports = savedReports(graph),
): Promise<Map<string, CitedInputs[]>> {
  const citing = graph.contracts.filter((contract) =>
    contract.citations.length > 0 && findingsOf(contract).length === 0
  );
  if (citing.length === 0) return new Map();
  const digest = await contractDigest(graph.contracts);
  const statuses = new Map<string, string>();
  for (const report of reports) {
    if (
      report.contract_digest !== digest || (await changedSources(report, graph.root)).length > 0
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

function savedReports(graph: TraceGraph): CoverageReport[] {
  const paths = [
    ...Object.keys(graph.profile.suites).map((suite) =>
      evidencePath(graph, suite, "coverage.json")
    ),
    defaultReportPath(graph.root),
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
