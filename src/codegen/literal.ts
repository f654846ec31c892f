// The one printer of values as source text. Whatever a value holds, it stays a value in the code.

import { Factory, Reference } from "../contract/data.ts";
import { type Sample, TYPED_ARRAY } from "../contract/sample.ts";
import { fromTyped, type Primitive } from "../contract/value.ts";
import { printable, quote } from "../diagnostics/text.ts";
import { propertyKey } from "./names.ts";

/** Writes what only the caller can: an export of the project, or what a record's factory builds. */
export type MadeValuePrinter = (value: Reference | Factory) => string;

/** A run of one character that is longer than this is spelled as its count. */
const LONGEST_SPELLED_RUN = 12;
/** An array of one value that is longer than this is spelled as its length. */
const LONGEST_SPELLED_ARRAY = 4;

/** Control characters, doubled spaces and empty classes, to which `deno lint` objects in a literal. */
const UNLINTABLE_PATTERN = /[^ -~]| {2}|\\(x[01]|u\{?0|c)|\[\]/;

/** A primitive as one literal, so that it also fits a literal type. */
export function primitiveLiteral(value: Primitive): string {
  switch (typeof value) {
    case "string":
      return quote(value);
    case "bigint":
      return `${value}n`;
    case "symbol":
      return `Symbol.for(${quote(Symbol.keyFor(value)!)})`;
    default:
      return Object.is(value, -0) ? "-0" : String(value);
  }
}

/** Plain data, Dates, regular expressions, Maps and Sets. */
export function literal(value: unknown, printMade?: MadeValuePrinter): string {
  if (typeof value === "string") return textLiteral(value);
  if (typeof value !== "object" || value === null) return primitiveLiteral(value as Primitive);
  if (value instanceof Reference || value instanceof Factory) return printMade!(value);
  if (value instanceof Date) return `new Date(${quote(value.toJSON())})`;
  if (value instanceof RegExp) return regExpLiteral(value);
  if (value instanceof Set || value instanceof Map) return collectionLiteral(value, printMade);
  if (Array.isArray(value)) return arrayCode(value.map((item) => literal(item, printMade)));
  return objectCode(Object.entries(value).map(([key, part]) => [key, literal(part, printMade)]));
}

/** A planned value. One that only a person can supply is written as `placeholder`, `item` or `key`. */
export function sampleCode(sample: Sample, placeholder: string): string {
  switch (sample.kind) {
    case "present":
      return placeholder;
    case "date":
      return literal(new Date(sample.value));
    case "sized":
      return sizedCode(sample);
    default:
      return primitiveLiteral(fromTyped(sample));
  }
}

export function arrayCode(items: string[]): string {
  return `[${items.join(", ")}]`;
}

/** An object from the code of its properties. With `base`, they are added to a copy of that. */
export function objectCode(properties: [key: string, code: string][], base?: string): string {
  const parts = properties.map(([key, code]) =>
    key === code ? key : `${propertyKey(key)}: ${code}`
  );
  if (base !== undefined) parts.unshift(`...${base}`);
  return parts.length > 0 ? `{ ${parts.join(", ")} }` : "{}";
}

/** A line comment. The label keeps the words from being read as a directive to a tool. */
export function comment(label: string, words: string): string {
  return `// ${label}: ${printable(words).replace(/[\s\u0085\u180e\u200b]+/g, " ").trim()}`;
}

function textLiteral(text: string): string {
  const parts: string[] = [];
  let printedUpTo = 0;
  let runStart = 0;
  while (runStart < text.length) {
    let runEnd = runStart + 1;
    while (text[runEnd] === text[runStart]) runEnd++;
    if (runEnd - runStart > LONGEST_SPELLED_RUN) {
      if (runStart > printedUpTo) parts.push(quote(text.slice(printedUpTo, runStart)));
      parts.push(repeatedCode(text[runStart], runEnd - runStart));
      printedUpTo = runEnd;
    }
    runStart = runEnd;
  }
  if (printedUpTo < text.length || text === "") parts.push(quote(text.slice(printedUpTo)));
  return parts.join(" + ");
}

function repeatedCode(character: string, count: number): string {
  if (count <= LONGEST_SPELLED_RUN) return quote(character.repeat(count));
  return `${quote(character)}.repeat(${count})`;
}

function regExpLiteral(pattern: RegExp): string {
  if (!UNLINTABLE_PATTERN.test(pattern.source)) return String(pattern);
  // The linter reads a plain string argument too, but not one that is wrapped.
  return `new RegExp(String(${quote(pattern.source)}), "${pattern.flags}")`;
}

function collectionLiteral(
  collection: Set<unknown> | Map<unknown, unknown>,
  printMade?: MadeValuePrinter,
): string {
  const entries = collection.size > 0 ? literal([...collection], printMade) : "";
  if (collection instanceof Set) return `new Set(${entries})`;
  // The compiler takes a Map's types from its first entry alone.
  const entryTypes = new Set(
    [...collection].map(([key, value]) => `${typeof key} ${typeof value}`),
  );
  return `new Map(${entries}${entryTypes.size > 1 ? " as never" : ""})`;
}

/** It never builds the value, whose size may be in the billions. */
function sizedCode({ of, size, item }: Extract<Sample, { kind: "sized" }>): string {
  if (of === "string") return repeatedCode("a", size);
  if (TYPED_ARRAY.test(of)) return `new ${of}(${size})`;
  const itemCode = item ? primitiveLiteral(fromTyped(item)) : "item";
  if (of === "array") {
    if (size > LONGEST_SPELLED_ARRAY) return `Array(${size}).fill(${itemCode})`;
    return arrayCode(Array(size).fill(itemCode));
  }
  if (size === 0) return `new ${of}()`;
  if (size === 1) return of === "Set" ? `new Set([${itemCode}])` : "new Map([[key, value]])";
  return `new ${of}(Array(${size}).fill(0).${of === "Set" ? "keys" : "entries"}())`;
}
