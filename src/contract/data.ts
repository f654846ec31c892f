// Expected results and setup, which may be any plain data, to and from the JSON form.
import { isObject, type Place, readList, reject } from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import { parseTarget, withTarget } from "./target.ts";
import { fromTyped } from "./value.ts";
import { readValue, writeValue } from "./value_forms.ts";

/** Marks what is in the JSON form already. Registered, so that copies of the library agree. */
export const WRITTEN = Symbol.for("specproof.written");
const DEEPEST = 40;

/** Something that the project exports. With `args`, the result of calling it. */
export class Reference {
  constructor(readonly target: string, readonly args?: unknown[]) {}
}

/** What a record's factory builds. */
export class Factory {
  constructor(readonly record: string) {}
}

export function markAsWritten<Form extends object>(form: Form, as: object = form): Form {
  return Object.defineProperty(form, WRITTEN, { value: as });
}

export function referenceForm(target: unknown, args?: unknown[]): object {
  return withTarget(markAsWritten({ $kind: args ? "build" : "reference", target, args }), target);
}

/** The references anywhere in a form. */
export function referencesIn(form: unknown): { target: string }[] {
  if (typeof form !== "object" || form === null) return [];
  const isOne = isObject(form) && /^(build|reference)$/.test(`${form.$kind}`);
  return [
    ...isOne ? [form as { target: string }] : [],
    ...Object.values(form).flatMap(referencesIn),
  ];
}

/** Plain JSON where that is exact, and an object with `$kind` otherwise. */
export function writeData(value: unknown, place: Place, depth = 0): unknown {
  if (depth > DEEPEST) reject(place, "invalid_value", "this value is circular, or too deep.");
  const write = (part: unknown): unknown => writeData(part, place, depth + 1);
  if (typeof value === "function") return referenceForm(value);
  if (typeof value !== "object" || value === null) {
    const form = writeValue(value, place);
    return isObject(form) ? { $kind: form.kind, value: (form as { value?: unknown }).value } : form;
  }
  if (WRITTEN in value) return value[WRITTEN];
  if (Array.isArray(value)) return Array.from(value, write);
  if (value instanceof Date) return { $kind: "date", value: value.toJSON() };
  if (value instanceof RegExp) return { $kind: "regexp", value: value.source, flags: value.flags };
  if (value instanceof Set) return { $kind: "set", value: write([...value]) };
  if (value instanceof Map) return { $kind: "map", value: write([...value]) };
  if (![null, Object.prototype].includes(Object.getPrototypeOf(value))) {
    const remedy = "Give plain data. Check an instance with matches, and make one with build(…).";
    reject(place, "invalid_value", `a ${value.constructor?.name} is not plain data.`, remedy);
  }
  const entries = Object.entries(value).map(([key, part]) => [key, write(part)]);
  return "$kind" in value ? { $kind: "object", value: entries } : Object.fromEntries(entries);
}

export function readData(form: unknown, place: Place): unknown {
  const read = (part: unknown): unknown => readData(part, place);
  if (Array.isArray(form)) return form.map(read);
  if (!isObject(form)) return form;
  const { $kind: kind, value, target } = form;
  const items = (list: unknown): [unknown, unknown][] =>
    readList(list, `a ${kind}`, place).map(read) as [unknown, unknown][];
  const pairs = (): [unknown, unknown][] =>
    items(value).map((pair) =>
      readList(pair, `an entry of a ${kind}`, place) as [unknown, unknown]
    );
  switch (kind) {
    case undefined:
      return Object.fromEntries(Object.entries(form).map(([key, part]) => [key, read(part)]));
    case "object":
      return Object.fromEntries(pairs());
    case "map":
      return new Map(pairs());
    case "set":
      return new Set(items(value));
    case "date":
      if (typeof value === "string" && new Date(value).toJSON() === value) return new Date(value);
      return reject(place, "invalid_value", `${quote(`${value}`)} is not a date in full ISO form.`);
    case "regexp":
      try {
        // With g or y, a match would depend on the one before it.
        return new RegExp(`${value}`, `${form.flags ?? ""}`.replace(/[gy]/g, ""));
      } catch (error) {
        return reject(place, "invalid_value", `${(error as Error).message}.`);
      }
    case "factory":
      return new Factory(`${form.record}`);
    case "reference":
    case "build":
      parseTarget(target, place);
      return new Reference(target as string, kind === "build" ? items(form.args ?? []) : undefined);
    default:
      return fromTyped(readValue({ kind, value }, place));
  }
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isObject(value) && Object.getPrototypeOf(value) === Object.prototype;
}

/** Text that is equal for deeply equal data. */
export function dataKey(value: unknown): string {
  const unordered = (parts: Iterable<unknown>): string => [...parts].map(dataKey).sort().join();
  if (Array.isArray(value)) return `[${value.map(dataKey)}]`;
  if (value instanceof Date) return `Date(${+value})`;
  if (value instanceof Set || value instanceof Map) {
    return `${value.constructor.name}(${unordered(value)})`;
  }
  if (isObject(value) && !(value instanceof RegExp)) return `{${unordered(Object.entries(value))}}`;
  return `${typeof value}:${Object.is(value, -0) ? "-0" : JSON.stringify(String(value))}`;
}
