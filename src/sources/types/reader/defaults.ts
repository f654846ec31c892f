// Decides which value an omitted input counts as, so that the two are not planned separately.
import { type Primitive, showValue, toTyped } from "../../../contract/value.ts";
import { hasWholeKindOf, valuesIn } from "./shapes.ts";
import { shapesIn, type Slot } from "./slots.ts";
import { ts } from "./typescript.ts";
import type { Usage } from "./usage.ts";

const DEFAULT_TAGS = ["default", "defaultValue"];

/** The `{5}` of `@default {5} and a remark`. It captures what is between the braces. */
const IN_BRACES = /^\{(.*?)\}(\s.*)?$/;
const IN_BACKTICKS = /^`(.*)`$/;
const IN_SINGLE_QUOTES = /^'([^"']*)'$/;
/** Numerals may have `_` between their digits. */
const BIGINT_NUMERAL = /^-?[\d_]+n$/;
const NUMBER_NUMERAL = /^-?[\d_.]+$/;

/**
 * The value that undefined counts as in a slot. Returns undefined if it is a value of its own.
 * Inference goes by what the body does. A written contract has no `usage`, and goes by the comment.
 */
export function defaultOf(slot: Slot, usage?: Usage): Primitive {
  const shapes = shapesIn(slot);
  const values = valuesIn(shapes);
  if (!values.includes(undefined) || usage?.compared.has(undefined)) return undefined;

  const candidates = new Set(usage ? defaultsInBody(usage) : documentedDefaults(slot));
  if (candidates.size !== 1) return undefined;
  const [value] = candidates;
  return values.includes(value) || hasWholeKindOf(shapes, value) ? value : undefined;
}

/** A sentence, if the slot's comment names a default and the body is seen to apply another. */
export function defaultDisagreement(slot: Slot, usage: Usage): string | undefined {
  const [documented] = documentedDefaults(slot);
  const applied = defaultOf(slot, usage);
  if (documented === undefined || applied === undefined || documented === applied) return undefined;
  const show = (value: Primitive): string => showValue(toTyped(value)!);
  return `${slot.name}: its comment says @default ${show(documented)}, ` +
    `but the code takes a missing one for ${show(applied)}`;
}

/** Every default that the body applies. One whose value is not known is listed as undefined. */
function defaultsInBody(usage: Usage): Primitive[] {
  const applied = appliedDefaults(usage);
  if (applied.some((value) => value !== undefined)) return applied;
  return treatsUndefinedAsFalse(usage) ? [false] : [];
}

/** The defaults in the body, provided that no read goes without one. */
function appliedDefaults({ defaults, reads, escapes }: Usage): Primitive[] {
  if (escapes || reads === "bare") return [];
  return defaults.map((literal) => literal === "computed" ? undefined : literal.value);
}

/** A body that only tests a flag for truth cannot tell undefined from false. */
function treatsUndefinedAsFalse({ isTested, hasOtherUses, escapes, defaults }: Usage): boolean {
  if (!isTested || hasOtherUses || escapes) return false;
  return defaults.every((literal) => literal !== "computed" && !literal.value);
}

function documentedDefaults({ symbols }: Slot): Primitive[] {
  return symbols
    .flatMap(({ declarations = [] }) => declarations)
    .flatMap((declaration) => ts.getJSDocTags(declaration))
    .filter(({ tagName }) => DEFAULT_TAGS.includes(tagName.text))
    .map(({ comment }) => parseDefaultTag(ts.getTextOfJSDocComment(comment) ?? ""));
}

/** Reads the text after `@default`. Returns undefined unless it is a primitive literal. */
function parseDefaultTag(comment: string): Primitive {
  const [firstLine] = comment.trim().split("\n");
  const text = firstLine.replace(IN_BRACES, "$1").replace(IN_BACKTICKS, "$1").trim();
  if (BIGINT_NUMERAL.test(text)) return BigInt(text.slice(0, -1).replaceAll("_", ""));
  const json = NUMBER_NUMERAL.test(text)
    ? text.replaceAll("_", "")
    : text.replace(IN_SINGLE_QUOTES, '"$1"');
  try {
    const value = JSON.parse(json);
    return typeof value === "object" && value !== null ? undefined : value;
  } catch {
    return undefined;
  }
}
