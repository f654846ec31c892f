// The arguments of a whole call, in a form that JSON can hold and that can be changed piece by piece.
import type { ValueForm } from "../form.ts";

/**
 * An export that a piece of code needs.
 *
 * @internal
 */
export interface CodeImport {
  /** The module, relative to the project root. */
  path: string;
  /** The exported name, or `*` for the whole module. */
  name: string;
  /** The name by which the code calls it. */
  local: string;
}

/**
 * An expression from a test, or one made from a type, for a value that is no plain data.
 *
 * @internal
 */
export interface CodeValue {
  /** Marks code. */
  kind: "code";
  /** TypeScript, on one line. */
  text: string;
  /** What it needs beside the platform's globals. */
  imports?: CodeImport[];
}

/**
 * One argument, or a part of one.
 *
 * @internal
 */
export type CallValue =
  | ValueForm
  | { kind: "array" | "Set"; items: CallValue[] }
  /** Each item is an array of a key and a value. */
  | { kind: "Map"; items: CallValue[] }
  | { kind: "object"; entries: ValueEntry[]; inherited?: ValueEntry[] }
  /** With an offset, it is a view that starts so many items into its buffer. */
  | { kind: "typed_array"; of: string; numbers: number[]; offset?: number }
  /** The first argument of a tagged template. */
  | { kind: "template"; strings: string[] }
  | CodeValue
  /** A value that could not be, or may not be, written down. */
  | { kind: "opaque" };

/**
 * A property of an object.
 *
 * @internal
 */
export interface ValueEntry {
  /** Its name. */
  key: string;
  /** Its value. */
  value: CallValue;
}

/**
 * A whole call of a target.
 *
 * @internal
 */
export interface WholeCall {
  /** The arguments, by position. */
  arguments: CallValue[];
  /** The object that a method is called on. */
  receiver?: CodeValue;
}

/**
 * A call that the tests made. It holds only what is written in the project, or made from a type.
 *
 * @internal
 */
export interface CallSample extends WholeCall {
  /** The test file that was running. */
  test_file: string;
  /** Its innermost line on the stack, where it has one. */
  test_line?: number;
  /** How far it is from an ordinary call that a test made directly. The least is best. */
  oddness: number;
  /** True when the line of the test does not show it as it is: other code made it, or a part was made up. */
  altered?: true;
}

/** The least oddness of a call that a test expects to fail. */
export const ODDNESS_OF_FAILURE = 12;

export const OPAQUE: CallValue = { kind: "opaque" };
export const UNDEFINED: CallValue = { kind: "undefined" };

type Tagged = Extract<CallValue, { kind: string }>;
type OfKind<Kind, Value = Tagged> = Value extends { kind: infer Own }
  ? Kind extends Own ? Value : never
  : never;

export function hasKind<Kind extends Tagged["kind"]>(
  value: CallValue | undefined,
  ...kinds: Kind[]
): value is OfKind<Kind> {
  return typeof value === "object" && value !== null && (kinds as string[]).includes(value.kind);
}

export function isPrimitiveValue(value: CallValue): value is ValueForm {
  return typeof value !== "object" || value === null ||
    hasKind(value, "undefined", "number", "integer", "bigint", "symbol");
}

export function codeValue(text: string, imports: CodeImport[] = []): CodeValue {
  return imports.length > 0 ? { kind: "code", text, imports } : { kind: "code", text };
}

/** The values directly inside a value, each with the step that leads to it. */
export function partsOf(value: CallValue): ValueEntry[] {
  if (hasKind(value, "object")) return value.entries;
  if (!hasKind(value, "array", "Set", "Map")) return [];
  return value.items.map((item, index) => ({ key: `${index}`, value: item }));
}

/** A value and everything inside it, each with the steps that lead to it. */
export function allPartsOf(
  value: CallValue,
  path: string[] = [],
): { path: string[]; value: CallValue }[] {
  const inner = partsOf(value).flatMap((part) => allPartsOf(part.value, [...path, part.key]));
  return [{ path, value }, ...inner];
}

/** A copy in which each direct part has been replaced. */
export function mapParts(
  value: CallValue,
  replace: (part: CallValue, key: string) => CallValue,
): CallValue {
  if (hasKind(value, "object")) {
    const entries = value.entries.map(({ key, value }) => ({ key, value: replace(value, key) }));
    return { ...value, entries };
  }
  if (!hasKind(value, "array", "Set", "Map")) return value;
  return { ...value, items: value.items.map((item, index) => replace(item, `${index}`)) };
}

export function partAt(value: CallValue | undefined, path: string[]): CallValue | undefined {
  if (path.length === 0 || value === undefined) return value;
  return partAt(partsOf(value).find(({ key }) => key === path[0])?.value, path.slice(1));
}

/**
 * A copy with another value at a path. An object that is missing on the way is made. Returns
 * undefined if the path leads into something that has no parts, such as code.
 */
export function withPartAt(
  value: CallValue,
  [key, ...rest]: string[],
  replacement: CallValue,
): CallValue | undefined {
  if (key === undefined) return replacement;
  const holder: CallValue = hasKind(value, "undefined", "opaque")
    ? { kind: "object", entries: [] }
    : value;
  const current = partAt(holder, [key]);
  const part = withPartAt(current === undefined ? UNDEFINED : current, rest, replacement);
  if (part === undefined) return undefined;
  if (current !== undefined) return mapParts(holder, (old, own) => own === key ? part : old);
  if (hasKind(holder, "object")) {
    return { ...holder, entries: [...holder.entries, { key, value: part }] };
  }
  if (!hasKind(holder, "array", "Set") || !/^\d+$/.test(key)) return undefined;
  const skipped = Array<CallValue>(Number(key) - holder.items.length).fill(UNDEFINED);
  return { ...holder, items: [...holder.items, ...skipped, part] };
}
