// Validates a record's declaration, and turns it into fields and a flat list of rules.

import { readReferences } from "../../contract/citations.ts";
import { readData, Reference } from "../../contract/data.ts";
import {
  type Fields,
  type Place,
  readEntries,
  readFields,
  readList,
  reject,
} from "../../diagnostics/fields.ts";
import type { RecordForm } from "../../sources/loaded.ts";
import { arrayModelOf, ITEM_FIELD } from "./array_fields.ts";
import {
  type Condition,
  type FieldModel,
  isOrdered,
  isTime,
  type RecordModel,
  type RecordRule,
  type RuleBody,
  showFieldValue,
} from "./model.ts";
import { borrowParentField } from "./parent_fields.ts";
import {
  FIELD_KEYS,
  readChoice,
  readField,
  readFieldRules,
  readFieldValues,
  readLength,
  requireCoherent,
  requireDeclared,
  requireValid,
  RULE_KEYS,
} from "./read_field.ts";
import {
  ABSENT_RULE,
  comparisonRule,
  equalityRule,
  nowRule,
  OPERATORS,
  presenceRule,
  requiredRule,
  WHOLE_NUMBER_RULE,
} from "./rule_kinds.ts";

const RECORD_KEYS = [
  "validator",
  "store",
  "id",
  "fields",
  "comparisons",
  "conditions",
  "now",
  "because",
  "cites",
  "errorKinds",
  "from_schema",
];
const ERROR_KIND_KEYS = [
  ...RULE_KEYS,
  "required",
  "absent",
  "integer",
  "items",
  "comparison",
  "unique",
];
const DEFAULT_NOW = Date.UTC(2026, 0, 1, 12);

type FieldsByName = Map<string, FieldModel>;

interface DeclaredField {
  field: FieldModel;
  declared: Fields;
  place: Place;
}

/** Compiles records together, so that a comparison can name a field of a parent. */
export function compileRecords(forms: RecordForm[]): RecordModel[] {
  const alone = new Map(forms.map((form) => [form.name, compileRecord(form)]));
  return forms.map((form) => compileRecord(form, (name) => alone.get(name)));
}

/** Without `recordNamed`, comparisons with a parent's field are checked as far as they can be, and left out. */
export function compileRecord(
  { name, declaration, source }: RecordForm,
  recordNamed?: (name: string) => RecordModel | undefined,
): RecordModel {
  const place = { label: `record ${name}`, source };
  const nameProblem = "its name must be letters and digits, and start with a capital.";
  requireDeclared(/^[A-Z][A-Za-z\d]*$/.test(name), place, nameProblem);
  const given = readFields(readData(declaration, place), RECORD_KEYS, place);
  const { validator, store, now = new Date(DEFAULT_NOW), because } = given;
  const fromSchema = given.from_schema as Pick<RecordModel, "derived" | "leftOut"> | undefined;
  requireDeclared(
    validator instanceof Reference || fromSchema,
    place,
    "it names no validator, and has no schema.",
  );
  requireDeclared(now instanceof Date, place, "now must be a Date.");
  const id = readChoice(given.id ?? "integer", ["integer", "string"], "a type of id", place);

  const declaredFields = readDeclaredFields(given.fields, name, place);
  const fields = new Map(declaredFields.map(({ field }) => [field.name, field]));
  const ownRules = declaredFields.flatMap(readOwnRules);
  const uniques = declaredFields.flatMap((field) => readUnique(field, fields, place));
  const comparisons = readList(given.comparisons ?? [], "comparisons", place)
    .flatMap((entry) => {
      const other = `${readList(entry, "a comparison", place)[2]}`;
      if (!other.includes(".") || fields.has(other)) {
        return readComparison(entry, fields, now, place);
      }
      const borrowed = borrowParentField(other, fields, recordNamed, place);
      if (!borrowed) return [];
      fields.set(other, borrowed.field);
      return [...borrowed.rules, readComparison(entry, fields, now, place)];
    })
    .map((rule) => ({ kind: "comparison", ...rule }));
  const unconditional = [...ownRules, ...comparisons];
  const conditional = readList(given.conditions ?? [], "conditions", place)
    .flatMap((entry) => readConditionalRules(entry, fields, unconditional, place));
  return {
    name,
    validator: (validator as Reference | undefined)?.target,
    store: (store as Reference | undefined)?.target,
    id: id as RecordModel["id"],
    fields,
    rules: [...unconditional, ...conditional],
    uniques,
    cites: readReferences(given.cites, place),
    caseInsensitive: declaredFields
      .filter(({ declared }) => Object(declared.unique).caseInsensitive)
      .map(({ field }) => field.name),
    errorKinds: readFields(
      given.errorKinds ?? {},
      ERROR_KIND_KEYS,
      place,
    ) as RecordModel["errorKinds"],
    derived: fromSchema?.derived ?? [],
    leftOut: fromSchema?.leftOut ?? [],
    now: comparisons.some((rule) => rule.dependsOnNow) ? now.getTime() : undefined,
    because: because === undefined ? undefined : `${because}`,
    source,
  };
}

function readDeclaredFields(list: unknown, record: string, recordPlace: Place): DeclaredField[] {
  const entries = readEntries(list, "fields", recordPlace);
  requireDeclared(entries.length > 0, recordPlace, "it has no field.");
  return entries.map(([name, entry]) => {
    const place = { ...recordPlace, label: `field ${record}.${name}` };
    const declared = readFields(entry, [...FIELD_KEYS, ...RULE_KEYS], place);
    return { field: readField(name, declared, place), declared, place };
  });
}

