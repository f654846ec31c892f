import type { TargetPlan } from "../plan/obligations.ts";
import { addRejected, type Rejected } from "../plan/tally.ts";
import type { Evidence } from "./evidence.ts";
import type { CoverageRow, TargetSummary } from "./report.ts";

/** One target's plan, joined with what was seen. */
export interface TargetCoverage {
  summary: TargetSummary;
  rows: CoverageRow[];
  /** Includes the forbidden calls. */
  outside?: Rejected;
  forbidden?: Rejected;
}

export function coverageOf(
  { layout, rows: planned }: TargetPlan,
  evidence: Evidence,
): TargetCoverage {
  const { calls, line, parameters, forbidden } = evidence;
  const { inputs, form } = layout.contract;
  const isHidden = (column: number): boolean =>
    evidence.unreadable !== undefined &&
    (!form.inferred || evidence.unreadable.inputs.includes(inputs[column].name));
  const rows = planned.map(({ obligation, slot, columns }): CoverageRow => {
    const isWhole = !evidence.partial && !columns.some(isHidden);
    const hit = evidence.hits.get(slot);
    if (!hit) return { ...obligation, status: isWhole ? "not_observed" : "unknown", hits: 0 };
    return { ...obligation, status: "exercised", hits: hit.count, first_hit: hit.first };
  });
  const isWhole = !evidence.partial && !evidence.unreadable;
  const completion_percent = isWhole && calls > 0 && rows.length > 0
    ? percentExercised(rows)
    : null;
  return {
    summary: { target: layout.contract.id, calls, completion_percent, line, parameters },
    rows,
    outside: addRejected(evidence.outside, forbidden),
    forbidden,
  };
}

/** To two decimals, and never 100 while a row is open. */
export function percentExercised(rows: CoverageRow[]): number {
  const exercised = rows.filter((row) => row.status === "exercised").length;
  if (exercised === rows.length) return 100;
  return Math.min(99.99, Math.round(exercised / rows.length * 10_000) / 100);
}
