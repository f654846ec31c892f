import * as checks from "./checks.ts";
import { readData, Reference } from "../../contract/data.ts";
import {
  type Fields,
  type Place,
  readEntries,
  readFields,
  readList,
} from "../../diagnostics/fields.ts";
import type { RecordForm } from "../../sources/loaded.ts";
import { type Condition, type FieldModel, isOrdered, type RecordModel } from "./model.ts";
import {
  FIELD_KEYS,
  need,
  readChoice,
  readField,
  requireCoherent,
  requireValid,
  RULE_KEYS,
  testsOf,
  valuesOf,
} from "./read_field.ts";

const KEYS = ["validator", "store", "id", "fields", "comparisons", "conditions", "now", "because"];
const NOON = Date.UTC(2026, 0, 1, 12);

/** Validates a record's declaration, and turns each of its rules into a check. */
export function compileRecord({ name, declaration, source }: RecordForm): RecordModel {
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
    id: readChoice(given.id ?? "integer", ["integer", "string"], "a type of id", place) as "string",
    fields: new Map(declared.map((entry) => [entry[0], readField(...entry)])),
    checks: [],
    uniques: [],
    because: because === undefined ? undefined : `${because}`,
    source,
  };
  const fieldNamed = (field: unknown): FieldModel =>
    record.fields.get(readChoice(field, [...record.fields.keys()], "a field", place))!;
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
      readChoice(sign, Object.keys(checks.OPERATORS), "an operator", place),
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
