// A record after its declaration has been read: its fields, and a flat list of rules.

import { literal } from "../../codegen/literal.ts";
import type { Source } from "../../diagnostics/error.ts";

/** A record's values by field. A date or a day is its time in milliseconds, and a reference numbers its parent. */
export type FieldValues = Map<string, unknown>;

/** Holds when each of its fields has one of the values listed for it. */
export type Condition = { field: string; values: unknown[] }[];

export interface FieldModel {
  name: string;
  type:
    | "string"
    | "integer"
    | "number"
    | "boolean"
    | "date"
    | "day"
    | "enum"
    | "reference"
    | "array";
  optional: boolean;
  nullable: boolean;
  normalize: string[];
  /** The distance between neighbours, in an ordered field. */
  step: number;
  example?: string;
  references?: string;
  onDelete?: string;
  /** True when no input has it, so that a validator is not asked about it. */
  isSetByServer: boolean;
  /** What it is when it is left out. */
  default?: unknown;
  /** The column that has it in another form, and the function that makes that form. */
  stored?: { as: string; by: string };
  /** The field of the parent that counts the records which refer to it. */
  counter?: string;
  /** What the author says is not written yet. */
  toWrite?: "validation" | "onDelete";
  /** For an array, what its items are, and some valid values. */
  array?: { item: FieldModel; itemValues: unknown[]; samples: unknown[][] };
  /** For a field of a parent that a comparison names, where it really is. */
  through?: { reference: string; field: string };
}

/** Which value an example gives the field of a rule. */
export type SideValue =
  | { kind: "fixed"; value: unknown }
  /** A string that has this length once it is normalized. */
  | { kind: "length"; length: number }
  /** The value of the field that the rule compares with, plus an offset. */
  | { kind: "beside_other"; offset: number }
  /** Any of the values that `from` makes of the field's ordinary ones. */
  | { kind: "derived"; from(ordinary: unknown[]): unknown[] };

/** One side of a rule, at which an example belongs. */
export interface RuleSide {
  isValid: boolean;
  /** What the field then is, as in "of 41 characters". */
  label: string;
  value: SideValue;
  /** True when it is no gap to have no such example. */
  isExtra?: boolean;
}

/** What a rule says, apart from the field and the condition that it is given for. */
export interface RuleBody {
  /** The key that declares it, such as `maxLength`, or else `required`, `integer` or `comparison`. */
  kind?: string;
  /** As in "has at most 40 characters". */
  text: string;
  /** The field that it compares with. */
  other?: string;
  /** True when it also speaks of a value that is left out or null. Any other rule lets those pass. */
  judgesAbsence?: boolean;
  /** True when it compares with the time at which the test runs. */
  dependsOnNow?: boolean;
  holds(value: unknown, otherValue: unknown): boolean;
  sides: RuleSide[];
  /** The only values that it allows, where it lists them. */
  listed?: unknown[];
  /** Values near its bound, among which some meet it. */
  nearValues?: number[];
  /** What the making of strings must know of it. */
  shape?: { minLength?: number; maxLength?: number; format?: RegExp; sample?: string };
}

/** One authored rule, whose error belongs on `field`. Its text starts with that field's name. */
export interface RecordRule extends RuleBody {
  field: string;
  when: Condition;
}

export interface RecordModel {
  name: string;
  /** It is absent where the fields come from a schema. */
  validator?: string;
  store?: string;
  id: "integer" | "string";
  fields: Map<string, FieldModel>;
  rules: RecordRule[];
  /** Each list is a unique field, then its scope. */
  uniques: string[][];
  /** The unique fields in which upper and lower case are the same. */
  caseInsensitive: string[];
  /** By kind of rule, the code that its error must have. */
  errorKinds: Record<string, string>;
  /** Each rule that only a schema states, as `field.kind`. No validator is tested against those. */
  derived: string[];
  /** The properties of its schema that no field stands for. */
  leftOut: string[];
  /** Set when a rule compares with now. */
  now?: number;
  because?: string;
  /** The obligations that its tests claim. */
  cites?: string[];
  source: Source;
}

export const DAY = 86_400_000;

export function isAbsent(value: unknown): boolean {
  return value === undefined || value === null;
}

export function isTime({ type }: FieldModel): boolean {
  return type === "date" || type === "day";
}

export function isOrdered(field: FieldModel): boolean {
  return field.type === "integer" || field.type === "number" || isTime(field);
}

/** A sum, without the error that adding 0.01 to a float leaves. */
export function stepped(value: number, by: number): number {
  return Number.isInteger(by) ? value + by : Number((value + by).toPrecision(15));
}

export const NORMALIZERS: Record<string, (text: string) => string | null> = {
  trim: (text) => text.trim(),
  collapse: (text) => text.replace(/\s+/g, " "),
  lowercase: (text) => text.toLowerCase(),
  uppercase: (text) => text.toUpperCase(),
  blankToNull: (text) => text.trim() ? text : null,
};

export function normalizedValue({ normalize }: FieldModel, value: unknown): unknown {
  let result = value;
  for (const step of normalize) {
    if (typeof result === "string") result = NORMALIZERS[step](result);
  }
  return result;
}

/** The value that the user's code sees, which for a time is not the number that the model holds. */
export function userValue({ type }: FieldModel, value: unknown): unknown {
  if (typeof value !== "number") return value;
  if (type === "date") return new Date(value);
  return type === "day" ? new Date(value).toJSON().slice(0, 10) : value;
}

/** A value as the name of a test or a message shows it. */
export function showFieldValue(field: FieldModel, value: unknown): string {
  const seen = userValue(field, value);
  if (seen instanceof Date) return seen.toJSON();
  return field.type === "day" ? String(seen) : literal(seen);
}

/** The fields on which a rule depends. Its own comes last. */
export function fieldsReadBy({ field, other, when }: RecordRule): string[] {
  return [...when.map((term) => term.field), ...other ? [other] : [], field];
}

/** Whether normalized values break a rule, given that its condition holds. */
export function breaksBody(rule: RuleBody, value: unknown, otherValue?: unknown): boolean {
  if (isAbsent(value) && !rule.judgesAbsence) return false;
  if (rule.other && isAbsent(otherValue)) return false;
  return !rule.holds(value, otherValue);
}

/** Whether a whole record of normalized values breaks a rule. */
export function breaksRule(rule: RecordRule, values: FieldValues): boolean {
  const applies = rule.when.every((term) => term.values.includes(values.get(term.field)));
  return applies && breaksBody(rule, values.get(rule.field), rule.other && values.get(rule.other));
}

/** The fields that the record really has, without those that a comparison borrows from a parent. */
export function ownFields({ fields }: RecordModel): FieldModel[] {
  return [...fields.values()].filter(({ through }) => !through);
}

/** Whether a rule is for one of these fields, and reads no others but those of a parent. */
export function isAbout({ fields }: RecordModel, rule: RecordRule, names: string[]): boolean {
  return names.includes(rule.field) &&
    fieldsReadBy(rule).every((name) => names.includes(name) || fields.get(name)!.through);
}

/** The reason for a test, with the record's requirement after it where it names one. */
export function withRequirement({ because }: RecordModel, reason: string): string {
  return because ? `${reason} (${because})` : reason;
}
