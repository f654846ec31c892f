// A sample describes one value that a call could pass, in a form that JSON can hold.
import { type ExactValue, fromTyped } from "./value.ts";

/**
 * A value to pass: an exact one, or a recipe for an object.
 *
 * @internal
 */
export type Sample =
  | ExactValue
  | { kind: "date"; value: string }
  | { kind: "sized"; of: string; size: number; item?: ExactValue }
  | { kind: "present"; of: "object" | "function" };

/** Matches the name of any kind of typed array. */
export const TYPED_ARRAY =
  /^(Big(Int|Uint)64|Float(16|32|64)|(Int|Uint)(8|16|32)|Uint8Clamped)Array$/;

/** Makes the value that a sample describes. */
export function buildSample(sample: Sample): unknown {
  switch (sample.kind) {
    case "date":
      return new Date(sample.value);
    case "present":
      return sample.of === "function" ? () => {} : {};
    case "sized":
      return buildSized(sample.of, sample.size, sample.item);
    default:
      return fromTyped(sample);
  }
}

function buildSized(kind: string, size: number, item: ExactValue | undefined): unknown {
  if (kind === "string") return "a".repeat(size);
  if (TYPED_ARRAY.test(kind)) {
    const TypedArray = Reflect.get(globalThis, kind);
    return new TypedArray(size);
  }
  // The keys of a Set or a Map must differ, so `item` can fill one only if its size is 1.
  const canUseItem = item !== undefined && (kind === "array" || size === 1);
  const items = Array.from({ length: size }, (_, index) => canUseItem ? fromTyped(item) : index);
  if (kind === "array") return items;
  if (kind === "Set") return new Set(items);
  return new Map(items.map((key) => [key, 0]));
}
