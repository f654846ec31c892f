import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { type Diagnostic, diagnostic, fail } from "../diagnostics/error.ts";
import { plural } from "../diagnostics/text.ts";
import type { Criterion } from "../plan/criteria.ts";
import { neverCalledId } from "../plan/distinction_rows.ts";
import type { CoverageReport } from "./report.ts";
import { partialBy } from "./selection.ts";
import { requireCompleteRun } from "./validate.ts";

/** The gaps that a project has accepted, so that only new ones fail. */
export interface Baseline extends DocumentHeader<"baseline"> {
  /** The criterion that they are gaps of. */
  criterion: Criterion;
  /** Their obligation IDs, sorted. */
  accepted: string[];
  /** Gaps, findings of `try` and whole targets that are accepted for good, each with its reason. */
  dismissed?: Record<string, string>;
}

/** Whether a baseline accepts a gap or a finding for good, by its ID or by its target. */
export function isDismissed(
  { id, target }: { id: string; target: string },
  baseline?: Baseline,
): boolean {
  const dismissed = baseline?.dismissed ?? {};
  return Object.hasOwn(dismissed, id) || Object.hasOwn(dismissed, target);
}

/** What a report must meet. */
export interface Gates {
  /** Fails on any missing input that no baseline accepts. */
  failOnMissing?: boolean;
  /** Fails below this percentage. */
  failUnder?: number;
  /** Fails on a missing input that it does not list. */
  baseline?: Baseline;
}

/** The result of {@linkcode gate}. */
export interface GateResult {
  /** Never true for incomplete collection, failed tests or an empty plan. */
  passed: boolean;
  /** Why it did not pass. */
  failures: Diagnostic[];
  /** The missing inputs that the baseline does not accept. */
  new_gaps: string[];
  /** The baseline's entries that are now exercised. */
  closed_gaps: string[];
  /** How many planned inputs are unknown, and so were not judged. */
  unknown_count: number;
}

/**
 * Judges a report against gates.
 *
 * @example
 * ```ts
 * import { gate, readReport } from "@specproof/core/project";
 * import assert from "node:assert/strict";
 *
 * assert.equal(gate(readReport("tests/fixtures/report_schema_1.json"), { failUnder: 90 }).passed, false);
 * ```
 */
export function gate(report: CoverageReport, gates: Gates): GateResult {
  const { baseline } = gates;
  if (report.integrity && baseline && baseline.criterion !== report.criterion) {
    fail(
      "invalid_baseline",
      `The baseline is of ${baseline.criterion}, and the report of ${report.criterion}.`,
    );
  }
  const accepted = new Set(baseline?.accepted);
  // The first test of a function brings out its other gaps, and must not fail the gate for that.
  const new_gaps = report.missing
    .filter(({ id, target }) => !accepted.has(id) && !accepted.has(neverCalledId(target)))
    .filter((row) => !isDismissed(row, baseline))
    .map((row) => row.id);
  const closed_gaps = report.exercised.map((row) => row.id).filter((id) => accepted.has(id));
  const failures = [
    runFailure(report),
    gapFailure(new_gaps, gates),
    thresholdFailure(report, gates),
  ].filter((failure) => failure !== undefined);
  return {
    passed: failures.length === 0,
    failures,
    new_gaps,
    closed_gaps,
    unknown_count: report.unknown_count,
  };
}

/** A run that is incomplete, or whose tests failed, fails whichever gates are set. */
function runFailure(report: CoverageReport): Diagnostic | undefined {
  if (!report.integrity) {
    return diagnostic("incomplete_report", "Incomplete collection passes no gate.");
  }
  if (!report.tests_passed) return diagnostic("tests_failed", "The tests failed.");
  if (knownCount(report) === 0) {
    const message = report.obligation_count === 0
      ? "An empty plan passes no gate."
      : "Every planned input is unknown, and that passes no gate.";
    return diagnostic("empty_plan", message);
  }
  return undefined;
}

/** Gates judge the rows that are exercised or missing. */
function knownCount({ exercised_count, missing_count }: CoverageReport): number {
  return exercised_count + missing_count;
}

function gapFailure(newGaps: string[], { baseline, failOnMissing }: Gates): Diagnostic | undefined {
  if (newGaps.length === 0) return undefined;
  const count = plural(newGaps.length, "missing input");
  if (baseline) return diagnostic("new_gaps", `The baseline does not accept ${count}.`);
  if (failOnMissing) return diagnostic("missing_inputs", `The run has ${count}.`);
  return undefined;
}

function thresholdFailure(report: CoverageReport, { failUnder }: Gates): Diagnostic | undefined {
  const { integrity, exercised_count, completion_percent } = report;
  const known = knownCount(report);
  if (!failUnder || !integrity || known === 0) return undefined;
  // The exact share decides, since a rounded one could reach the threshold.
  const isUnder = completion_percent === null ||
    exercised_count * 100 < failUnder * known;
  if (!isUnder) return undefined;
  return diagnostic(
    "below_threshold",
    `${exercised_count} of ${known} planned inputs is under ${failUnder}%.`,
  );
}

/**
 * A baseline that accepts exactly the gaps of a whole, complete run. What an `earlier` baseline
 * accepts stays accepted while the report does not know it.
 *
 * @example
 * ```ts
 * import { baselineOf, gate, readReport } from "@specproof/core/project";
 * import assert from "node:assert/strict";
 *
 * const report = readReport("tests/fixtures/report_schema_1.json");
 * assert.ok(gate(report, { baseline: baselineOf(report) }).passed);
 * ```
 */
export function baselineOf(report: CoverageReport, earlier?: Baseline): Baseline {
  requireCompleteRun(report);
  if (!report.tests_passed) {
    fail("tests_failed", "A run whose tests failed may have gaps that a whole one has not.");
  }
  const selection = partialBy(report.scope);
  if (selection.length > 0) {
    fail("partial_report", `The report is of only some tests: ${selection.join(", ")}.`);
  }
  const acceptedEarlier = new Set(earlier?.accepted);
  const stillUnknown = report.obligations
    .filter(({ id, status }) => status === "unknown" && acceptedEarlier.has(id));
  return {
    ...documentHeader("baseline"),
    criterion: report.criterion,
    accepted: [...report.missing, ...stillUnknown].filter((row) => !isDismissed(row, earlier)).map((
      row,
    ) => row.id).sort(),
    ...earlier?.dismissed && { dismissed: earlier.dismissed },
  };
}
