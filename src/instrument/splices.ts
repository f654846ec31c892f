/** Text to put into a module, at an offset of the original. It goes before what is there. */
export type Splice = [offset: number, text: string];

/** The splices must be in ascending order. */
export function applySplices(source: string, splices: Splice[]): string {
  let result = "";
  let copiedUpTo = 0;
  for (const [offset, text] of splices) {
    result += source.slice(copiedUpTo, offset) + text;
    copiedUpTo = offset;
  }
  return result + source.slice(copiedUpTo);
}
