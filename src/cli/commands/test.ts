import { untilChildWorks } from "../../host/child_process.ts";
import { projectRoot } from "../../host/config.ts";
import { interruptible } from "../../host/signals.ts";
import { watch } from "../../host/watch.ts";
import { runTests } from "../../observe/run_tests.ts";
import { EXIT_FINDINGS, EXIT_SUCCESS } from "../commands.ts";
import { exitStatusOf, gatesOf, printVerdict, verdictOn } from "../gating.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";

export async function run(invocation: Invocation): Promise<number> {
  const options = {
    ...sharedOptions(invocation),
    args: invocation.runnerArgs,
    report: invocation.text("report"),
    outputToStderr: invocation.format === "json",
  };
  const gates = await gatesOf(invocation);
  return await interruptible(async (signal) => {
    const runOnce = async (): Promise<number> => {
      const running = runTests({ ...options, signal });
      await untilChildWorks(running);
      const [report, { humanLines }, { findingsToShow }] = await Promise.all([
        running,
        import("../../render/human.ts"),
        import("../project_findings.ts"),
      ]);
      const all = invocation.isOn("all");
      const verdict = await verdictOn(report, gates, invocation);
      const findings = await findingsToShow(report, gates, invocation);
      invocation.show(report, (style) => humanLines(report, style, { all, verdict, findings }));
      if (verdict) printVerdict(verdict, invocation);
      const status = exitStatusOf(report, verdict);
      return status === EXIT_SUCCESS && !report.tests_passed ? EXIT_FINDINGS : status;
    };
    if (!invocation.isOn("watch")) return await runOnce();
    await watch(await projectRoot(), signal, runOnce);
    return EXIT_SUCCESS;
  });
}
