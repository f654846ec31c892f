import { callSite } from "../diagnostics/call_site.ts";
import type { Source } from "../diagnostics/error.ts";
import { isObject, type Place, readEntries } from "../diagnostics/fields.ts";
import type { SelectorForm } from "./form.ts";
import { writeValue } from "./value_forms.ts";

/**
 * Selects a whole partition of an input.
 *
 * @internal
 */
export interface InPartition<Name extends string> {
  /** Marks the selector. */
  kind: "partition_reference";
  /** The partition's name. */
  name: Name;
  /** Where it was written. */
  source: Source;
}

/**
 * In a forbid, matches every value of the named partition.
 *
 * @example
 * ```ts
 * import { inPartition } from "@specproof/core";
 *
 * const forbid = { when: { age: inPartition("minor") }, because: "Minors cannot sign" };
 * ```
 */
export function inPartition<const Name extends string>(name: Name): InPartition<Name> {
  return { kind: "partition_reference", name, source: callSite(inPartition) };
}

/**
 * Selects the values that another selector does not.
 *
 * @internal
 */
export interface Not<Inner> {
  /** Marks the selector. */
  kind: "not";
  /** What is left out. */
  selector: Inner;
  /** Where it was written. */
  source: Source;
}

/** A value, a partition, or an array that matches when any member does. */
export type Choice<Value, Partition extends string> =
  | Value
  | InPartition<Partition>
  | readonly (Value | InPartition<Partition>)[];

/**
 * What a forbid or a condition matches in one input.
 *
 * @internal
 */
export type Selector<Value, Partition extends string> =
  | Choice<Value, Partition>
  | Not<Choice<Value, Partition>>;

/**
 * In a forbid or a condition, matches every value but the given ones.
 *
 * @example
 * ```ts
 * import { not } from "@specproof/core";
 *
 * const forbid = { when: { country: not(["ro", "de"]), vat: true }, because: "VAT is for the EU" };
 * ```
 */
export function not<const Inner>(selector: Inner): Not<Inner> {
  return { kind: "not", selector, source: callSite(not) };
}

/** Writes a `when` object in the JSON form, with the source of its first builder call. */
export function whenForm(
  when: unknown,
  place: Place,
): { when: Record<string, SelectorForm>; source: Source } {
  let nearest: Source | undefined;
  const write = (selector: unknown): SelectorForm => {
    if (Array.isArray(selector)) return selector.map(write);
    if (!isObject(selector) || !selector.source) return writeValue(selector, place);
    const { source, ...form } = selector;
    nearest ??= source as Source;
    return form.kind === "not"
      ? { kind: "not", selector: write(form.selector) }
      : form as SelectorForm;
  };
  const entries = readEntries(when, "when", place).map(([name, value]) => [name, write(value)]);
  return { when: Object.fromEntries(entries), source: nearest ?? place.source };
}
