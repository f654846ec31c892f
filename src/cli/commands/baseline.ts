import { join } from "node:path";
import { formatDocument } from "../../diagnostics/document.ts";
import { plural } from "../../diagnostics/text.ts";
import { baselineOf } from "../../evidence/gate.ts";
import { projectRoot } from "../../host/config.ts";
import { statOf, writeAtomically } from "../../host/files.ts";
import { changedSources, changeWarnings } from "../../sources/reports/changed_sources.ts";
import { readReport } from "../../sources/reports/read_report.ts";
import { loadBaseline } from "../gating.ts";
import type { Invocation } from "../invocation.ts";
import { savedReportPath } from "../options.ts";

export async function run(invocation: Invocation): Promise<number> {
  const path = invocation.text("baseline") ?? join(await projectRoot(), "specproof-baseline.json");
  const [first = await savedReportPath(invocation), ...others] = invocation.operands;
  const report = readReport(first, ...others);
  const baseline = baselineOf(report);
  // Reading the old one also keeps any other kind of file from being replaced.
  const old = new Set(statOf(path) ? (await loadBaseline(path)).accepted : []);
  const added = baseline.accepted.filter((id) => !old.delete(id)).length;
  writeAtomically(path, formatDocument(baseline));
  invocation.warn(changeWarnings(await changedSources(report)));
  invocation.show(
    baseline,
    (
      style,
    ) => [
      style.plain(
        `${path} accepts ${
          plural(baseline.accepted.length, "gap")
        }: ${added} added, ${old.size} dropped.`,
      ),
    ],
  );
  return 0;
}
