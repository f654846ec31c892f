import { explain, type Explanation } from "../../diagnostics/explain.ts";
import type { Style } from "../../render/terminal/style.ts";
import { EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";

export function run(invocation: Invocation): number {
  if (invocation.operands.length > 1) invocation.failUsage("explain takes one code.");
  const result = explain(invocation.operands[0]);
  invocation.show(result, (style) => explanationLines(result, style));
  return EXIT_SUCCESS;
}

function explanationLines({ codes }: Explanation, style: Style): string[] {
  return codes.flatMap(({ code, meaning, remedy }) => [
    style.bold(code),
    `  ${meaning}`,
    `  ${remedy}`,
  ]);
}
