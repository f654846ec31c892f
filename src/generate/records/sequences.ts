// Finds, for a unique field, a run of values that stay valid beside the factory's other samples.
import { literal } from "../../codegen/literal.ts";
import { quote } from "../../diagnostics/text.ts";
import {
  breaksRule,
  DAY,
  type FieldModel,
  fieldsReadBy,
  isOrdered,
  isTime,
  normalizedValue,
  userValue,
} from "./model.ts";
import { RecordFinder } from "./record_finder.ts";

/** How far a run is tested. One that gets this far is taken to go on, unless a rule says where it ends. */
const SAMPLED = 1000;

export interface Sequence {
  /** An expression of `n`, which starts at 1. */
  code: string;
  limit: number;
}

interface Run {
  code: string;
  at(n: number): unknown;
  /** Where it would start to repeat. */
  most?: number;
}

/** `moving` are the fields that have a sequence already. Two that rules tie together cannot both move. */
export function sequenceFor(finder: RecordFinder, field: FieldModel, moving: string[]): Sequence {
  const { base, record } = finder;
  const rules = record.rules.filter((rule) => fieldsReadBy(rule).includes(field.name));
  const values = new Map(base);
  const isValid = (value: unknown): boolean => {
    values.set(field.name, value);
    return normalizedValue(field, value) === value &&
      !rules.some((rule) => breaksRule(rule, values));
  };
  const isTied = rules.some((rule) => fieldsReadBy(rule).some((name) => moving.includes(name)));
  const listed = isTied
    ? [base.get(field.name)]
    : finder.ordinaryValues(field.name).filter(isValid);
  let best: Sequence = {
    code: `(${literal(listed.map((value) => userValue(field, value)))} as const)[n - 1]!`,
    limit: listed.length,
  };
  const hasPattern = rules.some(({ shape }) => shape?.format && !shape.sample);
  for (const run of isTied ? [] : runsOf(field, base.get(field.name))) {
    let limit = 0;
    while (limit < Math.min(SAMPLED, run.most ?? SAMPLED) && isValid(run.at(limit + 1))) limit++;
    if (limit === SAMPLED && !hasPattern && !run.most && isValid(run.at(SAMPLED ** 2))) {
      return { code: run.code, limit: Infinity };
    }
    if (limit > best.limit) best = { code: run.code, limit };
    if (limit === SAMPLED && hasPattern) break;
  }
  return best;
}

function runsOf(field: FieldModel, sample: unknown): Run[] {
  if (field.type === "string") return textRuns(`${sample}`);
  if (!isOrdered(field)) return [];
  const start = sample as number;
  return [1, -1].map((sign) => {
    const operator = sign > 0 ? "+" : "-";
    const date = `new Date(Date.parse(${
      quote(new Date(start).toJSON())
    }) ${operator} (n - 1) * 86_400_000)`;
    const number = start === sign && sign > 0 ? "n" : `${start - sign} ${operator} n`;
    return {
      code: field.type === "date"
        ? date
        : isTime(field)
        ? `${date}.toISOString().slice(0, 10)`
        : number,
      at: (n) => isTime(field) ? start + sign * (n - 1) * DAY : start - sign + sign * n,
    };
  });
}

function textRuns(sample: string): Run[] {
  const around = (before: string, after: string, code: string, at: (n: number) => string): Run => ({
    code: [before && literal(before), code, after && literal(after)].filter(Boolean).join(" + "),
    at: (n) => before + at(n) + after,
  });
  const plain = (start: number, end: number): Run =>
    around(sample.slice(0, start), sample.slice(end), start > 0 ? "n" : "String(n)", String);
  const { length } = sample;
  const inserted = [sample.indexOf("@"), length].filter((at) => at >= 0).map((at) => plain(at, at));
  const padded = [...sample.matchAll(/\d+/g)].reverse().map(({ 0: { length }, index }) =>
    around(
      sample.slice(0, index),
      sample.slice(index + length),
      `String(n).padStart(${length}, "0")`,
      (n) => String(n).padStart(length, "0"),
    )
  );
  const lettered = [...sample.matchAll(/[a-z]+|[A-Z]+/g)].reverse().map(({ 0: letters, index }) => {
    const [width, first] = [Math.min(3, letters.length), letters < "a" ? 65 : 97];
    const powers = [676, 26, 1].slice(-width);
    const end = index + letters.length;
    const run = around(
      sample.slice(0, end - width),
      sample.slice(end),
      `String.fromCharCode(...${
        literal(powers)
      }.map((power) => ${first} + Math.floor((n - 1) / power) % 26))`,
      (n) =>
        String.fromCharCode(...powers.map((power) => first + Math.floor((n - 1) / power) % 26)),
    );
    return { ...run, most: 26 ** width };
  });
  const replaced = [1, 2, 3, 4].filter((cut) => cut <= length).map((cut) =>
    plain(length - cut, length)
  );
  return [...inserted, ...padded, ...replaced, ...lettered];
}
