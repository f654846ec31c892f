// A selector is what a `when` matches in one input: a value, a partition, several, or all but some.
import { callSite } from "../diagnostics/call_site.ts";
import type { Source } from "../diagnostics/error.ts";
import { type Fields, isObject, type Place, readEntries } from "../diagnostics/fields.ts";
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

/**
 * Writes a `when` object in the JSON form. An object literal does not know its own line, so the
 * source is that of the first builder called in it, such as `not(…)`, or else that of `place`.
 */
export function whenForm(
  when: unknown,
  place: Place,
): { when: Record<string, SelectorForm>; source: Source } {
  const entries = readEntries(when, "when", place);
  const forms = entries.map(([name, selector]) => [name, selectorForm(selector, place)]);
  const selectors = entries.map(([, selector]) => selector).flat(Infinity);
  const source = selectors.find(isFromBuilder)?.source ?? place.source;
  return { when: Object.fromEntries(forms), source };
}

function selectorForm(selector: unknown, place: Place): SelectorForm {
  if (Array.isArray(selector)) return selector.map((member) => selectorForm(member, place));
  if (!isFromBuilder(selector)) return writeValue(selector, place);
  if (selector.kind === "not") {
    return { kind: "not", selector: selectorForm(selector.selector, place) };
  }
  const { source: _source, ...withoutSource } = selector;
  return withoutSource as SelectorForm;
}

/** True for what `inPartition`, `not` and `outside` return. Only they give a selector a source. */
function isFromBuilder(selector: unknown): selector is Fields & { source: Source } {
  return isObject(selector) && Boolean(selector.source);
}
