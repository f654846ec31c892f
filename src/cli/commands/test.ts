import { quickCalls } from "../../codegen/quick_calls.ts";
import { projectRoot } from "../../host/config.ts";
import { interruptible } from "../../host/signals.ts";
import { watch } from "../../host/watch.ts";
import { runTests } from "../../observe/run_tests.ts";
import { reportLines } from "../../render/terminal/report.ts";
import { applyGates, gatesOf } from "../gating.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";

export async function run(invocation: Invocation): Promise<number> {
  const options = {
    ...sharedOptions(invocation),
    args: invocation.passed,
    report: invocation.text("report"),
    outputToStderr: invocation.format === "json",
  };
  const gates = await gatesOf(invocation);
  return await interruptible(async (signal) => {
    const runOnce = async (): Promise<number> => {
      const report = await runTests({ ...options, signal });
      invocation.show(
        report,
        (style) =>
          reportLines(report, style, { all: invocation.isOn("all"), callsFor: quickCalls(report) }),
      );
      return applyGates(report, gates, invocation) || Number(!report.tests_passed);
    };
    if (!invocation.isOn("watch")) return await runOnce();
    await watch(await projectRoot(), signal, runOnce);
    return 0;
  });
}
