import { printable } from "../../diagnostics/text.ts";

/** Text that is HTML already. Anything else that goes into a `markup` template is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

/** What a template can hold. `undefined` leaves nothing, and a list's items follow one another. */
type Part = Markup | string | number | undefined | readonly Part[];

/** A template tag for HTML. It is not named `html`, since `deno fmt` would reformat the contents. */
export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  let html = strings[0];
  for (const [index, part] of parts.entries()) html += htmlOf(part) + strings[index + 1];
  return new Markup(html);
}

/** One item of a `dl` element. */
export function definition(term: string, description: Part): Markup {
  return markup`<dt>${term}</dt><dd>${description}</dd>`;
}

function htmlOf(part: Part): string {
  if (part === undefined) return "";
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(htmlOf).join("");
  return escapeHtml(String(part));
}

function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
