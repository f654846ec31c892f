// Values that are not primitives, as documents write them and as a test would build them.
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

export const TYPED_ARRAY =
  /^(Big(Int|Uint)64|Float(16|32|64)|(Int|Uint)(8|16|32)|Uint8Clamped)Array$/;

export function buildSample(sample: Sample): unknown {
  if (sample.kind === "date") return new Date(sample.value);
  if (sample.kind === "present") return sample.of === "function" ? () => {} : {};
  if (sample.kind !== "sized") return fromTyped(sample);
  const { of, size, item } = sample;
  if (of === "string") return "a".repeat(size);
  if (TYPED_ARRAY.test(of)) return new (Reflect.get(globalThis, of))(size);
  const items = Array.from(
    { length: size },
    (_, index) => item && (of === "array" || size === 1) ? fromTyped(item) : index,
  );
  return of === "array"
    ? items
    : of === "Set"
    ? new Set(items)
    : new Map(items.map((key) => [key, 0]));
}
