import { header } from "../diagnostics/document.ts";
import type { Diagnostic } from "../diagnostics/error.ts";
import { percentExercised, type TargetCoverage } from "./coverage.ts";
import type { CoverageReport } from "./report.ts";

const MOST_REASONS = 100;

/** The parts of a report that are not derived from its rows. */
export type ReportFacts = Pick<
  CoverageReport,
  | "run_id"
  | "merged_runs"
  | "fingerprints"
  | "tests_passed"
  | "contract_digest"
  | "criterion"
  | "errors"
  | "incomplete_reasons"
  | "findings"
  | "scope"
  | "unmeasured_groups"
  | "contracts"
  | "excluded_pairs"
>;

/** Derives every count and projection, so that they always agree with the rows. */
export function assembleReport(facts: ReportFacts, targets: TargetCoverage[]): CoverageReport {
  const obligations = targets.flatMap((target) => target.rows);
  const missing = obligations.filter((row) => row.status === "not_observed");
  const exercised = obligations.filter((row) => row.status === "exercised");
  const integrity =
    facts.errors.length + facts.incomplete_reasons.length + facts.findings.length === 0;
  const wasCalled = targets.some(({ summary }) => summary.calls > 0);
  const byTarget = <Value>(
    pick: (target: TargetCoverage) => Value | undefined,
  ): Record<string, Value> =>
    Object.fromEntries(
      targets.map((target) => [target.summary.target, pick(target)]).filter(([, value]) =>
        value !== undefined
      ),
    );
  return {
    ...header("coverage", bounded(facts.errors)),
    run_id: facts.run_id,
    merged_runs: facts.merged_runs,
    completion: integrity ? "completed" : "incomplete",
    integrity,
    tests_passed: facts.tests_passed,
    contract_digest: facts.contract_digest,
    criterion: facts.criterion,
    evidence_mode: "obligation_hits",
    replay: false,
    obligation_count: obligations.length,
    exercised_count: exercised.length,
    missing_count: missing.length,
    not_observed_count: missing.length,
    unknown_count: obligations.length - exercised.length - missing.length,
    completion_percent: integrity && wasCalled ? percentExercised(obligations) : null,
    incomplete_reasons: bounded(facts.incomplete_reasons),
    findings: facts.findings,
    scope: facts.scope,
    fingerprints: facts.fingerprints,
    calls: byTarget((target) => target.summary.calls),
    targets: targets.map((target) => target.summary),
    outside_domain: byTarget((target) => target.outside),
    outside_combinations: byTarget((target) => target.forbidden),
    unmeasured_groups: facts.unmeasured_groups,
    contracts: facts.contracts,
    excluded_pairs: facts.excluded_pairs,
    obligations,
    missing,
    exercised,
  };
}

function bounded(diagnostics: Diagnostic[]): Diagnostic[] {
  const distinct = new Map(diagnostics.map((item) => [`${item.code} ${item.message}`, item]));
  return [...distinct.values()].slice(0, MOST_REASONS);
}

/** Takes a report apart again, by target. */
export function coverageByTarget(report: CoverageReport): TargetCoverage[] {
  const rows = Map.groupBy(report.obligations, (row) => row.target);
  return report.targets.map((summary) => ({
    summary,
    rows: rows.get(summary.target) ?? [],
    outside: report.outside_domain[summary.target],
    forbidden: report.outside_combinations[summary.target],
  }));
}
