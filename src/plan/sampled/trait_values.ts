// Values that have a trait, and are otherwise as close as can be to the one that a test passed.
import {
  type CallValue,
  codeValue,
  hasKind,
  isPrimitiveValue,
} from "../../contract/inferred/call_value.ts";
import type { EdgeName, Trait } from "../../contract/inferred/distinctions.ts";
import { HUGE_NUMBER, traitTest } from "../../contract/inferred/trait_tests.ts";
import type { ValueType } from "../../contract/inferred/value_type.ts";
import { formOfPrimitive, primitiveOfForm } from "../../contract/value_forms.ts";
import { ordinaryValue, ordinaryValues } from "./fit.ts";

const WORD = /[\p{L}\p{N}_]+/u;
/** Words that start with a letter, so that the unit in "10ms" is one. */
const LETTERS = /[\p{L}_][\p{L}\p{N}_]*(?:-\p{L}+)*/gu;
const LAST_WORD = /[\p{L}\p{N}_]+(?=[^\p{L}\p{N}_]*$)/u;

/** A value of each type that a `type` trait can name, for an input that takes any value. */
const VALUES_BY_TYPE: Record<string, CallValue> = {
  string: "a",
  number: 1,
  bigint: formOfPrimitive(1n),
  boolean: true,
  function: codeValue("() => {}"),
  array: { kind: "array", items: [1] },
  Date: ordinaryValue({ kind: "Date" })!,
  Map: { kind: "Map", items: [{ kind: "array", items: ["a", 1] }] },
  Set: { kind: "Set", items: [1] },
  RegExp: codeValue("/a/"),
  URL: codeValue('new URL("https://example.com/a")'),
  Uint8Array: { kind: "typed_array", of: "Uint8Array", numbers: [1, 2, 3] },
};

/**
 * The best comes first. Some may not fit `types`, which are those of the place that gets the value.
 * `soughtWords` are the other words that the code looks for in the same input.
 */
export function valuesWithTrait(
  trait: Trait,
  current: CallValue | undefined,
  types: ValueType[],
  soughtWords: string[] = [],
): CallValue[] {
  const text = typeof current === "string" && current !== "" ? current : "a";
  switch (trait.kind) {
    case "is":
      return [trait.value];
    case "other":
      return otherValues(trait, types);
    case "type":
      return [
        ...ordinaryValues(types.filter((type) => isOfType(type, trait.name))),
        VALUES_BY_TYPE[trait.name],
      ];
    case "size":
      return sizedValues(trait.of, trait.size, current, types);
    case "below":
    case "above":
      return numbersPast(trait.limit, trait.kind === "above" ? 1 : -1);
    case "starts":
      return [trait.text + text];
    case "ends":
      return [text + trait.text];
    case "contains":
      return [textWith(trait.text, text, soughtWords)];
    case "match":
    case "miss":
      return [trait.example];
    case "edge":
      return edgeValues(trait.name, current, types, text);
  }
}

/** Whether the values of a type are what a `type` trait of this name asks for. */
export function isOfType(type: ValueType, name: string): boolean {
  if (type.kind === "made") return type.name === name;
  if (type.kind === "typed_array") return type.of === name;
  const ownName: string = type.kind === "literal" ? typeof type.value : type.kind;
  return ownName === name || (ownName === "tuple" && name === "array");
}

function otherValues(trait: Extract<Trait, { kind: "other" }>, types: ValueType[]): CallValue[] {
  const isOther = traitTest(trait);
  const listed = types.filter((type) => type.kind === "literal").map(({ value }) => value);
  const unlisted = ordinaryValues(types.filter((type) => type.kind !== "literal"));
  const [first] = trait.than;
  const neighbours = typeof first === "number" ? [first + 1] : ["b"];
  return [
    ...typeof first === "number" ? neighbours : [],
    ...unlisted,
    ...listed.filter((value) => value !== null),
    ...neighbours,
  ]
    .filter((value) => !isPrimitiveValue(value) || isOther(primitiveOfForm(value)));
}

function numbersPast(limit: number, direction: 1 | -1): CallValue[] {
  const isExact = Math.abs(limit) < Number.MAX_SAFE_INTEGER;
  const past = isExact
    ? limit + direction * (Number.isInteger(limit) ? 1 : 0.25)
    : limit + direction * Math.abs(limit);
  return Number.isInteger(past) ? [past, formOfPrimitive(BigInt(past))] : [past];
}

