import { plural, withSeparators } from "../../diagnostics/text.ts";
import type { TrialReport } from "../../evidence/trial_report.ts";
import { projectRoot } from "../../host/config.ts";
import { statOf } from "../../host/files.ts";
import { interruptible } from "../../host/signals.ts";
import { print, showStatusLine } from "../../host/terminal.ts";
import { trialLines } from "../../render/terminal/trials.ts";
import { trialMarkdown } from "../../render/trial_markdown.ts";
import { writeTestFile } from "../../sources/compiler/write_tests.ts";
import { readBaseline } from "../../sources/reports/read_baseline.ts";
import { saveFindings } from "../../sources/reports/saved_findings.ts";
import { findingTestsCode } from "../../trial/finding_tests.ts";
import { runTrials, type TrialRun, type TryOptions } from "../../trial/try_calls.ts";
import { EXIT_FINDINGS, EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";
import { baselinePath, sharedOptions } from "../options.ts";
import { askedTestFile } from "../test_file.ts";

const TEST_FILE_NAME = "findings_test.ts";

export async function run(invocation: Invocation): Promise<number> {
  const file = await askedTestFile(invocation, TEST_FILE_NAME);
  const path = await baselinePath(invocation);
  const all = invocation.isOn("all");
  const { report: found, confirmed } = await withProgressLine({
    ...sharedOptions(invocation),
    args: invocation.runnerArgs,
    report: invocation.text("report"),
    outputToStderr: invocation.format !== "human",
    against: invocation.text("against"),
    since: invocation.text("since"),
    baseline: statOf(path) ? await readBaseline(path) : undefined,
    all,
  });
  await saveFindings(found.findings, await projectRoot());
  const written = file && confirmed.length > 0
    ? await writeTestFile(
      file,
      await projectRoot(),
      (dialect, specifierOf) => findingTestsCode(confirmed, dialect, specifierOf),
    )
    : undefined;
  const report: TrialReport = { ...found, written };
  if (invocation.format === "markdown") print(trialMarkdown(report));
  else invocation.show(report, (style) => trialLines(report, style, all));
  return report.findings.length > 0 ? EXIT_FINDINGS : EXIT_SUCCESS;
}

async function withProgressLine(options: TryOptions): Promise<TrialRun> {
  const onProgress: TryOptions["onProgress"] = ({ tried, total, trials }) => {
    const calls = plural(trials, "call");
    showStatusLine(
      tried < total
        ? `Trying target ${withSeparators(tried + 1)} of ${withSeparators(total)}, ${calls} so far`
        : `Confirming what ${calls} showed`,
    );
  };
  try {
    return await interruptible((signal) => runTrials({ ...options, signal, onProgress }));
  } finally {
    showStatusLine("");
  }
}
