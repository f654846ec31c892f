import { printable } from "../../diagnostics/text.ts";

/** Colours a text. It also escapes control characters, so that a terminal cannot act on them. */
export type Paint = (text: string) => string;

export type Style = Record<"plain" | "bold" | "dim" | "red" | "yellow" | "green", Paint>;

const ANSI_RESET = "\x1b[0m";

/** Without colour, every style only escapes. */
export function createStyle(colour: boolean): Style {
  function painter(ansiCode: number): Paint {
    if (!colour) return printable;
    return (text) => `\x1b[${ansiCode}m${printable(text)}${ANSI_RESET}`;
  }
  return {
    plain: printable,
    bold: painter(1),
    dim: painter(2),
    red: painter(31),
    yellow: painter(33),
    green: painter(32),
  };
}
