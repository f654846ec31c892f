import { untilChildWorks } from "../../host/child_process.ts";
import { interruptible } from "../../host/signals.ts";
import { loadContracts } from "../../sources/load.ts";
import { EXIT_FINDINGS, EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";

export async function run(invocation: Invocation): Promise<number> {
  const options = sharedOptions(invocation);
  const loading = interruptible((signal) => loadContracts({ ...options, signal }));
  await untilChildWorks(loading);
  const [{ contracts }, { plan }, { planLines }] = await Promise.all([
    loading,
    import("../../plan/plan.ts"),
    import("../../render/terminal/plan.ts"),
  ]);
  const result = await plan(contracts, options);
  invocation.show(result, (style) => planLines(result, style));
  return result.findings.length > 0 ? EXIT_FINDINGS : EXIT_SUCCESS;
}
