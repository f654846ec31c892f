import type { InputScope } from "../check/scope.ts";
import { coverageByTarget } from "./assemble.ts";
import type { TargetCoverage } from "./coverage.ts";
import { rankTargets } from "./ranking.ts";
import type { CoverageReport } from "./report.ts";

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
