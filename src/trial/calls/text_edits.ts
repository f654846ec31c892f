// Texts that tend to upset code, and small changes to a text that a test passes.
import type { Random } from "../../covering/random.ts";
import { oneTimeIn, pick } from "./trial.ts";

const TOKEN = /[\p{L}\p{N}]+|\s+|[^]/gu;
const MARKS = [
  ..."\"'\\\n\r\t .,;:=-+_/*?#%&$@!<>()[]{}0",
  "\0",
  "é",
  "😀",
  "\r\n",
  "$&",
  "..",
  "\x1b[1m",
];
const WORDS = [
  "",
  "0",
  "1",
  "-1",
  "00",
  "1.5",
  "1e3",
  "0x1f",
  "constructor",
  "__proto__",
  "toString",
  "null",
  "A",
];
/** Enough repeats for a pattern that backtracks to take years. */
const LONG_RUN = 48;

/** The likeliest to upset code come first. */
export function edgeTexts(text: string): string[] {
  const characters = [...text];
  const separator = /[./]/.exec(text)?.[0] ?? ".";
  return [
    "",
    "constructor",
    `😀${text}`,
    characters.slice(0, -1).join(""),
    " ",
    `${text}\\`,
    "😀".repeat(Math.min(Math.max(characters.length, 2), 40)),
    `\uFEFF${text}`,
    `${text}\n`,
    "__proto__",
    `${text}"`,
    ["constructor", "prototype", "polluted"].join(separator),
    ["__proto__", "polluted"].join(separator),
    `${text}%`,
    `a😀${characters.slice(1).join("")}`,
    characters[0] ?? "a",
    `${text}\n\n`,
    text.replaceAll("\n", "\r\n"),
    text.toUpperCase(),
    ` ${text} `,
    text + text,
    `${text}$&`,
    `${(characters[0] ?? "a").repeat(LONG_RUN)}!`,
  ];
}

/** `others` are texts of other tests, and of the code itself. */
export function editedText(text: string, others: string[], random: Random): string {
  // Cutting between the halves of an astral character would make text that no caller has.
  const parts = oneTimeIn(2, random) ? [...text] : text.match(TOKEN) ?? [];
  const at = random.below(parts.length + 1);
  const other = others.length > 0 ? pick(others, random) : "a";
  const spliced = (count: number, ...added: string[]): string =>
    parts.toSpliced(at, count, ...added).join("");
  const here = parts[at] ?? "";
  // An edit that is listed twice is drawn twice as often.
  const edits = [
    () => spliced(1),
    () => spliced(1),
    () => spliced(2 + random.below(6)),
    () => parts.slice(0, at).join(""),
    () => parts.slice(at).join(""),
    () => spliced(0, here),
    () => spliced(0, pick(MARKS, random)),
    () => spliced(0, pick(MARKS, random)),
    () => spliced(1, pick(MARKS, random)),
    () => spliced(1, pick(WORDS, random)),
    () => spliced(1, `"${here}"`),
    () => spliced(1, nextCharacter(here)),
    () => spliced(1, here.repeat(LONG_RUN)),
    () => spliced(1, pick(other.match(TOKEN) ?? [""], random)),
    () => spliced(parts.length, other),
    () => withoutOneLine(text, random),
    () => other,
  ];
  return pick(edits, random)();
}

function nextCharacter(part: string): string {
  return /^[\da-y]$/i.test(part) ? String.fromCharCode(part.charCodeAt(0) + 1) : part.toUpperCase();
}

function withoutOneLine(text: string, random: Random): string {
  const lines = text.split("\n");
  return lines.toSpliced(random.below(lines.length), 1).join("\n");
}

/** The text with a half, a quarter and so on cut out, down to single characters. */
export function shorterTexts(text: string): string[] {
  const characters = [...text];
  const shorter: string[] = [];
  let size = characters.length;
  do {
    size = Math.ceil(size / 2);
    for (let at = 0; at < characters.length; at += size) {
      shorter.push(characters.toSpliced(at, size).join(""));
    }
  } while (size > 1);
  return shorter;
}
