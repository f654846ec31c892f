// What a target's signature asks of a call, so that generated calls pass `deno check`.
import { join } from "node:path";
import type { ContractForm } from "../contract/form.ts";
import { parseTarget } from "../contract/target.ts";
import { typeMembershipTest } from "../contract/type_bounds.ts";
import { SpecProofError } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { withForwardSlashes } from "../host/paths.ts";
import type { Typing } from "./context.ts";

/** The typing of each contract whose target is in a TypeScript module. */
export async function readTypings(
  contracts: ContractForm[],
  root: string,
): Promise<Map<string, Typing>> {
  const typed = contracts.map((form) => ({
    form,
    ...parseTarget(form.target, { label: "contract", source: form.source! }),
  }))
    .filter(({ module }) => /\.m?tsx?$/.test(module));
  if (typed.length === 0) return new Map();
  const { askTypes } = await import("../sources/types/ask.ts");
  const selections = typed.map(({ form, module, name }) => ({
    path: withForwardSlashes(join(root, module)),
    name,
    declared: namesIn(form),
  }));
  const { selected } = await askTypes({ root, modules: [], selections }, []);
  return new Map(typed.flatMap(({ form: { target, source } }, index): [string, Typing][] => {
    const description = selected[index];
    if ("error" in description) {
      if (description.error.code === "unknown_input") {
        throw new SpecProofError({ ...description.error, source, target });
      }
      return [];
    }
    const { bounds, nominal, required } = description;
    const admits = new Map(
      bounds.map((
        [name, own],
      ) => [
        name,
        typeMembershipTest(own.kinds, own.values, { label: "type", source: own.source }),
      ]),
    );
    return [[target, {
      required,
      needsCast: (name, sample) =>
        nominal.includes(name) && sample?.kind !== "undefined" ||
        Boolean(sample) && admits.get(name)?.(sample!) === false,
    }]];
  }));
}

function namesIn({ inputs, setup = {} }: ContractForm): string[] {
  const given = Object.entries(setup).flatMap(([name, value]) => [
    name,
    ...isObject(value) && !value.$kind ? Object.keys(value).map((key) => `${name}.${key}`) : [],
  ]);
  return [
    ...new Set([
      ...Object.keys(inputs).filter((name) => inputs[name].kind !== "excluded"),
      ...given,
    ]),
  ];
}
