// The examples on both sides of each rule of a record.
import { show } from "./checks.ts";
import {
  type Check,
  type Condition,
  type FieldModel,
  normalizedValue,
  NORMALIZERS,
  type RuleSide,
  type Values,
} from "./model.ts";
import type { Goal, RecordSearch } from "./search.ts";

export interface Probe {
  check: Check;
  isValid: boolean;
  /** As in "name of 41 characters". */
  label: string;
  /** The fields of one cluster. Absent when the search found none. */
  values?: Values;
}

const MOST_OTHER_VALUES = 8;

export function probesOf(search: RecordSearch): Probe[] {
  return search.record.checks.flatMap((check) => [
    ...check.edges.flatMap((edge) => probe(search, check, edge, check.when) ?? []),
    ...conditionProbes(search, check),
  ]);
}

/** The same breach under each value that turns the rule on, and under those that leave it off. */
function conditionProbes(search: RecordSearch, check: Check): Probe[] {
  const breach = check.edges.find(({ isValid }) => !isValid);
  if (!breach) return [];
  return check.when.flatMap(([name, listed], index) => {
    const { type } = search.record.fields.get(name)!;
    const others = search.samples(name, new Map()).filter((value) => !listed.includes(value));
    const off = type === "enum"
      ? others.slice(0, MOST_OTHER_VALUES).map((value) => [value])
      : [others];
    const under = (values: unknown[], isValid: boolean): Probe | [] =>
      probe(
        search,
        check,
        { ...breach, isValid, isExtra: true },
        check.when.with(index, [name, values]),
      ) ?? [];
    return [
      ...listed.slice(1).flatMap((value) => under([value], false)),
      ...off.flatMap((values) => under(values, true)),
    ];
  });
}

function probe(
  search: RecordSearch,
  check: Check,
  edge: RuleSide,
  when: Condition,
): Probe | undefined {
  const { field, other } = check;
  const pins: Goal["pins"] = when.map(([name, values]) => [name, () => values]);
  if (other) pins.push([other, (values) => search.samples(other, values)]);
  pins.push([
    field,
    (values) => edge.tries(values, (length) => search.samples(field, values, length)),
  ]);
  const values = search.find({ pins, breaks: edge.isValid ? undefined : check });
  if (!values && edge.isExtra) return undefined;
  const terms = when.map(([name, listed]) =>
    `${name} is ${show(search.record.fields.get(name)!, values?.get(name) ?? listed[0])}`
  );
  const label = `${field} ${edge.label}${terms.length > 0 ? ` when ${terms.join(" and ")}` : ""}`;
  return { check, isValid: edge.isValid, label, values };
}

const ROUGHENERS: Record<string, (text: string) => string[]> = {
  trim: (text) => [` ${text} `],
  collapse: (text) => [text.replace(" ", "  "), `${text[0]}  ${text.slice(2) || text}`],
  lowercase: (text) => [text.toUpperCase()],
  uppercase: (text) => [text.toLowerCase()],
  blankToNull: () => ["  "],
};

/** A valid record whose field comes out differently without this step. */
export function needingStep(
  search: RecordSearch,
  field: FieldModel,
  step: string,
): Values | undefined {
  const without = { ...field, normalize: field.normalize.filter((other) => other !== step) };
  const isTelling = (text: string): boolean =>
    NORMALIZERS[step](text) !== text &&
    normalizedValue(without, text) !== normalizedValue(field, text);
  const pin = (values: Values): string[] =>
    search.samples(field.name, values).map(String).flatMap(ROUGHENERS[step]).filter(isTelling);
  return search.find({ pins: [[field.name, pin]] });
}
