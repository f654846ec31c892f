// Single values, to and from the JSON form of a contract.

import { isObject, type Place, readFields, reject } from "../diagnostics/fields.ts";
import type { ValueForm } from "./form.ts";
import { type ExactValue, fromTyped, toTyped } from "./value.ts";

const TAGGED_TEXT = new Map([
  ["integer", /^-?\d+$/],
  ["bigint", /^-?\d+$/],
  ["number", /^(NaN|-?Infinity|-?\d+(\.\d+)?(e[+-]?\d+)?)$/],
  ["symbol", /^/],
  ["string", /^/],
]);

/** Reads a value of the JSON form into its one canonical typed form. */
export function readValue(value: unknown, place: Place): ExactValue {
  if (!isObject(value)) return exactValue(value, place);
  const { kind, value: content } = readFields(value, ["kind", "value"], place);
  const wellFormed = typeof content === "string"
    ? TAGGED_TEXT.get(kind as string)?.test(content)
    : kind === (content === null ? "null" : typeof content) && kind !== "object";
  const typed = wellFormed ? toTyped(fromTyped(value as ExactValue)) : undefined;
  if (typed && (kind !== "integer" || typed.kind === "integer")) return typed;
  reject(place, "invalid_value", `${JSON.stringify(value)} is not a value.`);
}

/** Writes a JavaScript value in the JSON form. */
export function writeValue(value: unknown, place: Place): ValueForm {
  const typed = exactValue(value, place);
  const isPlain = "value" in typed && (typed.kind === "integer" || typed.value === value);
  return isPlain ? value as ValueForm : typed;
}

function exactValue(value: unknown, place: Place): ExactValue {
  return toTyped(value) ?? reject(place, "invalid_value", `this ${typeof value} cannot be listed.`);
}
