import { interruptible } from "../../host/signals.ts";
import { check } from "../../plan/check/check.ts";
import { checkLines } from "../../render/terminal/plan.ts";
import { loadProject } from "../../sources/load.ts";
import { EXIT_FINDINGS, EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";

export async function run(invocation: Invocation): Promise<number> {
  const options = sharedOptions(invocation);
  const { contracts } = await interruptible((signal) =>
    loadProject({ ...options, signal, recordUse: "declared" })
  );
  const result = await check(contracts);
  invocation.show(result, (style) => checkLines(result, style));
  return result.findings.length > 0 ? EXIT_FINDINGS : EXIT_SUCCESS;
}
