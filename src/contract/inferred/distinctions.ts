// An inferred contract plans only what the code tells apart. Each such thing is a distinction: a
// trait of one input, or of two together, with the line that gives the reason.
import type { Source } from "../../diagnostics/error.ts";
import { quote } from "../../diagnostics/text.ts";
import type { ValueForm } from "../form.ts";
import { showValue, toTyped, type TypedValue } from "../value.ts";
import { primitiveOfForm } from "../value_forms.ts";

/** The risky values that no single literal stands for, with the words that a report uses. */
export const EDGE_NAMES = {
  fraction: "a fraction",
  huge: "a huge number",
  astral: "an astral character",
  blank_line: "a blank line",
  final_blank_line: "a blank line at the end",
  lone_quote: "an unmatched quote",
  bom: "a byte order mark",
  falsy: '0, "" or false',
  proto_key: "an own __proto__ key",
  inherited_key: "an inherited key",
  invalid_date: "an invalid Date",
  offset_view: "a view with an offset",
};

/** @internal */
export type EdgeName = keyof typeof EDGE_NAMES;

/**
 * Something that a value has or lacks. Unlike the cells of a domain, traits may overlap.
 *
 * @internal
 */
export type Trait =
  /** With `any_case`, here and below, a text has the trait in upper or lower case. */
  | { kind: "is"; value: ValueForm; any_case?: true }
  /** Any value but undefined and those listed. */
  | { kind: "other"; than: ValueForm[] }
  /** The result of `typeof`, or `array`, or the name of one of the platform's classes. */
  | { kind: "type"; name: string }
  | { kind: "size"; of: string; size: number }
  | { kind: "below" | "above"; limit: number }
  | { kind: "starts" | "ends" | "contains"; text: string; any_case?: true }
  | { kind: "match"; pattern: string; flags: string; example: string }
  /** A text that does not match `pattern`, but does match the looser `near`. */
  | { kind: "miss"; pattern: string; flags: string; near: string; example: string }
  | { kind: "edge"; name: EdgeName };

/** In an input's name, this step stands for any element, or the value of any property. */
export const ANY_ITEM = "*";
/** As the last step, this stands for the value itself and everything inside it. */
export const ANY_DEPTH = "**";

/**
 * One input with one trait.
 *
 * @internal
 */
export interface TraitTerm {
  /** A parameter or a dotted path into one, in which `*` is any element and `**` any depth. */
  input: string;
  /** What a value of the input must have. */
  trait: Trait;
  /** What undefined counts as, where the code applies a default. */
  default?: ValueForm;
}

/** How likely a gap is to hide a fault, by the kind of its reason. */
export const REASON_WEIGHTS = {
  /** The code has no guard against a value on which one of its operations goes wrong. */
  hazard: 9,
  limit: 8,
  compared: 7,
  option: 6,
  pattern: 6,
  edge: 5,
  pair: 4,
  listed: 3,
  minor_edge: 2,
};

/** @internal */
export type ReasonKind = keyof typeof REASON_WEIGHTS;

/**
 * One row of an inferred plan.
 *
 * @internal
 */
export interface Distinction {
  /** A call has it when it has all of these. */
  terms: TraitTerm[];
  /** The kind of reason, which decides its rank. */
  reason: ReasonKind;
  /** What the line does, such as `compares it with MAX_SIZE`. */
  does: string;
  /** That line. */
  source: Source;
}

/** A trait as the value of a row. It is part of the row's ID. */
export function traitValue(trait: Trait): TypedValue {
  if (trait.kind === "is") return toTyped(primitiveOfForm(trait.value))!;
  if (trait.kind === "size") return { kind: "sized", of: trait.of, size: trait.size };
  return { kind: "category", name: categoryName(trait) };
}

function categoryName(trait: Exclude<Trait, { kind: "is" | "size" }>): string {
  switch (trait.kind) {
    case "other":
      return otherName(trait.than);
    case "type":
      return `any ${trait.name}`;
    case "below":
    case "above":
      if (trait.limit === 0) return trait.kind === "below" ? "negative" : "positive";
      return `${trait.kind} ${trait.limit}`;
    case "starts":
      return `${quote(trait.text)}…`;
    case "ends":
      return `…${quote(trait.text)}`;
    case "contains":
      return `…${quote(trait.text)}…`;
    case "match":
      return `a match such as ${quote(trait.example)}`;
    case "miss":
      return `a near miss such as ${quote(trait.example)}`;
    case "edge":
      return EDGE_NAMES[trait.name];
  }
}

function otherName(than: ValueForm[]): string {
  if (than.length === 0) return "any value";
  if (than.length > 1) return "any other value";
  return `not ${showValue(toTyped(primitiveOfForm(than[0]))!)}`;
}
