import { SpecProofError } from "../../diagnostics/error.ts";
import { plural } from "../../diagnostics/text.ts";
import { Acceptance } from "../../evidence/baseline/acceptance.ts";
import type { Baseline } from "../../evidence/baseline/baseline.ts";
import { baselineOf, withDismissal } from "../../evidence/baseline/rewrite.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { readText, statOf, writeAtomically } from "../../host/files.ts";
import { baselineText, withCommentsOf } from "../../sources/reports/baseline_text.ts";
import { changedSources, changeWarnings } from "../../sources/reports/changed_sources.ts";
import { readBaselineToRewrite } from "../../sources/reports/read_baseline.ts";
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
  const report = readReport(...await reportPathsToRead(invocation));
  // Reading the old baseline also keeps any other kind of file from being replaced.
  const earlier = statOf(path) ? await readBaselineToRewrite(path) : undefined;
  if (name !== undefined) {
    const extended = withDismissal(report, earlier, name, reason!);
    await save(path, extended, new Map());
    invocation.show(extended, (style) => [style.plain(`${path} accepts ${name} for good.`)]);
    return EXIT_SUCCESS;
  }
  const baseline = baselineOf(report, earlier);
  const [staleness] = changeWarnings(await changedSources(report));
  if (staleness) throw new SpecProofError(staleness);
  const acceptance = new Acceptance(report, earlier);
  const presentIds = presentIdsOf(report, acceptance);
  await save(path, baseline, presentIds);

  const accepted = new Set(baseline.accepted);
  const kept = [...presentIds.values()].filter((id) => accepted.has(id)).length;
  const dropped = (earlier?.accepted.length ?? 0) - kept;
  const added = accepted.size - kept;
  const lines = [
    `${path} accepts ${plural(accepted.size, "gap")}: ${added} added, ${dropped} dropped.`,
    ...acceptance.idleDismissals.map(({ name }) =>
      `${name} no longer applies. Its reason stays until you delete it.`
    ),
  ];
  invocation.show(baseline, (style) => lines.map(style.plain));
  return EXIT_SUCCESS;
}

/** For each entry of the earlier baseline that lists a row of the report, that row's ID. */
function presentIdsOf(report: CoverageReport, acceptance: Acceptance): Map<string, string> {
  return new Map(report.obligations.flatMap((row) => {
    const entry = acceptance.entryFor(row);
    return entry === undefined ? [] : [[entry, row.id]];
  }));
}

async function save(
  path: string,
  baseline: Baseline,
  presentIds: Map<string, string>,
): Promise<void> {
  const earlierText = statOf(path) ? readText(path) : "";
  writeAtomically(path, await withCommentsOf(earlierText, baselineText(baseline), presentIds));
}
