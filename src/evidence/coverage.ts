import type { CompiledContract } from "../contract/compiled.ts";
import { neverCalledRow } from "../plan/distinction_rows.ts";
import { assignmentOf, type PlannedRow, type TargetPlan } from "../plan/obligations.ts";
import { addRejected, type Rejected } from "../plan/tally.ts";
import type { Evidence } from "./evidence.ts";
import type { CoverageRow, TargetSummary } from "./report.ts";

/** Rounding must not show 100% while any row is not exercised. */
const HIGHEST_PARTIAL_PERCENT = 99.99;

/** One target's plan, joined with what was seen. */
export interface TargetCoverage {
  summary: TargetSummary;
  rows: CoverageRow[];
  /** The calls that had an invalid value or a forbidden combination. */
  outside?: Rejected;
  /** Those of them that had a forbidden combination. */
  forbidden?: Rejected;
}

/** Gives each row of a plan its status and hits. */
export function coverageOf(plan: TargetPlan, evidence: Evidence): TargetCoverage {
  const { contract } = plan.layout;
  const { calls, line, parameters, samples, outside, forbidden } = evidence;
  const isOneGap = plan.layout.distinctions && calls === 0 && !evidence.mayHaveMissedCalls;
  const rows: CoverageRow[] = isOneGap
    ? [{ ...neverCalledRow(contract), status: "not_observed", hits: 0 }]
    : plan.rows.map((row) => coverageRow(row, contract, evidence));
  const sawEverything = !evidence.mayHaveMissedCalls && !evidence.unreadable;
  const hasPercent = sawEverything && calls > 0;
  const completion_percent = hasPercent ? percentExercised(rows) : null;
  const calls_unknown = evidence.mayHaveMissedCalls || undefined;
  return {
    summary: {
      target: contract.id,
      calls,
      completion_percent,
      calls_unknown,
      line,
      code_digest: evidence.codeDigest,
      parameters,
      samples,
    },
    rows,
    outside: addRejected(outside, forbidden),
    forbidden,
  };
}

function coverageRow(row: PlannedRow, contract: CompiledContract, evidence: Evidence): CoverageRow {
  const hit = evidence.hits.get(row.slot);
  if (hit) return { ...row.obligation, status: "exercised", hits: hit.count, first_hit: hit.first };
  const status = mayHaveGoneUnseen(row, contract, evidence) ? "unknown" : "not_observed";
  return { ...row.obligation, status, hits: 0 };
}

/** Whether a call could have exercised the row without being counted. */
function mayHaveGoneUnseen(
  row: PlannedRow,
  contract: CompiledContract,
  { mayHaveMissedCalls, unreadable }: Evidence,
): boolean {
  if (mayHaveMissedCalls) return true;
  if (!unreadable) return false;
  // Under a written contract, a call with an unreadable value counts for no row at all. Under an
  // inferred one, it still counts for the rows of its other inputs.
  if (!contract.form.inferred) return true;
  return assignmentOf(row.obligation).some(([input]) => unreadable.inputs.includes(input));
}

/** The percentage of rows that are exercised, rounded to two decimals. It is null for no rows. */
export function percentExercised(rows: CoverageRow[]): number | null {
  if (rows.length === 0) return null;
  const exercised = rows.filter((row) => row.status === "exercised").length;
  if (exercised === rows.length) return 100;
  const percent = Math.round(exercised / rows.length * 10_000) / 100;
  return Math.min(percent, HIGHEST_PARTIAL_PERCENT);
}
