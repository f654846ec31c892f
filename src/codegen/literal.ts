// Authored values and words as source text, in which they stay values and words.
import { Factory, Reference } from "../contract/data.ts";
import { toTyped, valueKey } from "../contract/value.ts";
import { printable, quote } from "../diagnostics/text.ts";
import { propertyKey } from "./names.ts";

/** Control characters, doubled spaces and empty classes, to which `deno lint` objects in a literal. */
const UNLINTABLE = /[^ -~]| {2}|\\(x[01]|u\{?0|c)|\[\]/;

export function literal(value: unknown, made?: (value: Reference | Factory) => string): string {
  const code = (part: unknown): string => literal(part, made);
  if (typeof value === "string") return textLiteral(value);
  if (typeof value !== "object" || value === null) return valueKey(toTyped(value)!);
  if (value instanceof Reference || value instanceof Factory) return made!(value);
  if (Array.isArray(value)) return `[${value.map(code).join(", ")}]`;
  if (value instanceof Date) return `new Date("${value.toJSON()}")`;
  if (value instanceof Set || value instanceof Map) {
    // The compiler takes a Map's types from its first entry alone.
    const isMixed = value instanceof Map &&
      new Set([...value].map((entry) => `${entry.map((part) => typeof part)}`)).size > 1;
    return `new ${value.constructor.name}(${value.size > 0 ? code([...value]) : ""}${
      isMixed ? " as never" : ""
    })`;
  }
  if (value instanceof RegExp) {
    return UNLINTABLE.test(value.source)
      ? `new RegExp(String(${quote(value.source)}), "${value.flags}")`
      : `${value}`;
  }
  return objectCode(Object.entries(value).map(([key, part]) => [key, code(part)]));
}

export function objectCode(properties: [key: string, code: string][], spread?: string): string {
  const parts = [
    ...spread ? [`...${spread}`] : [],
    ...properties.map(([key, code]) => key === code ? key : `${propertyKey(key)}: ${code}`),
  ];
  return parts.length > 0 ? `{ ${parts.join(", ")} }` : "{}";
}

/** A long run of one character is spelled as its count. */
function textLiteral(text: string): string {
  const parts: string[] = [];
  let from = 0;
  for (let at = 0, end = 0; at < text.length; at = end) {
    while (text[end] === text[at]) end++;
    if (end - at < 13) continue;
    if (at > from) parts.push(quote(text.slice(from, at)));
    parts.push(`${quote(text[at])}.repeat(${end - at})`);
    from = end;
  }
  return [...parts, ...from < text.length || from === 0 ? [quote(text.slice(from))] : []].join(
    " + ",
  );
}

/** The label keeps the words from being read as a directive to a tool. */
export function comment(label: string, words: string): string {
  return `// ${label}: ${printable(words).replace(/[\s\u0085\u180e\u200b]+/g, " ").trim()}`;
}
