// Copies the plain data in a call's arguments, at entry, before the target can change it. It runs
// none of the program's code. The command later removes whatever the project does not spell out.
import { measureFor, typedArrayName } from "../contract/domains/sized.ts";
import { type CallValue, OPAQUE } from "../contract/inferred/call_value.ts";
import { hasPlainPrototype, readFrom, typeTests } from "../contract/safe_read.ts";
import type { Primitive } from "../contract/value.ts";
import { formOfPrimitive } from "../contract/value_forms.ts";
import { itemsOfCollection } from "./inner_values.ts";

const MOST_PARTS = 80;
const MOST_DEPTH = 6;
const LONGEST_TEXT = 1500;

/** A value that is too large, or no plain data, is opaque. */
export function snapshotOf(value: unknown): CallValue {
  const budget = { parts: MOST_PARTS };
  const copy = copyOf(value, 0, budget);
  return budget.parts < 0 ? OPAQUE : copy;
}

function copyOf(value: unknown, depth: number, budget: { parts: number }): CallValue {
  if (typeof value === "function" || typeof value === "symbol") return OPAQUE;
  if (typeof value === "string") return value.length > LONGEST_TEXT ? OPAQUE : value;
  if (typeof value !== "object" || value === null) return formOfPrimitive(value as Primitive);
  if (depth >= MOST_DEPTH || budget.parts < 0 || typeTests.isProxy(value)) return OPAQUE;
  const copyPart = (part: unknown): CallValue => copyOf(part, depth + 1, budget);

  if (hasPlainPrototype(value)) {
    const keys = Object.keys(value);
    budget.parts -= keys.length;
    if (budget.parts < 0) return OPAQUE;
    const entries = keys.map((key) => ({ key, value: copyPart(readFrom(value, key)) }));
    return { kind: "object", entries };
  }
  const kind = collectionKind(value);
  const size = kind === undefined ? Infinity : Number(measureFor(kind)!(value));
  if (size > MOST_PARTS) return OPAQUE;
  if (kind !== "array" && kind !== "Set" && kind !== "Map") {
    return typedArrayCopy(value, kind!, size);
  }
  budget.parts -= size;
  const items = itemsOfCollection(value)!.map(copyPart);
  const isTemplate = kind === "array" && readFrom(value, "raw") !== undefined;
  if (!isTemplate) return { kind, items };
  const strings = items.filter((item) => typeof item === "string");
  return strings.length === items.length ? { kind: "template", strings } : OPAQUE;
}

function collectionKind(value: object): string | undefined {
  if (Array.isArray(value)) return "array";
  if (typeTests.isSet(value)) return "Set";
  return typeTests.isMap(value) ? "Map" : typedArrayName(value);
}

function typedArrayCopy(value: object, of: string, size: number): CallValue {
  const numbers = Array.from({ length: size }, (_, index) => (value as number[])[index]);
  return numbers.every(Number.isFinite) ? { kind: "typed_array", of, numbers } : OPAQUE;
}
