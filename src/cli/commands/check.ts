import { check } from "../../plan/check/check.ts";
import { checkLines } from "../../render/terminal/plan.ts";
import { loadContracts } from "../../sources/load.ts";
import type { Invocation } from "../invocation.ts";
import { sharedOptions } from "../options.ts";
import { interruptible } from "../signals.ts";

export async function run(invocation: Invocation): Promise<number> {
  const options = sharedOptions(invocation);
  const { contracts } = await interruptible((signal) =>
    loadContracts({ ...options, signal, recordsSuffice: true })
  );
  const result = await check(contracts);
  invocation.show(result, (style) => checkLines(result, style));
  return result.findings.length > 0 ? 1 : 0;
}
