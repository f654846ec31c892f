// Guesses strings that match a format. Every guess is then tested, so a wrong one costs nothing.

const TOKEN =
  /\((?:\?(?:<[^=!>]+>|<?[=!]|[\w-]*:))?|\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|u....|x..|.)|\{\d+(?:,\d*)?\}\??|[*+?]\??|[^]/gu;
const ALPHABET = [
  ..."aA1bB02xX9_-.@+/: #é",
  ...Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at)),
];
const VARIANTS = 4;

/** A few short strings that the pattern is likely to match. */
export function textsMatching({ source, flags }: RegExp): string[] {
  const tokens = source.match(TOKEN) ?? [];
  const characterOf = (atom: string, variant: number): string => {
    try {
      const exact = new RegExp(`^${atom}$`, flags);
      const own = atom.startsWith("\\u") && !atom.includes("{")
        ? JSON.parse(`"${atom}"`)
        : atom.replace(/^\[?\\?/, "")[0];
      const fitting = [...ALPHABET, atom, own].filter((character) => exact.test(character));
      return fitting[variant < 2 ? 0 : Math.min(variant - 1, fitting.length - 1)] ?? "";
    } catch {
      // An anchor or a back-reference, which is no pattern by itself.
      return "";
    }
  };
  return Array.from({ length: VARIANTS }, (_, variant) => {
    let at = 0;
    const group = (): string => {
      const branches: string[][] = [[]];
      for (let token; (token = tokens[at++]) !== undefined && token !== ")";) {
        const parts = branches.at(-1)!;
        if (token === "|") branches.push([]);
        else if (/^([*+?]|\{\d)/.test(token)) {
          const least = token[0] === "{" ? parseInt(token.slice(1)) : Number(token[0] === "+");
          parts.push(parts.pop()!.repeat(Math.min(Math.max(least, variant % 2), 10_000)));
        } else if (token[0] !== "(") parts.push(characterOf(token, variant));
        else parts.push([group(), ""][Number(/[=!]$/.test(token))]);
      }
      return branches[variant % branches.length].join("");
    };
    return group();
  });
}

/** Grows a valid string by repeating its parts, or shrinks it by dropping characters, as long as it stays valid. */
export function resized(
  text: string,
  length: number,
  isValid: (text: string) => boolean,
): string | undefined {
  for (let isMoving = true; isMoving && text.length !== length;) {
    isMoving = false;
    for (let at = text.length - 1; at >= 0 && text.length !== length; at--) {
      if (text[at] === text[at + 1] && text.length < length) continue;
      const edit = (count: number): string =>
        count > 0
          ? text.slice(0, at) + text[at].repeat(count) + text.slice(at)
          : text.slice(0, at) + text.slice(at - count);
      let count = Math.max(length - text.length, -1);
      while (count !== 0 && !isValid(edit(count))) count = Math.trunc(count / 2);
      if (count !== 0) [text, isMoving] = [edit(count), true];
    }
    const longer = isMoving
      ? undefined
      : doubledParts(text).find((other) => other.length <= length && isValid(other));
    if (longer) [text, isMoving] = [longer, true];
  }
  return text.length === length ? text : undefined;
}

/** The text with one more short label before each separator. */
function doubledParts(text: string): string[] {
  return [...text.matchAll(/\w\W/g)].map(({ 0: part, index }) =>
    text.slice(0, index + 2) + part + text.slice(index + 2)
  );
}

/** The text with one character changed, for a second value that must differ from the first. */
export function variantsOf(text: string): string[] {
  const places = [text.length - 1, 0, text.length >> 1].filter((at) => at >= 0);
  return places.flatMap((at) =>
    [..."bcBC23"].map((character) => text.slice(0, at) + character + text.slice(at + 1))
  );
}
