// Expected results and setup, which may be any plain data, to and from the JSON form. What JSON
// lacks is written as an object with a `$kind`, as in `{ "$kind": "set", "value": [1, 2] }`.
import { type Fields, isObject, type Place, readList, reject } from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import { parseTarget, withTarget } from "./target.ts";
import { fromTyped } from "./value.ts";
import { readValue, writeValue } from "./value_forms.ts";

/**
 * The key under which an object keeps the JSON form that stands for it in data. The symbol is
 * registered, so that copies of the library agree on it.
 */
export const JSON_FORM = Symbol.for("specproof.written");

/** Data that is nested more deeply than this is taken to be circular. */
const MAX_DEPTH = 40;

const REFERENCE_KINDS = ["build", "reference"];

/** Something that the project exports. With `args`, the result of calling it. */
export class Reference {
  constructor(readonly target: string, readonly args?: unknown[]) {}
}

/** Stands for the value that the factory of the named record builds. */
export class Factory {
  constructor(readonly record: string) {}
}

/** Makes `writeData` give `written` for this object. By default that is the object, untouched. */
export function markAsWritten<Form extends object>(form: Form, written: object = form): Form {
  return Object.defineProperty(form, JSON_FORM, { value: written });
}

/** The JSON form of a `Reference`. The target is a function, or its `path:name`. */
export function referenceForm(target: unknown, args?: unknown[]): object {
  const form = markAsWritten({ $kind: args ? "build" : "reference", target, args });
  return withTarget(form, target);
}

/** The references anywhere in a form. */
export function referencesIn(form: unknown): { target: string }[] {
  if (typeof form !== "object" || form === null) return [];
  const isReference = isObject(form) && REFERENCE_KINDS.includes(`${form.$kind}`);
  const nested = Object.values(form).flatMap(referencesIn);
  return isReference ? [form as { target: string }, ...nested] : nested;
}

/** Plain JSON where that is exact, and an object with `$kind` otherwise. */
export function writeData(value: unknown, place: Place, depth = 0): unknown {
  if (depth > MAX_DEPTH) reject(place, "invalid_value", "this value is circular, or too deep.");
  if (typeof value === "function") return referenceForm(value);
  if (typeof value !== "object" || value === null) return writePrimitive(value, place);
  if (JSON_FORM in value) return value[JSON_FORM];

  const write = (part: unknown): unknown => writeData(part, place, depth + 1);
  if (Array.isArray(value)) return Array.from(value, write);
  if (value instanceof Date) return { $kind: "date", value: value.toJSON() };
  if (value instanceof RegExp) return { $kind: "regexp", value: value.source, flags: value.flags };
  if (value instanceof Set) return { $kind: "set", value: write([...value]) };
  if (value instanceof Map) return { $kind: "map", value: write([...value]) };

  const prototype = Object.getPrototypeOf(value);
  if (prototype !== null && prototype !== Object.prototype) {
    const remedy = "Give plain data. Check an instance with matches, and make one with build(…).";
    reject(place, "invalid_value", `a ${value.constructor?.name} is not plain data.`, remedy);
  }
  const entries = Object.entries(value).map(([key, part]) => [key, write(part)]);
  // An object that has a `$kind` of its own is written as entries, or it would be read as a tag.
  return "$kind" in value ? { $kind: "object", value: entries } : Object.fromEntries(entries);
}

function writePrimitive(value: unknown, place: Place): unknown {
  const form = writeValue(value, place);
  if (!isObject(form)) return form;
  return { $kind: form.kind, value: (form as { value?: unknown }).value };
}

/** The reverse of `writeData`, except that a function comes back as a `Reference`. */
export function readData(form: unknown, place: Place): unknown {
  if (Array.isArray(form)) return form.map((item) => readData(item, place));
  if (!isObject(form)) return form;
  if (form.$kind !== undefined) return readTagged(form, place);
  const entries = Object.entries(form).map(([key, part]) => [key, readData(part, place)]);
  return Object.fromEntries(entries);
}

function readTagged(form: Fields, place: Place): unknown {
  const { $kind: kind, value, target } = form;
  switch (kind) {
    case "object":
      return Object.fromEntries(readPairs(value, kind, place));
    case "map":
      return new Map(readPairs(value, kind, place));
    case "set":
      return new Set(readItems(value, kind, place));
    case "date":
      return readDate(value, place);
    case "regexp":
      return readRegExp(form, place);
    case "factory":
      return new Factory(`${form.record}`);
    case "reference":
      return new Reference(requireTarget(target, place));
    case "build":
      return new Reference(requireTarget(target, place), readItems(form.args ?? [], kind, place));
    default:
      return fromTyped(readValue({ kind, value }, place));
  }
}

function readItems(list: unknown, kind: string, place: Place): unknown[] {
  return readList(list, `a ${kind}`, place).map((item) => readData(item, place));
}

function readPairs(list: unknown, kind: string, place: Place): [unknown, unknown][] {
  return readItems(list, kind, place)
    .map((pair) => readList(pair, `an entry of a ${kind}`, place) as [unknown, unknown]);
}

function readDate(text: unknown, place: Place): Date {
  if (typeof text === "string" && new Date(text).toJSON() === text) return new Date(text);
  reject(place, "invalid_value", `${quote(`${text}`)} is not a date in full ISO form.`);
}

function readRegExp({ value, flags }: Fields, place: Place): RegExp {
  try {
    // With the flag g or y, a match would depend on the one before it.
    return new RegExp(`${value}`, `${flags ?? ""}`.replace(/[gy]/g, ""));
  } catch (error) {
    reject(place, "invalid_value", `${(error as Error).message}.`);
  }
}

/** Returns the text of a target, and rejects it if it does not parse. */
function requireTarget(target: unknown, place: Place): string {
  parseTarget(target, place);
  return target as string;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isObject(value) && Object.getPrototypeOf(value) === Object.prototype;
}

/** Text that is equal for deeply equal data. */
export function dataKey(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(dataKey).join()}]`;
  if (value instanceof Date) return `Date(${value.getTime()})`;
  if (value instanceof Set || value instanceof Map) {
    return `${value.constructor.name}(${unorderedKey(value)})`;
  }
  if (isObject(value) && !(value instanceof RegExp)) {
    return `{${unorderedKey(Object.entries(value))}}`;
  }
  // `String(-0)` is "0", which would make the two zeros equal.
  const text = Object.is(value, -0) ? "-0" : JSON.stringify(String(value));
  return `${typeof value}:${text}`;
}

function unorderedKey(parts: Iterable<unknown>): string {
  return [...parts].map(dataKey).sort().join();
}
