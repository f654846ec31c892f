import type { CoverageReport } from "../evidence/report.ts";
import type { RenderOptions } from "./options.ts";
import { reportLines } from "./terminal/report.ts";
import { createStyle, type Style } from "./terminal/style.ts";
import { trialFindingLines } from "./terminal/trials.ts";
import { callsForOpenGaps, targetViews } from "./views.ts";
import { settledText, verdictText } from "./wording.ts";

const MOST_FINDINGS = 5;

/** The report as `specproof test` prints it in a terminal. */
export function humanReport(report: CoverageReport, options: RenderOptions): string {
  return humanLines(report, createStyle(options.colour ?? false), options).join("\n") + "\n";
}

export function humanLines(report: CoverageReport, style: Style, options: RenderOptions): string[] {
  const { verdict, findings = [], all } = options;
  const lines: string[] = [];
  if (verdict) lines.push((verdict.passed ? style.green : style.red)(verdictText(verdict)), "");
  const shown = all ? findings : findings.slice(0, MOST_FINDINGS);
  if (shown.length > 0) lines.push(style.dim("The last specproof try found:"), "");
  for (const finding of shown) lines.push(...trialFindingLines(finding, style), "");
  if (shown.length < findings.length) {
    lines.push(style.dim(`specproof try found ${findings.length - shown.length} more.`), "");
  }
  const views = targetViews(report, options).filter(({ gaps }) =>
    !verdict || all || gaps.length > 0
  );
  const callsFor = callsForOpenGaps(report, options);
  const settled = settledText(report, options);
  return [...lines, ...reportLines(report, views, style, { all, callsFor, settled })];
}
