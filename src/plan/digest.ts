import type { CompiledContract, InputTerm } from "../contract/compiled.ts";
import { valueKey } from "../contract/value.ts";
import { sha256 } from "../diagnostics/sha256.ts";

/** Ignores reasons, sources and the order of declaration. */
export function contractDigest(contracts: readonly CompiledContract[]): Promise<string> {
  return sha256(JSON.stringify(contracts.map(identity)));
}

function identity(
  { id, form, inputs, exclusions, otherInputs, groups, forbids }: CompiledContract,
): unknown {
  const termsIdentity = (terms: InputTerm[]): string[] =>
    unordered(terms.map(({ column, levels }) => {
      const { name, domain } = inputs[column];
      return [name, levels.map((level) => valueKey(domain.levels![level].value)).sort()];
    }));
  return [
    id,
    unordered(
      inputs.map((
        { name, domain, fallback, condition },
      ) => [name, domain.identity, fallback, condition && termsIdentity(condition)]),
    ),
    unordered(exclusions.map((exclusion) => exclusion.name)),
    otherInputs !== undefined,
    form.inferred === true,
    unordered(
      groups.map(({ columns, strength }) => [columns.map((c) => inputs[c].name).sort(), strength]),
    ),
    unordered(forbids.map((forbid) => termsIdentity(forbid.terms))),
  ];
}

function unordered(items: unknown[]): string[] {
  return [...new Set(items.map((item) => JSON.stringify(item)))].sort();
}
