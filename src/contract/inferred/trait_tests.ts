// Whether a value has a trait. This runs inside the user's tests, so it runs none of their code.
import { measureFor, viewOffset } from "../domains/sized.ts";
import { hasPrototypeNamed, typeTests } from "../safe_read.ts";
import { primitiveOfForm } from "../value_forms.ts";
import type { EdgeName, Trait } from "./distinctions.ts";

export type TraitTest = (value: unknown) => boolean;

/** The least number that no longer fits 32 signed bits, where timers and bit operations wrap. */
export const HUGE_NUMBER = 2 ** 31;

const { getOwnPropertyDescriptor, getPrototypeOf, keys } = Object;
const { isFinite, isInteger } = Number;
const timeOf = Function.prototype.call.bind(Date.prototype.getTime);
const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/;
const FIRST_SURROGATE = 0xd800;
const LONGEST_LOOPED_TEXT = 24;
const TYPEOF_RESULTS = ["string", "number", "bigint", "boolean", "function", "symbol"];

const EDGE_TESTS: Record<EdgeName, TraitTest> = {
  fraction: (value) => isFinite(value) && !isInteger(value),
  huge: (value) => typeof value === "number" && value >= HUGE_NUMBER && value !== Infinity,
  astral: (value) => typeof value === "string" && hasAstral(value),
  blank_line: textMatches(/\n[ \t\r]*\n/),
  final_blank_line: (value) =>
    typeof value === "string" && /\n.*\n/s.test(value.slice(value.trimEnd().length)) &&
    value.trim() !== "",
  lone_quote: (value) => typeof value === "string" && value.split('"').length % 2 === 0,
  bom: (value) => typeof value === "string" && value[0] === "\uFEFF",
  falsy: (value) => !value && value !== undefined && value !== null,
  proto_key: (value) =>
    isObject(value) && getOwnPropertyDescriptor(value, "__proto__") !== undefined,
  inherited_key: (value) => isObject(value) && inheritsKey(value),
  invalid_date: (value) => isObject(value) && typeTests.isDate(value) && !isFinite(timeOf(value)),
  offset_view: (value) => isObject(value) && viewOffset(value) > 0,
};

export function traitTest(trait: Trait): TraitTest {
  if (ignoresCase(trait)) return testInLowerCase(trait);
  switch (trait.kind) {
    case "is": {
      const wanted = primitiveOfForm(trait.value);
      return Number.isNaN(wanted) ? (value) => value !== value : (value) => value === wanted;
    }
    case "other": {
      const listed: unknown[] = trait.than.map(primitiveOfForm);
      return (value) => value !== undefined && !listed.includes(value);
    }
    case "type":
      return typeTest(trait.name);
    case "size": {
      const measure = measureFor(trait.of)!;
      return (value) => measure(value) === trait.size;
    }
    case "below":
      return (value) => isNumeric(value) && value < trait.limit;
    case "above":
      return (value) => isNumeric(value) && value > trait.limit;
    case "starts":
      return (value) => typeof value === "string" && value.startsWith(trait.text);
    case "ends":
      return (value) => typeof value === "string" && value.endsWith(trait.text);
    case "contains":
      return (value) => typeof value === "string" && value.includes(trait.text);
    case "match":
      return textMatches(new RegExp(trait.pattern, trait.flags));
    case "miss": {
      const matches = textMatches(new RegExp(trait.pattern, trait.flags));
      const isNear = textMatches(new RegExp(trait.near, trait.flags));
      return (value) => value !== "" && isNear(value) && !matches(value);
    }
    case "edge":
      return EDGE_TESTS[trait.name];
  }
}

type TraitInAnyCase = Extract<Trait, { any_case?: true }> & { any_case: true };

function ignoresCase(trait: Trait): trait is TraitInAnyCase {
  return "any_case" in trait && trait.any_case === true;
}

function testInLowerCase(trait: TraitInAnyCase): TraitTest {
  const lowered = <Value>(value: Value): Value | string =>
    typeof value === "string" ? value.toLowerCase() : value;
  const test = traitTest(
    trait.kind === "is"
      ? { kind: "is", value: lowered(trait.value) }
      : { kind: trait.kind, text: lowered(trait.text) },
  );
  return (value) => test(lowered(value));
}

/** True when the test looks into an object, which a Proxy hides. */
export function looksIntoObjects(trait: Trait): boolean {
  if (trait.kind === "size") return trait.of !== "string";
  if (trait.kind === "type") return !TYPEOF_RESULTS.includes(trait.name);
  return trait.kind === "edge" && trait.name.endsWith("_key");
}

/** True when the test's time grows with the length of a text. */
export function scansText(trait: Trait): boolean {
  if (trait.kind === "edge") return ["astral", "blank_line", "lone_quote"].includes(trait.name);
  return trait.kind === "contains" || usesPattern(trait) || ignoresCase(trait);
}

export function usesPattern({ kind }: Trait): boolean {
  return kind === "match" || kind === "miss";
}

/** Starting the engine of regular expressions costs more than a loop over a short text. */
function hasAstral(text: string): boolean {
  if (text.length > LONGEST_LOOPED_TEXT) return SURROGATE_PAIR.test(text);
  for (let index = 0; index < text.length; index++) {
    if (text.charCodeAt(index) >= FIRST_SURROGATE) return SURROGATE_PAIR.test(text);
  }
  return false;
}

function typeTest(name: string): TraitTest {
  if (TYPEOF_RESULTS.includes(name)) return (value) => `${typeof value}` === name;
  if (name === "array") return (value) => isObject(value) && Array.isArray(value);
  return (value) => isObject(value) && hasPrototypeNamed(value, name);
}

function textMatches(pattern: RegExp): TraitTest {
  return (value) => typeof value === "string" && pattern.test(value);
}

function isNumeric(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && !typeTests.isProxy(value);
}

function inheritsKey(value: object): boolean {
  const prototype = getPrototypeOf(value);
  return isObject(prototype) && (keys(prototype).length > 0 || inheritsKey(prototype));
}
