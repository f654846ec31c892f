import type { Source } from "../../diagnostics/error.ts";

/** A record's fields. A date or a day is its time in milliseconds, and a reference numbers its parent. */
export type Values = Map<string, unknown>;

export type Condition = [field: string, values: unknown[]][];

export interface FieldModel {
  name: string;
  type: "string" | "integer" | "number" | "boolean" | "date" | "day" | "enum" | "reference";
  optional: boolean;
  nullable: boolean;
  normalize: string[];
  /** The distance between neighbours, in an ordered field. */
  step: number;
  example?: string;
  references?: string;
  onDelete?: string;
}

/** Values that are likely to be valid for a field. For a string, a length may be asked for. */
export type Samples = (length?: number) => unknown[];

/** One side of a rule, at which an example belongs. */
export interface RuleSide {
  isValid: boolean;
  /** What the field then is, as in "of 41 characters". */
  label: string;
  /** The values to try, once the other fields that the rule reads are chosen. */
  tries(values: Values, samples: Samples): unknown[];
  /** True when it is no gap to have no such example. */
  isExtra?: boolean;
}

/** One authored rule, whose error belongs on `field`. */
export interface Check {
  field: string;
  /** As in "name has at most 40 characters". */
  text: string;
  when: Condition;
  /** The field that it compares with. */
  other?: string;
  /** True when it also speaks of a value that is left out or null. */
  judgesAbsence?: boolean;
  holds(value: unknown, values: Values): boolean;
  edges: RuleSide[];
  /** Values that are likely to meet it. */
  hints?(values: Values): unknown[];
  /** What a search for strings must know of it. */
  shape?: { minLength?: number; maxLength?: number; format?: RegExp; sample?: string };
}

export interface RecordModel {
  name: string;
  validator: string;
  store?: string;
  id: "integer" | "string";
  fields: Map<string, FieldModel>;
  checks: Check[];
  /** Each list is a unique field, then its scope. */
  uniques: string[][];
  /** Set when a rule compares with now. */
  now?: number;
  because?: string;
  source: Source;
}

export const DAY = 86_400_000;

export const isAbsent = (value: unknown): boolean => value === undefined || value === null;

export const isOrdered = ({ type }: FieldModel): boolean =>
  /^(integer|number|date|day)$/.test(type);

/** Without the error that adding 0.01 to a float leaves. */
export const stepped = (value: number, by: number): number =>
  Number.isInteger(by) ? value + by : Number((value + by).toPrecision(15));

export const NORMALIZERS: Record<string, (text: string) => string | null> = {
  trim: (text) => text.trim(),
  collapse: (text) => text.replace(/\s+/g, " "),
  lowercase: (text) => text.toLowerCase(),
  uppercase: (text) => text.toUpperCase(),
  blankToNull: (text) => text.trim() ? text : null,
};

export function normalizedValue({ normalize }: FieldModel, value: unknown): unknown {
  return normalize.reduce(
    (text, step) => typeof text === "string" ? NORMALIZERS[step](text) : text,
    value,
  );
}

/** The value that the user's code sees. */
export function actual({ type }: FieldModel, value: unknown): unknown {
  if (typeof value !== "number") return value;
  return type === "date"
    ? new Date(value)
    : type === "day"
    ? new Date(value).toJSON().slice(0, 10)
    : value;
}

export function readsOf({ field, other, when }: Check): string[] {
  return [...when.map(([name]) => name), ...other ? [other] : [], field];
}

export function applies({ when }: Check, values: Values): boolean {
  return when.every(([name, listed]) => listed.includes(values.get(name)));
}

/** The one evaluator. `values` are normalized. */
export function isBroken(check: Check, values: Values): boolean {
  const value = values.get(check.field);
  return applies(check, values) && (check.judgesAbsence === true || !isAbsent(value)) &&
    !check.holds(value, values);
}
