// What `specproof test` and `observe()` print.
import type { Suggestion } from "../../codegen/suggestions.ts";
import { plural, withSeparators } from "../../diagnostics/text.ts";
import type { CoverageReport, CoverageRow } from "../../evidence/report.ts";
import { isNeverCalledRow } from "../../plan/distinction_rows.ts";
import type { TargetView } from "../views.ts";
import {
  callNote,
  footerText,
  gapLabel,
  isNeverCalled,
  rejectedNotes,
  scopeNotes,
  showRowValues,
  summaryText,
  targetFacts,
} from "../wording.ts";
import {
  alignColumns,
  diagnosticLines,
  findingLines,
  labelledLine,
  noteLines,
  targetHeading,
  truncateLines,
} from "./lines.ts";
import type { Style } from "./style.ts";

/** How many gaps and suggested calls are listed for one target. */
interface Limits {
  gaps: number;
  calls: number;
  /** Whether notes that a reader cannot act on are shown too. */
  allNotes?: true;
}

const NO_LIMITS: Limits = { gaps: Infinity, calls: Infinity, allNotes: true };
const USUAL_LIMITS: Limits = { gaps: 20, calls: 5 };
const BRIEF_LIMITS: Limits = { gaps: 3, calls: 1 };

/** With more inferred targets than this, only the best of them are shown, and those briefly. */
const MOST_INFERRED_IN_FULL = 3;
const MOST_INFERRED_IN_BRIEF = 10;
const MOST_NEVER_CALLED_NAMES = 5;
const MOST_UNKNOWN_REASONS = 3;

/** Suggests calls that would cover what a target is missing. */
type CallsFor = (target: string) => Suggestion[];

interface TerminalOptions {
  /** Lists every target and every row. */
  all?: boolean;
  callsFor?: CallsFor;
  /** Counts the gaps that are not shown because a gate lets them pass. */
  settled?: string;
}

/** A report for a person: what is missing comes first. */
export function reportLines(
  report: CoverageReport,
  views: TargetView[],
  style: Style,
  options: TerminalOptions = {},
): string[] {
  return [
    ...allTargetLines(views, style, options),
    ...options.settled ? [style.dim(options.settled)] : [],
    ...unmeasuredRecordLines(report, style),
    ...report.findings.flatMap((finding) => findingLines(finding, style)),
    ...report.errors.flatMap((error) => diagnosticLines(error, style)),
    ...report.incomplete_reasons.flatMap((reason) => diagnosticLines(reason, style, "incomplete")),
    ...unknownReasonLines(report, style, options),
    summaryLine(report, style),
    ...options.all ? [style.dim(footerText(report.run_id, report.criterion))] : [],
  ];
}

function unknownReasonLines(
  { unknown_reasons = [] }: CoverageReport,
  style: Style,
  { all }: TerminalOptions,
): string[] {
  const lines = unknown_reasons.map(({ message }) =>
    labelledLine("unknown", message, style.dim, style)
  );
  return truncateLines(lines, all ? Infinity : MOST_UNKNOWN_REASONS, style);
}

/** Records that share a reason share a line, since one validator may serve many. */
function unmeasuredRecordLines({ scope }: CoverageReport, style: Style): string[] {
  const byReason = Map.groupBy(scope.unmeasured_records ?? [], ({ reason }) => reason);
  return [...byReason].map(([reason, records]) =>
    style.dim(`Not measured: ${records.map(({ record }) => record).join(", ")}, because ${reason}.`)
  );
}

function allTargetLines(
  views: TargetView[],
  style: Style,
  { all, callsFor = () => [] }: TerminalOptions,
): string[] {
  const inferredCount = views.filter((view) => view.scope.inferred).length;
  if (!all && inferredCount > MOST_INFERRED_IN_FULL) return condensedLines(views, callsFor, style);
  const limits = all ? NO_LIMITS : USUAL_LIMITS;
  return views.flatMap((view) => [
    ...limitedTargetLines(view, callsFor(view.summary.target), limits, style),
    "",
  ]);
}

