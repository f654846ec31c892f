// Decides what a report shows first. A written contract's rows keep their order. Nobody chose an
// inferred contract's rows, so the ones likeliest to matter must come first.
import { valueKey } from "../contract/value.ts";
import type { TargetCoverage } from "../evidence/coverage.ts";
import type { CoverageRow } from "../evidence/report.ts";
import { rankGaps, weightOfRow } from "../plan/distinction_rows.ts";
import { assignmentOf } from "../plan/obligations.ts";

type Rankable = TargetCoverage & { gaps: CoverageRow[] };

/** The scores of targets. An inferred one that was called scores between the last two. */
const SCORE_WITHOUT_GAPS = -1;
const SCORE_NEVER_CALLED = 0;
const LEAST_WRITTEN_SCORE = 1000;

/** How much the best three gaps of an inferred target count towards its score. */
const GAP_WEIGHTS = [16, 4, 1];

/** By convention, a file or function whose name starts with an underscore is not for callers. */
const INTERNAL_NAME = /(^|[/:])_/;
const INTERNAL_WEIGHT = 0.5;

/**
 * The rows of one target that are not exercised. For an inferred target they are ranked, and a
 * combination is left out if one of its values is a gap by itself.
 */
export function gapsToShow(rows: CoverageRow[]): CoverageRow[] {
  const gaps = rows.filter((row) => row.status !== "exercised");
  if (!gaps[0]?.inferred) return gaps;
  const missingValues = new Set(gaps.filter((row) => !isCombination(row)).flatMap(valueKeysOf));
  const followsFromMissingValue = (row: CoverageRow): boolean =>
    isCombination(row) && valueKeysOf(row).some((key) => missingValues.has(key));
  const ranked = rankGaps(gaps.filter((row) => row.status === "not_observed"));
  return [...ranked, ...gaps.filter((row) => row.status === "unknown")]
    .filter((row) => !followsFromMissingValue(row));
}

function isCombination(row: CoverageRow): boolean {
  return row.inputs !== undefined;
}

function valueKeysOf(row: CoverageRow): string[] {
  return assignmentOf(row).map(([name, value]) => `${name}=${valueKey(value)}`);
}

/**
 * Written contracts come first, by their number of gaps. Then come inferred ones by their best
 * gaps, inferred ones that were never called, and last the targets that have no gap.
 */
export function rankTargets<Target extends Rankable>(targets: Target[]): Target[] {
  return targets.map((target) => ({ target, score: scoreOf(target) }))
    .sort((a, b) => b.score - a.score)
    .map(({ target }) => target);
}

function scoreOf({ gaps, summary }: Rankable): number {
  if (gaps.length === 0) return SCORE_WITHOUT_GAPS;
  if (!gaps[0].inferred) return LEAST_WRITTEN_SCORE + gaps.length;
  if (summary.calls === 0) return SCORE_NEVER_CALLED;

  // Several gaps of one line are one thing to look at.
  const ofDistinctLines = [...Map.groupBy(gaps, (gap) => gap.because).values()].map(([gap]) => gap);
  let score = SCORE_NEVER_CALLED + 1;
  for (const [rank, gap] of ofDistinctLines.slice(0, GAP_WEIGHTS.length).entries()) {
    score += (gap.status === "unknown" ? 0 : weightOfRow(gap)) * GAP_WEIGHTS[rank];
  }
  return INTERNAL_NAME.test(summary.target) ? score * INTERNAL_WEIGHT : score;
}
