import { type Diagnostic, diagnostic, fail } from "../diagnostics/error.ts";
import { plural } from "../diagnostics/text.ts";
import { Acceptance } from "./baseline/acceptance.ts";
import type { Baseline } from "./baseline/baseline.ts";
import type { CoverageReport, CoverageRow } from "./report.ts";

/** What a report must meet. */
export interface Gates {
  /** Fails on any missing input that no baseline accepts. */
  failOnMissing?: boolean;
  /** Fails below this percentage. */
  failUnder?: number;
  /** Fails on a missing input that it does not list. */
  baseline?: Baseline;
  /** The only targets to judge, as `--since` chooses them. Defaults to all. */
  targets?: readonly string[];
}

/** The result of {@linkcode gate}. */
export interface GateResult {
  /** Never true for incomplete collection, failed tests or an empty plan. */
  passed: boolean;
  /** Why it did not pass. */
  failures: Diagnostic[];
  /** The missing inputs of the judged targets that the baseline does not accept. */
  new_gaps: string[];
  /** The missing inputs that it accepts. */
  accepted_gaps: string[];
  /** The baseline's entries that are now exercised. */
  closed_gaps: string[];
  /** The baseline's entries that name nothing in the report. */
  idle_entries: string[];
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
  const acceptance = new Acceptance(report, baseline);
  const judgedTargets = gates.targets && new Set(gates.targets);
  const isJudged = (row: CoverageRow): boolean => judgedTargets?.has(row.target) ?? true;
  const accepted = new Set(report.missing.filter((row) => acceptance.accepts(row)));
  const new_gaps = report.missing.filter((row) => isJudged(row) && !accepted.has(row)).map((row) =>
    row.id
  );
  const failures = [
    runFailure(report),
    gapFailure(new_gaps, gates),
    thresholdFailure(report, report.obligations.filter(isJudged), gates),
  ].filter((failure) => failure !== undefined);
  return {
    passed: failures.length === 0,
    failures,
    new_gaps,
    accepted_gaps: [...accepted].map((row) => row.id),
    closed_gaps: report.exercised.flatMap((row) => acceptance.entryFor(row) ?? []),
    idle_entries: report.integrity ? acceptance.idleEntries() : [],
    unknown_count:
      report.obligations.filter((row) => row.status === "unknown" && isJudged(row)).length,
  };
}

/** A run that is incomplete, or whose tests failed, fails whichever gates are set. */
function runFailure(report: CoverageReport): Diagnostic | undefined {
  if (!report.integrity) {
    return diagnostic("incomplete_report", "Incomplete collection passes no gate.");
  }
  if (!report.tests_passed) return diagnostic("tests_failed", "The tests failed.");
  if (report.exercised_count + report.missing_count === 0) {
    const message = report.obligation_count === 0
      ? "An empty plan passes no gate."
      : "Every planned input is unknown, and that passes no gate.";
    return diagnostic("empty_plan", message);
  }
  return undefined;
}

function gapFailure(
  newGaps: string[],
  { baseline, failOnMissing, targets }: Gates,
): Diagnostic | undefined {
  if (newGaps.length === 0) return undefined;
  const count = plural(newGaps.length, "missing input");
  if (baseline) return diagnostic("new_gaps", `The baseline does not accept ${count}.`);
  if (failOnMissing) {
    return diagnostic("missing_inputs", `The ${targets ? "changed code" : "run"} has ${count}.`);
  }
  return undefined;
}

/** It judges the rows that are exercised or missing. */
function thresholdFailure(
  { integrity, completion_percent }: CoverageReport,
  rows: CoverageRow[],
  { failUnder }: Gates,
): Diagnostic | undefined {
  const known = rows.filter(({ status }) => status !== "unknown").length;
  const exercised = rows.filter(({ status }) => status === "exercised").length;
  if (!failUnder || !integrity || known === 0) return undefined;
  // The exact share decides, since a rounded one could reach the threshold.
  const isUnder = completion_percent === null || exercised * 100 < failUnder * known;
  if (!isUnder) return undefined;
  return diagnostic(
    "below_threshold",
    `${exercised} of ${known} planned inputs is under ${failUnder}%.`,
  );
}
