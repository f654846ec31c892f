// Guesses strings that match a format. Every guess is then tested, so a wrong one costs nothing.

/** The kinds of token in the source of a regular expression. The first that matches is taken. */
const TOKEN_KINDS = [
  // The opening of a group, which may go on with a name, a lookaround or flags.
  /\((?:\?(?:<[^=!>]+>|<?[=!]|[\w-]*:))?/u,
  // A character class.
  /\[(?:\\.|[^\]\\])*\]/u,
  // An escape, such as \p{L}, \u00e9, \xe9 or \d.
  /\\(?:[pPu]\{[^}]*\}|u....|x..|.)/u,
  // A quantifier with a count, and one without. Either may be lazy.
  /\{\d+(?:,\d*)?\}\??/u,
  /[*+?]\??/u,
  // Any other character.
  /[^]/u,
];
const TOKEN = new RegExp(TOKEN_KINDS.map(({ source }) => source).join("|"), "gu");
const LOOKAROUND_OPENINGS = ["(?=", "(?!", "(?<=", "(?<!"];

/** The characters from `!` to `~`. */
const VISIBLE_ASCII = Array.from({ length: 94 }, (_, offset) => String.fromCharCode(33 + offset));
/** The characters to try for a class or an escape, the most ordinary first. */
const ALPHABET = [..."aA1bB02xX9_-.@+/: #é", ...VISIBLE_ASCII];
const MOST_REPEATS = 10_000;

/** The choices that one guess makes, wherever a pattern leaves them open. */
interface GuessStyle {
  /** Which alternative of a group to take. The count wraps around in a group that has fewer. */
  alternative: number;
  /** Which of the characters that fit to take. It is the last one where fewer fit. */
  character: number;
  /** How often to write a part that may be left out. */
  optionalRepeats: 0 | 1;
}

const GUESS_STYLES: GuessStyle[] = [
  { alternative: 0, character: 0, optionalRepeats: 0 },
  { alternative: 1, character: 0, optionalRepeats: 1 },
  { alternative: 2, character: 1, optionalRepeats: 0 },
  { alternative: 3, character: 2, optionalRepeats: 1 },
];

/** A few short strings that the pattern is likely to match. */
export function textsMatching({ source, flags }: RegExp): string[] {
  const tokens = source.match(TOKEN) ?? [];
  return GUESS_STYLES.map((style) => guessGroup(tokens.values(), flags, style));
}

/** Consumes tokens up to the end of the current group or of the pattern, and gives a text for them. */
function guessGroup(tokens: Iterator<string>, flags: string, style: GuessStyle): string {
  const alternatives: string[][] = [[]];
  for (let next = tokens.next(); !next.done && next.value !== ")"; next = tokens.next()) {
    const token = next.value;
    const parts = alternatives.at(-1)!;
    const leastRepeats = leastRepeatsOf(token);
    if (token === "|") {
      alternatives.push([]);
    } else if (leastRepeats !== undefined) {
      const repeats = Math.min(Math.max(leastRepeats, style.optionalRepeats), MOST_REPEATS);
      const repeated = parts.pop()!;
      parts.push(repeated.repeat(repeats));
    } else if (token.startsWith("(")) {
      const inner = guessGroup(tokens, flags, style);
      // A lookaround matches no text of its own. It still is a part, since a quantifier may follow.
      parts.push(LOOKAROUND_OPENINGS.includes(token) ? "" : inner);
    } else {
      parts.push(guessCharacter(token, flags, style));
    }
  }
  return alternatives[style.alternative % alternatives.length].join("");
}

/** Returns undefined if the token is not a quantifier. */
function leastRepeatsOf(token: string): number | undefined {
  if (token.startsWith("*") || token.startsWith("?")) return 0;
  if (token.startsWith("+")) return 1;
  // A brace that is a token by itself is an ordinary character.
  if (token.startsWith("{") && token !== "{") return parseInt(token.slice(1));
  return undefined;
}

/** `atom` is a class, an escape or a single character. Returns "" if no character fits it. */
function guessCharacter(atom: string, flags: string, style: GuessStyle): string {
  try {
    const exactly = new RegExp(`^${atom}$`, flags);
    const candidates = [...ALPHABET, atom, firstCharacterIn(atom)];
    const fitting = candidates.filter((character) => exactly.test(character));
    return fitting[Math.min(style.character, fitting.length - 1)] ?? "";
  } catch {
    // An atom such as a back-reference is not valid outside its pattern.
    return "";
  }
}

/** The character that an escape stands for, or that a class starts with. The alphabet may lack it. */
function firstCharacterIn(atom: string): string {
  const isFourDigitEscape = atom.startsWith("\\u") && !atom.includes("{");
  if (isFourDigitEscape) return JSON.parse(`"${atom}"`);
  const inside = atom.startsWith("[") ? atom.slice(1) : atom;
  return inside.startsWith("\\") ? inside[1] : inside[0];
}

type TextTest = (text: string) => boolean;

/**
 * Brings a valid text to a length, in steps that each keep it valid. It grows by repeating its
 * parts, and shrinks by dropping characters. Returns undefined if no step gets it any nearer.
 */
export function resized(text: string, length: number, isValid: TextTest): string | undefined {
  let current = text;
  while (current.length !== length) {
    const edited = editEachCharacter(current, length, isValid);
    const next = edited !== current
      ? edited
      : withOneMoreSegment(current).find((longer) => longer.length <= length && isValid(longer));
    if (next === undefined) return undefined;
    current = next;
  }
  return current;
}

/** Goes through the text once from its end, and repeats or drops each character where it can. */
function editEachCharacter(text: string, length: number, isValid: TextTest): string {
  let current = text;
  for (let index = text.length - 1; index >= 0 && current.length !== length; index--) {
    if (current.length > length) {
      const shorter = current.slice(0, index) + current.slice(index + 1);
      if (isValid(shorter)) current = shorter;
    } else if (current[index] !== current[index + 1]) {
      // In a run of one character, repeating any of them gives the same text as repeating the last.
      current = repeatCharacter(current, index, length - current.length, isValid);
    }
  }
  return current;
}

/** Adds `most` copies of a character or, if that is invalid, half as many, and so on down to none. */
function repeatCharacter(text: string, index: number, most: number, isValid: TextTest): string {
  for (let count = most; count > 0; count = Math.trunc(count / 2)) {
    const longer = text.slice(0, index) + text[index].repeat(count) + text.slice(index);
    if (isValid(longer)) return longer;
  }
  return text;
}

/** For each separator, the text with a one-character segment after it: `ab.c` gives `ab.b.c`. */
function withOneMoreSegment(text: string): string[] {
  return [...text.matchAll(/\w\W/g)].map((match) => {
    const [characterAndSeparator] = match;
    return text.slice(0, match.index) + characterAndSeparator + text.slice(match.index);
  });
}

/** The text with one character changed, for a second value that must differ from the first. */
export function variantsOf(text: string): string[] {
  const last = text.length - 1;
  const middle = Math.floor(text.length / 2);
  const indexes = [last, 0, middle].filter((index) => index >= 0);
  return indexes.flatMap((index) =>
    [..."bcBC23"].map((character) => text.slice(0, index) + character + text.slice(index + 1))
  );
}
