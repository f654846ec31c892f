import { quickCalls } from "../codegen/quick_calls.ts";
import { plural } from "../diagnostics/text.ts";
import type { CoverageReport, CoverageRow } from "../evidence/report.ts";
import { escapeMarkdown, inlineCode, MOST_SECTION_CHARACTERS } from "./markdown_text.ts";
import type { RenderOptions } from "./options.ts";
import { gapsToShow } from "./ranking.ts";
import { type TargetView, targetViews } from "./views.ts";
import {
  footerText,
  gapLabel,
  markedCall,
  scopeNotes,
  showRowValues,
  summaryText,
  targetFacts,
} from "./wording.ts";

const MOST_CHANGED_FILES = 10;
const MOST_PROBLEMS = 10;
const MOST_GAPS = 10;
const MOST_CALLS = 3;

/** The report for a pull request comment or a job summary. */
export function markdownReport(report: CoverageReport, options: RenderOptions): string {
  const paragraphs = [
    "## SpecProof",
    `**${summaryText(report)}**`,
    ...warnings(report, options),
    ...targetSections(report, options),
    ...options.all ? [footerText(inlineCode(report.run_id), report.criterion)] : [],
  ];
  return paragraphs.join("\n\n") + "\n";
}

function warnings(report: CoverageReport, { changed = [] }: RenderOptions): string[] {
  const quotes: string[] = [];
  if (changed.length > 0) {
    const files = changed.slice(0, MOST_CHANGED_FILES).map(inlineCode).join(", ");
    quotes.push(`> Changed since the run: ${files}`);
  }
  const problems = [
    ...report.findings,
    ...report.errors,
    ...report.incomplete_reasons,
    ...report.unknown_reasons ?? [],
  ];
  for (const { code, message } of problems.slice(0, MOST_PROBLEMS)) {
    quotes.push(`> ${inlineCode(code)} ${escapeMarkdown(message)}`);
  }
  return quotes;
}

/** As many sections as fit in a comment, and then a count of the rest. */
function targetSections(report: CoverageReport, options: RenderOptions): string[] {
  const callsFor = quickCalls(report);
  const views = targetViews(report).filter(needsSection);
  const sections: string[] = [];
  let length = 0;
  for (const view of views) {
    const section = targetSection(view, callsFor(view.summary.target).map(markedCall), options);
    length += section.length;
    if (!options.all && length > MOST_SECTION_CHARACTERS) break;
    sections.push(section);
  }
  const omitted = views.length - sections.length;
  if (omitted > 0) sections.push(`And ${plural(omitted, "more target")}.`);
  return sections;
}

/** A reviewer should see gaps, and also the inputs that an author chose to exclude. */
function needsSection({ rows, scope }: TargetView): boolean {
  const hasWrittenExclusions = !scope.inferred && scope.excluded_inputs.length > 0;
  return gapsToShow(rows).length > 0 || hasWrittenExclusions;
}

function targetSection(view: TargetView, calls: string[], options: RenderOptions): string {
  const shownCalls = options.all ? calls : calls.slice(0, MOST_CALLS);
  const items = [
    ...gapItems(view.rows, options),
    ...shownCalls.map((call) => `try ${inlineCode(call)}`),
    ...scopeNotes(view, options.all === true).map(({ label, text }) =>
      `${label}: ${escapeMarkdown(text)}`
    ),
  ];
  return [
    `### ${inlineCode(view.summary.target)}`,
    "",
    targetFacts(view).join(", "),
    "",
    ...items.map((item) => `- ${item}`),
  ].join("\n");
}

/** New gaps come before those that a baseline accepts. */
function gapItems(rows: CoverageRow[], { all, accepted }: RenderOptions): string[] {
  const isAccepted = (row: CoverageRow): boolean => accepted?.has(row.id) ?? false;
  const gaps = gapsToShow(rows);
  const ordered = [...gaps.filter((row) => !isAccepted(row)), ...gaps.filter(isAccepted)];
  const shown = all ? ordered : ordered.slice(0, MOST_GAPS);
  const items = shown.map((row) => isAccepted(row) ? `${gapText(row)} (accepted)` : gapText(row));
  if (shown.length < gaps.length) items.push(`and ${gaps.length - shown.length} more`);
  return items;
}

function gapText(row: CoverageRow): string {
  const values = showRowValues(row).map(inlineCode).join(" ");
  const reason = row.because && `(${escapeMarkdown(row.because)})`;
  return `${gapLabel(row)}: ${[values, reason].filter(Boolean).join(" ")}`;
}
