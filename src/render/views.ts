import { coverageByTarget } from "../evidence/assemble.ts";
import type { TargetCoverage } from "../evidence/coverage.ts";
import type { CoverageReport } from "../evidence/report.ts";
import type { InputScope } from "../plan/scope.ts";
import { rankTargets } from "./ranking.ts";

/** All that a report says of one target. */
export interface TargetView extends TargetCoverage {
  scope: InputScope;
  /** True when the target has combinations that the criterion does not measure. */
  unmeasured: boolean;
}

/** The targets of a report, with those that most need attention first. */
export function targetViews(report: CoverageReport): TargetView[] {
  const scopes = new Map(report.scope.input_scope.map((scope) => [scope.target, scope]));
  const unmeasured = new Set(report.unmeasured_groups);
  return rankTargets(coverageByTarget(report)).map((coverage) => ({
    ...coverage,
    scope: scopes.get(coverage.summary.target)!,
    unmeasured: unmeasured.has(coverage.summary.target),
  }));
}
