// Makes a baseline from a report, or adds one thing to what a baseline accepts for good.
import { documentHeader } from "../../diagnostics/document.ts";
import { fail } from "../../diagnostics/error.ts";
import { didYouMean } from "../../diagnostics/nearest.ts";
import { compareText, quote } from "../../diagnostics/text.ts";
import { assignmentOf } from "../../plan/obligations.ts";
import { coverageByTarget } from "../assemble.ts";
import type { TargetCoverage } from "../coverage.ts";
import type { CoverageReport } from "../report.ts";
import { partialBy } from "../selection.ts";
import { requireCompleteRun } from "../validate.ts";
import { Acceptance, type Dismissal, inputsOfRows } from "./acceptance.ts";
import {
  type Baseline,
  type BaselineTarget,
  FINDING_SUFFIX,
  parametersText,
  withoutCriterion,
} from "./baseline.ts";

/**
 * A baseline that accepts exactly the gaps of a whole, complete run. What an `earlier` baseline
 * accepts stays accepted while the report does not know it, and what it accepts for good stays too.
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
  const acceptance = new Acceptance(report, earlier);
  const stillUnknown = report.obligations
    .filter((row) => row.status === "unknown" && acceptance.entryFor(row) !== undefined);
  const gaps = [...report.missing, ...stillUnknown].filter((row) => !acceptance.isDismissed(row));
  // A reason is somebody's words, so it stays even when it names nothing.
  const dismissals = [...acceptance.dismissals, ...acceptance.idleDismissals];
  return {
    ...documentHeader("baseline"),
    criterion: report.criterion,
    accepted: gaps.map((row) => row.id).sort(),
    targets: withDismissals(targetsOfReport(report), dismissals),
  };
}

/** `name` is a target of the report, one of its inputs, or the ID of one of its gaps or findings. */
export function withDismissal(
  report: CoverageReport,
  baseline: Baseline | undefined,
  name: string,
  reason: string,
): Baseline {
  const dismissal = { ...findDismissible(report, name), reason };
  const earlierName = new Acceptance(report, baseline).underEarlierName(dismissal);
  const present = targetsOfReport(report);
  const targets = baseline ? { ...baseline.targets } : present;
  if (earlierName === undefined) targets[dismissal.target] = present[dismissal.target];
  return {
    ...baseline ?? { ...documentHeader("baseline"), criterion: report.criterion, accepted: [] },
    targets: withDismissals(targets, [earlierName ?? dismissal]),
  };
}

function findDismissible(report: CoverageReport, given: string): Omit<Dismissal, "reason"> {
  const byId = report.obligations.find(({ id }) => id === given || withoutCriterion(id) === given);
  if (byId) return { target: byId.target, name: withoutCriterion(byId.id) };
  const names: string[] = [];
  for (const { summary: { target }, rows } of coverageByTarget(report)) {
    if (given.replace(FINDING_SUFFIX, "") === target) return { target, name: given };
    const inputs = given.includes(target)
      ? inputsOfRows(rows).map((input) => `${target}|${input}`)
      : [];
    const name = inputs.find((one) => one === given || one === withoutCriterion(given));
    if (name) return { target, name };
    names.push(target, ...inputs);
  }
  fail(
    "usage",
    `The last run has no target, input, gap or finding ${quote(given)}.${didYouMean(given, names)}`,
    {
      remedy:
        "Give TARGET, TARGET|INPUT, or an ID from the output of specproof test or specproof try.",
    },
  );
}

function targetsOfReport(report: CoverageReport): Record<string, BaselineTarget> {
  return Object.fromEntries(
    coverageByTarget(report).map((coverage) => [coverage.summary.target, identityOf(coverage)]),
  );
}

function identityOf({ summary, rows }: TargetCoverage): BaselineTarget {
  const pairs = rows.filter((row) => row.inferred && assignmentOf(row).length > 1);
  const paired = [...new Set(pairs.flatMap(assignmentOf).map(([input]) => input))].sort();
  return {
    ...paired.length > 0 && { paired: paired.join(" ") },
    ...summary.parameters && { parameters: parametersText(summary.parameters) },
    ...summary.code_digest && { code: summary.code_digest },
  };
}

/** Dismissals come first in their target, so that adding one changes no other line of the file. */
function withDismissals(
  targets: Record<string, BaselineTarget>,
  dismissals: Dismissal[],
): Record<string, BaselineTarget> {
  const extended = new Map(Object.entries(targets));
  for (const { target, name, reason } of dismissals) {
    const { dismissed, ...identity } = extended.get(target) ?? {};
    extended.set(target, {
      dismissed: sortedByKey(Object.entries({ ...dismissed, [name]: reason })),
      ...identity,
    });
  }
  return sortedByKey([...extended]);
}

function sortedByKey<Value>(entries: [string, Value][]): Record<string, Value> {
  return Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b)));
}
