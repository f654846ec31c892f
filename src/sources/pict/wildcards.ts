/**
 * Matches the pattern of a LIKE, in which `?` is any one character and `*` is any number of them.
 * After a mismatch it goes back only to the latest star, so no pattern takes exponential time.
 */
export function matchesLikePattern(patternText: string, valueText: string): boolean {
  // Spreading keeps a character outside the Basic Multilingual Plane in one piece.
  const pattern = [...patternText];
  const value = [...valueText];
  let patternIndex = 0;
  let valueIndex = 0;
  let afterStar: { patternIndex: number; valueIndex: number } | undefined;

  while (valueIndex < value.length) {
    const expected = pattern[patternIndex];
    if (expected === "*") {
      patternIndex++;
      afterStar = { patternIndex, valueIndex };
    } else if (expected === "?" || expected === value[valueIndex]) {
      patternIndex++;
      valueIndex++;
    } else if (afterStar) {
      // The star takes one more character, and the rest of the pattern is tried again.
      afterStar.valueIndex++;
      patternIndex = afterStar.patternIndex;
      valueIndex = afterStar.valueIndex;
    } else {
      return false;
    }
  }
  return pattern.slice(patternIndex).every((character) => character === "*");
}
