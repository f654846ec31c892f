import { formatDocument } from "../diagnostics/document.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { githubAnnotations } from "./github.ts";
import { htmlReport } from "./html/page.ts";
import { humanReport } from "./human.ts";
import { markdownReport } from "./markdown.ts";
import type { RenderOptions } from "./options.ts";

type Renderer = (report: CoverageReport, options: RenderOptions) => string;

/**
 * To add a format, write a renderer, list it here, and add its name to the `format` parameter below
 * and to the choices of the `report` command. `views.ts` and `wording.ts` have what formats share.
 */
const FORMATS = {
  human: humanReport,
  json: formatDocument,
  html: htmlReport,
  markdown: markdownReport,
  github: githubAnnotations,
} satisfies Record<string, Renderer>;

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
  return FORMATS[format](report, options);
}
