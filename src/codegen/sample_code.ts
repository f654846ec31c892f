import { type Sample, TYPED_ARRAY } from "../contract/sample.ts";
import { valueKey } from "../contract/value.ts";

/** Source text for the sample. Where only the caller can make the value, `name` stands for it. */
export function sampleCode(sample: Sample, name: string): string {
  if (sample.kind === "date") return `new Date("${sample.value}")`;
  if (sample.kind === "present") return name;
  if (sample.kind !== "sized") return valueKey(sample);
  const { of, size, item } = sample;
  if (of === "string") return size <= 12 ? `"${"a".repeat(size)}"` : `"a".repeat(${size})`;
  if (TYPED_ARRAY.test(of)) return `new ${of}(${size})`;
  if (of === "array") {
    const code = item ? valueKey(item) : "item";
    return size <= 4 ? `[${Array(size).fill(code).join(", ")}]` : `Array(${size}).fill(${code})`;
  }
  if (size === 0) return `new ${of}()`;
  if (size === 1) {
    return of === "Set"
      ? `new Set([${item ? valueKey(item) : "item"}])`
      : "new Map([[key, value]])";
  }
  return `new ${of}(Array(${size}).fill(0).${of === "Set" ? "keys" : "entries"}())`;
}
