import { type Place, readFields, reject } from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";
import { dataKey, isPlainObject, readData, Reference } from "./data.ts";

/** What a rule says of a call. A thrown error's class is a built-in's name, or a reference. */
export type ExpectedOutcome =
  | { kind: "returns" | "matches"; expected: unknown }
  | { kind: "throws"; error?: string | Reference; message?: string | RegExp };

export const BUILT_IN_ERROR =
  /^((Aggregate|Eval|Range|Reference|Syntax|Type|URI)?Error|DOMException|Deno\.errors\.[A-Z]\w+)$/;

export function readThrows(form: unknown, place: Place): ExpectedOutcome {
  const { error, message } = readFields(readData(form, place), ["error", "message"], place);
  if (error !== undefined && !(error instanceof Reference) && !BUILT_IN_ERROR.test(`${error}`)) {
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

/** False only when no call can meet both. */
export function canAgree(a: ExpectedOutcome, b: ExpectedOutcome): boolean {
  if (a.kind === "throws" || b.kind === "throws") {
    if (a.kind !== "throws" || b.kind !== "throws") return false;
    const classes = [a.error, b.error].filter((error) => typeof error === "string");
    return new Set(classes.filter((name) => name !== "Error")).size < 2;
  }
  return fits(a.expected, a.kind === "matches", b.expected, b.kind === "matches");
}

function fits(a: unknown, isPatternA: boolean, b: unknown, isPatternB: boolean): boolean {
  if (isPatternB && (!isPatternA || b instanceof RegExp && !(a instanceof RegExp))) {
    return fits(b, true, a, isPatternA);
  }
  if (isPatternA && a instanceof RegExp) {
    return isPatternB && b instanceof RegExp || typeof b === "string" && a.test(b);
  }
  if (isPatternA && Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, at) => fits(item, true, b[at], isPatternB));
  }
  if (!isPatternA || !isPlainObject(a)) {
    return isPatternB && isPlainObject(b) ? fits(b, true, a, false) : dataKey(a) === dataKey(b);
  }
  const isOpen = isPatternB && isPlainObject(b);
  return Object.entries(a).every(([key, part]) =>
    isOpen && !Object.hasOwn(b, key) || isPatternB && b instanceof RegExp ||
    b !== null && b !== undefined && fits(part, true, Object(b)[key], isOpen)
  );
}
