/** How many unchanged words are shown on each side of a change. */
const CONTEXT_WORDS = 3;

/** The words that differ, as `[-old-]{+new+}`, with a few unchanged words around them. */
export function changedWords(before: string, after: string): string {
  const oldWords = before.split(" ");
  const newWords = after.split(" ");
  const start = commonPrefixLength(oldWords, newWords);
  const suffixLength = commonPrefixLength(
    oldWords.slice(start).reverse(),
    newWords.slice(start).reverse(),
  );
  const oldEnd = oldWords.length - suffixLength;
  const newEnd = newWords.length - suffixLength;

  const removed = oldWords.slice(start, oldEnd).join(" ");
  const added = newWords.slice(start, newEnd).join(" ");
  let change = "";
  if (removed) change += `[-${removed}-]`;
  if (added) change += `{+${added}+}`;

  const wordsBefore = newWords.slice(0, start).slice(-CONTEXT_WORDS);
  const wordsAfter = newWords.slice(newEnd, newEnd + CONTEXT_WORDS);
  return [...wordsBefore, change, ...wordsAfter].join(" ");
}

function commonPrefixLength(a: string[], b: string[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
