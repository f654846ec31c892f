import { untilChildWorks } from "../../host/child_process.ts";
import { interruptible } from "../../host/signals.ts";
import { loadProject } from "../../sources/load.ts";
import { EXIT_FINDINGS, EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";

export async function run(invocation: Invocation): Promise<number> {
  const options = sharedOptions(invocation);
  const loading = interruptible((signal) =>
    loadProject({ ...options, signal, recordUse: "declared" })
  );
  await untilChildWorks(loading);
  const [{ contracts }, { check }, { checkLines }] = await Promise.all([
    loading,
    import("../../plan/check/check.ts"),
    import("../../render/terminal/plan.ts"),
  ]);
  const result = await check(contracts);
  invocation.show(result, (style) => checkLines(result, style));
  return result.findings.length > 0 ? EXIT_FINDINGS : EXIT_SUCCESS;
}
