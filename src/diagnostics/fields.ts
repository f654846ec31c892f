// Reads untrusted declarations, and fails with the place of the first thing that is wrong.
import type { Code } from "./codes.ts";
import { fail, type Source } from "./error.ts";
import { choicesFor } from "./nearest.ts";
import { quote } from "./text.ts";

/** The declaration being read. */
export interface Place {
  /** What messages call it. Each message begins with this. */
  label: string;
  source: Source;
}

export type Fields = Record<string, unknown>;

/** Fails with a problem in the declaration at `place`. */
export function reject(place: Place, code: Code, problem: string, remedy?: string): never {
  fail(code, `${place.label}: ${problem}`, { source: place.source, remedy });
}

/** Whether a value is an object other than an array. */
export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The place of a nested declaration, which may carry a source of its own. */
export function placeOf(value: unknown, label: string, parent: Source): Place {
  const ownSource = isObject(value) ? value.source : undefined;
  return { label, source: isSource(ownSource) ? ownSource : parent };
}

function isSource(value: unknown): value is Source {
  return isObject(value) && typeof value.path === "string" && Number.isInteger(value.line);
}

/** Reads an object that may have only the given keys. */
export function readFields(value: unknown, keys: readonly string[], place: Place): Fields {
  if (!isObject(value)) reject(place, "invalid_contract", "expected an object.");
  for (const key of Object.keys(value)) {
    if (keys.includes(key)) continue;
    // The builders add `source` themselves, so it is not offered to an author.
    const choices = keys.filter((known) => known !== "source");
    reject(place, "unknown_key", `unknown key ${quote(key)}.${choicesFor(key, choices)}`);
  }
  return value;
}

/** Reads an object whose keys are names that the author chose. `what` names it in a message. */
export function readEntries(value: unknown, what: string, place: Place): [string, unknown][] {
  if (!isObject(value)) reject(place, "invalid_contract", `${what} must be an object.`);
  const entries = Object.entries(value);
  // In an object literal, `__proto__: x` sets the prototype instead of adding a key.
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== null && prototype !== Object.prototype) entries.push(["__proto__", prototype]);
  return entries;
}

/** Reads an array, in which holes become undefined. `what` names it in a message. */
export function readList(value: unknown, what: string, place: Place): unknown[] {
  if (!Array.isArray(value)) reject(place, "invalid_contract", `${what} must be an array.`);
  return Array.from(value);
}

export function readFlag(fields: Fields, key: string, fallback: boolean, place: Place): boolean {
  const flag = fields[key] ?? fallback;
  if (typeof flag !== "boolean") reject(place, "invalid_contract", `${key} must be true or false.`);
  return flag;
}

/** Reads the text that says why something is declared, which may not be blank. */
export function readReason(value: unknown, place: Place): string {
  if (typeof value !== "string" || !value.trim()) {
    reject(place, "missing_reason", "no reason is given.");
  }
  return value;
}
