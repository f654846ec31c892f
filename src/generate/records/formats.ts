// The rule that a string has a format, and the strings that just miss it.
import type { Test } from "./checks.ts";
import type { RuleSide } from "./model.ts";

/** Each is narrower than any usual definition, so what it accepts is beyond dispute. So is what `spoil` gives. */
export const NAMED_FORMATS: Record<string, { format: RegExp; sample: string; spoil: RegExp }> = {
  email: {
    format: /^[a-z][a-z\d]{0,63}@([a-z]{1,63}\.){1,4}[a-z]{2,3}$/i,
    sample: "ada@example.com",
    spoil: /@/,
  },
  url: {
    format: /^https:\/\/[a-z]{1,63}\.[a-z]{2,3}(\/[a-z\d]*)?$/i,
    sample: "https://example.com/a",
    spoil: /:/,
  },
  uuid: {
    format: /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/i,
    sample: "a0000000-0000-4000-8000-000000000000",
    spoil: /-/,
  },
};

/** Slips that a pattern which is a little too wide would let through. */
const NEAR_MISSES: Record<string, (text: string) => string[]> = {
  "with a stray first character": (text) => [`!${text}`],
  "with one character more": (text) => [text + text.slice(-1), text.slice(0, 1) + text],
  "with one character fewer": (text) => [text.slice(0, -1), text.slice(1)],
  "with a digit for a letter": (text) => [text.replace(/[a-z]/i, "1")],
  "with a letter for a digit": (text) => ["a", "A"].map((letter) => text.replace(/\d/, letter)),
  "in the other case": (text) => [text.toLowerCase(), text.toUpperCase()],
};

export function format(given: RegExp | string): Test {
  const named = typeof given === "string" ? NAMED_FORMATS[given] : undefined;
  const pattern = named?.format ?? given as RegExp;
  const spoiled = (text: string): string[] =>
    named ? [text.replace(named.spoil, "x")] : [
      `${text}!`,
      `${text.slice(0, -1)}!`,
      ..."!a0".split("").map((mark) => mark.repeat(text.length || 1)),
    ];
  return {
    text: named ? `is a valid ${given}` : `matches ${given}`,
    holds: (value) => pattern.test(`${value}`),
    edges: [
      { isValid: true, label: "in its format", tries: (_, samples) => samples() },
      {
        isValid: false,
        label: "not in its format",
        tries: (_, samples) => samples().map(String).flatMap(spoiled),
      },
      ...Object.entries(named ? {} : NEAR_MISSES).map(([label, change]): RuleSide => ({
        isValid: false,
        label,
        tries: (_, samples) => samples().map(String).flatMap(change),
        isExtra: true,
      })),
    ],
    shape: { format: pattern, sample: named?.sample },
  };
}
