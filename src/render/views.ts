import { coverageByTarget } from "../evidence/assemble.ts";
import type { TargetCoverage } from "../evidence/coverage.ts";
import type { CoverageReport } from "../evidence/report.ts";
import type { InputScope } from "../plan/scope.ts";
import { rankTargets } from "./ranking.ts";

/** All that any format shows of one target. */
export interface TargetView extends TargetCoverage {
  scope: InputScope;
  unmeasured: boolean;
  /** Calls that would cover what is missing. */
  calls?: string[];
}

/** What a format may show beside the report itself. */
export interface Extras {
  all?: boolean;
  callsFor?(target: string): string[];
  /** The files that have changed since the run. */
  changed?: string[];
  /** The gaps that a baseline accepts. */
  accepted?: ReadonlySet<string>;
  /** More HTML for the end of the page, already escaped. */
  appendix?: string;
}

/** The targets, with the most missing first. */
export function viewsOf(report: CoverageReport): TargetView[] {
  const scopes = new Map(report.scope.input_scope.map((scope) => [scope.target, scope]));
  const unmeasured = new Set(report.unmeasured_groups);
  return rankTargets(coverageByTarget(report))
    .map((coverage) => ({
      ...coverage,
      scope: scopes.get(coverage.summary.target)!,
      unmeasured: unmeasured.has(coverage.summary.target),
    }));
}
