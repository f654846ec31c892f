// The gates that `test` and `report` share: --fail-on-missing, --fail-under, --baseline and --since.

import { diagnostic } from "../diagnostics/error.ts";
import { plural } from "../diagnostics/text.ts";
import { withoutCriterion } from "../evidence/baseline/baseline.ts";
import { gate, type GateResult, type Gates } from "../evidence/gate.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { projectRoot } from "../host/config.ts";
import { statOf } from "../host/files.ts";
import { findRevision } from "../host/git.ts";
import { printError } from "../host/terminal.ts";
import { readBaseline } from "../sources/reports/read_baseline.ts";
import { EXIT_ERROR, EXIT_FINDINGS, EXIT_SUCCESS } from "./commands.ts";
import type { Invocation } from "./invocation.ts";

const MOST_NAMED = 20;

/** The gates that the flags ask for. Returns undefined if they ask for none. */
export async function gatesOf(invocation: Invocation): Promise<Gates | undefined> {
  const path = invocation.text("baseline");
  // The first run comes before its baseline is written, so an absent one just accepts no gap.
  const isBaselineAbsent = path !== undefined && !statOf(path);
  if (isBaselineAbsent) {
    const remedy = "After a run, specproof baseline writes it.";
    invocation.warn([
      diagnostic("invalid_baseline", `There is no ${path}, so every gap is new.`, { remedy }),
    ]);
  }
  const since = invocation.text("since");
  // A misspelt revision should be refused before the tests run.
  if (since !== undefined) await findRevision(since, await projectRoot());
  const failUnder = invocation.number("fail-under", 0, 100);
  const failOnMissing = invocation.isOn("fail-on-missing") || isBaselineAbsent ||
    (since !== undefined && failUnder === undefined);
  const baseline = path === undefined || isBaselineAbsent ? undefined : await readBaseline(path);
  const hasGate = failOnMissing || failUnder !== undefined || baseline !== undefined;
  return hasGate ? { failOnMissing, failUnder, baseline } : undefined;
}

/** Returns undefined if there is no gate. */
export async function verdictOn(
  report: CoverageReport,
  gates: Gates | undefined,
  invocation: Invocation,
): Promise<GateResult | undefined> {
  const since = invocation.text("since");
  if (since === undefined) return gates && gate(report, gates);
  const { targetsChangedSince } = await import("../sources/reports/changed_targets.ts");
  const targets = await targetsChangedSince(since, report, await projectRoot());
  printError(
    `The gate judges ${plural(targets.length, "target")} whose code changed since ${since}.`,
  );
  return gate(report, { ...gates, targets });
}

export function exitStatusOf(report: CoverageReport, verdict?: GateResult): number {
  const isIncomplete = report.completion === "running" || report.errors.length > 0 ||
    report.incomplete_reasons.length > 0;
  if (isIncomplete) return EXIT_ERROR;
  return verdict?.passed !== false && report.findings.length === 0 ? EXIT_SUCCESS : EXIT_FINDINGS;
}

/** Prints the failures, and what differs from the baseline, to standard error. */
export function printVerdict(
  { failures, new_gaps, closed_gaps, idle_entries, unknown_count }: GateResult,
  invocation: Invocation,
): void {
  const printNames = (label: string, names: string[]): void => {
    const shown = invocation.isOn("all") ? names : names.slice(0, MOST_NAMED);
    for (const name of shown) printError(`  ${label}  ${invocation.style.plain(name)}`);
    if (shown.length < names.length) printError(`  and ${names.length - shown.length} more`);
  };
  invocation.warn(failures, "gate");
  const codes = failures.map(({ code }) => code);
  if (unknown_count > 0 && !codes.includes("incomplete_report")) {
    printError(`The gates did not judge ${plural(unknown_count, "unknown input")}.`);
  }
  if (codes.includes("new_gaps") || invocation.text("since") !== undefined) {
    printNames("new gap", new_gaps.map(withoutCriterion));
  }
  if (closed_gaps.length > 0) {
    const closed = plural(closed_gaps.length, "accepted gap");
    printError(`${closed} now exercised. specproof baseline drops them.`);
  }
  if (idle_entries.length > 0) {
    printError("These entries of the baseline name nothing in this run:");
    printNames("no longer applies", idle_entries);
  }
}
