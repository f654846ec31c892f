// Turns what the type reader says into contracts.
import { compileContract } from "../../contract/compile.ts";
import type { CompiledContract } from "../../contract/compiled.ts";
import type { ContractForm, ForbidForm, GroupForm, InputForm } from "../../contract/form.ts";
import { requireSignature } from "../../contract/signature.ts";
import { readTerms } from "../../contract/terms.ts";
import { countTuples } from "../../covering/subsets.ts";
import { fail, isSpecProofError } from "../../diagnostics/error.ts";
import { isObject } from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import type { Description } from "./protocol.ts";

const MOST_INFERRED_PAIRS = 300;

/** Finite inputs pair with each other, the smallest first, for as long as the pairs stay few. */
export function inferredContract(
  target: string,
  { inputs, forbids, parameters, spellings, source }: Description,
): ContractForm {
  const sizeOf = ([, form]: [string, InputForm]): number =>
    form.kind === "values" ? (form.values as unknown[]).length : 0;
  const finite = inputs.filter((input) => sizeOf(input) > 1);
  const smallest = finite.toSorted((a, b) => sizeOf(a) - sizeOf(b))
    .filter((_, at, all) =>
      countTuples(all.slice(0, at + 1).map(sizeOf), 2) <= MOST_INFERRED_PAIRS
    );
  const paired = finite.filter((input) => smallest.includes(input)).map(([name]) => name);
  const unpaired = finite.map(([name]) => name).filter((name) => !paired.includes(name));
  const form: ContractForm = {
    kind: "contract",
    schema_version: 1,
    target,
    inferred: true,
    inputs: Object.fromEntries(inputs),

    notes: unpaired.length > 0
      ? [`${unpaired.join(", ")}: not paired, past the limit of ${MOST_INFERRED_PAIRS} pairs`]
      : undefined,
    parameters,
    spellings,
    source,
  };
  const named = forbids.length > 0 ? namedIn(compileContract(form), forbids) : [];
  const group = paired.length > 1
    ? withForbids({ inputs: paired, all_allowed: true }, named)
    : undefined;
  const others = named.filter((forbid) => !group?.forbid?.includes(forbid));
  return {
    ...form,
    combinations: group ? [group] : [],
    forbid: others.length > 0 ? others : undefined,
  };
}

function withForbids(group: GroupForm, forbids: ForbidForm[]): GroupForm {
  const own = forbids.filter(({ when }) =>
    Object.keys(when).every((name) => group.inputs.includes(name))
  );
  return own.length === 0
    ? group
    : { ...group, all_allowed: undefined, forbid: [...group.forbid ?? [], ...own] };
}

/** A `types: true` contract with its undeclared inputs filled in, and its declared ones bounded. */
export function completeContract(
  { types: _, ...form }: ContractForm,
  description: Description,
): ContractForm {
  const { target, source, other_inputs } = form;
  const bounds = new Map(description.bounds);
  const declared = Object.entries(form.inputs ?? {}).map(([name, input]): [string, InputForm] => [
    name,
    isObject(input) && bounds.has(name) && !/^(excluded|relation)$/.test(input.kind)
      ? { ...input, type: bounds.get(name) }
      : input,
  ]);
  const read = description.inputs.map(([name, input]): [string, InputForm] => {
    if (input.kind !== "excluded") return [name, input];
    if (other_inputs) return [name, other_inputs];
    fail(
      "unsupported_type",
      `Input ${quote(name)} of ${target} cannot be taken from its type: ${input.reason}.`,
      { source: input.source, target },
    );
  });
  const position = ([name]: [string, unknown]): number =>
    description.parameters.findIndex((parameter) => parameter.name === name.split(".")[0]) >>> 0;
  const inputs = Object.fromEntries(
    [...declared, ...read].sort((a, b) => position(a) - position(b)),
  );
  const contract = compileContract({ ...form, inputs, parameters: description.parameters, source });
  requireSignature(contract, description.parameters);

  const forbids = namedIn(contract, description.forbids);
  return {
    ...contract.form,
    spellings: description.spellings,
    combinations: [form.combinations ?? []].flat().map((group) => withForbids(group, forbids)),
  };
}

/** Leaves out the forbids that name a value or partition which an input turned out not to have. */
function namedIn({ inputs, source }: CompiledContract, forbids: ForbidForm[]): ForbidForm[] {
  return forbids.filter(({ when }) => {
    try {
      return readTerms(when, inputs, { label: "types", source }).length > 0;
    } catch (error) {
      if (isSpecProofError(error)) return false;
      throw error;
    }
  });
}
