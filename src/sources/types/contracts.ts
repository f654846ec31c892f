// Turns the type reader's descriptions into contracts.
import { compileContract } from "../../contract/compile.ts";
import type { CompiledContract } from "../../contract/compiled.ts";
import type { ContractForm, ForbidForm, GroupForm, InputForm } from "../../contract/form.ts";
import { isPathInside, parameterOf } from "../../contract/input_names.ts";
import { type Parameter, requireSignature } from "../../contract/signature.ts";
import { readTerms } from "../../contract/terms.ts";
import { countTuples } from "../../covering/subsets.ts";
import { fail, isSpecProofError } from "../../diagnostics/error.ts";
import { isObject } from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import type { FunctionDescription } from "./protocol.ts";

type NamedInput = [name: string, form: InputForm];

const MAX_INFERRED_PAIRS = 300;

/** The contract of a function for which nobody wrote one. It plans what the code tells apart. */
export function inferredContract(target: string, description: FunctionDescription): ContractForm {
  const { inputs, parameters, source, remarks } = description;
  const { distinctions, calling, freeText, notes } = description.inference!;
  const planned = new Set(distinctions.flatMap(({ terms }) => terms.map(({ input }) => input)));
  const parameterNames = new Set(parameters.map(({ name }) => name));
  const isPlanned = (name: string): boolean =>
    [...planned].some((input) => input === name || isPathInside(input, name));
  // The domains only say which inputs a report speaks of, so those of idle properties are left out.
  const named = inputs.filter(([name, { kind }]) =>
    kind === "excluded"
      ? parameterNames.has(name) && !isPlanned(name)
      : planned.has(name) || parameterNames.has(name)
  );
  return {
    kind: "contract",
    schema_version: 1,
    target,
    inferred: true,
    inputs: Object.fromEntries(named),
    distinctions,
    calling,
    free_text: freeText,
    notes: notes.length > 0 ? notes : undefined,
    remarks: remarks.length > 0 ? remarks : undefined,
    parameters,
    source,
  };
}

/** A contract for a person to narrow. It has a domain for each input, and pairs the listed ones. */
export function draftContract(target: string, description: FunctionDescription): ContractForm {
  const { inputs, source } = description;
  const paired = choosePairedInputs(inputs);
  const form: ContractForm = { target, inferred: true, inputs: Object.fromEntries(inputs), source };
  const forbids = description.forbids.length > 0
    ? applicableForbids(compileContract(form), description.forbids)
    : [];
  const group = paired.length > 1
    ? withForbids({ inputs: paired, all_allowed: true }, forbids)
    : undefined;
  const forbidsOutsideGroup = forbids.filter((forbid) => !group?.forbid?.includes(forbid));
  return {
    ...form,
    combinations: group ? [group] : [],
    forbid: forbidsOutsideGroup.length > 0 ? forbidsOutsideGroup : undefined,
  };
}

/**
 * Of the inputs that list several values, those that are paired with each other. Those with the
 * fewest values are taken first, until the limit is reached.
 */
function choosePairedInputs(inputs: NamedInput[]): string[] {
  const candidates = inputs
    .filter(([, form]) => form.kind === "values")
    .map(([name, form]) => ({ name, size: (form.values as unknown[]).length }))
    .filter(({ size }) => size > 1);

  const chosen = new Set<string>();
  const sizes: number[] = [];
  for (const { name, size } of candidates.toSorted((a, b) => a.size - b.size)) {
    sizes.push(size);
    if (countTuples(sizes, 2) > MAX_INFERRED_PAIRS) break;
    chosen.add(name);
  }

  return candidates.map(({ name }) => name).filter((name) => chosen.has(name));
}

/**
 * Completes a contract that has `types: true`. Its undeclared inputs come from their types, and
 * each declared one is given the bounds of its type, which the checker compares it with.
 */
export function completeContract(
  { types: _, ...form }: ContractForm,
  description: FunctionDescription,
): ContractForm {
  const { parameters } = description;
  const inputs = inParameterOrder(
    [...declaredInputs(form, description), ...undeclaredInputs(form, description)],
    parameters,
  );
  const contract = compileContract({
    ...form,
    inputs: Object.fromEntries(inputs),
    parameters,
    source: form.source,
  });
  requireSignature(contract, parameters);

  const forbids = applicableForbids(contract, description.forbids);
  const groups = [form.combinations ?? []].flat();
  return {
    ...contract.form,
    spellings: description.spellings,
    combinations: groups.map((group) => withForbids(group, forbids)),
  };
}

function declaredInputs(form: ContractForm, description: FunctionDescription): NamedInput[] {
  const bounds = new Map(description.bounds);
  return Object.entries(form.inputs ?? {}).map(([name, input]) => {
    // The contract has not been validated yet, so an input may be anything.
    const hasOwnValues = isObject(input) && input.kind !== "excluded" && input.kind !== "relation";
    if (!hasOwnValues || !bounds.has(name)) return [name, input];
    return [name, { ...input, type: bounds.get(name) }];
  });
}

/** A type that cannot be described is an error, unless the contract has `otherInputs`. */
function undeclaredInputs(
  { target, other_inputs }: ContractForm,
  description: FunctionDescription,
): NamedInput[] {
  return description.inputs.map(([name, input]) => {
    if (input.kind !== "excluded") return [name, input];
    if (other_inputs) return [name, other_inputs];
    fail(
      "unsupported_type",
      `Input ${quote(name)} of ${target} cannot be taken from its type: ${input.reason}.`,
      { source: input.source, target },
    );
  });
}

/** Inputs that belong to no parameter, such as relations, come last. */
function inParameterOrder(inputs: NamedInput[], parameters: Parameter[]): NamedInput[] {
  const positionOf = ([name]: NamedInput): number => {
    const parameterName = parameterOf(name);
    const position = parameters.findIndex((parameter) => parameter.name === parameterName);
    return position === -1 ? parameters.length : position;
  };
  return inputs.toSorted((a, b) => positionOf(a) - positionOf(b));
}

/** The group, with those of the forbids that name only its inputs. */
function withForbids(group: GroupForm, forbids: ForbidForm[]): GroupForm {
  const withinGroup = forbids.filter(({ when }) =>
    Object.keys(when).every((name) => group.inputs.includes(name))
  );
  if (withinGroup.length === 0) return group;
  return { ...group, all_allowed: undefined, forbid: [...(group.forbid ?? []), ...withinGroup] };
}

/** Leaves out the forbids that name a value or partition which the contract's input lacks. */
function applicableForbids(
  { inputs, source }: CompiledContract,
  forbids: ForbidForm[],
): ForbidForm[] {
  return forbids.filter(({ when }) => {
    try {
      return readTerms(when, inputs, { label: "types", source }).length > 0;
    } catch (error) {
      if (isSpecProofError(error)) return false;
      throw error;
    }
  });
}
