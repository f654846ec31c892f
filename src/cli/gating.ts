import { diagnostic } from "../diagnostics/error.ts";
import { plural } from "../diagnostics/text.ts";
import { type Baseline, gate, type Gates } from "../evidence/gate.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { statOf } from "../host/files.ts";
import { printError } from "../host/terminal.ts";
import type { Invocation } from "./invocation.ts";

const MOST_GAPS_NAMED = 20;

/** Undefined when no gate is asked for. */
export async function gatesOf(invocation: Invocation): Promise<Gates | undefined> {
  const path = invocation.text("baseline");
  // The first run comes before its baseline, so a missing one accepts nothing.
  const isMissing = path !== undefined && !statOf(path);
  if (isMissing) {
    const remedy = "After a run, specproof baseline writes it.";
    invocation.warn([
      diagnostic("invalid_baseline", `There is no ${path}, so every gap is new.`, { remedy }),
    ]);
  }
  const gates = {
    failOnMissing: invocation.isOn("fail-on-missing") || isMissing || undefined,
    failUnder: invocation.number("fail-under", 0, 100, false),
    baseline: path === undefined || isMissing ? undefined : await loadBaseline(path),
  };
  return Object.values(gates).some((value) => value !== undefined) ? gates : undefined;
}

/** The parser takes milliseconds to load, and most runs have no baseline. */
export async function loadBaseline(path: string): Promise<Baseline> {
  const { readBaseline } = await import("../sources/reports/read_baseline.ts");
  return readBaseline(path);
}

/** Prints the gates' verdict to standard error, and returns the exit status. */
export function applyGates(
  report: CoverageReport,
  gates: Gates | undefined,
  invocation: Invocation,
): number {
  const result = gates && gate(report, gates);
  if (result) invocation.warn(result.failures, "gate");
  if (result && gates.baseline) {
    for (const id of result.new_gaps.slice(0, MOST_GAPS_NAMED)) {
      printError(`  new gap  ${invocation.style.plain(id.replace(/^.*?\|/, ""))}`);
    }
    if (result.closed_gaps.length > 0) {
      printError(
        `${
          plural(result.closed_gaps.length, "accepted gap")
        } now exercised. specproof baseline drops them.`,
      );
    }
  }
  if (
    report.completion === "running" || report.errors.length + report.incomplete_reasons.length > 0
  ) return 2;
  return report.findings.length > 0 || result?.passed === false ? 1 : 0;
}
