import { quickCalls } from "../../codegen/quick_calls.ts";
import type { Gates } from "../../evidence/gate.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { projectRoot } from "../../host/config.ts";
import { interruptible } from "../../host/signals.ts";
import { watch } from "../../host/watch.ts";
import { runTests } from "../../observe/run_tests.ts";
import { reportLines } from "../../render/terminal/report.ts";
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
      const report = await runTests({ ...options, signal });
      return showAndGate(report, gates, invocation);
    };
    if (!invocation.isOn("watch")) return await runOnce();
    await watch(await projectRoot(), signal, runOnce);
    return EXIT_SUCCESS;
  });
}

/** Prints the report and the gates' verdict, and returns the exit status. */
function showAndGate(
  report: CoverageReport,
  gates: Gates | undefined,
  invocation: Invocation,
): number {
  const all = invocation.isOn("all");
  invocation.show(
    report,
    (style) => reportLines(report, style, { all, callsFor: quickCalls(report) }),
  );
  const status = applyGates(report, gates, invocation);
  if (status !== EXIT_SUCCESS) return status;
  return report.tests_passed ? EXIT_SUCCESS : EXIT_FINDINGS;
}
