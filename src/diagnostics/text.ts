/** Control characters, the line and paragraph separators, and overrides of text direction. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Each position inside a whole number that has a multiple of three digits after it. */
const THOUSANDS_BOUNDARY = /\B(?=(\d{3})+$)/g;

/** Escapes the characters that a terminal would act on rather than show. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A JavaScript string literal that is also safe to print. */
export function quote(text: string): string {
  return printable(JSON.stringify(text));
}

/** A number with thousands separators. `toLocaleString` would load ICU at start-up. */
export function withSeparators(count: number): string {
  const [whole, fraction] = String(count).split(".");
  const groupedWhole = whole.replace(THOUSANDS_BOUNDARY, ",");
  return fraction === undefined ? groupedWhole : `${groupedWhole}.${fraction}`;
}

/** A count with its noun, as in "1 row" and "1,200 rows". */
export function plural(count: number, noun: string): string {
  return `${withSeparators(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Orders text by code unit, so that results do not depend on the locale. */
export function compareText(a: string, b: string): number {
  if (a < b) return -1;
  return a > b ? 1 : 0;
}
