import type { Suggestion } from "../../codegen/suggestions.ts";
import { plural } from "../../diagnostics/text.ts";
import { requireCompleteRun } from "../../evidence/validate.ts";
import { labelledLine } from "../../render/terminal/lines.ts";
import type { Style } from "../../render/terminal/style.ts";
import { currentContracts } from "../../sources/load.ts";
import { changedSources, changeWarnings } from "../../sources/reports/changed_sources.ts";
import { readUnvalidatedReport } from "../../sources/reports/read_report.ts";
import { runJobWithPauses } from "../../suggest/run_job.ts";
import { type Suggestions, suggestJob } from "../../suggest/suggest.ts";
import { EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";
import { savedReportPath, sharedOptions } from "../options.ts";
import { withProgress } from "../progress.ts";

export async function run(invocation: Invocation): Promise<number> {
  const options = sharedOptions(invocation);
  const report = readUnvalidatedReport(await savedReportPath(invocation));
  requireCompleteRun(report);
  const result = await withProgress(async (jobOptions) => {
    const { signal } = jobOptions;
    const contracts = await currentContracts(report.contracts, { ...options, signal });
    const job = await suggestJob(report, { ...options, contracts });
    return runJobWithPauses(job, jobOptions);
  });
  const changed = await changedSources(report);
  const document = { ...result, changed_sources: changed };
  invocation.show(document, (style) => suggestionLines(result, style));
  invocation.warn([...report.incomplete_reasons, ...changeWarnings(changed)]);
  return EXIT_SUCCESS;
}

function suggestionLines(result: Suggestions, style: Style): string[] {
  const outcome = result.source_tests_passed ? "passed" : "failed";
  const runLine = style.dim(`From run ${result.source_run_id}, whose tests ${outcome}.`);
  if (result.suggestions.length === 0) {
    return [style.green("Nothing is known to be missing."), runLine];
  }

  const byTarget = Map.groupBy(result.suggestions, ({ target }) => target);
  const targetLines = [...byTarget].flatMap(([target, suggestions]) => [
    style.bold(target),
    ...suggestions.map((suggestion) => callLine(suggestion, style)),
    "",
  ]);
  return [
    ...targetLines,
    sizeLine(result),
    "Take each expected result from a requirement, never from the code under test.",
    runLine,
  ];
}

function callLine({ call, covers, forbidden }: Suggestion, style: Style): string {
  const label = forbidden ? "forbidden" : "try";
  return labelledLine(label, call, style.green, style) + style.dim(`  // covers ${covers.length}`);
}

function sizeLine(result: Suggestions): string {
  const calls = plural(result.suggestions.length, "call");
  const inputs = plural(result.missing_obligation_count, "missing input");
  const bound = result.minimality === "proven"
    ? "No fewer can."
    : `At least ${result.lower_bound} are needed.`;
  return `${calls} for ${inputs}. ${bound}`;
}
