import { interruptible } from "../../host/signals.ts";
import { loadProject } from "../../sources/load.ts";
import { EXIT_FINDINGS, EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";

export async function run(invocation: Invocation): Promise<number> {
  const options = sharedOptions(invocation);
  // The contracts load in a child process, and the rest of this command loads meanwhile.
  const [{ contracts }, { check }, { checkLines }] = await Promise.all([
    interruptible((signal) => loadProject({ ...options, signal, recordUse: "declared" })),
    import("../../plan/check/check.ts"),
    import("../../render/terminal/plan.ts"),
  ]);
  const result = await check(contracts);
  invocation.show(result, (style) => checkLines(result, style));
  return result.findings.length > 0 ? EXIT_FINDINGS : EXIT_SUCCESS;
}
