// Sets of small whole numbers, with one bit for each number in 32-bit words. Many sets lie end to
// end in one Int32Array, so a set is known by the index of its first word.
//
// `member >> 5` is the word that holds a member. JavaScript shifts by the remainder of 32, so
// `1 << member` is its bit within that word.

/** How many words a set of the numbers below `size` takes. */
export function wordsForBits(size: number): number {
  return (size + 31) >> 5;
}

export function hasBit(words: Int32Array, firstWord: number, member: number): boolean {
  return (words[firstWord + (member >> 5)] & (1 << member)) !== 0;
}

export function setBit(words: Int32Array, firstWord: number, member: number): void {
  words[firstWord + (member >> 5)] |= 1 << member;
}
