// Lowers a record to the domains of a contract for its validator, so that `specproof test` can say
// which sides of its rules the tests passed. A validator is meant to get invalid values too, so
// each domain is the field's whole type, with the values on both sides of each rule singled out.

import type { InputForm } from "../../contract/form.ts";
import { writeValue } from "../../contract/value_forms.ts";
import type { Source } from "../../diagnostics/error.ts";
import type { RecordForm } from "../../sources/loaded.ts";
import { type FieldModel, type RecordModel, type RecordRule, userValue } from "./model.ts";
import { textsMatching } from "./texts.ts";

export function validatorDomains(record: RecordModel): Pick<RecordForm, "domains" | "notes"> {
  const rulesOf = Map.groupBy(record.rules.filter(isAboutOwnValue), (rule) => rule.field);
  const domains = [...record.fields.values()].map((field) => [
    field.name,
    fieldDomain(field, rulesOf.get(field.name)!, record.source),
  ]);
  return { domains: Object.fromEntries(domains), notes: notesOf(record) };
}

function isAboutOwnValue({ other, dependsOnNow }: RecordRule): boolean {
  return other === undefined && !dependsOnNow;
}

function notesOf({ rules, fields }: RecordModel): string[] {
  const hasLength = (field: string): boolean =>
    rules.some((rule) =>
      rule.field === field && rule.sides.some(({ value }) => value.kind === "length")
    );
  const textsOf = (test: (rule: RecordRule) => boolean): string =>
    rules.filter((rule) => !fields.get(rule.field)!.references && test(rule))
      .map(({ text }) => text)
      .join("; ");
  const unplanned = textsOf((rule) =>
    !isAboutOwnValue(rule) ||
    (rule.shape?.format !== undefined && (!ownPatternOf(rule) || hasLength(rule.field)))
  );
  const conditional = textsOf(({ when }) => when.length > 0);
  return [
    ...unplanned ? [`not planned: ${unplanned}`] : [],
    ...conditional ? [`planned without the condition: ${conditional}`] : [],
  ];
}

function fieldDomain(field: FieldModel, rules: RecordRule[], source: Source): InputForm {
  // The type of an id is that of another record, which is not known here.
  if (field.references) return { kind: "excluded", reason: `Holds an id of ${field.references}` };

  if (field.isSetByServer) return { kind: "excluded", reason: "The server sets it" };
  if (field.array) return { kind: "excluded", reason: "An array field is not measured" };

  const sides = rules.flatMap((rule) => rule.sides)
    .filter((side) => !side.isExtra)
    .map((side) => side.value);
  const fixed = sides.flatMap((side) => side.kind === "fixed" ? [side.value] : []);
  const lengths = sides.flatMap((side) => side.kind === "length" ? [side.length] : []);
  const range = rangeOf(field, fixed.filter((value) => typeof value === "number"));

  // A range has its own numbers as points. Every other value is listed.
  const listed = [...new Set([...field.type === "boolean" ? [false, true] : [], ...fixed])]
    .filter((value) => !range || typeof value !== "number")
    .map((value) => userValue(field, value))
    // A string of a's is how a contract writes a length, so it cannot also be a listed value.
    .filter((value) => lengths.length === 0 || typeof value !== "string" || !/^a*$/.test(value));
  const place = { label: `field ${field.name}`, source };
  const members: InputForm[] = [{
    kind: "values",
    values: listed.map((value) => writeValue(value, place)),
  }];
  if (range) members.push(range);
  if (lengths.length > 0) {
    members.push({ kind: "sized", of: "string", points: lengths, boundaries: false });
  } else if (holdsText(field, rules)) {
    members.push(textCategories(rules, listed));
  }
  return members.length === 1 ? members[0] : { kind: "union", members };
}

/** Returns undefined for a field that holds neither numbers nor Dates. A day is text. */
function rangeOf({ type }: FieldModel, points: number[]): InputForm | undefined {
  const range = (kind: string, written: unknown[]): InputForm => ({
    kind,
    points: written,
    boundaries: false,
  });
  if (type === "integer") return range("integer", points.filter(Number.isSafeInteger));
  if (type === "date") {
    return range(
      "date",
      points.map((time) => new Date(time).toJSON()).filter(isWritableDate),
    );
  }
  const holdsNumbers = type === "number" || (type === "enum" && points.length > 0);
  return holdsNumbers ? range("number", points.filter(Number.isFinite)) : undefined;
}

/** A contract writes years with four digits, and the neighbour of a bound may have more. */
function isWritableDate(text: string): boolean {
  return /^\d{4}-/.test(text);
}

function holdsText({ type }: FieldModel, rules: RecordRule[]): boolean {
  if (type !== "enum") return type === "string" || type === "day";
  return rules.some(({ listed }) => typeof listed?.[0] === "string");
}

/** The author's own pattern. Ours for a named format is too narrow to judge a test's values by. */
function ownPatternOf({ shape, when }: RecordRule): RegExp | undefined {
  return shape?.sample === undefined && when.length === 0 ? shape?.format : undefined;
}

/** The strings that are not listed, told apart by the field's pattern where it has one. */
function textCategories(rules: RecordRule[], listed: unknown[]): InputForm {
  const isUnlisted = (text: string): boolean => !listed.includes(text);
  // There is one more of these than there are listed values, so one of them is not listed.
  const plainTexts = Array.from(
    { length: listed.length + 1 },
    (_, count) => "text" + "s".repeat(count),
  );
  const anyText = (example: string): object => ({ pattern: "", example });

  const pattern = rules.map(ownPatternOf).find(Boolean);
  const matching = pattern &&
    textsMatching(pattern).filter(isUnlisted).find((text) => pattern.test(text));
  const failing = pattern &&
    ["!", "", ...plainTexts].filter(isUnlisted).find((text) => !pattern.test(text));
  if (pattern && matching !== undefined && failing !== undefined) {
    const own = { pattern: pattern.source, flags: pattern.flags, example: matching };
    return {
      kind: "patterns",
      patterns: { "in its format": own, "not in its format": anyText(failing) },
    };
  }
  const name = listed.some((value) => typeof value === "string") ? "other text" : "any text";
  return { kind: "patterns", patterns: { [name]: anyText(plainTexts.find(isUnlisted)!) } };
}
