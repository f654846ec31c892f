import { explain } from "../../diagnostics/explain.ts";
import type { Invocation } from "../invocation.ts";

export function run(invocation: Invocation): number {
  if (invocation.operands.length > 1) invocation.misuse("explain takes one code.");
  const result = explain(invocation.operands[0]);
  invocation.show(
    result,
    (style) =>
      result.codes.flatMap((
        { code, meaning, remedy },
      ) => [style.bold(code), `  ${meaning}`, `  ${remedy}`]),
  );
  return 0;
}
