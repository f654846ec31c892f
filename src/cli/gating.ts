// The gates that `test` and `report` share: --fail-on-missing, --fail-under and --baseline.

import { diagnostic } from "../diagnostics/error.ts";
import { plural } from "../diagnostics/text.ts";
import { gate, type Gates } from "../evidence/gate.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { statOf } from "../host/files.ts";
import { printError } from "../host/terminal.ts";
import { readBaseline } from "../sources/reports/read_baseline.ts";
import { EXIT_ERROR, EXIT_FINDINGS, EXIT_SUCCESS } from "./commands.ts";
import type { Invocation } from "./invocation.ts";

const MOST_GAPS_NAMED = 20;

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
  const failOnMissing = invocation.isOn("fail-on-missing") || isBaselineAbsent;
  const failUnder = invocation.number("fail-under", 0, 100);
  const baseline = path === undefined || isBaselineAbsent ? undefined : await readBaseline(path);
  const hasGate = failOnMissing || failUnder !== undefined || baseline !== undefined;
  return hasGate ? { failOnMissing, failUnder, baseline } : undefined;
}

/** Prints the gates' verdict to standard error, and returns the exit status. */
export function applyGates(
  report: CoverageReport,
  gates: Gates | undefined,
  invocation: Invocation,
): number {
  const passesGates = gates === undefined || checkGates(report, gates, invocation);
  const isIncomplete = report.completion === "running" || report.errors.length > 0 ||
    report.incomplete_reasons.length > 0;
  if (isIncomplete) return EXIT_ERROR;
  return passesGates && report.findings.length === 0 ? EXIT_SUCCESS : EXIT_FINDINGS;
}

/** Prints the failures and what differs from the baseline. Returns whether every gate passes. */
function checkGates(report: CoverageReport, gates: Gates, invocation: Invocation): boolean {
  const { passed, failures, new_gaps, closed_gaps, unknown_count } = gate(report, gates);
  invocation.warn(failures, "gate");
  if (unknown_count > 0 && report.integrity) {
    printError(`The gates did not judge ${plural(unknown_count, "unknown input")}.`);
  }
  if (gates.baseline) {
    for (const id of new_gaps.slice(0, MOST_GAPS_NAMED)) {
      printError(`  new gap  ${invocation.style.plain(withoutCriterion(id))}`);
    }
    if (closed_gaps.length > 0) {
      const closed = plural(closed_gaps.length, "accepted gap");
      printError(`${closed} now exercised. specproof baseline drops them.`);
    }
  }
  return passed;
}

/** The parts of a gap's ID are joined by `|`, and the first is its criterion. */
function withoutCriterion(id: string): string {
  return id.replace(/^.*?\|/, "");
}
