import { join } from "node:path";
import { type Diagnostic, diagnostic } from "../../diagnostics/error.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { Configs } from "../../host/config.ts";
import { absolutePath, isFile } from "../../host/files.ts";
import { fingerprintOf } from "../../host/fingerprint.ts";

const MOST_NAMED = 5;

/**
 * The target modules and test files that have changed or gone since a report was made.
 *
 * @example
 * ```ts
 * import { changedSources, readReport } from "@specproof/core/project";
 *
 * const report = readReport("tests/fixtures/report_schema_1.json");
 * console.log(await changedSources(report, "examples/constrained_pairs"));
 * ```
 */
export async function changedSources(
  { fingerprints }: CoverageReport,
  cwd = ".",
): Promise<string[]> {
  const root = await new Configs().rootOf(absolutePath(cwd));
  const names = Object.keys(fingerprints);
  const current = await Promise.all(
    names.map((name) => join(root, name)).map((path) =>
      isFile(path) ? fingerprintOf(path) : undefined
    ),
  );
  return names.filter((name, index) => current[index] !== fingerprints[name]);
}

export function changeWarnings(changed: string[]): Diagnostic[] {
  if (changed.length === 0) return [];
  const names = changed.slice(0, MOST_NAMED).join(", ");
  const others = changed.length > MOST_NAMED ? ` and ${changed.length - MOST_NAMED} more` : "";
  return [diagnostic("sources_changed", `Changed since the run: ${names}${others}.`)];
}
