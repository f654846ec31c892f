/** Escapes what a terminal would act on: control characters and text-direction overrides. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A JavaScript string literal that is also safe to print. */
export function quote(text: string): string {
  return printable(JSON.stringify(text));
}

/** A number with thousands separators. `toLocaleString` would load ICU at start-up. */
export function grouped(count: number): string {
  return String(count).replace(/(?<!\..*)\B(?=(\d{3})+(?!\d))/g, ",");
}

export function plural(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Orders text by code unit, so that results do not depend on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