/** Shows written contracts as usual, the best inferred ones in brief, and counts of the rest. */
function condensedLines(views: TargetView[], callsFor: CallsFor, style: Style): string[] {
  const inferred = views.filter((view) => view.scope.inferred);
  const calledWithGaps = inferred.filter(({ summary, gaps }) =>
    summary.calls > 0 && gaps.length > 0
  );
  const best = new Set(calledWithGaps.slice(0, MOST_INFERRED_IN_BRIEF));
  const shown = views.filter((view) => !view.scope.inferred || best.has(view));
  const shownLines = shown.flatMap((view) => {
    const calls = callsFor(view.summary.target);
    const lines = view.scope.inferred
      ? briefTargetLines(view, calls, style)
      : limitedTargetLines(view, calls, USUAL_LIMITS, style);
    return [...lines, ""];
  });
  return [
    ...shownLines,
    ...neverCalledLines(inferred, style),
    style.dim(inferredCountsText(inferred, calledWithGaps.length - best.size)),
  ];
}

/** Leaves out the count of further calls. */
function briefTargetLines(view: TargetView, calls: Suggestion[], style: Style): string[] {
  return limitedTargetLines(view, calls.slice(0, BRIEF_LIMITS.calls), BRIEF_LIMITS, style);
}

function neverCalledLines(views: TargetView[], style: Style): string[] {
  const names = views.filter(isNeverCalled).map((view) => view.summary.target);
  if (names.length === 0) return [];
  let text = names.slice(0, MOST_NEVER_CALLED_NAMES).join(", ");
  const omitted = names.length - MOST_NEVER_CALLED_NAMES;
  if (omitted > 0) text += ` and ${withSeparators(omitted)} more`;
  return [`${style.yellow("never called")}  ${style.plain(text)}`];
}

function inferredCountsText(inferred: TargetView[], omittedWithGaps: number): string {
  let text = `${plural(inferred.length, "target")} inferred`;
  if (omittedWithGaps > 0) text += `, ${withSeparators(omittedWithGaps)} more with gaps`;
  return `${text}. --all lists everything.`;
}

function summaryLine(report: CoverageReport, style: Style): string {
  const text = summaryText(report);
  if (!report.integrity || !report.tests_passed) return style.red(text);
  const isAllExercised = report.exercised_count === report.obligation_count;
  return isAllExercised && report.obligation_count > 0 ? style.green(text) : style.yellow(text);
}

/** One target by itself, with no suggested calls and no more than `most` gaps. */
export function targetLines(view: TargetView, style: Style): string[] {
  return limitedTargetLines(view, [], USUAL_LIMITS, style);
}

function limitedTargetLines(
  view: TargetView,
  calls: Suggestion[],
  limits: Limits,
  style: Style,
): string[] {
  const gaps = view.gaps.filter((row) => !isNeverCalledRow(row));
  // A reason must line up whether its row has one value or two.
  const cellsOf = (row: CoverageRow): string[] =>
    row.because ? [showRowValues(row).join("  "), row.because] : showRowValues(row);
  const gapTexts = alignColumns(gaps.slice(0, limits.gaps).map(cellsOf));
  const gapLines = gaps.map((row, index) =>
    labelledLine(gapLabel(row), gapTexts[index] ?? "", style.yellow, style)
  );
  const callLines = calls.map((suggestion) => {
    const note = callNote(suggestion);
    return labelledLine("try", suggestion.call, style.green, style) +
      (note ? style.dim(`  // ${note}`) : "");
  });
  return [
    targetHeading(displayName(view.summary.target), targetFacts(view), style),
    ...truncateLines(gapLines, limits.gaps, style),
    ...truncateLines(callLines, limits.calls, style),
    ...noteLines([...rejectedNotes(view), ...scopeNotes(view, limits.allNotes === true)], style),
  ];
}

/** A target's ID is `path:name`, and one that has no path is shown without the colon. */
function displayName(target: string): string {
  return target.startsWith(":") ? target.slice(1) : target;
}
