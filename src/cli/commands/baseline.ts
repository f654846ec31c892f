import { formatDocument } from "../../diagnostics/document.ts";
import { SpecProofError } from "../../diagnostics/error.ts";
import { plural } from "../../diagnostics/text.ts";
import { withDismissal } from "../../evidence/dismissal.ts";
import { baselineOf } from "../../evidence/gate.ts";
import { statOf, writeAtomically } from "../../host/files.ts";
import { changedSources, changeWarnings } from "../../sources/reports/changed_sources.ts";
import { readBaseline } from "../../sources/reports/read_baseline.ts";
import { readReport } from "../../sources/reports/read_report.ts";
import { EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";
import { baselinePath, reportPathsToRead } from "../options.ts";

export async function run(invocation: Invocation): Promise<number> {
  const path = await baselinePath(invocation);
  const [name, reason] = [invocation.text("accept"), invocation.text("because")?.trim()];
  if ((name === undefined) !== !reason) {
    invocation.failUsage("--accept and --because go together, and the reason cannot be empty.");
  }
  const reportPaths = await reportPathsToRead(invocation);
  const report = readReport(...reportPaths);
  // Reading the old baseline also keeps any other kind of file from being replaced.
  const oldBaseline = statOf(path) ? await readBaseline(path) : undefined;
  if (name !== undefined) {
    const extended = withDismissal(report, oldBaseline, name, reason!);
    writeAtomically(path, formatDocument(extended));
    invocation.show(extended, (style) => [style.plain(`${path} accepts ${name} for good.`)]);
    return EXIT_SUCCESS;
  }
  const baseline = baselineOf(report, oldBaseline);
  const [staleness] = changeWarnings(await changedSources(report));
  if (staleness) throw new SpecProofError(staleness);
  writeAtomically(path, formatDocument(baseline));

  const before = new Set(oldBaseline?.accepted);
  const after = new Set(baseline.accepted);
  const gaps = plural(baseline.accepted.length, "gap");
  const added = [...after].filter((id) => !before.has(id)).length;
  const dropped = [...before].filter((id) => !after.has(id)).length;
  const summary = `${path} accepts ${gaps}: ${added} added, ${dropped} dropped.`;
  invocation.show(baseline, (style) => [style.plain(summary)]);
  return EXIT_SUCCESS;
}
