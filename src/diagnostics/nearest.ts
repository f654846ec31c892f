/** A sentence that offers the closest of `names`, or nothing when there are none. */
export function didYouMean(name: string, names: Iterable<string>, mostEdits = Infinity): string {
  let best: string | undefined;
  let least = mostEdits + 1;
  // Cut short, because the distance is quadratic and a name can be any text.
  const wanted = name.slice(0, 200).toLowerCase();
  for (const candidate of names) {
    const distance = editDistance(wanted, candidate.slice(0, 200).toLowerCase());
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best === undefined ? "" : ` Did you mean ${JSON.stringify(best)}?`;
}

/** The same, but only for a name that is near enough to be a slip of the hand. */
export function suggestTypoFix(name: string, names: Iterable<string>): string {
  return didYouMean(name, names, Math.max(2, name.length / 3));
}

/** For a fixed vocabulary: the word that was meant, or else all of them. */
export function choicesFor(word: string, words: readonly string[]): string {
  return suggestTypoFix(word, words) || ` The choices are ${words.join(", ")}.`;
}

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + Number(a[i - 1] !== b[j - 1]));
    }
    above = row;
  }
  return above[b.length];
}
