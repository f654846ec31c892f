/** Calls `visit` with each way to choose `size` items. The array that it passes is reused. */
export function forEachSubset(
  items: readonly number[],
  size: number,
  visit: (subset: readonly number[]) => void,
): void {
  const chosen: number[] = [];
  const chooseRest = (from: number): void => {
    if (chosen.length === size) {
      visit(chosen);
      return;
    }
    const stillToChoose = size - chosen.length;
    for (let index = from; index <= items.length - stillToChoose; index++) {
      chosen.push(items[index]);
      chooseRest(index + 1);
      chosen.pop();
    }
  };
  chooseRest(0);
}

/** How many tuples of `strength` columns there are, without listing them. */
export function countTuples(sizes: readonly number[], strength: number): number {
  // counts[width] is the number of tuples over `width` of the columns seen so far. Each level of
  // the next column extends each tuple that is one column narrower.
  const counts = [1, ...new Array<number>(strength).fill(0)];
  for (const size of sizes) {
    for (let width = strength; width > 0; width--) counts[width] += counts[width - 1] * size;
  }
  return counts[strength];
}

/** How many ways there are to choose `size` of `itemCount` items. */
export function countSubsets(itemCount: number, size: number): number {
  return countTuples(new Array<number>(itemCount).fill(1), size);
}

/** Steps `levels` to the next tuple, last column fastest. Returns false after the last one. */
export function nextTuple(levels: number[], sizes: readonly number[]): boolean {
  for (let index = levels.length - 1; index >= 0; index--) {
    levels[index]++;
    if (levels[index] < sizes[index]) return true;
    levels[index] = 0;
  }
  return false;
}

/** The whole numbers from 0 up to, but not including, `count`. */
export function numbersBelow(count: number): number[] {
  return Array.from({ length: count }, (_, number) => number);
}

/** Where each part starts when parts of these lengths lie end to end, then where the last ends. */
export function partStarts(lengths: ArrayLike<number>): Int32Array {
  const starts = new Int32Array(lengths.length + 1);
  for (let part = 0; part < lengths.length; part++) starts[part + 1] = starts[part] + lengths[part];
  return starts;
}
