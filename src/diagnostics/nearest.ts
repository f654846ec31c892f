// Hints for a misspelt name. Each begins with a space, so that it can be appended to a message.

/**
 * Names are cut to this length, since a name can be any text and comparing takes quadratic time.
 */
const LONGEST_COMPARED = 200;

/** Offers the closest of `names`. It is empty when none is within `mostEdits` edits. */
export function didYouMean(name: string, names: Iterable<string>, mostEdits = Infinity): string {
  const wanted = comparable(name);
  let closest: string | undefined;
  let distanceToBeat = mostEdits + 1;
  for (const candidate of names) {
    const distance = editDistance(wanted, comparable(candidate));
    if (distance < distanceToBeat) {
      closest = candidate;
      distanceToBeat = distance;
    }
  }
  return closest === undefined ? "" : ` Did you mean ${JSON.stringify(closest)}?`;
}

/** Offers the closest of `names`, but only if the difference is small enough to be a typo. */
export function suggestTypoFix(name: string, names: Iterable<string>): string {
  return didYouMean(name, names, Math.max(2, name.length / 3));
}

/** For a fixed vocabulary: offers the word that was probably meant, or else lists them all. */
export function choicesFor(word: string, words: readonly string[]): string {
  return suggestTypoFix(word, words) || ` The choices are ${words.join(", ")}.`;
}

function comparable(name: string): string {
  return name.slice(0, LONGEST_COMPARED).toLowerCase();
}

/** The fewest insertions, deletions and substitutions that turn `a` into `b` (Levenshtein). */
function editDistance(a: string, b: string): number {
  // In row `i`, entry `j` is the distance from the first `i` characters of a to the first `j` of b.
  let previousRow = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const byDeleting = previousRow[j] + 1;
      const byInserting = row[j - 1] + 1;
      const bySubstituting = previousRow[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(byDeleting, byInserting, bySubstituting);
    }
    previousRow = row;
  }
  return previousRow[b.length];
}