function fieldNamed(name: unknown, fields: FieldsByName, place: Place): FieldModel {
  return fields.get(readChoice(name, [...fields.keys()], "a field", place))!;
}

/** `conditionText` says the condition in words, where there is one. */
function ruleOf(
  field: FieldModel,
  body: RuleBody,
  when: Condition = [],
  conditionText = "",
): RecordRule {
  return { ...body, field: field.name, when, text: `${field.name} ${body.text}${conditionText}` };
}

function readOwnRules({ field, declared, place }: DeclaredField): RecordRule[] {
  const bodies = [
    presenceRule(field),
    ...field.type === "integer" ? [WHOLE_NUMBER_RULE] : [],
    ...field.type === "array"
      ? readArrayRules(field, declared, place)
      : readFieldRules(field, declared, [], place),
  ];
  const rules = bodies.map((body) => ruleOf(field, body));
  requireCoherent(field, declared, rules, place);
  return rules;
}

/** It also completes the field, whose ordinary values depend on these rules. */
function readArrayRules(field: FieldModel, declared: Fields, place: Place): RuleBody[] {
  const { type, values } = Object(declared.items);
  const isPlain = (type ?? values) !== undefined && type !== "array";
  requireDeclared(isPlain, place, "its items need a type other than array, or values.");
  const [item] = readDeclaredFields({ [ITEM_FIELD]: declared.items }, field.name, place);
  const itemRules = readOwnRules(item);
  const [minLength, maxLength] = ["minLength", "maxLength"].map((key) =>
    declared[key] === undefined ? undefined : readLength(declared[key], key, place)
  );
  const itemRecord = {
    fields: new Map([[ITEM_FIELD, item.field]]),
    rules: itemRules,
  } as RecordModel;
  const { rules, samples } = arrayModelOf(itemRecord, minLength, maxLength);
  field.array = { item: item.field, itemValues: enumValuesOf(item.field, itemRules), samples };
  return rules;
}

/** A list with the field and its scope, if the field is unique. */
function readUnique(
  { field, declared: { unique }, place }: DeclaredField,
  fields: FieldsByName,
  recordPlace: Place,
): string[][] {
  if (!unique) return [];
  const scope = unique === true
    ? []
    : readList(readFields(unique, ["scope", "caseInsensitive"], place).scope ?? [], "scope", place);
  const names = scope.map((name) => fieldNamed(name, fields, recordPlace).name);
  return [[...new Set([field.name, ...names])]];
}

function readComparison(entry: unknown, fields: FieldsByName, now: Date, place: Place): RecordRule {
  const [left, sign, right] = readList(entry, "a comparison", place);
  const field = fieldNamed(left, fields, place);
  const operator = readChoice(sign, Object.keys(OPERATORS), "an operator", place);
  if (right === "now" && !fields.has(right)) {
    requireDeclared(
      isTime(field),
      place,
      `${field.name} is no date, so it cannot be compared with now.`,
    );
    return ruleOf(field, nowRule(field, operator, now.getTime()));
  }

  const other = fieldNamed(right, fields, place);
  const kindOf = ({ type }: FieldModel): string => type === "integer" ? "number" : type;
  if (field !== other && kindOf(field) === kindOf(other) && field.type !== "reference") {
    if (isOrdered(field)) return ruleOf(field, comparisonRule(field, operator, other.name));
    if (operator === "==" || operator === "!=") {
      return ruleOf(field, equalityRule(operator, other.name));
    }
  }
  reject(
    place,
    "invalid_declaration",
    `${field.name} ${operator} ${other.name} compares what cannot be compared.`,
  );
}

function readConditionalRules(
  entry: unknown,
  fields: FieldsByName,
  unconditional: RecordRule[],
  place: Place,
): RecordRule[] {
  const { when, rules } = readFields(entry, ["when", "rules"], place);
  const condition = readCondition(when, fields, unconditional, place);
  const terms = condition.map(({ field, values }) =>
    `${field} is ${values.map((value) => showFieldValue(fields.get(field)!, value)).join(" or ")}`
  );
  return readEntries(rules, "rules", place).flatMap(([name, own]) => {
    const field = fieldNamed(name, fields, place);
    const declared = readFields(own, [...RULE_KEYS, "required", "absent"], place);
    requireDeclared(
      condition.every((term) => term.field !== name),
      place,
      `${name} cannot depend on itself.`,
    );
    const changesPresence = declared.required || declared.absent;
    requireDeclared(
      !changesPresence || field.optional || field.nullable,
      place,
      `${name} is always required.`,
    );
    const bodies = [
      ...declared.required ? [requiredRule(field)] : [],
      ...declared.absent ? [ABSENT_RULE] : [],
      ...readFieldRules(field, declared, enumValuesOf(field, unconditional), place),
    ];
    return bodies.map((body) => ruleOf(field, body, condition, ` when ${terms.join(" and ")}`));
  });
}

function readCondition(
  when: unknown,
  fields: FieldsByName,
  rules: RecordRule[],
  place: Place,
): Condition {
  const entries = readEntries(when, "when", place);
  requireDeclared(entries.length > 0, place, "a condition's when names no field.");
  return entries.map(([name, given]) => {
    const field = fieldNamed(name, fields, place);
    const values = readFieldValues(field, [given].flat(), place);
    for (const value of values) requireValid(field, value, rules, place);
    return { field: name, values };
  });
}

/** The values of a field that has `values` and no type. Any other field has none. */
export function enumValuesOf(field: FieldModel, rules: RecordRule[]): unknown[] {
  if (field.type !== "enum") return [];
  return rules.find((rule) => rule.field === field.name && rule.listed)?.listed ?? [];
}
