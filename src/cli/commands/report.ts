import { toDiagnostic } from "../../diagnostics/error.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { projectRoot } from "../../host/config.ts";
import { realPath, writeAtomically } from "../../host/files.ts";
import { repositoryTop } from "../../host/git.ts";
import { displayPath } from "../../host/paths.ts";
import { isOwnMarkdownReport, requireReplaceable } from "../../host/report_file.ts";
import { print, usesColour } from "../../host/terminal.ts";
import { renderReport } from "../../render/render_report.ts";
import { changedSources, changeWarnings } from "../../sources/reports/changed_sources.ts";
import { readReport } from "../../sources/reports/read_report.ts";
import { sourceLineReader } from "../../sources/reports/source_lines.ts";
import { findProfileRoot } from "../../trace/profile.ts";
import { exitStatusOf, gatesOf, printVerdict, verdictOn } from "../gating.ts";
import type { Invocation } from "../invocation.ts";
import { reportPathsToRead } from "../options.ts";
import { findingsToShow } from "../project_findings.ts";

type ReportFormat = Parameters<typeof renderReport>[1];

export async function run(invocation: Invocation): Promise<number> {
  const gates = await gatesOf(invocation);
  const output = invocation.text("output");
  const format = invocation.format as ReportFormat;
  const reportPaths = await reportPathsToRead(invocation);
  const report = readReport(...reportPaths);
  // JSON may replace a report that was read, since it is still a report.
  if (output && format !== "json" && includesFile(reportPaths, output)) {
    invocation.failUsage(`--output would replace the report ${output} with a view of it.`);
  }
  const changed = await changedSources(report);
  const verdict = await verdictOn(report, gates, invocation);
  const root = await projectRoot();
  const text = renderReport(report, format, {
    changed,
    verdict,
    findings: await findingsToShow(report, gates, invocation),
    sourceLine: sourceLineReader(root, changed),
    projectPath: format === "github" ? displayPath(repositoryTop(root), root) : undefined,
    appendix: format === "html" ? await requirementsHtml(report, invocation) : undefined,
    all: invocation.isOn("all"),
    colour: !output && usesColour("stdout"),
  });
  if (output) writeOutput(output, text, format);
  else print(text);
  invocation.warn(changeWarnings(changed));
  if (verdict) printVerdict(verdict, invocation);
  return exitStatusOf(report, verdict);
}

function includesFile(paths: string[], file: string): boolean {
  return paths.map(realPath).includes(realPath(file));
}

function writeOutput(path: string, text: string, format: ReportFormat): void {
  const replacesOwnMarkdown = format === "markdown" && isOwnMarkdownReport(path);
  if (!replacesOwnMarkdown) requireReplaceable(path);
  writeAtomically(path, text);
}

/** The section on requirements. Returns undefined if the project does not use `specproof trace`. */
async function requirementsHtml(
  report: CoverageReport,
  invocation: Invocation,
): Promise<string | undefined> {
  if (!findProfileRoot(".")) return undefined;
  const { traceStatus } = await import("../../trace/status.ts");
  const { traceHtml } = await import("../../trace/html.ts");
  try {
    return traceHtml(await traceStatus({ reports: [report] }));
  } catch (error) {
    // A broken profile or contract must not keep a saved report from being shown.
    invocation.warn([toDiagnostic(error)]);
    return undefined;
  }
}
