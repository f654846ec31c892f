// Takes out of a recorded value all that the project's code does not spell out.

import {
  type CallValue,
  hasKind,
  isPrimitiveValue,
  mapParts,
  OPAQUE,
} from "../../contract/inferred/call_value.ts";
import { primitiveOfForm } from "../../contract/value_forms.ts";
import type { WrittenValues } from "../written_values.ts";

/** A longer run of digits or letters could spell a secret, though each is written somewhere. */
const LONGEST_HARMLESS_RUN = 3;
const DECODER = new TextDecoder("utf-8", { ignoreBOM: true });

export function withoutUnwritten(value: CallValue, written: WrittenValues): CallValue {
  if (!isWritten(value, written)) return OPAQUE;
  return mapParts(value, (part) => withoutUnwritten(part, written));
}

/** Judges the value itself, and not the parts of it that can be taken out one by one. */
function isWritten(value: CallValue, written: WrittenValues): boolean {
  if (isPrimitiveValue(value)) {
    const primitive = primitiveOfForm(value);
    if (typeof primitive === "string") return isWrittenText(primitive, written);
    if (typeof primitive === "number") return !Number.isFinite(primitive) || written.has(primitive);
    // True, false, null and undefined can hold no secret.
    return typeof primitive === "bigint" ? written.has(primitive) : true;
  }
  if (hasKind(value, "object")) return value.entries.every(({ key }) => written.has(key));
  if (hasKind(value, "template")) {
    return value.strings.every((text) => isWrittenText(text, written));
  }
  if (hasKind(value, "typed_array")) {
    const { numbers } = value;
    const isText = value.of === "Uint8Array" &&
      isWrittenText(DECODER.decode(Uint8Array.from(numbers)), written);
    return isText || numbers.every((number) => number === 0) || written.hasList(numbers);
  }
  if (!hasKind(value, "array", "Set")) return true;
  const isSymbol = (item: CallValue): boolean =>
    typeof item === "number" || (typeof item === "string" && item.length === 1);
  const isRun = value.items.length > LONGEST_HARMLESS_RUN && value.items.every(isSymbol);
  return !isRun || written.hasList(value.items);
}

/** Tests often join the lines of a text. */
function isWrittenText(text: string, written: WrittenValues): boolean {
  if (text === "" || written.has(text)) return true;
  const lines = text.split("\n").filter((line) => line !== "");
  return lines.length > 1 &&
    lines.every((line) => line.length > LONGEST_HARMLESS_RUN && written.has(line));
}
