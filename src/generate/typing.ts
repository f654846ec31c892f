// What a target's signature asks of a call, so that generated calls pass `deno check`.

import { join } from "node:path";
import type { ContractForm } from "../contract/form.ts";
import type { Sample } from "../contract/sample.ts";
import { parseTarget, type Target } from "../contract/target.ts";
import { typeMembershipTest } from "../contract/type_bounds.ts";
import { SpecProofError } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { withForwardSlashes } from "../host/paths.ts";
import type { FunctionDescription } from "../sources/types/protocol.ts";
import type { Typing } from "./context.ts";

export function isTypeScriptModule(path: string): boolean {
  return [".ts", ".tsx", ".mts", ".mtsx"].some((ending) => path.endsWith(ending));
}

/** The typing of each contract whose target is in a TypeScript module, by target. */
export async function readTypings(
  contracts: ContractForm[],
  root: string,
): Promise<Map<string, Typing>> {
  const typings = new Map<string, Typing>();
  const typed = contracts.filter((form) => isTypeScriptModule(parsedTargetOf(form).module));
  if (typed.length === 0) return typings;

  const { askTypes } = await import("../sources/types/ask.ts");
  const selections = typed.map((form) => {
    const { module, name } = parsedTargetOf(form);
    return { path: withForwardSlashes(join(root, module)), name, declared: suppliedNames(form) };
  });
  const { selected } = await askTypes({ root, modules: [], selections }, []);
  for (const [index, { target, source }] of typed.entries()) {
    const description = selected[index];
    if (!("error" in description)) {
      typings.set(target, typingFrom(description));
    } else if (description.error.code === "unknown_input") {
      // This is a mistake in the contract. After any other error, tests are written without types.
      throw new SpecProofError({ ...description.error, source, target });
    }
  }
  return typings;
}

function parsedTargetOf({ target, source }: ContractForm): Target {
  return parseTarget(target, { label: "contract", source: source! });
}

function typingFrom({ bounds, nominal, required, unread }: FunctionDescription): Typing {
  const membershipTests = new Map(bounds.map(([name, { kinds, values, source }]) => {
    return [name, typeMembershipTest(kinds, values, { label: "type", source })];
  }));
  const needsCast = (name: string, sample?: Sample): boolean => {
    // An enum or a branded type takes no plain literal.
    if (nominal.includes(name) && sample?.kind !== "undefined") return true;
    const isOfType = membershipTests.get(name);
    return sample !== undefined && isOfType !== undefined && !isOfType(sample);
  };
  return { required, unread, needsCast };
}

/** The parameters and properties for which the plan or the setup supplies a value. */
function suppliedNames({ inputs, setup = {} }: ContractForm): string[] {
  const names = new Set(Object.keys(inputs).filter((name) => inputs[name].kind !== "excluded"));
  for (const [name, value] of Object.entries(setup)) {
    names.add(name);
    // An object with a `$kind` stands for another value, such as a Date, and hides its properties.
    if (!isObject(value) || value.$kind) continue;
    for (const key of Object.keys(value)) names.add(`${name}.${key}`);
  }
  return [...names];
}
