import { quickCalls } from "../codegen/quick_calls.ts";
import type { Suggestion } from "../codegen/suggestions.ts";
import { coverageByTarget } from "../evidence/assemble.ts";
import type { TargetCoverage } from "../evidence/coverage.ts";
import type { CoverageReport, CoverageRow } from "../evidence/report.ts";
import type { InputScope } from "../plan/scope.ts";
import type { RenderOptions } from "./options.ts";
import { gapsToShow, rankTargets } from "./ranking.ts";

/** All that a report says of one target. */
export interface TargetView extends TargetCoverage {
  scope: InputScope;
  /** True when the target has combinations that the criterion does not measure. */
  unmeasured: boolean;
  /** The rows that need attention, the most urgent first. */
  gaps: CoverageRow[];
}

/** The targets of a report, with those that most need attention first. */
export function targetViews(report: CoverageReport, options: RenderOptions = {}): TargetView[] {
  const scopes = new Map(report.scope.input_scope.map((scope) => [scope.target, scope]));
  const unmeasured = new Set(report.unmeasured_groups);
  const isOpen = openRowTest(options);
  return rankTargets(
    coverageByTarget(report).map((coverage) => ({
      ...coverage,
      scope: scopes.get(coverage.summary.target)!,
      unmeasured: unmeasured.has(coverage.summary.target),
      gaps: gapsToShow(coverage.rows.filter(isOpen)),
    })),
  );
}

/** Suggests calls for the gaps that `targetViews` gives under the same options. */
export function callsForOpenGaps(
  report: CoverageReport,
  options: RenderOptions,
): (target: string) => Suggestion[] {
  return quickCalls({ ...report, missing: report.missing.filter(openRowTest(options)) });
}

/** Under a gate, only new gaps need attention. */
function openRowTest({ verdict, accepted, all }: RenderOptions): (row: CoverageRow) => boolean {
  if (all) return () => true;
  if (!verdict) return ({ id }) => !accepted?.has(id);
  const newGaps = new Set(verdict.new_gaps);
  return ({ id }) => newGaps.has(id);
}

export function acceptedGaps({ verdict, accepted }: RenderOptions): ReadonlySet<string> {
  return verdict ? new Set(verdict.accepted_gaps) : accepted ?? new Set();
}
