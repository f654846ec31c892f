// The rule that a string has a format, and the strings that just miss it.

import type { Place } from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import type { RuleBody, RuleSide } from "./model.ts";
import { inDomain, ordinarySide } from "./rule_kinds.ts";
import { textsMatching } from "./texts.ts";

interface NamedFormat {
  /** It is narrower than any usual definition, so what it accepts is beyond dispute. */
  pattern: RegExp;
  sample: string;
  /** Without this character, no definition accepts the text. */
  essentialMark: string;
}

export const NAMED_FORMATS: Record<string, NamedFormat> = {
  email: {
    pattern: /^[a-z][a-z\d]{0,63}@([a-z]{1,63}\.){1,4}[a-z]{2,3}$/i,
    sample: "ada@example.com",
    essentialMark: "@",
  },
  url: {
    pattern: /^https:\/\/[a-z]{1,63}\.[a-z]{2,3}(\/[a-z\d]*)?$/i,
    sample: "https://example.com/a",
    essentialMark: ":",
  },
  uuid: {
    pattern: /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/i,
    sample: "a0000000-0000-4000-8000-000000000000",
    essentialMark: "-",
  },
};

type TextChange = (text: string) => string[];

/** Mistakes that a pattern which is a little too wide would let through. */
const NEAR_MISSES: Record<string, TextChange> = {
  "with a stray first character": (text) => [`!${text}`],
  "with one character more": (text) => [text + text.slice(-1), text.slice(0, 1) + text],
  "with one character fewer": (text) => [text.slice(0, -1), text.slice(1)],
  "with a digit for a letter": (text) => [text.replace(/[a-z]/i, "1")],
  "with a letter for a digit": (text) => [text.replace(/\d/, "a"), text.replace(/\d/, "A")],
  "in the other case": (text) => [text.toLowerCase(), text.toUpperCase()],
};

export function namedFormatRule(name: string, place: Place): RuleBody {
  const { pattern, sample, essentialMark } = NAMED_FORMATS[name];
  return {
    text: `is a valid ${name}`,
    holds: matchesPattern(pattern, place),
    sides: [
      ordinarySide(true, "in its format"),
      changedSide("not in its format", (text) => [text.replace(essentialMark, "x")]),
    ],
    shape: { format: pattern, sample },
  };
}

export function patternRule(pattern: RegExp, place: Place): RuleBody {
  const spoil: TextChange = (text) => [
    `${text}!`,
    `${text.slice(0, -1)}!`,
    ...["!", "a", "0"].map((character) => character.repeat(text.length || 1)),
  ];
  // A pattern that is too narrow often lacks an optional part or an alternative.
  const otherMatches = [...new Set(textsMatching(pattern))].slice(1).map((text): RuleSide => (
    { isValid: true, label: quote(text), value: { kind: "fixed", value: text }, isExtra: true }
  ));
  const nearMisses = Object.entries(NEAR_MISSES)
    .map(([label, change]) => ({ ...changedSide(label, change), isExtra: true }));
  return {
    text: `matches ${pattern}`,
    holds: matchesPattern(pattern, place),
    sides: [
      ordinarySide(true, "in its format"),
      ...otherMatches,
      changedSide("not in its format", spoil),
      ...nearMisses,
    ],
    shape: { format: pattern },
  };
}

function matchesPattern({ source, flags }: RegExp, place: Place): (value: unknown) => boolean {
  // Only `classify` is used, so the example that the form requires need not match.
  return inDomain({
    kind: "patterns",
    patterns: { format: { pattern: source, flags, example: "" } },
  }, place);
}

function changedSide(label: string, change: TextChange): RuleSide {
  const from = (ordinary: unknown[]): string[] => ordinary.map(String).flatMap(change);
  return { isValid: false, label, value: { kind: "derived", from } };
}
