// Keeps a user's text as text in Markdown.
import { printable } from "../diagnostics/text.ts";

/** A pull request comment holds 65,536 characters. This leaves room for what is around the sections. */
export const MOST_SECTION_CHARACTERS = 55_000;

/** What Markdown or GitHub could read as markup, a link, a mention or a reference. */
const SPECIAL_CHARACTER = new RegExp(
  [
    /[&<>|`*[\]\\~@$!#]/u.source,
    // An underscore is safe only between two letters or digits.
    /(?<![\p{L}\d])_/u.source,
    /_(?![\p{L}\d])/u.source,
    // A colon could be part of a URL, or of a workflow command in a job's log.
    /:(?=[:/])/u.source,
  ].join("|"),
  "gu",
);

/** Uses a tag because, between backticks, the entities of `escapeMarkdown` would not be decoded. */
export function inlineCode(text: string): string {
  return `<code>${escapeMarkdown(text)}</code>`;
}

/** Writes entities, since unlike backslashes they mean the same in tables, lists and HTML. */
export function escapeMarkdown(text: string): string {
  return printable(text).replace(SPECIAL_CHARACTER, (character) => `&#${character.charCodeAt(0)};`);
}
