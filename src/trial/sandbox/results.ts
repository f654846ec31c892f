// Reads what a call returned: a text that is equal for equal results, and what is suspect in it.
import {
  alternativesOf,
  type PropertyType,
  type ValueType,
} from "../../contract/inferred/value_type.ts";
import { primitiveOfForm } from "../../contract/value_forms.ts";
import { inspectValue } from "../../host/inside_sandbox.ts";

const MOST_PARTS = 2000;
const MOST_DEPTH = 8;
const LONGEST_TEXT = 100_000;
/** What appears in a text when a value that was not meant to be there is turned into one. */
const JUNK_WORDS = ["undefined", "NaN", "[object Object]", "Invalid Date", "[native code]"];

export class ResultReader {
  readonly marks = new Set<string>();
  readonly #ancestors: object[] = [];
  #budget = MOST_PARTS;

  /** It has no name of a function or of the project's classes, since those may change freely. */
  canonical(value: unknown): string {
    this.#budget--;
    if (typeof value === "string") return this.#text(value.slice(0, LONGEST_TEXT), value.length);
    if (Number.isNaN(value)) this.marks.add("NaN");
    if (typeof value === "function") return "function";
    if (typeof value !== "object" || value === null) {
      return `${typeof value} ${Object.is(value, -0) ? "-0" : String(value)}`;
    }
    const isPastLimit = this.#budget < 0 || this.#ancestors.length >= MOST_DEPTH;
    if (isPastLimit || this.#ancestors.includes(value)) return "…";
    this.#ancestors.push(value);
    const text = this.#object(value);
    this.#ancestors.pop();
    return text;
  }

  #text(text: string, length: number): string {
    for (const word of JUNK_WORDS) {
      if (text.includes(word)) this.marks.add(`text:${word}`);
    }
    if (length === text.length && !text.isWellFormed()) this.marks.add("lone surrogate");
    return JSON.stringify(text);
  }

  #object(value: object): string {
    if (value instanceof Error) return `error ${value.name}`;
    if (value instanceof Date) return `date ${value.getTime()}`;
    if (ArrayBuffer.isView(value)) {
      const bytes = new Uint8Array(
        value.buffer,
        value.byteOffset,
        Math.min(value.byteLength, MOST_PARTS),
      );
      return `${value.constructor.name} ${value.byteLength} ${bytes}`;
    }
    const isCollection = Array.isArray(value) || value instanceof Set || value instanceof Map ||
      value instanceof Headers || value instanceof URLSearchParams;
    if (isCollection) {
      const items = Iterator.from(value as Iterable<unknown>).take(Math.max(this.#budget, 0))
        .toArray();
      const contents = items.map((item) => this.canonical(item)).join();
      return Array.isArray(value) ? `[${contents}]` : `collection[${contents}]`;
    }
    const isText = value instanceof RegExp || value instanceof URL || value instanceof String;
    if (isText) return this.canonical(String(value));
    if (value instanceof Response || value instanceof Request) return inspectValue(value);
    // By convention, an instance keeps to itself what starts with an underscore.
    const isInstance = ![null, Object.prototype].includes(Object.getPrototypeOf(value));
    const keys = Object.keys(value).filter((key) => !isInstance || !key.startsWith("_")).sort();
    const read = (key: string): unknown => Object.getOwnPropertyDescriptor(value, key)!.value;
    return `{${keys.slice(0, MOST_PARTS).map((key) => `${key}:${this.canonical(read(key))}`)}}`;
  }
}

/** Notes which marks in a result could have come from what the call's own callbacks returned. */
export class CallbackWatcher {
  readonly marks = new Set<string>();

  watched(value: unknown): unknown {
    if (typeof value !== "function") return value;
    return new Proxy(value, {
      apply: (callback, receiver, args) => {
        const result = Reflect.apply(callback, receiver, args);
        if (result instanceof Promise) result.then((settled) => this.#note(settled), () => {});
        else this.#note(result);
        return result;
      },
    });
  }

  #note(result: unknown): void {
    const reader = new ResultReader();
    reader.canonical(result);
    for (const mark of reader.marks) this.marks.add(mark);
    if (reader.marks.has("NaN")) this.marks.add("text:NaN");
    if (result === undefined) this.marks.add("text:undefined").add("NaN");
    if (typeof result === "object") this.marks.add("text:[object Object]");
  }
}

/** A rough kind of a result. A call whose result has a new one is worth varying further. */
export function shapeOfResult(value: unknown, depth = 0): string {
  // Sizes with the same number of binary digits are alike, and so are all from 64 on.
  const sizeClass = (size: number): number => Math.min(32 - Math.clz32(size), 7);
  if (typeof value === "string") return `text${sizeClass(value.length)}`;
  if (typeof value === "number") {
    return Number.isInteger(value) ? `whole${Math.sign(value)}` : `number${Number.isFinite(value)}`;
  }
  if (typeof value !== "object" || value === null) {
    return typeof value === "boolean" || value === null ? `${value}` : typeof value;
  }
  if (ArrayBuffer.isView(value)) return `bytes${sizeClass(value.byteLength)}`;
  if (depth >= 3) return "object";
  const parts = Array.isArray(value)
    ? value.slice(0, 6)
    : Object.keys(value).slice(0, 6).map((key) =>
      Object.getOwnPropertyDescriptor(value, key)!.value
    );
  const shapes = [...new Set(parts.map((part) => shapeOfResult(part, depth + 1)))].sort();
  return `${Array.isArray(value) ? "list" : "object"}(${shapes.join()})`;
}

/** False only where the value surely is not of the type. */
export function mayBeOfType(value: unknown, type: ValueType): boolean {
  return alternativesOf(type).some((member) => mayBeOfMember(value, member));
}

function mayBeOfMember(value: unknown, type: ValueType): boolean {
  switch (type.kind) {
    case "any":
    case "unread":
      return true;
    case "string":
    case "number":
    case "bigint":
      return `${typeof value}` === type.kind;
    case "literal":
      return value === primitiveOfForm(type.value);
    case "array":
      return Array.isArray(value) &&
        value.slice(0, MOST_PARTS).every((item) => mayBeOfType(item, type.item));
    case "tuple":
      return Array.isArray(value) && hasParts(value, type.items);
    case "object":
      // An interface can describe a function or a primitive too.
      return value !== null && value !== undefined && hasParts(Object(value), type.properties);
    default:
      return typeof value === "function" || (typeof value === "object" && value !== null);
  }
}

function hasParts(holder: object, parts: PropertyType[]): boolean {
  return parts.every(({ key, type, optional }) => {
    const own = Object.getOwnPropertyDescriptor(holder, key);
    // A getter is never run and a prototype is not read, so either may give a value of the type.
    const isUnread = own ? !("value" in own) : key in holder;
    return isUnread || (optional && own?.value === undefined) || mayBeOfType(own?.value, type);
  });
}
