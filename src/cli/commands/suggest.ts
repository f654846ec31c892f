import { suggestedTestsCode } from "../../codegen/suggested_tests.ts";
import { requireCompleteRun } from "../../evidence/validate.ts";
import { projectRoot } from "../../host/config.ts";
import { suggestionLines, targetsLeftUnlisted } from "../../render/terminal/suggestions.ts";
import { writeTestFile } from "../../sources/compiler/write_tests.ts";
import { currentContracts } from "../../sources/load.ts";
import { changedSources, changeWarnings } from "../../sources/reports/changed_sources.ts";
import { readUnvalidatedReport } from "../../sources/reports/read_report.ts";
import { withoutRefusedCalls } from "../../suggest/checked_drafts.ts";
import { runJobWithPauses } from "../../suggest/run_job.ts";
import { draftJob, suggestionsDocument } from "../../suggest/suggest.ts";
import { EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";
import { savedReportPath, sharedOptions } from "../options.ts";
import { withProgress } from "../progress.ts";
import { askedTestFile } from "../test_file.ts";

const TEST_FILE_NAME = "suggested_test.ts";

export async function run(invocation: Invocation): Promise<number> {
  const options = sharedOptions(invocation);
  const file = await askedTestFile(invocation, TEST_FILE_NAME);
  const report = readUnvalidatedReport(await savedReportPath(invocation));
  requireCompleteRun(report);
  const isBrief = invocation.format === "human" && !invocation.isOn("all") && !file;
  // Calls that will not be shown need not be drafted and compiled.
  const omitted = isBrief ? targetsLeftUnlisted(report) : new Set<string>();
  const drafted = await withProgress(async (jobOptions) => {
    const { signal } = jobOptions;
    const contracts = await currentContracts(report, { ...options, signal });
    const job = await draftJob(report, { ...options, contracts }, (target) => !omitted.has(target));
    return runJobWithPauses(job, jobOptions);
  });
  const root = await projectRoot();
  const { drafts, warnings } = await withoutRefusedCalls(drafted.drafts, root);
  const written = file && drafts.length > 0
    ? await writeTestFile(
      file,
      root,
      (dialect, specifierOf) => suggestedTestsCode(drafts, dialect, specifierOf),
    )
    : undefined;

  const changed = await changedSources(report);
  const document = {
    ...suggestionsDocument(report, { ...drafted, drafts }),
    changed_sources: changed,
    written,
  };
  invocation.show(
    document,
    (style) => suggestionLines(document, report, style, invocation.isOn("all")),
  );
  invocation.warn([...report.incomplete_reasons, ...warnings, ...changeWarnings(changed)]);
  return EXIT_SUCCESS;
}
