import { printable } from "../../diagnostics/text.ts";

/** Text that is HTML already. Anything else that goes into `html` is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function textOf(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(textOf).join("");
  return part === false || part === undefined
    ? ""
    : printable(`${part}`).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Named so that `deno fmt` leaves the templates alone. */
export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(
    parts.reduce<string>((text, part, at) => text + textOf(part) + strings[at + 1], strings[0]),
  );
}

/** Each state has a shape and a word, so none depends on colour. */
export const STATES = {
  exercised: ["✓", "exercised"],
  not_observed: ["✕", "missing"],
  excluded: ["–", "excluded"],
  unknown: ["?", "unknown"],
} as const;

export type State = keyof typeof STATES;

export function badge(state: State, description: string): Markup {
  const [glyph, word] = STATES[state];
  return markup`<i class="${word}" role="img" title="${word}${
    description && ": "
  }${description}">${glyph}</i>`;
}
