// Single values, to and from the JSON form of a contract. A value that JSON holds exactly is
// written as it is. Any other is tagged with its kind, as in `{ "kind": "bigint", "value": "5" }`.

import { isObject, type Place, readFields, reject } from "../diagnostics/fields.ts";
import type { ValueForm } from "./form.ts";
import { type ExactValue, fromTyped, type Primitive, toTyped } from "./value.ts";

const WHOLE_NUMBER_TEXT = /^-?\d+$/;
const NUMBER_TEXT = /^(NaN|-?Infinity|-?\d+(\.\d+)?(e[+-]?\d+)?)$/;

/** Reads a value of the JSON form into its one canonical typed form. */
export function readValue(form: unknown, place: Place): ExactValue {
  if (!isObject(form)) return requireExactValue(form, place);
  const { kind, value } = readFields(form, ["kind", "value"], place);
  if (fitsKind(value, kind)) {
    // The round trip makes the form canonical. For example, the number "5" becomes the integer "5".
    const canonical = toTyped(fromTyped(form as ExactValue));
    const isUnsafeInteger = kind === "integer" && canonical?.kind !== "integer";
    if (canonical && !isUnsafeInteger) return canonical;
  }
  reject(place, "invalid_value", `${JSON.stringify(form)} is not a value.`);
}

/** A tagged value is either text that spells a value of its kind, or that value itself. */
function fitsKind(value: unknown, kind: unknown): boolean {
  if (typeof value !== "string") {
    const actualKind = value === null ? "null" : typeof value;
    return actualKind !== "object" && kind === actualKind;
  }
  switch (kind) {
    case "integer":
    case "bigint":
      return WHOLE_NUMBER_TEXT.test(value);
    case "number":
      return NUMBER_TEXT.test(value);
    case "string":
    case "symbol":
      return true;
    default:
      return false;
  }
}

/** Writes a JavaScript value in the JSON form. */
export function writeValue(value: unknown, place: Place): ValueForm {
  requireExactValue(value, place);
  return formOfPrimitive(value as Primitive);
}

/** As `writeValue`, for a value that is known to have an exact form. */
export function formOfPrimitive(value: Primitive): ValueForm {
  const typed = toTyped(value)!;
  return needsTag(typed) ? typed : value as ValueForm;
}

/** The reverse of `formOfPrimitive`. */
export function primitiveOfForm(form: ValueForm): Primitive {
  return typeof form === "object" && form !== null ? fromTyped(form) : form;
}

function needsTag(typed: ExactValue): boolean {
  // NaN, the infinities and -0 are the numbers that a typed value holds as text.
  if (typed.kind === "number") return typeof typed.value === "string";
  return typed.kind === "bigint" || typed.kind === "symbol" || typed.kind === "undefined";
}

function requireExactValue(value: unknown, place: Place): ExactValue {
  return toTyped(value) ?? reject(place, "invalid_value", `this ${typeof value} cannot be listed.`);
}
