import { plural } from "../../diagnostics/text.ts";
import { diagnosticLines } from "../../render/terminal/lines.ts";
import { exportSkills } from "../../skills/export.ts";
import type { Invocation } from "../invocation.ts";

export function run(invocation: Invocation): number {
  if (invocation.operands.join(" ") !== "export") {
    invocation.misuse("Expected: skills export --to DIR.");
  }
  const result = exportSkills(
    invocation.text("to") ?? invocation.misuse("skills export needs --to DIR."),
  );
  const { errors, exported, unchanged, destination } = result;
  invocation.show(
    result,
    (style) =>
      errors.length > 0 ? errors.flatMap((error) => diagnosticLines(error, style)) : [
        ...exported.map((name) => `wrote ${name}`),
        style.green(
          `${
            plural(exported.length, "file")
          } written and ${unchanged.length} unchanged in ${destination}.`,
        ),
      ],
  );
  return errors.length > 0 ? 2 : 0;
}
