// An outcome is what a rule expects of a call: a result, a pattern for the result, or an error.
import { type Place, readFields, reject } from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import { dataKey, isPlainObject, readData, Reference } from "./data.ts";

/** What a rule says of a call. A thrown error's class is a built-in's name, or a reference. */
export type ExpectedOutcome =
  | { kind: "returns" | "matches"; expected: unknown }
  | { kind: "throws"; error?: string | Reference; message?: string | RegExp };

const STANDARD_ERRORS = [
  "Error",
  "AggregateError",
  "EvalError",
  "RangeError",
  "ReferenceError",
  "SyntaxError",
  "TypeError",
  "URIError",
  "DOMException",
];
const DENO_ERROR = /^Deno\.errors\.[A-Z]\w+$/;

/** True for the name of an error class that a generated test can use without importing it. */
export function isBuiltInErrorName(name: string): boolean {
  return STANDARD_ERRORS.includes(name) || DENO_ERROR.test(name);
}

export function readThrows(form: unknown, place: Place): ExpectedOutcome {
  const { error, message } = readFields(readData(form, place), ["error", "message"], place);
  if (error !== undefined && !(error instanceof Reference) && !isBuiltInErrorName(`${error}`)) {
    reject(place, "invalid_rule", `${quote(`${error}`)} is not a built-in error class.`);
  }
  if (message !== undefined && typeof message !== "string" && !(message instanceof RegExp)) {
    reject(place, "invalid_rule", "a message is text or a regular expression.");
  }
  if (error === undefined && !message) {
    const remedy = "Give the error's class or its message. Any crash would pass for a bare throw.";
    reject(place, "invalid_rule", "throws does not say what is thrown.", remedy);
  }
  return { kind: "throws", error: error as string, message };
}

/** Whether one call might meet both outcomes. Where that cannot be decided, the answer is true. */
export function canAgree(a: ExpectedOutcome, b: ExpectedOutcome): boolean {
  if (a.kind === "throws" && b.kind === "throws") return canBeOneError(a.error, b.error);
  if (a.kind === "throws" || b.kind === "throws") return false;
  if (a.kind === "matches" && b.kind === "matches") return canMatchBoth(a.expected, b.expected);
  if (a.kind === "matches") return matchesPattern(b.expected, a.expected);
  if (b.kind === "matches") return matchesPattern(a.expected, b.expected);
  return dataKey(a.expected) === dataKey(b.expected);
}

/**
 * Only two different built-in classes are known to conflict. Each of them extends `Error`, and a
 * class of the project might extend any.
 */
function canBeOneError(a: string | Reference | undefined, b: typeof a): boolean {
  if (typeof a !== "string" || typeof b !== "string") return true;
  return a === b || a === "Error" || b === "Error";
}

/**
 * Whether a value fits a pattern of `matches`. A regular expression tests a string, an array
 * matches item by item, and an object constrains only the properties that it has. Anything else
 * must be equal.
 */
export function matchesPattern(value: unknown, pattern: unknown): boolean {
  if (pattern instanceof RegExp) return typeof value === "string" && pattern.test(value);
  if (pattern === "now" && isTimeLike(value)) return true;
  if (Array.isArray(pattern) && Array.isArray(value)) {
    return pattern.length === value.length &&
      pattern.every((item, index) => matchesPattern(value[index], item));
  }
  if (!isPlainObject(pattern)) return dataKey(pattern) === dataKey(value);
  const hasProperties = value !== null && value !== undefined;
  return Object.entries(pattern).every(([key, part]) =>
    hasProperties && matchesPattern(Object(value)[key], part)
  );
}

/** "now" in a pattern stands for the time of the call, which is not known here. */
function isTimeLike(value: unknown): boolean {
  return value instanceof Date || typeof value === "number" ||
    (typeof value === "string" && /^\d{4}-\d\d-\d\d/.test(value));
}

/** Whether some value might fit both patterns. */
function canMatchBoth(a: unknown, b: unknown): boolean {
  // Whether two regular expressions share a string is too hard to decide, so they are assumed to.
  if (a instanceof RegExp && b instanceof RegExp) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => canMatchBoth(item, b[index]));
  }
  if (isPlainObject(a) && isPlainObject(b)) {
    return Object.entries(a).every(([key, part]) =>
      !Object.hasOwn(b, key) || canMatchBoth(part, b[key])
    );
  }
  // The two are of different kinds, so the one that admits less is taken as a value for the other.
  if (a instanceof RegExp) return matchesPattern(b, a);
  if (b instanceof RegExp) return matchesPattern(a, b);
  return isPlainObject(a) ? matchesPattern(b, a) : matchesPattern(a, b);
}
