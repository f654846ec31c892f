// A progression is a way to make many distinct values out of one sample, such as by counting up or
// by putting a number into a text. These are only guesses, and sequences.ts tests them.

import { literal, primitiveLiteral } from "../../codegen/literal.ts";
import { DAY, type FieldModel, isOrdered, isTime } from "./model.ts";

export interface Progression<Value = unknown> {
  /** An expression of `n`, which starts at 1. */
  code: string;
  /** What that expression gives, in the form in which the model holds it. */
  at: (n: number) => Value;
  /** After how many values it starts to repeat. Absent if it never does. */
  period?: number;
}

/** Upwards or downwards. */
type Direction = 1 | -1;

const DIRECTIONS: Direction[] = [1, -1];
const LETTER_COUNT = 26;
/** The value of each place, in a number that is written with three letters. */
const LETTER_PLACE_VALUES = [LETTER_COUNT ** 2, LETTER_COUNT, 1];
/** How many characters at the end of a text may give way to a number. */
const REPLACED_LENGTHS = [1, 2, 3, 4];

/** The progressions to try for a field, the most natural first. */
export function progressionsFrom(field: FieldModel, sample: unknown): Progression[] {
  if (field.type === "string") return textProgressions(`${sample}`);
  if (!isOrdered(field)) return [];
  const start = sample as number;
  return DIRECTIONS.map((direction) =>
    isTime(field) ? dayByDay(field, start, direction) : oneByOne(start, direction)
  );
}

function operatorOf(direction: Direction): string {
  return direction === 1 ? "+" : "-";
}

function oneByOne(start: number, direction: Direction): Progression<number> {
  const beforeStart = start - direction;
  const isPlainCount = start === 1 && direction === 1;
  return {
    code: isPlainCount ? "n" : `${literal(beforeStart)} ${operatorOf(direction)} n`,
    at: (n) => beforeStart + direction * n,
  };
}

function dayByDay(field: FieldModel, start: number, direction: Direction): Progression<number> {
  const startCode = `Date.parse(${primitiveLiteral(new Date(start).toJSON())})`;
  const dateCode = `new Date(${startCode} ${operatorOf(direction)} (n - 1) * 86_400_000)`;
  return {
    code: field.type === "date" ? dateCode : `${dateCode}.toISOString().slice(0, 10)`,
    at: (n) => start + direction * (n - 1) * DAY,
  };
}

function textProgressions(sample: string): Progression<string>[] {
  const { length } = sample;
  // A number can be inserted before the `@` of an address, or at the end.
  const insertionPoints = sample.includes("@") ? [sample.indexOf("@"), length] : [length];
  const digitRuns = [...sample.matchAll(/\d+/g)].reverse();
  const replacedLengths = REPLACED_LENGTHS.filter((replaced) => replaced <= length);
  const letterRuns = [...sample.matchAll(/[a-z]+|[A-Z]+/g)].reverse();
  return [
    ...insertionPoints.map((point) => withNumber(sample, point, point)),
    ...digitRuns.map((run) => withPaddedNumber(sample, run.index, run[0].length)),
    ...replacedLengths.map((replaced) => withNumber(sample, length - replaced, length)),
    ...letterRuns.map((run) => withCountingLetters(sample, run.index, run[0])),
  ];
}

/** The sample with `n` in place of the characters from `start` to `end`. */
function withNumber(sample: string, start: number, end: number): Progression<string> {
  // Where a text comes before it, `+` turns the number into text.
  const code = start > 0 ? "n" : "String(n)";
  return spliced(sample, start, end, { code, at: String });
}

/** The sample with `n` in place of a run of digits, padded with zeros to the same width. */
function withPaddedNumber(sample: string, start: number, width: number): Progression<string> {
  return spliced(sample, start, start + width, {
    code: `String(n).padStart(${width}, "0")`,
    at: (n) => String(n).padStart(width, "0"),
  });
}

/** The sample with the end of a run of letters counting `aaa`, `aab` and so on, in the same case. */
function withCountingLetters(sample: string, start: number, letters: string): Progression<string> {
  const width = Math.min(LETTER_PLACE_VALUES.length, letters.length);
  const placeValues = LETTER_PLACE_VALUES.slice(-width);
  const firstLetter = letters === letters.toUpperCase() ? "A" : "a";
  const firstCode = firstLetter.charCodeAt(0);
  const letterCode = `${firstCode} + Math.floor((n - 1) / power) % ${LETTER_COUNT}`;
  const end = start + letters.length;
  return spliced(sample, end - width, end, {
    code: `String.fromCharCode(...${literal(placeValues)}.map((power) => ${letterCode}))`,
    at: (n) => {
      const digits = placeValues.map((power) => Math.floor((n - 1) / power) % LETTER_COUNT);
      return String.fromCharCode(...digits.map((digit) => firstCode + digit));
    },
    period: LETTER_COUNT ** width,
  });
}

/** The sample with a progression in place of the characters from `start` to `end`. */
function spliced(
  sample: string,
  start: number,
  end: number,
  middle: Progression<string>,
): Progression<string> {
  const before = sample.slice(0, start);
  const after = sample.slice(end);
  const terms = [middle.code];
  if (before !== "") terms.unshift(literal(before));
  if (after !== "") terms.push(literal(after));
  return {
    code: terms.join(" + "),
    at: (n) => before + middle.at(n) + after,
    period: middle.period,
  };
}
