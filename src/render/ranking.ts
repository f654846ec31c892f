// Nobody chose an inferred contract's rows, so the ones likeliest to matter must come first.
import { type TypedValue, valueKey } from "../contract/value.ts";
import type { TargetCoverage } from "../evidence/coverage.ts";
import type { CoverageRow } from "../evidence/report.ts";
import { assignmentOf } from "../plan/obligations.ts";

function interestOf(row: CoverageRow): number {
  const values = assignmentOf(row).map(([, value]) => value);
  const isAbsent = values.some(({ kind }) => kind === "undefined");
  if (row.status === "unknown") return 0;
  if (values.length > 1) return isAbsent ? 1 : 7;
  if (row.reasons.includes("finite_value")) return isAbsent ? 3 : 8;
  return row.reasons.includes("point") ? 6 : interestOfRange(values[0]);
}

function interestOfRange(value: TypedValue): number {
  if (value.kind === "partition" && value.name === "negative") return 2;
  // What is left is zero and empty, or else a kind of value that was never passed at all.
  return value.kind === "partition" || value.kind === "category" ? 4 : 5;
}

/** The rows that are not exercised. For an inferred target: ranked, and without the pairs that a missing value explains. */
export function openRows(rows: CoverageRow[]): CoverageRow[] {
  const open = rows.filter((row) => row.status !== "exercised");
  if (!open[0]?.inferred) return open;
  const keysOf = (row: CoverageRow): string[] =>
    assignmentOf(row).map(([name, value]) => `${name}=${valueKey(value)}`);
  const missingValues = new Set(open.filter((row) => !row.inputs).flatMap(keysOf));
  return open.filter((row) => !row.inputs || !keysOf(row).some((key) => missingValues.has(key)))
    .sort((a, b) => interestOf(b) - interestOf(a));
}

/** Written contracts with gaps come first, then inferred ones by their best rows. */
export function rankTargets<Target extends TargetCoverage>(targets: Target[]): Target[] {
  const scoreOf = ({ rows, summary }: Target): number => {
    const open = openRows(rows);
    if (open.length === 0) return -1;
    if (!open[0].inferred) return 1000 + open.length;
    // By convention, a name that starts with an underscore is not for callers.
    const weight = /(^|[/:])_/.test(summary.target) ? 0.5 : 1;
    return summary.calls === 0 ? 0 : weight *
      open.slice(0, 3).reduce((sum, row, rank) => sum + interestOf(row) * 4 ** (2 - rank), 1);
  };
  const scores = new Map(targets.map((target) => [target, scoreOf(target)]));
  return targets.toSorted((a, b) => scores.get(b)! - scores.get(a)!);
}
