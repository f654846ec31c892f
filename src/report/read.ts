import { fail } from "../diagnostics/error.ts";
import { readText } from "../host/files.ts";
import type { CoverageReport } from "./report.ts";

export const MOST_REPORT_MIB = 500;

/**
 * Reads a saved report of up to 500 MiB. The calls that take a report validate it.
 *
 * @example
 * ```ts
 * import { readReport } from "@specproof/core/project";
 *
 * console.log(readReport("tests/fixtures/report_schema_1.json").missing_count);
 * ```
 */
export function readReport(path: string): CoverageReport {
  const text = readText(path, MOST_REPORT_MIB);
  try {
    return JSON.parse(text);
  } catch {
    fail("invalid_report", `${path} is not valid JSON. It may have been cut short.`, { path });
  }
}
