import { quickCalls } from "../codegen/quick_calls.ts";
import type { Diagnostic } from "../diagnostics/error.ts";
import { plural, printable } from "../diagnostics/text.ts";
import type { CoverageReport, CoverageRow, TargetSummary } from "../evidence/report.ts";
import type { RenderOptions } from "./options.ts";
import { gapsToShow } from "./ranking.ts";
import { targetViews } from "./views.ts";
import { gapLabel, markedCall, showRowValues } from "./wording.ts";

const MOST_GAPS = 10;
const MOST_CALLS = 3;
const ESCAPED_NEWLINE = "%0A";

interface Annotation {
  level: "error" | "warning";
  properties: { file?: string; line?: number; title: string };
  messageLines: string[];
}

/**
 * Workflow commands for GitHub Actions, which put each target's gaps at its line. Gaps that a
 * baseline accepts are left out.
 */
export function githubAnnotations(report: CoverageReport, { accepted }: RenderOptions): string {
  const callsFor = quickCalls(report);
  const findings = report.findings.map((finding) => ({ ...finding, source: finding.sources[0] }));
  const problems = [...findings, ...report.errors, ...report.incomplete_reasons];
  const annotations = problems.map(problemAnnotation);
  for (const { summary, rows } of targetViews(report)) {
    const gaps = gapsToShow(rows).filter((row) => !accepted?.has(row.id));
    if (gaps.length > 0) {
      annotations.push(gapAnnotation(summary, gaps, callsFor(summary.target).map(markedCall)));
    }
  }
  return annotations.map(workflowCommand).join("");
}

function problemAnnotation({ code, message, remedy, source }: Diagnostic): Annotation {
  return {
    level: "error",
    properties: { file: source?.path, line: source?.line, title: code },
    messageLines: [message, remedy],
  };
}

function gapAnnotation(
  { target, line }: TargetSummary,
  gaps: CoverageRow[],
  calls: string[],
): Annotation {
  const colon = target.lastIndexOf(":");
  const file = target.slice(0, colon);
  const name = target.slice(colon + 1);
  const title = `${plural(gaps.length, "input")} of ${name} not exercised`;
  const gapLines = gaps.slice(0, MOST_GAPS).map(gapLine);
  const callLines = calls.slice(0, MOST_CALLS).map((call) => `try ${call}`);
  return {
    level: "warning",
    properties: { file, line, title },
    messageLines: [...gapLines, ...callLines],
  };
}

function gapLine(row: CoverageRow): string {
  const reason = row.because ? [`(${row.because})`] : [];
  return `${gapLabel(row)}: ${[...showRowValues(row), ...reason].join(" ")}`;
}

/** One line, such as `::warning file=a.ts,line=3,title=Title::Message`. */
function workflowCommand({ level, properties, messageLines }: Annotation): string {
  const propertyList = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${escapeProperty(String(value))}`)
    .join(",");
  const message = messageLines.map(escapeMessage).join(ESCAPED_NEWLINE);
  return `::${level} ${propertyList}::${message}\n`;
}

function escapeMessage(text: string): string {
  return printable(text).replaceAll("%", "%25");
}

/** A colon or a comma would end the property. */
function escapeProperty(text: string): string {
  return escapeMessage(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}
