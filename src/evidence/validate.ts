// Checks of a saved report, which may have been cut short, edited, or made from other contracts.
// `requireShape`, `requireConsistent` and `requireCompleteRun` each include the one before.
import { type Diagnostic, fail } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { printable } from "../diagnostics/text.ts";
import { isNeverCalledRow } from "../plan/distinction_rows.ts";
import { assignmentOf, type Obligation } from "../plan/obligations.ts";
import type { PlanResult } from "../plan/plan.ts";
import type { InputScope } from "../plan/scope.ts";
import { assembleReport, coverageByTarget } from "./assemble.ts";
import { firstViolation } from "./conformance.ts";
import { REPORT_SHAPE } from "./embedded/report_shape.ts";
import type { CoverageReport, CoverageRow } from "./report.ts";

/** The figures of a report that follow from its rows. */
const DERIVED_FIGURES = [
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

/** Requires a coverage report of our schema, whose fields other than the rows agree. */
export function requireShape(report: CoverageReport): void {
  if (!isObject(report) || report.kind !== "coverage") refuse("it is not a coverage report");
  if (report.schema_version !== 1) {
    fail(
      "unsupported_version",
      `This SpecProof reads reports of schema 1, not ${report.schema_version}.`,
    );
  }
  const definitions = REPORT_SHAPE as Record<string, object>;
  // The two lists only repeat rows. Where they are the very same objects, checking those once is enough.
  const rows = new Set<unknown>(Array.isArray(report.obligations) ? report.obligations : []);
  const unchecked = (list: unknown): unknown =>
    Array.isArray(list) ? list.filter((row) => !rows.has(row)) : list;
  const fields = {
    ...report,
    missing: unchecked(report.missing),
    exercised: unchecked(report.exercised),
  };
  const violation = firstViolation(fields, definitions.Report, definitions);
  if (violation) {
    const field = printable(violation.join("."));
    refuse(`its ${field} is missing or malformed`);
  }
  if (!hasRightCompletion(report)) {
    refuse("its completion and integrity do not follow from its errors and rows");
  }
  if (!listsSameTargets(report)) refuse("its targets, scope and contracts disagree");
}

/** The report's errors, findings and reasons. It can be called before the shape is checked. */
function diagnosticsOf(report: CoverageReport): Diagnostic[] {
  const lists: Diagnostic[][] = [report.errors, report.findings, report.incomplete_reasons];
  return lists.flatMap((list) => list ?? []);
}

function hasRightCompletion(report: CoverageReport): boolean {
  if (report.completion === "running") return true;
  const hasUnexplainedRows = report.unknown_count > 0 && !report.unknown_reasons?.length;
  const isComplete = diagnosticsOf(report).length === 0 && !hasUnexplainedRows;
  const expected = isComplete ? "completed" : "incomplete";
  return report.integrity === isComplete && report.completion === expected;
}

function listsSameTargets({ targets, scope, contracts }: CoverageReport): boolean {
  // A run that stopped early has no summaries, though its scope may name targets.
  if (targets.length === 0) return true;
  const ids = targets.map((summary) => summary.target);
  return isSameList(ids, scope.targets) &&
    isSameList(ids, scope.input_scope.map((entry) => entry.target)) &&
    isSameList(ids, contracts.map((form) => form.target));
}

function isSameList(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** Requires a coverage report whose counts and lists follow from its rows. */
export function requireConsistent(report: CoverageReport): void {
  requireShape(report);
  const invalidRow = report.obligations.find((row) => !isValidRow(row, report));
  if (invalidRow) refuse(`the status and hits of ${invalidRow.id} disagree`);

  const derived = assembleReport(report, coverageByTarget(report));
  for (const key of DERIVED_FIGURES) {
    // The first release gave 100% for an empty plan.
    if (key === "completion_percent" && report.obligation_count === 0) continue;
    if (derived[key] !== report[key]) refuse(`its ${key} does not follow from its rows`);
  }
  for (const key of ["missing", "exercised"] as const) {
    const isSame = isSameList(idsOf(derived[key]), idsOf(report[key]));
    if (!isSame) refuse(`its ${key} does not follow from its rows`);
  }
}

function idsOf(rows: CoverageRow[]): string[] {
  return rows.map((row) => row.id);
}

function isValidRow(row: CoverageRow, report: CoverageReport): boolean {
  const hasValues = Boolean(row.inputs || (row.input && row.value));
  if (isNeverCalledRow(row) && report.calls[row.target] !== 0) return false;
  return hasValues && statusAgreesWithHits(row) && row.hits <= report.calls[row.target];
}

/** An exercised row has at least one hit, and any other row has none. */
export function statusAgreesWithHits(
  { status, hits }: Pick<CoverageRow, "status" | "hits">,
): boolean {
  if (status === "exercised") return Number.isInteger(hits) && hits > 0;
  return (status === "not_observed" || status === "unknown") && hits === 0;
}

/**
 * Requires a consistent report of a run that went to its end. Some targets may still have unknown
 * rows, since what is missing from the others is no less sure for that.
 */
export function requireCompleteRun(report: CoverageReport): void {
  // Incompleteness is checked first, because the run's own reason for it helps the user most.
  const isCoverage = isObject(report) && report.kind === "coverage" && report.schema_version === 1;
  if (isCoverage && !isCompleteRun(report)) {
    fail("incomplete_report", `The report is incomplete. ${whyIncomplete(report)}`.trim());
  }
  requireConsistent(report);
}

function isCompleteRun(report: CoverageReport): boolean {
  if (report.completion === "running" || typeof report.tests_passed !== "boolean") return false;
  // With nothing missing, a command would otherwise say that all is well.
  const hasNothingSure = !report.integrity && report.missing_count === 0;
  return reasonsAgainstRun(report).length === 0 && !hasNothingSure;
}

/** The errors and findings, and the reasons that concern more than some targets. */
function reasonsAgainstRun(report: CoverageReport): Diagnostic[] {
  const incomplete_reasons = report.incomplete_reasons?.filter((reason) => !reason?.target);
  return diagnosticsOf({ ...report, incomplete_reasons });
}

/** A sentence, or an empty string if the report gives no reason. */
function whyIncomplete(report: CoverageReport): string {
  const fallback = report.completion === "running" ? "Its run has not ended, or was killed." : "";
  const [reason] = [...reasonsAgainstRun(report), ...diagnosticsOf(report)];
  return reason?.message ?? fallback;
}

/** Requires that a fresh plan has the report's digest, scope and rows. */
export function requireMatchesPlan(report: CoverageReport, plan: PlanResult): void {
  if (report.contract_digest !== plan.contract_digest) {
    fail("stale_report", "The contracts have changed since the report was made.");
  }
  if (!hasPlannedScope(report, plan)) refuse("its input scope is not that of the contracts");
  if (!hasPlannedRows(report, plan)) refuse("its rows are not those that the contracts plan");
}

function hasPlannedScope(report: CoverageReport, plan: PlanResult): boolean {
  const reported = report.scope.input_scope;
  const planned = plan.scope.input_scope;
  return reported.length === planned.length &&
    planned.every((scope, index) => isSameScope(reported[index], scope));
}

function isSameScope(reported: InputScope, planned: InputScope): boolean {
  const reportedExclusions = reported.excluded_inputs.map(({ name }) => name);
  // A run replaces `*` with the names of the parameters that it stands for, so `*` is skipped.
  const hasExclusions = planned.excluded_inputs.every(({ name }) =>
    name === "*" || reportedExclusions.includes(name)
  );
  return reported.target === planned.target &&
    isSameList(reported.analyzed_inputs.toSorted(), planned.analyzed_inputs.toSorted()) &&
    hasExclusions;
}

function hasPlannedRows(report: CoverageReport, plan: PlanResult): boolean {
  const contentById = new Map(report.obligations.map((row) => [row.id, contentOf(row)]));
  const isReported = (row: Obligation): boolean => contentById.get(row.id) === contentOf(row);
  const uncalled = new Set(report.obligations.filter(isNeverCalledRow).map((row) => row.target));
  const planned = plan.obligations.filter((row) => !uncalled.has(row.target));
  return report.obligations.length === planned.length + uncalled.size &&
    report.excluded_pairs.length === plan.excluded_pairs.length &&
    planned.every(isReported) &&
    report.missing.every(isReported) &&
    report.exercised.every(isReported);
}

/** A row's target and values, as text that can be compared. */
function contentOf(row: Obligation): string {
  return JSON.stringify([row.target, assignmentOf(row)]);
}
