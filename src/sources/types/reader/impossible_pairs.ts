// Finds the pairs of values that no call can have, because they belong to different members of a
// union or to different overloads.
import type { ForbidForm, SelectorForm } from "../../../contract/form.ts";
import type { Primitive } from "../../../contract/value.ts";
import type { Source } from "../../../diagnostics/error.ts";
import { valueForm } from "./domains.ts";
import { hasWholeKindOf, type Shape } from "./shapes.ts";
import { type Alternative, shapesIn, type Slot } from "./slots.ts";

/** An input that a forbid can name. */
export interface ForbiddableInput {
  slot: Slot;
  /** The value that undefined counts as, if there is one. */
  defaultValue?: Primitive;
}

/** One value or partition of an input, and the alternatives of its type in which it occurs. */
interface Occurrence {
  selector: SelectorForm;
  alternatives: Alternative[];
}

/** The partitions of the domain that `domainOf` writes for each kind of shape. */
const PARTITION_NAMES: Record<string, string[] | undefined> = {
  number: ["negative", "zero", "positive"],
  bigint: ["negative", "zero", "positive"],
  string: ["empty", "not empty"],
  sized: ["empty", "not empty"],
  function: ["function"],
  object: ["present"],
  record: ["present"],
};

/** A forbid for each impossible pair, among every two of the inputs. */
export function impossiblePairs(
  inputs: ForbiddableInput[],
  sourceOf: (slot: Slot) => Source,
): ForbidForm[] {
  return inputs.flatMap((first, index) => {
    const source = sourceOf(first.slot);
    return inputs.slice(index + 1).flatMap((second) => forbidsBetween(first, second, source));
  });
}

function forbidsBetween(
  first: ForbiddableInput,
  second: ForbiddableInput,
  source: Source,
): ForbidForm[] {
  // Most inputs are independent, and this test is cheaper than listing their values.
  const areIndependent = first.slot.alternatives.every((a) =>
    second.slot.alternatives.every((b) => choicesAgree(a, b))
  );
  if (areIndependent) return [];

  const forbids: ForbidForm[] = [];
  const secondOccurrences = occurrencesIn(second);
  for (const a of occurrencesIn(first)) {
    for (const b of secondOccurrences) {
      if (canOccurTogether(a, b)) continue;
      forbids.push({
        when: { [first.slot.name]: a.selector, [second.slot.name]: b.selector },
        because: "The types allow no such call",
        source,
      });
    }
  }
  return forbids;
}

function canOccurTogether(first: Occurrence, second: Occurrence): boolean {
  return first.alternatives.some((a) => second.alternatives.some((b) => choicesAgree(a, b)));
}

/** False when the two need different members of the same union, or different overloads. */
function choicesAgree(a: Alternative, b: Alternative): boolean {
  return [...a.choices].every(([key, index]) =>
    !b.choices.has(key) || b.choices.get(key) === index
  );
}

function occurrencesIn(input: ForbiddableInput): Occurrence[] {
  const bySelector = new Map<string, Occurrence>();
  for (const alternative of input.slot.alternatives) {
    for (const selector of alternative.shapes.flatMap((shape) => selectorsOf(shape, input))) {
      const key = JSON.stringify(selector);
      const occurrence = bySelector.get(key) ?? { selector, alternatives: [] };
      occurrence.alternatives.push(alternative);
      bySelector.set(key, occurrence);
    }
  }
  return [...bySelector.values()];
}

/**
 * How a forbid names the values of a shape: by the value itself, or by the partitions of its kind.
 */
function selectorsOf(shape: Shape, { slot, defaultValue }: ForbiddableInput): SelectorForm[] {
  if (shape.kind !== "value") return partitionsOf(shape.kind);
  const value = shape.value === undefined ? defaultValue : shape.value;
  return hasWholeKindOf(shapesIn(slot), value) ? partitionsOf(typeof value) : [valueForm(value)];
}

function partitionsOf(kind: string): SelectorForm[] {
  const names = PARTITION_NAMES[kind] ?? [];
  return names.map((name) => ({ kind: "partition_reference", name }));
}
