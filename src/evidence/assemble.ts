import { documentHeader } from "../diagnostics/document.ts";
import type { Diagnostic } from "../diagnostics/error.ts";
import { percentExercised, type TargetCoverage } from "./coverage.ts";
import type { CoverageReport } from "./report.ts";

/** The most errors that a report lists, and the most reasons why it is incomplete. */
const MOST_DIAGNOSTICS = 100;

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
  | "unknown_reasons"
  | "findings"
  | "scope"
  | "unmeasured_groups"
  | "contracts"
  | "excluded_pairs"
>;

/** Builds a report. Its counts and lists are all derived here, so they agree with the rows. */
export function assembleReport(facts: ReportFacts, targets: TargetCoverage[]): CoverageReport {
  const obligations = targets.flatMap((target) => target.rows);
  const missing = obligations.filter((row) => row.status === "not_observed");
  const exercised = obligations.filter((row) => row.status === "exercised");
  const integrity = facts.errors.length === 0 && facts.incomplete_reasons.length === 0 &&
    facts.findings.length === 0;
  const wasCalled = targets.some(({ summary }) => summary.calls > 0);
  return {
    ...documentHeader("coverage", firstDistinct(facts.errors)),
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
    completion_percent: integrity && wasCalled
      ? percentExercised([...exercised, ...missing])
      : null,
    incomplete_reasons: firstDistinct(facts.incomplete_reasons),
    unknown_reasons: facts.unknown_reasons?.length
      ? firstDistinct(facts.unknown_reasons)
      : undefined,
    findings: facts.findings,
    scope: facts.scope,
    fingerprints: facts.fingerprints,
    calls: byTarget(targets, (target) => target.summary.calls),
    targets: targets.map((target) => target.summary),
    outside_domain: byTarget(targets, (target) => target.outside),
    outside_combinations: byTarget(targets, (target) => target.forbidden),
    unmeasured_groups: facts.unmeasured_groups,
    contracts: facts.contracts,
    excluded_pairs: facts.excluded_pairs,
    obligations,
    missing,
    exercised,
  };
}

/** Maps each target's ID to one of its values. A target without that value is left out. */
function byTarget<Value>(
  targets: TargetCoverage[],
  pick: (target: TargetCoverage) => Value | undefined,
): Record<string, Value> {
  const entries: [string, Value][] = [];
  for (const target of targets) {
    const value = pick(target);
    if (value !== undefined) entries.push([target.summary.target, value]);
  }
  return Object.fromEntries(entries);
}

function firstDistinct(diagnostics: Diagnostic[]): Diagnostic[] {
  const distinct = new Map(diagnostics.map((item) => [`${item.code} ${item.message}`, item]));
  return [...distinct.values()].slice(0, MOST_DIAGNOSTICS);
}

/** Splits a report by target, which is the reverse of `assembleReport`. */
export function coverageByTarget(report: CoverageReport): TargetCoverage[] {
  const rows = Map.groupBy(report.obligations, (row) => row.target);
  return report.targets.map((summary) => ({
    summary,
    rows: rows.get(summary.target) ?? [],
    outside: report.outside_domain[summary.target],
    forbidden: report.outside_combinations[summary.target],
  }));
}
