import { readData, Reference } from "../../contract/data.ts";
import { dateDomain } from "../../contract/domains/date.ts";
import {
  type Fields,
  isRecord,
  type Place,
  readEntries,
  readFields,
  readFlag,
  readList,
  reject,
} from "../../contract/fields.ts";
import { choicesFor } from "../../diagnostics/nearest.ts";
import { quote } from "../../diagnostics/text.ts";
import type { RecordForm } from "../../sources/loaded.ts";
import * as checks from "./checks.ts";
import {
  type Check,
  type Condition,
  DAY,
  type FieldModel,
  isBroken,
  isOrdered,
  normalized,
  NORMALIZERS,
  type RecordModel,
} from "./model.ts";

const KEYS = ["validator", "store", "id", "fields", "comparisons", "conditions", "now", "because"];
const RULE_KEYS = ["minLength", "maxLength", "min", "max", "format", "values", "excluding"];
const FIELD_KEYS = [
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
const NOON = Date.UTC(2026, 0, 1, 12);
const LONGEST = 1_000_000;

function need(isSo: unknown, place: Place, problem: string): asserts isSo {
  if (!isSo) reject(place, "invalid_declaration", problem);
}

function oneOf(value: unknown, choices: string[], what: string, place: Place): string {
  if (choices.includes(value as string)) return value as string;
  const hint = choicesFor(`${value}`, choices);
  reject(place, "invalid_declaration", `${quote(`${value}`)} is not ${what}.${hint}`);
}

/** Validates a record's declaration, and turns each of its rules into a check. */
export function readRecord({ name, declaration, source }: RecordForm): RecordModel {
  const place = { label: `record ${name}`, source };
  need(
    /^[A-Z][A-Za-z\d]*$/.test(name),
    place,
    "its name must be letters and digits, and start with a capital.",
  );
  const given = readFields(readData(declaration, place), KEYS, place);
  const { validator, store, now = new Date(NOON), because } = given;
  need(validator instanceof Reference, place, "it names no validator.");
  need(now instanceof Date, place, "now must be a Date.");
  const declared = readEntries(given.fields, "fields", place).map(
    ([field, rules]): [string, Fields, Place] => {
      const own = { label: `field ${name}.${field}`, source };
      return [field, readFields(rules, [...FIELD_KEYS, ...RULE_KEYS], own), own];
    },
  );
  need(declared.length > 0, place, "it has no field.");
  const record: RecordModel = {
    name,
    validator: validator.target,
    store: (store as Reference | undefined)?.target,
    id: oneOf(given.id ?? "integer", ["integer", "string"], "a type of id", place) as "string",
    fields: new Map(declared.map((entry) => [entry[0], readField(...entry)])),
    checks: [],
    uniques: [],
    because: because === undefined ? undefined : `${because}`,
    source,
  };
  const fieldNamed = (field: unknown): FieldModel =>
    record.fields.get(oneOf(field, [...record.fields.keys()], "a field", place))!;
  const add = (field: FieldModel, when: Condition, tests: checks.Test[]): void => {
    const terms = when.map(([name, values]) =>
      `${name} is ${values.map((value) => checks.show(fieldNamed(name), value)).join(" or ")}`
    );
    const clause = terms.length > 0 ? ` when ${terms.join(" and ")}` : "";
    record.checks.push(
      ...tests.map((test) => ({
        ...test,
        field: field.name,
        when,
        text: `${field.name} ${test.text}${clause}`,
      })),
    );
  };

  for (const [name, rules, own] of declared) {
    const field = fieldNamed(name);
    add(field, [], [
      checks.required(field),
      ...field.type === "integer" ? [checks.WHOLE] : [],
      ...testsOf(field, rules, [], own),
    ]);
    requireCoherent(field, rules, record.checks, own);
    if (!rules.unique) continue;
    const scope = rules.unique === true
      ? []
      : readList(readFields(rules.unique, ["scope"], own).scope, "scope", own);
    record.uniques.push([...new Set([name, ...scope.map((other) => fieldNamed(other).name)])]);
  }
  for (const entry of readList(given.comparisons ?? [], "comparisons", place)) {
    const [left, sign, right] = readList(entry, "a comparison", place);
    const [field, operator] = [
      fieldNamed(left),
      oneOf(sign, Object.keys(checks.OPERATORS), "an operator", place),
    ];
    if (right === "now" && !record.fields.has(right)) {
      need(
        /^(date|day)$/.test(field.type),
        place,
        `${field.name} is no date, so it cannot be compared with now.`,
      );
      record.now = +now;
      add(field, [], [
        checks.comparison(field, operator, "now", () => Math.floor(+now / field.step) * field.step),
      ]);
    } else add(field, [], [compared(field, operator, fieldNamed(right), place)]);
  }
  for (const entry of readList(given.conditions ?? [], "conditions", place)) {
    const { when, rules } = readFields(entry, ["when", "rules"], place);
    const condition: Condition = readEntries(when, "when", place).map((
      [name, values],
    ) => [name, valuesOf(fieldNamed(name), [values].flat(), place)]);
    need(condition.length > 0, place, "a condition's when names no field.");
    for (const [name, values] of condition) {
      for (const value of values) requireValid(fieldNamed(name), value, record.checks, place);
    }
    for (const [name, own] of readEntries(rules, "rules", place)) {
      const [field, more] = [
        fieldNamed(name),
        readFields(own, [...RULE_KEYS, "required", "absent"], place),
      ];
      need(condition.every(([other]) => other !== name), place, `${name} cannot depend on itself.`);
      need(
        field.optional || field.nullable || !more.required && !more.absent,
        place,
        `${name} is always required.`,
      );
      const always = record.checks.find((check) =>
        check.field === name && field.type === "enum" && check.hints
      );
      add(field, condition, [
        ...more.required ? [checks.requiredDespite(field)] : [],
        ...more.absent ? [checks.ABSENT] : [],
        ...testsOf(field, more, always?.hints?.(new Map()) ?? [], place),
      ]);
    }
  }
  return record;
}

function readField(name: string, rules: Fields, place: Place): FieldModel {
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
    ? oneOf(rules.type, TYPES, "a type", place)
    : "enum";
  const field: FieldModel = {
    name,
    type: type as FieldModel["type"],
    optional: readFlag(rules, "optional", false, place),
    nullable: readFlag(rules, "nullable", false, place),
    normalize: readList(rules.normalize ?? [], "normalize", place).map((step) =>
      oneOf(step, Object.keys(NORMALIZERS), "a way to normalize", place)
    ),
    step: type === "number" ? step as number : type === "day" ? DAY : 1,
    example: example === undefined ? undefined : `${example}`,
    references: references === undefined ? undefined : `${references}`,
    onDelete: onDelete === undefined
      ? undefined
      : oneOf(onDelete, ["cascade", "nullify", "restrict"], "an outcome", place),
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

function requireCoherent(field: FieldModel, rules: Fields, all: Check[], place: Place): void {
  if (field.example !== undefined) {
    requireValid(field, normalized(field, field.example), all, place);
  }
  const [least, most] = [rules.minLength ?? rules.min, rules.maxLength ?? rules.max];
  need(
    typeof least !== "number" || typeof most !== "number" || least <= most,
    place,
    `its bounds are reversed: ${least} is above ${most}.`,
  );
}

/** An authored value must meet its field's own rules. A named format is wider than our pattern for it. */
function requireValid(field: FieldModel, value: unknown, all: Check[], place: Place): void {
  const broken = all.find((check) =>
    check.field === field.name && check.when.length === 0 && !check.shape?.sample &&
    isBroken(check, new Map([[field.name, value]]))
  );
  need(!broken, place, `${checks.show(field, value)} breaks the rule that ${broken?.text}.`);
}

function testsOf(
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
      return checks.format(
        value instanceof RegExp
          ? value
          : oneOf(value, Object.keys(checks.NAMED_FORMATS), "a named format", place),
      );
    }
    if (key === "values") {
      return checks.listed(field, valuesOf(field, readList(value, key, place), place), siblings);
    }
    if (key === "excluding") {
      return checks.excluding(field, valuesOf(field, readList(value, key, place), place));
    }
    const isOpen = isRecord(value) && "open" in value;
    const [bound] = valuesOf(field, [isOpen ? value.open : value], place);
    return checks.comparison(
      field,
      (key === "min" ? ">" : "<") + (isOpen ? "" : "="),
      undefined,
      () => bound,
    );
  });
}

function compared(
  field: FieldModel,
  operator: string,
  other: FieldModel,
  place: Place,
): checks.Test {
  const kindOf = ({ type }: FieldModel): string => type === "integer" ? "number" : type;
  const isEquality = /^[=!]=$/.test(operator);
  const isFit = field !== other && kindOf(field) === kindOf(other) && field.type !== "reference" &&
    (isOrdered(field) || isEquality);
  need(isFit, place, `${field.name} ${operator} ${other.name} compares what cannot be compared.`);
  const test = isOrdered(field)
    ? checks.comparison(field, operator, other.name, (values) => values.get(other.name))
    : checks.sameness(operator === "==", other.name);
  return { ...test, other: other.name };
}

/** Authored values, as the model holds them. */
function valuesOf({ name, type }: FieldModel, values: unknown[], place: Place): unknown[] {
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
