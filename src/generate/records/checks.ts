// Each kind of rule that a field can have: when it holds, and where its two sides are.
import { literal } from "../../codegen/literal.ts";
import { plural } from "../../diagnostics/text.ts";
import {
  actual,
  type Check,
  DAY,
  type FieldModel,
  isAbsent,
  normalizedValue,
  type RuleSide,
  type Samples,
  stepped,
  type Values,
} from "./model.ts";

/** A check, before it is given its field and condition. */
export type Test = Omit<Check, "field" | "when">;

export function show(field: FieldModel, value: unknown): string {
  const seen = actual(field, value);
  return seen instanceof Date ? seen.toJSON() : field.type === "day" ? `${seen}` : literal(seen);
}

const at = (isValid: boolean, label: string, value: unknown): RuleSide => ({
  isValid,
  label,
  tries: () => [value],
});

export function required({ nullable, optional }: FieldModel): Test {
  return {
    text: optional ? "is optional" : nullable ? "may be null" : "is required",
    judgesAbsence: true,
    holds: (value) => value === undefined ? optional : value !== null || nullable,
    edges: [
      at(optional, "left out", undefined),
      // Whether an optional field takes null is something that nobody has said.
      ...optional && !nullable ? [] : [at(nullable, "null", null)],
      ...optional || nullable
        ? [{ isValid: true, label: "present", tries: (_, samples) => samples() } as RuleSide]
        : [],
    ],
  };
}

/** Under a condition, takes back the ways in which the field may be absent. */
export function requiredDespite({ nullable, optional }: FieldModel): Test {
  return {
    text: "is required",
    judgesAbsence: true,
    holds: (value) => !isAbsent(value),
    edges: [
      { isValid: true, label: "present", tries: (_, samples) => samples() },
      ...optional ? [at(false, "left out", undefined)] : [],
      ...nullable ? [at(false, "null", null)] : [],
    ],
  };
}

export const ABSENT: Test = {
  text: "is left out",
  holds: () => false,
  edges: [{ isValid: false, label: "present", tries: (_, samples) => samples() }],
};

export const WHOLE: Test = {
  text: "is a whole number",
  holds: Number.isInteger,
  edges: [{
    isValid: false,
    label: "with a fraction",
    tries: (_, samples) =>
      samples().flatMap((value) => [0.5, -0.5].map((half) => Number(value) + half)),
    isExtra: true,
  }],
};

export function length(field: FieldModel, limit: number, isLeast: boolean): Test {
  const edge = (isValid: boolean, size: number): RuleSide => ({
    isValid,
    label: `of ${plural(size, "character")}`,
    tries: (_, samples) =>
      samples(size).filter((text) => (normalizedValue(field, text) as string)?.length === size),
  });
  const blank = {
    ...at(false, "of only spaces", " ".repeat(Math.min(limit, 1000))),
    isExtra: true,
  };
  return {
    text: `has at ${isLeast ? "least" : "most"} ${plural(limit, "character")}`,
    holds: (value) => isLeast ? `${value}`.length >= limit : `${value}`.length <= limit,
    edges: [
      edge(true, limit),
      ...isLeast && limit === 0 ? [] : [edge(false, limit + (isLeast ? -1 : 1))],
      ...isLeast && limit > 0 && field.normalize.includes("trim") ? [blank] : [],
    ],
    shape: isLeast ? { minLength: limit } : { maxLength: limit },
  };
}

export const OPERATORS: Record<string, [words: string, holds: (a: number, b: number) => boolean]> =
  {
    "<": ["is below", (a, b) => a < b],
    "<=": ["is at most", (a, b) => a <= b],
    ">": ["is above", (a, b) => a > b],
    ">=": ["is at least", (a, b) => a >= b],
    "==": ["equals", (a, b) => a === b],
    "!=": ["differs from", (a, b) => a !== b],
  };

/** The steps from the other operand at which a comparison changes its answer. */
function sidesOf(operator: string): number[] {
  return /^(<|>=)$/.test(operator) ? [-1, 0] : /^(<=|>)$/.test(operator) ? [0, 1] : [-1, 0, 1];
}

/** Compares an ordered field with a bound, with now or with another field. */
export function comparison(
  field: FieldModel,
  operator: string,
  name: string | undefined,
  operand: (values: Values) => unknown,
): Test {
  const [words, holds] = OPERATORS[operator];
  const beside = (values: Values, by: number): number[] => {
    const other = operand(values);
    return typeof other === "number" ? [stepped(other, by)] : [];
  };
  const unit = /^(date|day)$/.test(field.type) ? DAY : 1;
  // A sample that is decades from now is valid on any day, and not only at the fixed time.
  const strides = name === "now" ? [50 * 365 * unit, unit] : [unit];
  const fixed = (by: number): string => show(field, beside(new Map(), by)[0]);
  return {
    text: `${words} ${name ?? fixed(0)}`,
    holds: (value, values) =>
      isAbsent(operand(values)) || holds(value as number, operand(values) as number),
    edges: sidesOf(operator).map((side) => ({
      isValid: holds(side, 0),
      label: name
        ? `${["just below", "equal to", "just above"][side + 1]} ${name}`
        : fixed(side * field.step),
      tries: (values) => beside(values, side * field.step),
    })),
    hints: (values) =>
      [...name ? strides.flatMap((by) => [by, -by]) : [], 0, field.step, -field.step].flatMap((
        by,
      ) => beside(values, by)),
  };
}

/** Compares two fields that have no order. */
export function sameness(isSame: boolean, other: string): Test {
  const others = (values: Values, samples: Samples): unknown[] =>
    isAbsent(values.get(other)) ? [] : samples().filter((value) => value !== values.get(other));
  const same = (values: Values): unknown[] =>
    isAbsent(values.get(other)) ? [] : [values.get(other)];
  return {
    text: `${isSame ? "equals" : "differs from"} ${other}`,
    holds: (value, values) =>
      isAbsent(values.get(other)) || (value === values.get(other)) === isSame,
    edges: [{ isValid: isSame, label: `equal to ${other}`, tries: same }, {
      isValid: !isSame,
      label: `unlike ${other}`,
      tries: others,
    }],
    hints: isSame ? same : undefined,
  };
}

export function listed(field: FieldModel, values: unknown[], siblings: unknown[]): Test {
  const strangers = typeof values[0] === "number"
    ? [Math.max(...values as number[]) + field.step, Math.min(...values as number[]) - field.step]
    : typeof values[0] === "string"
    ? ["other", "another"]
    : [false, true];
  const left = siblings.filter((value) => !values.includes(value));
  const unlisted: RuleSide = {
    isValid: false,
    label: "not in its list",
    tries: (_, samples) => [...strangers, ...samples()].filter((value) => !values.includes(value)),
    isExtra: typeof values[0] === "boolean",
  };
  return {
    text: `is one of ${values.map((value) => show(field, value)).join(", ")}`,
    holds: (value) => values.includes(value),
    edges: [
      ...values.map((value) => at(true, show(field, value), value)),
      ...left.length > 0 ? left.map((value) => at(false, show(field, value), value)) : [unlisted],
    ],
    hints: () => values,
  };
}

export function excluding(field: FieldModel, values: unknown[]): Test {
  return {
    text: `is none of ${values.map((value) => show(field, value)).join(", ")}`,
    holds: (value) => !values.includes(value),
    edges: values.map((value) => at(false, show(field, value), value)),
  };
}
