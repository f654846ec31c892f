// A witness shows the values that kept a call from counting.

import type { CompiledInput } from "../contract/compiled.ts";
import type { Sample } from "../contract/sample.ts";
import { type ExactValue, fromTyped, toTyped } from "../contract/value.ts";
import type { Rejected } from "../plan/tally.ts";

/** A value in the form that a witness holds, or undefined for an object or a function. */
export function witnessSample(value: unknown, { domain }: CompiledInput): Sample | undefined {
  // Free text is at fault for its length, and a lone surrogate is not valid text in a report.
  if (typeof value === "string" && (domain.holdsText || !value.isWellFormed())) {
    return { kind: "sized", of: "string", size: value.length };
  }
  return toTyped(value);
}

/** A witness may be stored or printed only if each of its values is written in the project. */
export function isWitnessShowable(
  { witness }: Rejected,
  isWritten: (value: string | number | bigint) => boolean,
): boolean {
  if (typeof witness !== "object") return true;
  return Object.values(witness).every((sample) => {
    if (sample.kind === "sized") return true;
    const value = sample.kind === "symbol" ? sample.value : fromTyped(sample as ExactValue);
    if (typeof value === "number") return !Number.isFinite(value) || isWritten(value);
    // True, false, null and undefined can hold no secret.
    return typeof value === "string" || typeof value === "bigint" ? isWritten(value) : true;
  });
}
