import { plural } from "../diagnostics/text.ts";
import type { CoverageReport, CoverageRow } from "../evidence/report.ts";
import { escapeMarkdown, inlineCode, MOST_SECTION_CHARACTERS } from "./markdown_text.ts";
import type { RenderOptions } from "./options.ts";
import { findingSection } from "./trial_markdown.ts";
import { acceptedGaps, callsForOpenGaps, type TargetView, targetViews } from "./views.ts";
import {
  footerText,
  gapLabel,
  markedCall,
  scopeNotes,
  settledText,
  showRowValues,
  summaryText,
  targetFacts,
  verdictText,
} from "./wording.ts";

const MOST_CHANGED_FILES = 10;
const MOST_PROBLEMS = 10;
const MOST_FINDINGS = 10;
const MOST_TARGETS = 20;
const MOST_GAPS = 10;
const MOST_CALLS = 3;

/** The report for a pull request comment or a job summary. */
export function markdownReport(report: CoverageReport, options: RenderOptions): string {
  const { verdict } = options;
  const summary = escapeMarkdown(summaryText(report));
  const settled = settledText(report, options);
  const paragraphs = [
    "## SpecProof",
    ...verdict ? [`**${verdictText(verdict)}**`, summary] : [`**${summary}**`],
    ...warnings(report, options),
    ...findingSections(options),
    ...targetSections(report, options),
    ...settled ? [settled] : [],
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

function findingSections({ findings = [], all }: RenderOptions): string[] {
  const sections = (all ? findings : findings.slice(0, MOST_FINDINGS)).map((one) =>
    findingSection(one)
  );
  const omitted = findings.length - sections.length;
  return omitted > 0 ? [...sections, `And ${plural(omitted, "more finding")}.`] : sections;
}

/** As many sections as fit in a comment, and then a count of the rest. */
function targetSections(report: CoverageReport, options: RenderOptions): string[] {
  const callsFor = callsForOpenGaps(report, options);
  const views = targetViews(report, options).filter((view) => needsSection(view, options));
  const accepted = acceptedGaps(options);
  const sections: string[] = [];
  let length = 0;
  for (const view of views) {
    const section = targetSection(view, callsFor(view.summary.target).map(markedCall), {
      ...options,
      accepted,
    });
    length += section.length;
    const isFull = length > MOST_SECTION_CHARACTERS || sections.length === MOST_TARGETS;
    if (isFull && !options.all) break;
    sections.push(section);
  }
  const omitted = views.length - sections.length;
  if (omitted > 0) sections.push(`And ${plural(omitted, "more target")}.`);
  return sections;
}

/** A reviewer should see gaps, and outside a gate also the inputs that an author chose to exclude. */
function needsSection({ gaps, scope }: TargetView, { verdict }: RenderOptions): boolean {
  const hasWrittenExclusions = !scope.inferred && scope.excluded_inputs.length > 0;
  return gaps.length > 0 || (hasWrittenExclusions && !verdict);
}

function targetSection(view: TargetView, calls: string[], options: RenderOptions): string {
  const shownCalls = options.all ? calls : calls.slice(0, MOST_CALLS);
  const items = [
    ...gapItems(view.gaps, options),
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
function gapItems(gaps: CoverageRow[], { all, accepted }: RenderOptions): string[] {
  const isAccepted = (row: CoverageRow): boolean => accepted?.has(row.id) ?? false;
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
