// A saved report is evidence only if it is whole and agrees with itself and with the contracts.
import { type Diagnostic, fail } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { printable } from "../diagnostics/text.ts";
import { assignmentOf, type Obligation } from "../plan/obligations.ts";
import type { PlanResult } from "../plan/plan.ts";
import { assembleReport, coverageByTarget } from "./assemble.ts";
import { firstViolation } from "./conformance.ts";
import { REPORT_SHAPE } from "./embedded/report_shape.ts";
import type { CoverageReport, CoverageRow } from "./report.ts";

const DERIVED = [
  "obligation_count",
  "exercised_count",
  "missing_count",
  "not_observed_count",
  "unknown_count",
  "completion_percent",
] as const;

function refuse(problem: string): never {
  fail("invalid_report", `The report cannot be used: ${problem}.`);
}

export function requireShape(report: CoverageReport): void {
  if (!isObject(report) || report.kind !== "coverage") refuse("it is not a coverage report");
  if (report.schema_version !== 1) {
    fail(
      "unsupported_version",
      `This SpecProof reads reports of schema 1, not ${report.schema_version}.`,
    );
  }
  const violation = firstViolation(
    report,
    { $ref: "Report" },
    REPORT_SHAPE as Record<string, object>,
  );
  if (violation) refuse(`its ${printable(violation.join("."))} is missing or malformed`);
  const isWhole = report.errors.length + report.incomplete_reasons.length + report.findings.length +
      report.unknown_count === 0;
  if (
    report.completion !== "running" &&
    (report.integrity !== isWhole || report.completion !== (isWhole ? "completed" : "incomplete"))
  ) {
    refuse("its completion and integrity do not follow from its errors and rows");
  }
  const targets = JSON.stringify(report.targets.map(({ target }) => target));
  const isAligned = JSON.stringify(report.scope.targets) === targets &&
    [report.scope.input_scope, report.contracts].every((list) =>
      JSON.stringify(list.map((entry) => entry.target)) === targets
    );
  if (report.targets.length > 0 && !isAligned) refuse("its targets, scope and contracts disagree");
}

/** Requires a coverage report whose counts and projections follow from its rows. */
export function requireConsistent(report: CoverageReport): void {
  requireShape(report);
  const flawed = report.obligations.find((row) =>
    !isSoundRow(row) || !(row.hits <= report.calls[row.target])
  );
  if (flawed) refuse(`the status and hits of ${flawed.id} disagree`);

  const derived = assembleReport(report, coverageByTarget(report));
  const count = DERIVED.find((key) => derived[key] !== report[key]);
  if (count) refuse(`its ${count} does not follow from its rows`);
  for (const key of ["missing", "exercised"] as const) {
    const isSame = derived[key].length === report[key].length &&
      derived[key].every((row, at) => row.id === report[key][at].id);
    if (!isSame) refuse(`its ${key} does not follow from its rows`);
  }
}

function isSoundRow({ status, hits, input, value, inputs }: CoverageRow): boolean {
  const isOpen = status === "not_observed" || status === "unknown";
  return Boolean(inputs ?? (input && value)) && Number.isInteger(hits) &&
    (isOpen ? hits === 0 : status === "exercised" && hits > 0);
}

/** Requires a consistent report of a run that ended and saw every call. */
export function requireUsable(report: CoverageReport): void {
  const isCoverage = isObject(report) && report.kind === "coverage" && report.schema_version === 1;
  const problems = isCoverage &&
    [report.errors, report.findings, report.incomplete_reasons].flatMap((list): Diagnostic[] =>
      list ?? []
    );
  if (
    problems &&
    (report.completion !== "completed" || report.integrity !== true || problems.length > 0 ||
      report.unknown_count > 0 || typeof report.tests_passed !== "boolean")
  ) {
    const cause = problems[0]?.message ??
      (report.completion === "running" ? "Its run has not ended, or was killed." : "");
    fail("incomplete_report", `The report is incomplete. ${cause}`.trim());
  }
  requireConsistent(report);
}

/** Requires that a fresh plan has the report's digest, scope and rows. */
export function requireCurrent(report: CoverageReport, plan: PlanResult): void {
  if (report.contract_digest !== plan.contract_digest) {
    fail("stale_report", "The contracts have changed since the report was made.");
  }
  const scopeOf = ({ scope }: PlanResult | CoverageReport): string =>
    JSON.stringify(
      scope.input_scope.map((entry) => [entry.target, entry.analyzed_inputs.toSorted()]),
    );
  const hasExclusions = plan.scope.input_scope.every(({ excluded_inputs }, at) =>
    excluded_inputs.every(({ name }) =>
      name === "*" ||
      report.scope.input_scope[at]?.excluded_inputs.some((entry) => entry.name === name)
    )
  );
  if (scopeOf(report) !== scopeOf(plan) || !hasExclusions) {
    refuse("its input scope is not that of the contracts");
  }
  const contentOf = (row: Obligation): string => JSON.stringify([row.target, assignmentOf(row)]);
  const recorded = new Map(report.obligations.map((row) => [row.id, contentOf(row)]));
  const isRecorded = (row: Obligation): boolean => recorded.get(row.id) === contentOf(row);
  const isSame = report.obligations.length === plan.obligations.length &&
    plan.obligations.every(isRecorded);
  const isProjected = [...report.missing, ...report.exercised].every(isRecorded);
  if (!isSame || !isProjected || report.excluded_pairs.length !== plan.excluded_pairs.length) {
    refuse("its rows are not those that the contracts plan");
  }
}