function sizedValues(
  of: string,
  size: number,
  current: CallValue | undefined,
  types: ValueType[],
): CallValue[] {
  if (of === "string") return ["a".repeat(size)];
  if (of !== "array" && of !== "Set" && of !== "Map") {
    return [
      size === 0 || of.startsWith("Big")
        ? codeValue(`new ${of}(${size})`)
        : { kind: "typed_array", of, numbers: Array(size).fill(1) },
    ];
  }
  const [source] = [current, ...ordinaryValues(types)].filter((value) => hasKind(value, of)).filter(
    ({ items }) => items.length > 0,
  );
  if (!source && size > 0) return [];
  const items = Array.from({ length: size }, (_, index) => source.items[index] ?? source.items[0]);
  return [{ kind: of, items }];
}

/** The first word of a text that is one of `soughtWords`, in any case. */
export function soughtWordIn(text: string, soughtWords: string[]): RegExpExecArray | undefined {
  return [...text.matchAll(LETTERS)].find(([word]) => soughtWords.includes(word.toLowerCase()));
}

/** Whether a sought text is a word, such as a keyword or a unit, and not a mark. */
export function isSoughtWord(part: string): boolean {
  return /^\w[\w-]+$/.test(part);
}

/**
 * A word takes the place of another that the code looks for, and so reaches the same comparison. Or
 * else it replaces the first word, where a key would be. A mark goes before the last word.
 */
function textWith(part: string, text: string, soughtWords: string[]): string {
  if (!WORD.test(text)) return text + part;
  if (isSoughtWord(part)) {
    const [firstWord] = text.matchAll(LETTERS);
    const replaced = soughtWordIn(text, soughtWords) ?? firstWord;
    // A text of digits alone takes the word as its unit.
    if (!replaced) return text + part;
    return text.slice(0, replaced.index) + part + text.slice(replaced.index + replaced[0].length);
  }
  // At the very start a mark often has a meaning of its own, so a lone word is put on both sides.
  return text.replace(LAST_WORD, (word, offset) => (offset === 0 ? word : "") + part + word);
}

function edgeValues(
  name: EdgeName,
  current: CallValue | undefined,
  types: ValueType[],
  text: string,
): CallValue[] {
  const like = [current, ...ordinaryValues(types)];
  switch (name) {
    case "fraction":
      // A test's number may be at an upper limit, so the fraction is taken from below it.
      return [Number.isSafeInteger(current) && Number(current) > 1 ? Number(current) - 0.5 : 1.5];
    case "huge":
      return [HUGE_NUMBER];
    case "astral":
      return [WORD.test(text) ? text.replace(LAST_WORD, (word) => `😀${word}`) : `😀${text}`];
    case "blank_line":
      return [text.includes("\n") ? text.replace(/\n(?=[^\n]*$)/, "\n\n") : `${text}\n\n${text}`];
    case "final_blank_line":
      return [`${text.trimEnd()}\n\n`];
    case "lone_quote":
      return [text.replaceAll('"', "").replace(LAST_WORD, '"')].filter((changed) =>
        changed.includes('"')
      );
    case "bom":
      return [`\uFEFF${text}`];
    case "falsy":
      return typeof current === "string" ? ["", 0] : [0, ""];
    case "invalid_date":
      return [codeValue("new Date(NaN)")];
    case "offset_view":
      if (hasKind(current, "code") && types.some((type) => isOfType(type, "Uint8Array"))) {
        return [{ ...current, text: `new Uint8Array([0, 0, ...${current.text}]).subarray(2)` }];
      }
      return [...like, VALUES_BY_TYPE.Uint8Array].filter((value) => hasKind(value, "typed_array"))
        .slice(0, 1).map((view) => ({ ...view, offset: 2 }));
    case "proto_key":
    case "inherited_key":
      return objectsWithKey(name, like);
  }
}

function objectsWithKey(
  name: "proto_key" | "inherited_key",
  like: (CallValue | undefined)[],
): CallValue[] {
  const [{ entries } = { entries: [] }] = like.filter((value) => hasKind(value, "object"));
  const value = entries.length > 0 ? entries[0].value : 1;
  if (name === "inherited_key") {
    return [{ kind: "object", entries, inherited: [{ key: "inherited", value }] }];
  }
  // Assigning this key sets a prototype only when the value is an object.
  const prototype: CallValue = { kind: "object", entries: [{ key: "polluted", value }] };
  return [prototype, value].map((held) => ({
    kind: "object",
    entries: [...entries, { key: "__proto__", value: held }],
  }));
}
