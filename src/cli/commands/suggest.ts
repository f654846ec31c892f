import { plural } from "../../diagnostics/text.ts";
import { requireCompleteRun } from "../../evidence/validate.ts";
import { labelledLine } from "../../render/terminal/lines.ts";
import type { Style } from "../../render/terminal/style.ts";
import { currentContracts } from "../../sources/load.ts";
import { changedSources, changeWarnings } from "../../sources/reports/changed_sources.ts";
import { readUnvalidatedReport } from "../../sources/reports/read_report.ts";
import { runJobWithPauses } from "../../suggest/run_job.ts";
import { type Suggestions, suggestJob } from "../../suggest/suggest.ts";
import type { Invocation } from "../invocation.ts";
import { savedReportPath, sharedOptions } from "../options.ts";
import { withProgress } from "../progress.ts";

export async function run(invocation: Invocation): Promise<number> {
  const options = sharedOptions(invocation);

  const report = readUnvalidatedReport(await savedReportPath(invocation));
  requireCompleteRun(report);
  const result = await withProgress(async (driving) => {
    const contracts = await currentContracts(report.contracts, {
      ...options,
      signal: driving.signal,
    });
    return runJobWithPauses(await suggestJob(report, { ...options, contracts }), driving);
  });
  const changed_sources = await changedSources(report);
  invocation.show({ ...result, changed_sources }, (style) => lines(result, style));
  invocation.warn(changeWarnings(changed_sources));
  return 0;
}

function lines(result: Suggestions, style: Style): string[] {
  const { suggestions, lower_bound, missing_obligation_count, source_run_id, source_tests_passed } =
    result;
  const run = style.dim(
    `From run ${source_run_id}, whose tests ${source_tests_passed ? "passed" : "failed"}.`,
  );
  if (suggestions.length === 0) return [style.green("Nothing is missing."), run];
  const targets = [...Map.groupBy(suggestions, (row) => row.target)].flatMap(([target, rows]) => [
    style.bold(target),
    ...rows.map(({ call, covers, forbidden }) =>
      labelledLine(forbidden ? "forbidden" : "try", call, style.green, style) +
      style.dim(`  // covers ${covers.length}`)
    ),
    "",
  ]);
  const size = result.minimality === "proven"
    ? "No fewer can."
    : `At least ${lower_bound} are needed.`;
  return [
    ...targets,
    `${plural(suggestions.length, "call")} for ${
      plural(missing_obligation_count, "missing input")
    }. ${size}`,
    "Take each expected result from a requirement, never from the code under test.",
    run,
  ];
}
