import { runTests } from "../../collect/run/run_tests.ts";
import { reportLines } from "../../report/human.ts";
import { quickCalls } from "../../suggest/suggest.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";
import { interruptible } from "../signals.ts";

export async function run(invocation: Invocation): Promise<number> {
  const options = {
    ...sharedOptions(invocation),
    args: invocation.passed,
    report: invocation.text("report"),
    outputToStderr: invocation.format === "json",
  };
  const report = await interruptible((signal) => runTests({ ...options, signal }));
  invocation.show(
    report,
    (style) =>
      reportLines(report, style, { all: invocation.isOn("all"), callsFor: quickCalls(report) }),
  );
  if (report.errors.length + report.incomplete_reasons.length > 0) return 2;
  const isShort = invocation.isOn("fail-on-missing") && report.missing_count > 0;
  return report.findings.length > 0 || !report.tests_passed || isShort ? 1 : 0;
}
