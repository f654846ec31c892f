import type {
  CompiledContract,
  CompiledGroup,
  CompiledInput,
  InputTerm,
} from "../contract/compiled.ts";
import { valueKey } from "../contract/value.ts";
import { sha256 } from "../diagnostics/sha256.ts";

/** A hash of what the contracts mean. It ignores reasons, sources and the order of declaration. */
export function contractDigest(contracts: readonly CompiledContract[]): Promise<string> {
  return sha256(JSON.stringify(contracts.map(contractIdentity)));
}

// The identity of a part is JSON that is equal for equivalent declarations. Users' reports store
// digests, so the shape of an identity must never change.

function contractIdentity(contract: CompiledContract): unknown {
  const { id, form, inputs, exclusions, otherInputs, groups, forbids } = contract;
  // An inferred contract is always written the same way, so its forms can stand for its meaning.
  // That is much quicker than spelling out the domains of thousands of targets.
  if (form.distinctions) {
    const withoutSource = (name: string): object => ({ ...form.inputs[name], source: undefined });
    const inputForms = inputs.map(({ name }) => [name, withoutSource(name)]);
    return [id, inputForms, asSortedSet(form.distinctions.map(({ terms }) => terms))];
  }
  return [
    id,
    asSortedSet(inputs.map((input) => inputIdentity(input, inputs))),
    asSortedSet(exclusions.map((exclusion) => exclusion.name)),
    otherInputs !== undefined,
    form.inferred === true,
    asSortedSet(groups.map((group) => groupIdentity(group, inputs))),
    asSortedSet(forbids.map((forbid) => termsIdentity(forbid.terms, inputs))),
  ];
}

function inputIdentity(input: CompiledInput, inputs: CompiledInput[]): unknown {
  const { name, domain, defaultValue, condition } = input;
  return [name, domain.identity, defaultValue, condition && termsIdentity(condition, inputs)];
}

function groupIdentity({ columns, strength }: CompiledGroup, inputs: CompiledInput[]): unknown {
  const names = columns.map((column) => inputs[column].name);
  return [names.sort(), strength];
}

/**
 * Uses names and values, since the numbers of columns and levels follow the order of declaration.
 */
function termsIdentity(terms: InputTerm[], inputs: CompiledInput[]): unknown {
  return asSortedSet(terms.map(({ column, levels }) => {
    const { name, domain } = inputs[column];
    const values = levels.map((level) => valueKey(domain.levels![level].value));
    return [name, values.sort()];
  }));
}

/** The JSON of each item, sorted and without repeats. */
function asSortedSet(items: unknown[]): string[] {
  return [...new Set(items.map((item) => JSON.stringify(item)))].sort();
}
