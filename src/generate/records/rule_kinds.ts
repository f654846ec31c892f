// Each kind of rule that a field can have: when it holds, and where its two sides are. A bound, a
// length or a list is lowered to a domain of a contract, and holds for the values of that domain.

import type { Domain } from "../../contract/domains/domain.ts";
import { readDomain } from "../../contract/domains/read_domain.ts";
import { relationBetween } from "../../contract/domains/relation.ts";
import type { InputForm } from "../../contract/form.ts";
import type { Place } from "../../diagnostics/fields.ts";
import { plural } from "../../diagnostics/text.ts";
import {
  DAY,
  type FieldModel,
  isAbsent,
  type RuleBody,
  type RuleSide,
  showFieldValue,
  stepped,
} from "./model.ts";

/** Tells whether a value is in the domain that a contract would have for this form. */
export function inDomain(form: InputForm, place: Place): (value: unknown) => boolean {
  // Every command that loads a record reads its rules, and most never apply one.
  let domain: Domain | undefined;
  return (value) => {
    domain ??= readDomain(form, place);
    return domain.classify(value) >= 0;
  };
}

function fixedSide(isValid: boolean, label: string, value: unknown): RuleSide {
  return { isValid, label, value: { kind: "fixed", value } };
}

/** A side at which the field has any ordinary value. */
export function ordinarySide(isValid: boolean, label: string): RuleSide {
  return { isValid, label, value: { kind: "derived", from: (ordinary) => ordinary } };
}

/** Whether the field may be left out, or be null. */
export function presenceRule({ type, nullable, optional }: FieldModel): RuleBody {
  const sides = [fixedSide(optional, "left out", undefined)];
  // Whether an optional field takes null is something that nobody has said.
  if (nullable || !optional) sides.push(fixedSide(nullable, "null", null));
  if (optional || nullable) sides.push(ordinarySide(true, "present"));
  if (type === "boolean") {
    sides.push(
      ...[false, true].map((value) => ({ ...fixedSide(true, `${value}`, value), isExtra: true })),
    );
  }
  const textIfNotOptional = nullable ? "may be null" : "is required";
  return {
    kind: "required",
    text: optional ? "is optional" : textIfNotOptional,
    judgesAbsence: true,
    holds: (value) => value === undefined ? optional : value !== null || nullable,
    sides,
  };
}

/** Under a condition, takes back the ways in which the field may be absent. */
export function requiredRule({ nullable, optional }: FieldModel): RuleBody {
  const sides = [ordinarySide(true, "present")];
  if (optional) sides.push(fixedSide(false, "left out", undefined));
  if (nullable) sides.push(fixedSide(false, "null", null));
  return {
    kind: "required",
    text: "is required",
    judgesAbsence: true,
    holds: (value) => !isAbsent(value),
    sides,
  };
}

export const ABSENT_RULE: RuleBody = {
  kind: "absent",
  text: "is left out",
  holds: () => false,
  sides: [ordinarySide(false, "present")],
};

export const WHOLE_NUMBER_RULE: RuleBody = {
  kind: "integer",
  text: "is a whole number",
  holds: Number.isInteger,
  sides: [{
    isValid: false,
    label: "with a fraction",
    value: {
      kind: "derived",
      from: (ordinary) => ordinary.flatMap((value) => [Number(value) + 0.5, Number(value) - 0.5]),
    },
    isExtra: true,
  }],
};

const LONGEST_BLANK = 1000;

export function lengthRule(
  field: FieldModel,
  end: "min" | "max",
  limit: number,
  place: Place,
): RuleBody {
  const sideAt = (isValid: boolean, length: number): RuleSide => ({
    isValid,
    label: `of ${plural(length, "character")}`,
    value: { kind: "length", length },
  });
  const sides = [sideAt(true, limit)];
  if (end === "max") sides.push(sideAt(false, limit + 1));
  if (end === "min" && limit > 0) {
    sides.push(sideAt(false, limit - 1));
    if (field.normalize.includes("trim")) {
      const blank = " ".repeat(Math.min(limit, LONGEST_BLANK));
      sides.push({ ...fixedSide(false, "of only spaces", blank), isExtra: true });
    }
  }
  return {
    text: `has at ${end === "min" ? "least" : "most"} ${plural(limit, "character")}`,
    holds: inDomain({ kind: "sized", of: "string", [end]: limit }, place),
    sides,
    shape: end === "min" ? { minLength: limit } : { maxLength: limit },
  };
}

interface Operator {
  words: string;
  /** The values of a contract's `relation` for which it holds. */
  orders: string[];
  /** The steps from the other operand between which it changes its answer. */
  sides: number[];
}

export const OPERATORS: Record<string, Operator> = {
  "<": { words: "is below", orders: ["less"], sides: [-1, 0] },
  "<=": { words: "is at most", orders: ["less", "equal"], sides: [0, 1] },
  ">": { words: "is above", orders: ["greater"], sides: [0, 1] },
  ">=": { words: "is at least", orders: ["equal", "greater"], sides: [-1, 0] },
  "==": { words: "equals", orders: ["equal"], sides: [-1, 0, 1] },
  "!=": { words: "differs from", orders: ["less", "greater"], sides: [-1, 0, 1] },
};

