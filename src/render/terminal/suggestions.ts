// What `specproof suggest` prints.
import type { Suggestion } from "../../codegen/suggestions.ts";
import { plural, withSeparators } from "../../diagnostics/text.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { targetViews } from "../views.ts";
import { callNote } from "../wording.ts";
import { labelledLine, truncateLines } from "./lines.ts";
import type { Style } from "./style.ts";

const MOST_INFERRED_TARGETS = 10;
const MOST_INFERRED_CALLS = 10;

/** The parts of the document that are printed. */
interface SuggestionResult {
  suggestions: Suggestion[];
  covered_obligation_count: number;
  minimality: string;
  lower_bound: number;
  source_tests_passed: boolean;
  written?: string;
}

/** Without `--all`, only the best inferred targets are listed. */
export function targetsLeftUnlisted(report: CoverageReport): Set<string> {
  const withGaps = targetViews(report).filter(({ scope, gaps }) =>
    scope.inferred && gaps[0]?.status === "not_observed"
  );
  return new Set(withGaps.slice(MOST_INFERRED_TARGETS).map(({ summary }) => summary.target));
}

export function suggestionLines(
  result: SuggestionResult,
  report: CoverageReport,
  style: Style,
  all: boolean,
): string[] {
  const failure = result.source_tests_passed ? [] : [style.yellow("The tests of this run failed.")];
  if (result.suggestions.length === 0) {
    return [style.green("Nothing is known to be missing."), ...failure];
  }

  const byTarget = Map.groupBy(result.suggestions, ({ target }) => target);
  const views = targetViews(report).filter(({ summary }) => byTarget.has(summary.target));
  const inferred = views.filter(({ scope }) => scope.inferred);
  const omitted = all ? new Set() : targetsLeftUnlisted(report);
  const targetLines = views.filter(({ summary }) => !omitted.has(summary.target)).flatMap(
    ({ summary, scope }) => {
      const lines = byTarget.get(summary.target)!.map((suggestion) => callLine(suggestion, style));
      const most = scope.inferred && !all ? MOST_INFERRED_CALLS : Infinity;
      return [style.bold(summary.target), ...truncateLines(lines, most, style), ""];
    },
  );
  return [
    ...targetLines,
    ...omitted.size > 0
      ? [style.dim(`And ${withSeparators(omitted.size)} more targets. --all lists everything.`)]
      : [],
    sizeLine(result, inferred.length > 0),
    ...result.written
      ? [style.plain(`Wrote ${result.written}. Each test fails until it has an expected result.`)]
      : [],
    "Take each expected result from a requirement, never from the code under test.",
    ...failure,
  ];
}

function callLine(suggestion: Suggestion, style: Style): string {
  const { call, covers, forbidden, because } = suggestion;
  const remarks = [because ?? `covers ${covers.length}`, callNote(suggestion)].filter(Boolean);
  return labelledLine(forbidden ? "forbidden" : "try", call, style.green, style) +
    style.dim(`  // ${remarks.join("; ")}`);
}

/** An inferred target gets a call for each gap, so the fewest that could do are beside the point. */
function sizeLine(result: SuggestionResult, hasInferred: boolean): string {
  const calls = plural(result.suggestions.length, "call");
  const size = `${calls} for ${plural(result.covered_obligation_count, "missing input")}.`;
  if (hasInferred) return size;
  const bound = result.minimality === "proven"
    ? "No fewer can."
    : `At least ${result.lower_bound} are needed.`;
  return `${size} ${bound}`;
}
