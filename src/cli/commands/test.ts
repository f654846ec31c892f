import type { Gates } from "../../evidence/gate.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { untilChildWorks } from "../../host/child_process.ts";
import { projectRoot } from "../../host/config.ts";
import { interruptible } from "../../host/signals.ts";
import { watch } from "../../host/watch.ts";
import { runTests } from "../../observe/run_tests.ts";
import { EXIT_FINDINGS, EXIT_SUCCESS } from "../commands.ts";
import { applyGates, gatesOf } from "../gating.ts";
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
      const [report, { quickCalls }, { reportLines }] = await Promise.all([
        running,
        import("../../codegen/quick_calls.ts"),
        import("../../render/terminal/report.ts"),
      ]);
      const all = invocation.isOn("all");
      invocation.show(
        report,
        (style) => reportLines(report, style, { all, callsFor: quickCalls(report) }),
      );
      return exitStatus(report, gates, invocation);
    };
    if (!invocation.isOn("watch")) return await runOnce();
    await watch(await projectRoot(), signal, runOnce);
    return EXIT_SUCCESS;
  });
}

/** Prints the gates' verdict, and returns the exit status. */
function exitStatus(
  report: CoverageReport,
  gates: Gates | undefined,
  invocation: Invocation,
): number {
  const status = applyGates(report, gates, invocation);
  if (status !== EXIT_SUCCESS) return status;
  return report.tests_passed ? EXIT_SUCCESS : EXIT_FINDINGS;
}
