import { plural } from "../../diagnostics/text.ts";
import { diagnosticLines } from "../../render/terminal/lines.ts";
import type { Style } from "../../render/terminal/style.ts";
import { exportSkills, type SkillsExport } from "../../skills/export.ts";
import { EXIT_ERROR, EXIT_SUCCESS } from "../commands.ts";
import type { Invocation } from "../invocation.ts";

export function run(invocation: Invocation): number {
  if (invocation.operands.join(" ") !== "export") {
    invocation.failUsage("Expected: skills export --to DIR.");
  }
  const folder = invocation.text("to");
  if (folder === undefined) invocation.failUsage("skills export needs --to DIR.");
  const result = exportSkills(folder);
  invocation.show(result, (style) => exportLines(result, style));
  return result.errors.length > 0 ? EXIT_ERROR : EXIT_SUCCESS;
}

function exportLines(
  { errors, exported, unchanged, destination }: SkillsExport,
  style: Style,
): string[] {
  if (errors.length > 0) return errors.flatMap((error) => diagnosticLines(error, style));
  const files = plural(exported.length, "file");
  return [
    ...exported.map((name) => `wrote ${name}`),
    style.green(`${files} written and ${unchanged.length} unchanged in ${destination}.`),
  ];
}
