import { join, resolve } from "node:path";
import { type Diagnostic, diagnostic } from "../../diagnostics/error.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { Configs } from "../../host/config.ts";
import { statOf } from "../../host/files.ts";
import { fingerprintOf } from "../../host/fingerprint.ts";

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
  const root = new Configs().rootOf(resolve(cwd), resolve(cwd));
  const changed = Object.entries(fingerprints).map(async ([name, digest]) =>
    statOf(join(root, name))?.isFile && await fingerprintOf(join(root, name)) === digest
      ? []
      : [name]
  );
  return (await Promise.all(changed)).flat();
}

export function changeWarnings(changed: string[]): Diagnostic[] {
  const names = changed.slice(0, 5).join(", ") +
    (changed.length > 5 ? ` and ${changed.length - 5} more` : "");
  return changed.length > 0
    ? [diagnostic("sources_changed", `Changed since the run: ${names}.`)]
    : [];
}
