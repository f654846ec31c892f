import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { type Diagnostic, diagnostic, fail } from "../diagnostics/error.ts";
import { plural } from "../diagnostics/text.ts";
import type { Criterion } from "../plan/criteria.ts";
import type { CoverageReport } from "./report.ts";
import { requireCompleteRun } from "./validate.ts";

/** The gaps that a project has accepted, so that only new ones fail. */
export interface Baseline extends DocumentHeader<"baseline"> {
  /** The criterion that they are gaps of. */
  criterion: Criterion;
  /** Their obligation IDs, sorted. */
  accepted: string[];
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
  /** Never true for incomplete collection or failed tests. */
  passed: boolean;
  /** Why it did not pass. */
  failures: Diagnostic[];
  /** The missing inputs that the baseline does not accept. */
  new_gaps: string[];
  /** The baseline's entries that are now exercised. */
  closed_gaps: string[];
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
  const new_gaps = report.missing.map((row) => row.id).filter((id) => !accepted.has(id));
  const closed_gaps = report.exercised.map((row) => row.id).filter((id) => accepted.has(id));
  const failures = [
    runFailure(report),
    gapFailure(new_gaps, gates),
    thresholdFailure(report, gates),
  ].filter((failure) => failure !== undefined);
  return { passed: failures.length === 0, failures, new_gaps, closed_gaps };
}

/** A run that is incomplete, or whose tests failed, fails whichever gates are set. */
function runFailure(report: CoverageReport): Diagnostic | undefined {
  if (!report.integrity || report.unknown_count > 0) {
    return diagnostic("incomplete_report", "Incomplete collection passes no gate.");
  }
  if (!report.tests_passed) return diagnostic("tests_failed", "The tests failed.");
  return undefined;
}

function gapFailure(newGaps: string[], { baseline, failOnMissing }: Gates): Diagnostic | undefined {
  if (newGaps.length === 0) return undefined;
  const count = plural(newGaps.length, "missing input");
  if (baseline) return diagnostic("new_gaps", `The baseline does not accept ${count}.`);
  if (failOnMissing) return diagnostic("missing_inputs", `The run has ${count}.`);
  return undefined;
}

function thresholdFailure(report: CoverageReport, { failUnder }: Gates): Diagnostic | undefined {
  const { integrity, exercised_count, obligation_count, completion_percent } = report;
  if (!failUnder || !integrity) return undefined;
  // The exact share decides, since a rounded one could reach the threshold.
  const isUnder = completion_percent === null ||
    exercised_count * 100 < failUnder * obligation_count;
  if (!isUnder) return undefined;
  return diagnostic(
    "below_threshold",
    `${exercised_count} of ${obligation_count} planned inputs is under ${failUnder}%.`,
  );
}

/**
 * A baseline that accepts exactly the gaps of a complete report.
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
export function baselineOf(report: CoverageReport): Baseline {
  requireCompleteRun(report);
  if (!report.tests_passed) {
    fail("tests_failed", "A run whose tests failed may have gaps that a whole one has not.");
  }
  return {
    ...documentHeader("baseline"),
    criterion: report.criterion,
    accepted: report.missing.map((row) => row.id).sort(),
  };
}
