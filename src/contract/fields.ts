// Reads untrusted declarations, and fails with the place of the first thing that is wrong.
import type { Code } from "../diagnostics/codes.ts";
import { fail, type Source } from "../diagnostics/error.ts";
import { choicesFor } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import type { ValueForm } from "./form.ts";
import { type ExactValue, fromTyped, toTyped } from "./value.ts";

/** The declaration being read. */
export interface Place {
  label: string;
  source: Source;
}

export type Fields = Record<string, unknown>;

export function reject(place: Place, code: Code, problem: string, remedy?: string): never {
  fail(code, `${place.label}: ${problem}`, { source: place.source, remedy });
}

export function isRecord(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The place of a nested declaration, which may carry a source of its own. */
export function placeOf(value: unknown, label: string, parent: Source): Place {
  const own = isRecord(value) && isRecord(value.source) ? value.source : undefined;
  const usable = typeof own?.path === "string" && Number.isInteger(own.line);
  return { label, source: usable ? own as unknown as Source : parent };
}

export function readFields(value: unknown, keys: readonly string[], place: Place): Fields {
  if (!isRecord(value)) reject(place, "invalid_contract", "expected an object.");
  for (const key of Object.keys(value)) {
    if (keys.includes(key)) continue;
    reject(
      place,
      "unknown_key",
      `unknown key ${quote(key)}.${choicesFor(key, keys.filter((known) => known !== "source"))}`,
    );
  }
  return value;
}

/** Reads an object whose keys are names that the author chose. */
export function readEntries(value: unknown, what: string, place: Place): [string, unknown][] {
  if (!isRecord(value)) reject(place, "invalid_contract", `${what} must be an object.`);
  const entries = Object.entries(value);
  // In an object literal, `__proto__: x` sets the prototype instead of adding a key.
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== null && prototype !== Object.prototype) entries.push(["__proto__", prototype]);
  return entries;
}

export function readList(value: unknown, what: string, place: Place): unknown[] {
  if (!Array.isArray(value)) reject(place, "invalid_contract", `${what} must be an array.`);
  return Array.from(value);
}

export function readFlag(fields: Fields, key: string, fallback: boolean, place: Place): boolean {
  const flag = fields[key] ?? fallback;
  if (typeof flag !== "boolean") reject(place, "invalid_contract", `${key} must be true or false.`);
  return flag;
}

export function readReason(value: unknown, place: Place): string {
  if (typeof value !== "string" || !value.trim()) {
    reject(place, "missing_reason", "no reason is given.");
  }
  return value;
}

const TAGGED_TEXT = new Map([
  ["integer", /^-?\d+$/],
  ["bigint", /^-?\d+$/],
  ["number", /^(NaN|-?Infinity|-?\d+(\.\d+)?(e[+-]?\d+)?)$/],
  ["symbol", /^/],
  ["string", /^/],
]);

/** Reads a value of the JSON form into its one canonical typed form. */
export function readValue(value: unknown, place: Place): ExactValue {
  if (!isRecord(value)) return exactValue(value, place);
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