function meets(operator: string, left: unknown, right: unknown): boolean {
  return OPERATORS[operator].orders.includes(relationBetween(left, right)!);
}

function besideLabel(steps: number, name: string): string {
  if (steps === 0) return `equal to ${name}`;
  return `${steps < 0 ? "just below" : "just above"} ${name}`;
}

/** A `min` or `max` of a number, a date or a day. */
export function boundRule(
  field: FieldModel,
  end: "min" | "max",
  { value: bound, isOpen }: { value: number; isOpen: boolean },
  place: Place,
): RuleBody {
  const operator = (end === "min" ? ">" : "<") + (isOpen ? "" : "=");
  const { words, sides } = OPERATORS[operator];
  const holds = inDomain({ kind: "number", [end]: isOpen ? { open: bound } : bound }, place);
  const beside = (steps: number): number => stepped(bound, steps * field.step);
  const sideAt = (steps: number): RuleSide =>
    fixedSide(meets(operator, steps, 0), showFieldValue(field, beside(steps)), beside(steps));
  // The validator's contract takes a day for text, and so also plans one that is at no bound.
  const inside = field.type === "day" ? [{ ...sideAt(end === "min" ? 2 : -2), isExtra: true }] : [];
  return {
    text: `${words} ${showFieldValue(field, bound)}`,
    holds,
    sides: [...sides.map(sideAt), ...inside],
    nearValues: [0, 1, -1].map(beside),
  };
}

/** Compares a date or a day with the time at which the tests fix the clock. */
export function nowRule(field: FieldModel, operator: string, time: number): RuleBody {
  const { words, sides } = OPERATORS[operator];
  const now = Math.floor(time / field.step) * field.step;
  // A sample that is decades from now is valid on any day, and not only at the fixed time.
  const decades = 50 * 365 * DAY;
  const distances = [decades, -decades, DAY, -DAY, 0, field.step, -field.step];
  return {
    text: `${words} now`,
    dependsOnNow: true,
    holds: (value) => meets(operator, value, now),
    sides: sides.map((steps) =>
      fixedSide(meets(operator, steps, 0), besideLabel(steps, "now"), now + steps * field.step)
    ),
    nearValues: distances.map((distance) => now + distance),
  };
}

/** Compares two ordered fields. */
export function comparisonRule(field: FieldModel, operator: string, other: string): RuleBody {
  const { words, sides } = OPERATORS[operator];
  return {
    text: `${words} ${other}`,
    other,
    holds: (value, otherValue) => meets(operator, value, otherValue),
    sides: sides.map((steps) => ({
      isValid: meets(operator, steps, 0),
      label: besideLabel(steps, other),
      value: { kind: "beside_other", offset: steps * field.step },
    })),
  };
}

/** Compares two fields that have no order. */
export function equalityRule(operator: "==" | "!=", other: string): RuleBody {
  const mustEqual = operator === "==";
  return {
    text: `${OPERATORS[operator].words} ${other}`,
    other,
    holds: (value, otherValue) => (value === otherValue) === mustEqual,
    sides: [
      {
        isValid: mustEqual,
        label: `equal to ${other}`,
        value: { kind: "beside_other", offset: 0 },
      },
      ordinarySide(!mustEqual, `unlike ${other}`),
    ],
  };
}

/** Under a condition, `alwaysListed` is the field's own list, of which `values` keeps a part. */
export function listRule(
  field: FieldModel,
  values: unknown[],
  alwaysListed: unknown[],
  place: Place,
): RuleBody {
  const sideAt = (isValid: boolean, value: unknown): RuleSide =>
    fixedSide(isValid, showFieldValue(field, value), value);
  const dropped = alwaysListed.filter((value) => !values.includes(value));
  const invalidSides = dropped.length > 0
    ? dropped.map((value) => sideAt(false, value))
    : [unlistedSide(field, values)];
  return {
    text: `is one of ${values.map((value) => showFieldValue(field, value)).join(", ")}`,
    holds: inDomain({ kind: "values", values }, place),
    sides: [...values.map((value) => sideAt(true, value)), ...invalidSides],
    listed: values,
  };
}

function unlistedSide(field: FieldModel, values: unknown[]): RuleSide {
  const from = (ordinary: unknown[]): unknown[] =>
    [...valuesOfSameType(field, values), ...ordinary].filter((value) => !values.includes(value));
  // A list of booleans may well leave none out.
  const isExtra = typeof values[0] === "boolean";
  return { isValid: false, label: "not in its list", value: { kind: "derived", from }, isExtra };
}

function valuesOfSameType({ step }: FieldModel, values: unknown[]): unknown[] {
  if (typeof values[0] === "string") return ["other", "another"];
  if (typeof values[0] !== "number") return [false, true];
  return [Math.max(...values as number[]) + step, Math.min(...values as number[]) - step];
}

export function exclusionRule(field: FieldModel, values: unknown[], place: Place): RuleBody {
  const isExcluded = inDomain({ kind: "values", values }, place);
  return {
    text: `is none of ${values.map((value) => showFieldValue(field, value)).join(", ")}`,
    holds: (value) => !isExcluded(value),
    sides: values.map((value) => fixedSide(false, showFieldValue(field, value), value)),
  };
}
