import { toDiagnostic } from "../../diagnostics/error.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { realPath, writeAtomically } from "../../host/files.ts";
import { isOwnMarkdownReport, requireReplaceable } from "../../host/report_file.ts";
import { print, usesColour } from "../../host/terminal.ts";
import { renderReport } from "../../render/render_report.ts";
import { changedSources, changeWarnings } from "../../sources/reports/changed_sources.ts";
import { readReport } from "../../sources/reports/read_report.ts";
import { findProfileRoot } from "../../trace/profile.ts";
import { applyGates, gatesOf } from "../gating.ts";
import type { Invocation } from "../invocation.ts";
import { savedReportPath } from "../options.ts";

export async function run(invocation: Invocation): Promise<number> {
  const gates = await gatesOf(invocation);
  const output = invocation.text("output");
  const format = (invocation.format ?? "human") as Parameters<typeof renderReport>[1];
  const [first = await savedReportPath(invocation), ...others] = invocation.operands;
  const report = readReport(first, ...others);
  if (output && format !== "json" && [first, ...others].map(realPath).includes(realPath(output))) {
    invocation.misuse(`--output would replace the report ${output} with a view of it.`);
  }
  const changed = await changedSources(report);
  const text = renderReport(report, format, {
    changed,
    appendix: format === "html" ? await requirementsOf(report, invocation) : undefined,
    all: invocation.isOn("all"),
    colour: !output && usesColour("stdout"),
    accepted: new Set(gates?.baseline?.accepted),
  });
  if (output) {
    const replacesOwnMarkdown = format === "markdown" && isOwnMarkdownReport(output);
    if (!replacesOwnMarkdown) requireReplaceable(output);
    writeAtomically(output, text);
  } else {
    print(text);
  }
  invocation.warn(changeWarnings(changed));
  return applyGates(report, gates, invocation);
}

/** A broken profile or contract must not keep a saved report from being shown. */
async function requirementsOf(
  report: CoverageReport,
  invocation: Invocation,
): Promise<string | undefined> {
  if (!findProfileRoot(".")) return undefined;
  const { traceHtml, traceStatus } = await import("../../trace/mod.ts");
  try {
    return traceHtml(await traceStatus({ reports: [report] }));
  } catch (error) {
    invocation.warn([toDiagnostic(error)]);
  }
}
