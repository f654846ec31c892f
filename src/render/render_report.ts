import { quickCalls } from "../codegen/quick_calls.ts";
import { formatDocument } from "../diagnostics/document.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { githubAnnotations } from "./github.ts";
import { htmlReport } from "./html/page.ts";
import { markdownReport } from "./markdown.ts";
import { reportLines } from "./terminal/report.ts";
import { createStyle } from "./terminal/style.ts";

/** Options of {@linkcode renderReport}. */
export interface RenderOptions {
  /** Lists every row, where the format would cut long lists. */
  all?: boolean;
  /** Colours the `human` format. */
  colour?: boolean;
  /** The files that have changed since the run, from `changedSources`. */
  changed?: string[];
  /** The gaps that a baseline accepts. */
  accepted?: ReadonlySet<string>;
  /** More HTML for the end of the page, such as the requirements of `traceHtml`. It is not escaped. */
  appendix?: string;
}

/**
 * A report as text. Values, names and reasons stay text in every format.
 *
 * @example
 * ```ts
 * import { readReport, renderReport } from "@specproof/core/project";
 *
 * console.log(renderReport(readReport("tests/fixtures/report_schema_1.json"), "markdown"));
 * ```
 */
export function renderReport(
  report: CoverageReport,
  format: "human" | "json" | "html" | "markdown" | "github",
  options: RenderOptions = {},
): string {
  if (format === "json") return formatDocument(report);
  const extras = { ...options, callsFor: quickCalls(report) };
  if (format === "human") {
    return `${reportLines(report, createStyle(options.colour ?? false), extras).join("\n")}\n`;
  }
  return { html: htmlReport, markdown: markdownReport, github: githubAnnotations }[format](
    report,
    extras,
  );
}
