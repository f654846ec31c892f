import { plural } from "../../diagnostics/text.ts";
import { initContract } from "../../sources/init.ts";
import { EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";

export async function run(invocation: Invocation): Promise<number> {
  if (invocation.operands.length !== 1) invocation.failUsage("init takes one module.");
  const result = await initContract(invocation.operands[0]);
  invocation.show(result, (style) => [
    style.green(`Wrote ${result.path}, with ${plural(result.targets.length, "contract")}.`),
    "Narrow its inputs to what the requirements allow, then run: specproof test --criterion full-v1",
  ]);
  return EXIT_SUCCESS;
}
