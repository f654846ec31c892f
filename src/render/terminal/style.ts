import { printable } from "../../diagnostics/text.ts";

/** Each function escapes control characters, so that users' text stays text in a terminal. */
export type Style = Record<
  "plain" | "bold" | "dim" | "red" | "yellow" | "green",
  (text: string) => string
>;

export function createStyle(colour: boolean): Style {
  const paint = (code: number) => (text: string): string =>
    colour ? `\x1b[${code}m${printable(text)}\x1b[0m` : printable(text);
  return {
    plain: printable,
    bold: paint(1),
    dim: paint(2),
    red: paint(31),
    yellow: paint(33),
    green: paint(32),
  };
}
