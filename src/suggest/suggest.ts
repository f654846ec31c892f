import { SuggestionDrafter, suggestionsOf } from "../codegen/drafts.ts";
import type { Suggestion, SuggestionDraft } from "../codegen/suggestions.ts";
import type { ContractForm } from "../contract/form.ts";
import type { EngineOptions } from "../covering/cover.ts";
import { type Job, runJob } from "../covering/job.ts";
import { DEFAULT_MAX_ROWS } from "../covering/model.ts";
import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { withSeparators } from "../diagnostics/text.ts";
import type { CoverageReport, RunScope } from "../evidence/report.ts";
import { requireCompleteRun, requireMatchesPlan } from "../evidence/validate.ts";
import type { Criterion } from "../plan/criteria.ts";
import type { TargetPlan } from "../plan/obligations.ts";
import { planProject } from "../plan/plan.ts";

/** The result of {@linkcode suggest}. */
export interface Suggestions extends DocumentHeader<"suggestions"> {
  /** The report's criterion. */
  criterion: Criterion;
  /** How the rows were found. */
  strategy: "greedy-weighted-search-v1";
  /** Whether rows assign only grouped inputs, or all analyzed ones. */
  assignment_scope: "combination_group" | "analyzed_inputs";
  /** `proven` when there are as many rows as the lower bound. */
  minimality: "proven" | "not_guaranteed";
  /** No set of calls that covers what is missing is smaller. */
  lower_bound: number;
  /** The digest of the contracts, which is the report's too. */
  contract_digest: string;
  /** The report's run. */
  source_run_id: string;
  /** Whether its tests passed. */
  source_tests_passed: boolean;
  /** What it covered. */
  source_scope: RunScope;
  /** How many obligations it lists as missing. */
  missing_obligation_count: number;
  /** How many of them the rows cover: all. */
  covered_obligation_count: number;
  /** The number of rows. */
  suggestion_count: number;
  /** The files that have changed since the run. Only the command looks. */
  changed_sources?: string[];
  /** The test file that `--to` wrote. */
  written?: string;
  /** The rows. Those of one target are together, and the best is first. */
  suggestions: Suggestion[];
}

/** Options of {@linkcode suggest}. */
export interface SuggestOptions extends EngineOptions {
  /** The current contracts, from `loadContracts`. Defaults to those that the report embeds. */
  contracts?: readonly ContractForm[];
}

/**
 * Proposes calls that cover exactly what a report lists as missing. It replans, and rejects a
 * report that is stale, incomplete or inconsistent.
 *
 * @example
 * ```ts
 * import { suggest } from "@specproof/core";
 * import { runTests } from "@specproof/core/project";
 * import assert from "node:assert/strict";
 *
 * const report = await runTests({ cwd: "examples/delivery_pairs", criterion: "full-v1" });
 * const { suggestions } = await suggest(report);
 * assert.equal(suggestions[0].call, "deliver({ expedited: true, notify: true })");
 * ```
 */
export async function suggest(
  report: CoverageReport,
  options: SuggestOptions = {},
): Promise<Suggestions> {
  return suggestionsDocument(report, runJob(await draftJob(report, options)));
}

interface Drafted {
  drafts: SuggestionDraft[];
  lowerBound: number;
}

/** Checks the report, and returns the search as a job that the caller runs. */
export async function draftJob(
  report: CoverageReport,
  options: SuggestOptions,
  isWanted: (target: string) => boolean = () => true,
): Promise<Job<Drafted>> {
  requireCompleteRun(report);
  const plan = await planProject(options.contracts ?? report.contracts, {
    ...options,
    criterion: report.criterion,
  });
  requireMatchesPlan(report, plan.result);
  return draftAll(
    report,
    plan.targets.filter(({ layout }) => isWanted(layout.contract.id)),
    options,
  );
}

function* draftAll(
  report: CoverageReport,
  targets: TargetPlan[],
  options: EngineOptions,
): Job<Drafted> {
  const drafter = new SuggestionDrafter(report);
  const { maxRows = DEFAULT_MAX_ROWS } = options;
  const all: Drafted = { drafts: [], lowerBound: 0 };
  let searchedCount = 0;
  for (const target of targets) {
    const { drafts, lowerBound } = yield* drafter.draft(target, options);
    all.drafts.push(...drafts);
    all.lowerBound += lowerBound;
    // An inferred target has one call for each gap, and the plan's own limit bounds those.
    if (!target.layout.distinctions) searchedCount += drafts.length;
    requireWithinRowLimit(searchedCount, maxRows);
  }
  return all;
}

export function suggestionsDocument(
  report: CoverageReport,
  { drafts, lowerBound }: Drafted,
): Suggestions {
  const suggestions = suggestionsOf(drafts);
  return {
    ...documentHeader("suggestions"),
    criterion: report.criterion,
    strategy: "greedy-weighted-search-v1",
    assignment_scope: report.criterion.startsWith("pairwise")
      ? "combination_group"
      : "analyzed_inputs",
    minimality: suggestions.length === lowerBound ? "proven" : "not_guaranteed",
    lower_bound: lowerBound,
    contract_digest: report.contract_digest!,
    source_run_id: report.run_id,
    source_tests_passed: report.tests_passed!,
    source_scope: report.scope,
    missing_obligation_count: report.missing.length,
    covered_obligation_count: suggestions.reduce((sum, { covers }) => sum + covers.length, 0),
    suggestion_count: suggestions.length,
    suggestions,
  };
}

function requireWithinRowLimit(rowCount: number, maxRows: number): void {
  if (rowCount <= maxRows) return;
  const needed = withSeparators(rowCount);
  const limit = withSeparators(maxRows);
  fail(
    "combination_limit_exceeded",
    `The suggestions need at least ${needed} rows, and the limit is ${limit}.`,
  );
}
