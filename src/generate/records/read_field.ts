// Validates one field of a record, and the rules and values that are given for it.

import { Reference } from "../../contract/data.ts";
import { dateDomain } from "../../contract/domains/date.ts";
import {
  type Fields,
  isObject,
  type Place,
  readFields,
  readFlag,
  readList,
  reject,
} from "../../diagnostics/fields.ts";
import { choicesFor } from "../../diagnostics/nearest.ts";
import { quote } from "../../diagnostics/text.ts";
import { NAMED_FORMATS, namedFormatRule, patternRule } from "./formats.ts";
import {
  breaksBody,
  DAY,
  type FieldModel,
  isOrdered,
  isTime,
  normalizedValue,
  NORMALIZERS,
  type RecordRule,
  type RuleBody,
  showFieldValue,
} from "./model.ts";
import { boundRule, exclusionRule, lengthRule, listRule } from "./rule_kinds.ts";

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
  "counter",
  "server",
  "default",
  "stored",
  "items",
  "toWrite",
];
const TYPES = ["string", "integer", "number", "boolean", "date", "day", "array"];
const DELETION_OUTCOMES = ["cascade", "nullify", "restrict"];
const DEFAULT_FLOAT_STEP = 0.01;
const LONGEST_STRING = 1_000_000;

export function requireDeclared(isSo: unknown, place: Place, problem: string): asserts isSo {
  if (!isSo) reject(place, "invalid_declaration", problem);
}

export function readChoice(value: unknown, choices: string[], what: string, place: Place): string {
  if (choices.includes(value as string)) return value as string;
  const hint = choicesFor(`${value}`, choices);
  reject(place, "invalid_declaration", `${quote(`${value}`)} is not ${what}.${hint}`);
}

export function readField(name: string, declared: Fields, place: Place): FieldModel {
  const { references, onDelete, example, step = DEFAULT_FLOAT_STEP } = declared;
  const type = readFieldType(declared, place);
  const stepOfType: Record<string, unknown> = { number: step, day: DAY };
  const field: FieldModel = {
    name,
    type,
    optional: readFlag(declared, "optional", false, place) || declared.default !== undefined,
    nullable: readFlag(declared, "nullable", false, place),
    normalize: readList(declared.normalize ?? [], "normalize", place)
      .map((way) => readChoice(way, Object.keys(NORMALIZERS), "a way to normalize", place)),
    step: (stepOfType[type] ?? 1) as number,
    example: example === undefined ? undefined : `${example}`,
    references: references === undefined ? undefined : `${references}`,
    onDelete: onDelete === undefined
      ? undefined
      : readChoice(onDelete, DELETION_OUTCOMES, "an outcome", place),
    isSetByServer: readFlag(declared, "server", false, place),
    stored: declared.stored === undefined ? undefined : readStoredForm(declared.stored, place),
    counter: declared.counter === undefined ? undefined : `${declared.counter}`,
    toWrite: declared.toWrite === undefined ? undefined : readChoice(
      declared.toWrite,
      ["validation", "onDelete"],
      "something to write",
      place,
    ) as FieldModel["toWrite"],
  };
  if (declared.default !== undefined) field.default = readDefault(field, declared.default, place);
  const { optional, nullable, normalize } = field;
  const need = (isSo: unknown, problem: string): void => requireDeclared(isSo, place, problem);
  need(Number.isFinite(step) && field.step > 0, "step must be a positive number.");
  need(type === "string" || normalize.length === 0, "only a string can be normalized.");
  need(references || !field.counter, "counter needs references.");
  need(onDelete || field.toWrite !== "onDelete", "it has no onDelete to write.");
  need(
    (type === "array") === (declared.items !== undefined),
    "an array needs items, and nothing else takes them.",
  );
  need(references || !onDelete, "onDelete needs references.");
  need(
    onDelete !== "nullify" || optional || nullable,
    "to be nullified, it must be optional or nullable.",
  );
  need(!normalize.includes("blankToNull") || nullable, "for blankToNull, it must be nullable.");
  return field;
}

function readStoredForm(declared: unknown, place: Place): FieldModel["stored"] {
  const { as, by } = readFields(declared, ["as", "by"], place);
  requireDeclared(
    typeof as === "string" && by instanceof Reference,
    place,
    "stored needs a column in as, and a function in by.",
  );
  return { as, by: by.target };
}

function readDefault(field: FieldModel, value: unknown, place: Place): unknown {
  if (value === null && field.nullable) return value;
  return field.type === "array"
    ? readList(value, "default", place)
    : readFieldValue(field, value, place);
}

