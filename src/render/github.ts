import { posix } from "node:path";
import { nameOfTarget, pathOfTarget } from "../contract/target.ts";
import type { Diagnostic } from "../diagnostics/error.ts";
import { plural, printable } from "../diagnostics/text.ts";
import type { CoverageReport, CoverageRow } from "../evidence/report.ts";
import type { TrialFinding } from "../evidence/trial_report.ts";
import type { RenderOptions } from "./options.ts";
import { outcomeText } from "./trial_wording.ts";
import { callsForOpenGaps, type TargetView, targetViews } from "./views.ts";
import { gapLabel, markedCall, showRowValues } from "./wording.ts";

/** GitHub shows this many warnings for a step, and as many errors. It drops the rest without a word. */
const MOST_PER_LEVEL = 10;
const MOST_GAPS = 10;
const MOST_CALLS = 3;
const ESCAPED_NEWLINE = "%0A";

interface Annotation {
  level: "error" | "warning" | "notice";
  properties: { file?: string; line?: number; title: string };
  messageLines: string[];
}

/**
 * Workflow commands for GitHub Actions. Problems and findings are errors, and the best targets'
 * gaps are warnings at their lines. One notice counts what does not fit.
 */
export function githubAnnotations(report: CoverageReport, given: RenderOptions): string {
  const options = { ...given, all: false };
  const callsFor = callsForOpenGaps(report, options);
  const flaws = report.findings.map((finding) => ({ ...finding, source: finding.sources[0] }));
  const errors = [
    ...[...flaws, ...report.errors, ...report.incomplete_reasons].map(problemAnnotation),
    ...(options.findings ?? []).map(findingAnnotation),
  ];
  const views = targetViews(report, options).filter(({ gaps }) => gaps.length > 0);
  const annotations = [
    ...errors.slice(0, MOST_PER_LEVEL),
    ...views.slice(0, MOST_PER_LEVEL).map((view) =>
      gapAnnotation(view, callsFor(view.summary.target).map(markedCall))
    ),
    ...countOfRest(errors.length - MOST_PER_LEVEL, views.length - MOST_PER_LEVEL),
  ];
  return annotations.map((annotation) => workflowCommand(annotation, options.projectPath ?? ""))
    .join("");
}

function countOfRest(errorCount: number, targetCount: number): Annotation[] {
  const messageLines = [
    ...errorCount > 0 ? [`And ${plural(errorCount, "more error")}.`] : [],
    ...targetCount > 0 ? [`And ${plural(targetCount, "more target")} with gaps.`] : [],
  ];
  return messageLines.length > 0
    ? [{ level: "notice", properties: { title: "SpecProof" }, messageLines }]
    : [];
}

function problemAnnotation({ code, message, remedy, source }: Diagnostic): Annotation {
  return {
    level: "error",
    properties: { file: source?.path, line: source?.line, title: code },
    messageLines: [message, remedy],
  };
}

function findingAnnotation(finding: TrialFinding): Annotation {
  const { symptom, call, source } = finding;
  return {
    level: "error",
    properties: { file: source.path, line: source.line, title: symptom },
    messageLines: [call, outcomeText(finding)],
  };
}

function gapAnnotation(
  { summary: { target, line }, gaps }: TargetView,
  calls: string[],
): Annotation {
  const file = pathOfTarget(target);
  const name = nameOfTarget(target);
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
function workflowCommand(
  { level, properties, messageLines }: Annotation,
  projectPath: string,
): string {
  const file = properties.file && posix.join(projectPath, properties.file);
  const propertyList = Object.entries({ ...properties, file })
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
