import { interruptible } from "../../host/signals.ts";
import { plan } from "../../plan/plan.ts";
import { planLines } from "../../render/terminal/plan.ts";
import { loadContracts } from "../../sources/load.ts";
import { EXIT_FINDINGS, EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";

export async function run(invocation: Invocation): Promise<number> {
  const options = sharedOptions(invocation);
  const { contracts } = await interruptible((signal) => loadContracts({ ...options, signal }));
  const result = await plan(contracts, options);
  invocation.show(result, (style) => planLines(result, style));
  return result.findings.length > 0 ? EXIT_FINDINGS : EXIT_SUCCESS;
}
