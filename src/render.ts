import { formatDocument } from "./host/json.ts";
import { githubAnnotations } from "./report/github.ts";
import { htmlReport } from "./report/html/page.ts";
import { reportLines } from "./report/human.ts";
import { markdownReport } from "./report/markdown.ts";
import type { CoverageReport } from "./report/report.ts";
import { createStyle } from "./report/style.ts";
import { quickCalls } from "./suggest/suggest.ts";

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
