// The examples on both sides of each rule of a record.

import {
  type Condition,
  type FieldModel,
  type FieldValues,
  normalizedValue,
  NORMALIZERS,
  type RecordRule,
  type RuleSide,
  showFieldValue,
  type SideValue,
  stepped,
} from "./model.ts";
import type { ChoiceContext, FieldChoice, RecordFinder, RecordGoal } from "./record_finder.ts";

export interface RuleExample {
  rule: RecordRule;
  isValid: boolean;
  /** As in "name of 41 characters". */
  label: string;
  /** The fields of one cluster. Absent when no such values were found. */
  values?: FieldValues;
}

/** How many values of an enum that leave a rule off get an example of their own. */
const MOST_OTHER_VALUES = 8;

export function examplesOf(finder: RecordFinder): RuleExample[] {
  return finder.record.rules.flatMap((rule) => [
    ...rule.sides.flatMap((side) => exampleAt(finder, rule, side, rule.when) ?? []),
    ...conditionExamples(finder, rule),
  ]);
}

/** The same breach under each value that turns the rule on, and under those that leave it off. */
function conditionExamples(finder: RecordFinder, rule: RecordRule): RuleExample[] {
  const breach = rule.sides.find(({ isValid }) => !isValid);
  if (!breach) return [];
  return rule.when.flatMap(({ field, values: turningOn }, index) => {
    const under = (values: unknown[], isValid: boolean): RuleExample[] => {
      const side = { ...breach, isValid, isExtra: true };
      const example = exampleAt(finder, rule, side, rule.when.with(index, { field, values }));
      return example ? [example] : [];
    };
    const leavingOff = finder.ordinaryValues(field).filter((value) => !turningOn.includes(value));
    const offGroups = finder.record.fields.get(field)!.type === "enum"
      ? leavingOff.slice(0, MOST_OTHER_VALUES).map((value) => [value])
      : [leavingOff];
    return [
      // The rule's own sides have used the first value already.
      ...turningOn.slice(1).flatMap((value) => under([value], false)),
      ...offGroups.flatMap((values) => under(values, true)),
    ];
  });
}

/** Returns undefined for an extra side that has no example. */
function exampleAt(
  finder: RecordFinder,
  rule: RecordRule,
  side: RuleSide,
  when: Condition,
): RuleExample | undefined {
  const choices: FieldChoice[] = when.map(({ field, values }) => ({ field, values: () => values }));
  if (rule.other) choices.push({ field: rule.other, values: ({ ordinary }) => ordinary() });
  choices.push({
    field: rule.field,
    values: (context) => valuesAt(finder, rule, side.value, context),
  });
  const breaks = side.isValid ? undefined : rule;
  const values = finder.find({ choices, breaks, link: linkOf(rule, side.value) });
  if (!values && side.isExtra) return undefined;

  const terms = when.map((term) => {
    const value = values?.get(term.field) ?? term.values[0];
    return `${term.field} is ${showFieldValue(finder.record.fields.get(term.field)!, value)}`;
  });
  const clause = terms.length > 0 ? ` when ${terms.join(" and ")}` : "";
  return { rule, isValid: side.isValid, label: `${rule.field} ${side.label}${clause}`, values };
}

function valuesAt(
  finder: RecordFinder,
  rule: RecordRule,
  side: SideValue,
  context: ChoiceContext,
): unknown[] {
  switch (side.kind) {
    case "fixed":
      return [side.value];
    case "length":
      return finder.textsOfLength(rule.field, side.length);
    case "beside_other":
      return context.candidatesOf(rule.other!).map((other) => shifted(other, side.offset));
    case "derived":
      return side.from(context.ordinary());
  }
}

/** A value beside the other field must be beside the value that this field really gets. */
function linkOf({ field, other }: RecordRule, side: SideValue): RecordGoal["link"] {
  if (side.kind !== "beside_other") return undefined;
  return { field, other, test: (value, otherValue) => value === shifted(otherValue, side.offset) };
}

function shifted(value: unknown, offset: number): unknown {
  return offset === 0 ? value : stepped(value as number, offset);
}

/** For each step of normalization, ways to change a text so that the step has work to do. */
const DENORMALIZERS: Record<string, (text: string) => string[]> = {
  trim: (text) => [` ${text} `],
  collapse: (text) => [text.replace(" ", "  "), `${text[0]}  ${text.slice(2) || text}`],
  lowercase: (text) => [text.toUpperCase()],
  uppercase: (text) => [text.toLowerCase()],
  blankToNull: () => ["  "],
};

/** A valid record whose field comes out differently without one step of its normalization. */
export function exampleOfStep(
  finder: RecordFinder,
  field: FieldModel,
  step: string,
): FieldValues | undefined {
  const withoutStep = { ...field, normalize: field.normalize.filter((other) => other !== step) };
  const needsStep = (text: string): boolean =>
    NORMALIZERS[step](text) !== text &&
    normalizedValue(withoutStep, text) !== normalizedValue(field, text);
  const values = ({ ordinary }: ChoiceContext): string[] =>
    ordinary().map(String).flatMap(DENORMALIZERS[step]).filter(needsStep);
  return finder.find({ choices: [{ field: field.name, values }] });
}
