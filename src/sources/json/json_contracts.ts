import type { ContractForm } from "../../contract/form.ts";
import { fail } from "../../diagnostics/error.ts";
import { isObject } from "../../diagnostics/fields.ts";
import { readText } from "../../host/files.ts";
import { parseLocatedJson } from "../../host/json.ts";

/** Reads one contract or an array of them, and gives each declaration its line. */
export function readJsonContracts(path: string, shownPath: string): ContractForm[] {
  const { value, lines } = parseLocatedJson(readText(path), shownPath);
  const locate = (declaration: unknown): Record<string, unknown> => {
    if (!isObject(declaration)) return {};
    declaration.source = { path: shownPath, line: lines.get(declaration), kind: "json" };
    return declaration;
  };
  return [value].flat().map((form) => {
    if (!isObject(form) || form.kind === "record") {
      fail("invalid_contract", "Expected a contract, or an array of contracts.", {
        source: { path: shownPath, line: 1 },
      });
    }
    const { inputs, other_inputs, combinations, rules } = locate(form);
    [rules].flat().forEach(locate);
    [...Object.values(inputs ?? {}), other_inputs].forEach(locate);
    for (const group of [combinations].flat()) [locate(group).forbid].flat().forEach(locate);
    return form as unknown as ContractForm;
  });
}
