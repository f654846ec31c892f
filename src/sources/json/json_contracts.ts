import type { ContractForm } from "../../contract/form.ts";
import { fail } from "../../diagnostics/error.ts";
import { type Fields, isObject } from "../../diagnostics/fields.ts";
import { readText } from "../../host/files.ts";
import { parseLocatedJson } from "../../host/jsonc.ts";

/** Reads one contract or an array of them, and gives each declaration its line. */
export function readJsonContracts(path: string, shownPath: string): ContractForm[] {
  const { value, lines } = parseLocatedJson(readText(path), shownPath);
  const forms: ContractForm[] = [];
  for (const form of asList(value)) {
    if (!isObject(form) || form.kind === "record") {
      fail("invalid_contract", "Expected a contract, or an array of contracts.", {
        source: { path: shownPath, line: 1 },
      });
    }
    for (const declaration of declarationsIn(form)) {
      declaration.source = { path: shownPath, line: lines.get(declaration), kind: "json" };
    }
    forms.push(form as unknown as ContractForm);
  }
  return forms;
}

/** The contract, and the parts of it that messages can point to. Nothing has been validated yet. */
function declarationsIn(form: Fields): Fields[] {
  const groups = asList(form.combinations).filter(isObject);
  return [
    form,
    ...asList(form.rules),
    ...Object.values(form.inputs ?? {}),
    form.other_inputs,
    ...groups,
    ...groups.flatMap((group) => asList(group.forbid)),
  ].filter(isObject);
}

function asList(oneOrMany: unknown): unknown[] {
  return Array.isArray(oneOrMany) ? oneOrMany : [oneOrMany];
}
