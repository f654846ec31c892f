const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const INLINE_MAP = "//# sourceMappingURL=data:application/json;base64,";
const decode = atob;

/** Finds the line, as written, of an offset. Transpiled text says so in its inline source map. */
export function lineFinder(source: string, isTranspiled: boolean): (offset: number) => number {
  const start = isTranspiled ? source.lastIndexOf(INLINE_MAP) : -1;
  const mappings = start < 0
    ? undefined
    : /"mappings":"([^"]*)"/.exec(decode(source.slice(start + INLINE_MAP.length).split("\n")[0]))
      ?.[1];
  let line = 0;
  // For each generated line, the column and original line of each of its segments.
  const segments = mappings?.split(";").map((text) => {
    let column = 0;
    return text.split(",").map(numbersIn).filter(({ length }) => length > 2).map((
      [columns, , lines],
    ) => [column += columns, line += lines]);
  });
  return (offset) => {
    const before = source.slice(0, offset).split("\n");
    const own = segments?.[before.length - 1];
    return ((own?.findLast(([column]) => column <= before.at(-1)!.length) ?? own?.[0])?.[1] ??
      before.length - 1) + 1;
  };
}

/** Base64 VLQ: five bits a digit, the sixth to go on, and the lowest as the sign. */
function numbersIn(segment: string): number[] {
  const numbers = [];
  for (let at = 0, value = 0, shift = 0; at < segment.length; at++) {
    const digit = DIGITS.indexOf(segment[at]);
    value |= (digit & 31) << shift;
    shift += 5;
    if (digit & 32) continue;
    numbers.push(value & 1 ? -(value >> 1) : value >> 1);
    value = shift = 0;
  }
  return numbers;
}
