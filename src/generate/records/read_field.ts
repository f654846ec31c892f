// Validates one field of a record, and the rules and values that are given for it.
import * as checks from "./checks.ts";
import { dateDomain } from "../../contract/domains/date.ts";
import {
  type Fields,
  isObject,
  type Place,
  readFlag,
  readList,
  reject,
} from "../../diagnostics/fields.ts";
import { choicesFor } from "../../diagnostics/nearest.ts";
import { quote } from "../../diagnostics/text.ts";
import { format, NAMED_FORMATS } from "./formats.ts";
import {
  type Check,
  DAY,
  type FieldModel,
  isBroken,
  isOrdered,
  normalizedValue,
  NORMALIZERS,
} from "./model.ts";

export const RULE_KEYS = ["minLength", "maxLength", "min", "max", "format", "values", "excluding"];

export const FIELD_KEYS = [
  "type",
  "optional",
  "nullable",
  "example",
  "step",
  "normalize",
  "unique",
  "references",
  "onDelete",
];

const TYPES = ["string", "integer", "number", "boolean", "date", "day"];

const LONGEST = 1_000_000;

export function need(isSo: unknown, place: Place, problem: string): asserts isSo {
  if (!isSo) reject(place, "invalid_declaration", problem);
}

export function readChoice(value: unknown, choices: string[], what: string, place: Place): string {
  if (choices.includes(value as string)) return value as string;
  const hint = choicesFor(`${value}`, choices);
  reject(place, "invalid_declaration", `${quote(`${value}`)} is not ${what}.${hint}`);
}

export function readField(name: string, rules: Fields, place: Place): FieldModel {
  const { references, onDelete, example, step = 0.01 } = rules;
  need(rules.type || rules.values || references, place, "give it a type, values or references.");
  need(
    !references || !rules.type && !rules.values,
    place,
    "a reference has the type of its record's id.",
  );
  const type = references
    ? "reference"
    : rules.type
    ? readChoice(rules.type, TYPES, "a type", place)
    : "enum";
  const field: FieldModel = {
    name,
    type: type as FieldModel["type"],
    optional: readFlag(rules, "optional", false, place),
    nullable: readFlag(rules, "nullable", false, place),
    normalize: readList(rules.normalize ?? [], "normalize", place).map((step) =>
      readChoice(step, Object.keys(NORMALIZERS), "a way to normalize", place)
    ),
    step: type === "number" ? step as number : type === "day" ? DAY : 1,
    example: example === undefined ? undefined : `${example}`,
    references: references === undefined ? undefined : `${references}`,
    onDelete: onDelete === undefined
      ? undefined
      : readChoice(onDelete, ["cascade", "nullify", "restrict"], "an outcome", place),
  };
  need(Number.isFinite(step) && field.step > 0, place, "step must be a positive number.");
  need(
    type === "string" || field.normalize.length === 0,
    place,
    "only a string can be normalized.",
  );
  need(references || !onDelete, place, "onDelete needs references.");
  need(
    onDelete !== "nullify" || field.optional || field.nullable,
    place,
    "to be nullified, it must be optional or nullable.",
  );
  need(
    !field.normalize.includes("blankToNull") || field.nullable,
    place,
    "for blankToNull, it must be nullable.",
  );
  return field;
}

export function requireCoherent(
  field: FieldModel,
  rules: Fields,
  all: Check[],
  place: Place,
): void {
  if (field.example !== undefined) {
    requireValid(field, normalizedValue(field, field.example), all, place);
  }
  const [least, most] = [rules.minLength ?? rules.min, rules.maxLength ?? rules.max];
  need(
    typeof least !== "number" || typeof most !== "number" || least <= most,
    place,
    `its bounds are reversed: ${least} is above ${most}.`,
  );
}

/** An authored value must meet its field's own rules. A named format is wider than our pattern for it. */
export function requireValid(field: FieldModel, value: unknown, all: Check[], place: Place): void {
  const broken = all.find((check) =>
    check.field === field.name && check.when.length === 0 && !check.shape?.sample &&
    isBroken(check, new Map([[field.name, value]]))
  );
  need(!broken, place, `${checks.show(field, value)} breaks the rule that ${broken?.text}.`);
}

export function testsOf(
  field: FieldModel,
  rules: Fields,
  siblings: unknown[],
  place: Place,
): checks.Test[] {
  return RULE_KEYS.filter((key) => rules[key] !== undefined).map((key) => {
    const value = rules[key];
    const fits = /^m..$/.test(key)
      ? isOrdered(field)
      : /^(values|excluding)$/.test(key)
      ? field.type !== "reference"
      : field.type === "string";
    need(fits, place, `${key} does not apply to ${field.name}, whose type is ${field.type}.`);
    if (key.endsWith("Length")) {
      need(
        Number.isInteger(value) && Number(value) >= 0 && Number(value) <= LONGEST,
        place,
        `${key} must be a whole number up to a million.`,
      );
      return checks.length(field, value as number, key === "minLength");
    }
    if (key === "format") {
      return format(
        value instanceof RegExp
          ? value
          : readChoice(value, Object.keys(NAMED_FORMATS), "a named format", place),
      );
    }
    if (key === "values") {
      return checks.listed(field, valuesOf(field, readList(value, key, place), place), siblings);
    }
    if (key === "excluding") {
      return checks.excluding(field, valuesOf(field, readList(value, key, place), place));
    }
    const isOpen = isObject(value) && "open" in value;
    const [bound] = valuesOf(field, [isOpen ? value.open : value], place);
    return checks.comparison(
      field,
      (key === "min" ? ">" : "<") + (isOpen ? "" : "="),
      undefined,
      () => bound,
    );
  });
}

/** Authored values, as the model holds them. */
export function valuesOf({ name, type }: FieldModel, values: unknown[], place: Place): unknown[] {
  need(values.length > 0, place, `a list for ${name} is empty.`);
  return [...new Set(values)].map((value) => {
    if (type === "date" || type === "day") {
      const time = Number(
        dateDomain({}, place).scale!.rank(value instanceof Date ? value.toJSON() : value, place),
      );
      need(
        type === "date" || time % DAY === 0,
        place,
        `${name} is a day, so its bounds have no time.`,
      );
      return time;
    }
    const isFit = type === "enum"
      ? /^(string|boolean)$/.test(typeof value) || Number.isFinite(value)
      : type === "integer"
      ? Number.isSafeInteger(value)
      : type === "number"
      ? Number.isFinite(value)
      : [type].includes(typeof value as "string");
    need(isFit, place, `${quote(String(value))} is no value for ${name}.`);
    return value;
  });
}