function readFieldType({ type, values, references }: Fields, place: Place): FieldModel["type"] {
  requireDeclared(type || values || references, place, "give it a type, values or references.");
  if (references) {
    requireDeclared(!type && !values, place, "a reference has the type of its record's id.");
    return "reference";
  }
  return type ? readChoice(type, TYPES, "a type", place) as FieldModel["type"] : "enum";
}

/** Requires that a field's example meets its rules, and that its bounds are in order. */
export function requireCoherent(
  field: FieldModel,
  declared: Fields,
  rules: RecordRule[],
  place: Place,
): void {
  if (field.example !== undefined) {
    requireValid(field, normalizedValue(field, field.example), rules, place);
  }
  if (field.default !== undefined) requireValid(field, field.default, rules, place);
  const least = declared.minLength ?? declared.min;
  const most = declared.maxLength ?? declared.max;
  const isReversed = typeof least === "number" && typeof most === "number" && least > most;
  requireDeclared(!isReversed, place, `its bounds are reversed: ${least} is above ${most}.`);
}

/** An authored value must meet its field's own rules. */
export function requireValid(
  field: FieldModel,
  value: unknown,
  rules: RecordRule[],
  place: Place,
): void {
  const own = rules.filter((rule) => rule.field === field.name && rule.when.length === 0);
  // A named format is wider than our pattern for it, so that pattern may not refuse anything.
  const broken = own.find((rule) => !rule.shape?.sample && breaksBody(rule, value));
  requireDeclared(
    !broken,
    place,
    `${showFieldValue(field, value)} breaks the rule that ${broken?.text}.`,
  );
}

/** Under a condition, `alwaysListed` has the values that the field lists in any case. */
export function readFieldRules(
  field: FieldModel,
  declared: Fields,
  alwaysListed: unknown[],
  place: Place,
): RuleBody[] {
  return RULE_KEYS.filter((key) => declared[key] !== undefined).map((key) => ({
    ...ruleOfKey(key),
    kind: key,
  }));

  function ruleOfKey(key: string): RuleBody {
    const problem = `${key} does not apply to ${field.name}, whose type is ${field.type}.`;
    requireDeclared(appliesTo(field, key), place, problem);
    const setting = declared[key];
    switch (key) {
      case "minLength":
      case "maxLength":
        return lengthRule(
          field,
          key === "minLength" ? "min" : "max",
          readLength(setting, key, place),
          place,
        );
      case "format":
        if (setting instanceof RegExp) return patternRule(setting, place);
        return namedFormatRule(
          readChoice(setting, Object.keys(NAMED_FORMATS), "a named format", place),
          place,
        );
      case "values":
        return listRule(
          field,
          readFieldValues(field, readList(setting, key, place), place),
          alwaysListed,
          place,
        );
      case "excluding":
        return exclusionRule(
          field,
          readFieldValues(field, readList(setting, key, place), place),
          place,
        );
      default: {
        const isOpen = isObject(setting) && "open" in setting;
        const value = readFieldValue(field, isOpen ? setting.open : setting, place) as number;
        return boundRule(field, key as "min" | "max", { value, isOpen }, place);
      }
    }
  }
}

function appliesTo(field: FieldModel, key: string): boolean {
  if (key === "min" || key === "max") return isOrdered(field);
  if (key === "values" || key === "excluding") return field.type !== "reference";
  return field.type === "string";
}

export function readLength(length: unknown, key: string, place: Place): number {
  const isFit = Number.isInteger(length) && Number(length) >= 0 && Number(length) <= LONGEST_STRING;
  requireDeclared(isFit, place, `${key} must be a whole number up to a million.`);
  return length as number;
}

/** Authored values, as the model holds them. */
export function readFieldValues(field: FieldModel, values: unknown[], place: Place): unknown[] {
  requireDeclared(values.length > 0, place, `a list for ${field.name} is empty.`);
  return [...new Set(values)].map((value) => readFieldValue(field, value, place));
}

function readFieldValue(field: FieldModel, value: unknown, place: Place): unknown {
  const { name, type } = field;
  if (!isTime(field)) {
    requireDeclared(
      isOfType(type, value),
      place,
      `${quote(String(value))} is no value for ${name}.`,
    );
    return value;
  }
  const text = value instanceof Date ? value.toJSON() : value;
  const time = Number(dateDomain({}, place).scale!.rank(text, place));
  requireDeclared(
    type === "date" || time % DAY === 0,
    place,
    `${name} is a day, so its bounds have no time.`,
  );
  return time;
}

function isOfType(type: FieldModel["type"], value: unknown): boolean {
  switch (type) {
    case "enum":
      return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
    case "integer":
      return Number.isSafeInteger(value);
    case "number":
      return Number.isFinite(value);
    case "string":
      return typeof value === "string";
    case "boolean":
      return typeof value === "boolean";
    default:
      return false;
  }
}
