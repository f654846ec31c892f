import type { CompiledContract, Term } from "./compiled.ts";
import { valueKey } from "./value.ts";

/** The SHA-256 of some text or bytes, in hexadecimal. */
export async function sha256(content: string | Uint8Array<ArrayBuffer>): Promise<string> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Ignores reasons, sources and the order of declaration. */
export function contractDigest(contracts: readonly CompiledContract[]): Promise<string> {
  return sha256(JSON.stringify(contracts.map(identity)));
}

function identity(
  { id, form, inputs, exclusions, otherInputs, groups, forbids }: CompiledContract,
): unknown {
  const termsIdentity = (terms: Term[]): string[] =>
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
