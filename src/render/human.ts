import { quickCalls } from "../codegen/quick_calls.ts";
import type { CoverageReport } from "../evidence/report.ts";
import type { RenderOptions } from "./options.ts";
import { reportLines } from "./terminal/report.ts";
import { createStyle } from "./terminal/style.ts";

/** The report as `specproof test` prints it in a terminal. */
export function humanReport(
  report: CoverageReport,
  { all, colour = false }: RenderOptions,
): string {
  const lines = reportLines(report, createStyle(colour), { all, callsFor: quickCalls(report) });
  return lines.join("\n") + "\n";
}
