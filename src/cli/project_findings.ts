import { Acceptance } from "../evidence/baseline/acceptance.ts";
import type { Gates } from "../evidence/gate.ts";
import type { CoverageReport } from "../evidence/report.ts";
import type { TrialFinding } from "../evidence/trial_report.ts";
import { projectRoot } from "../host/config.ts";
import { statOf } from "../host/files.ts";
import { readBaseline } from "../sources/reports/read_baseline.ts";
import { currentFindings } from "../sources/reports/saved_findings.ts";
import type { Invocation } from "./invocation.ts";
import { baselinePath } from "./options.ts";

/** What the last `try` found in the report's targets, unless it has been changed or accepted since. */
export async function findingsToShow(
  report: CoverageReport,
  gates: Gates | undefined,
  invocation: Invocation,
): Promise<TrialFinding[]> {
  const findings = (await currentFindings(await projectRoot())).filter(({ target }) =>
    Object.hasOwn(report.calls, target)
  );
  if (findings.length === 0) return [];
  const path = await baselinePath(invocation);
  const baseline = gates?.baseline ?? (statOf(path) ? await readBaseline(path) : undefined);
  const acceptance = new Acceptance(report, baseline);
  return findings.filter((finding) => !acceptance.dismissesFinding(finding));
}
