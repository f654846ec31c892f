import { join } from "node:path";
import { formatDocument } from "../../diagnostics/document.ts";
import { SpecProofError } from "../../diagnostics/error.ts";
import { plural } from "../../diagnostics/text.ts";
import { baselineOf } from "../../evidence/gate.ts";
import { projectRoot } from "../../host/config.ts";
import { statOf, writeAtomically } from "../../host/files.ts";
import { changedSources, changeWarnings } from "../../sources/reports/changed_sources.ts";
import { readBaseline } from "../../sources/reports/read_baseline.ts";
import { readReport } from "../../sources/reports/read_report.ts";
import { EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";
import { reportPathsToRead } from "../options.ts";

export async function run(invocation: Invocation): Promise<number> {
  const path = invocation.text("baseline") ?? join(await projectRoot(), "specproof-baseline.json");
  const reportPaths = await reportPathsToRead(invocation);
  const report = readReport(...reportPaths);
  // Reading the old baseline also keeps any other kind of file from being replaced.
  const oldBaseline = statOf(path) ? await readBaseline(path) : undefined;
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
