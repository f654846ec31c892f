/** Calls `visit` with each way to choose `size` items. The array that it passes is reused. */
export function forEachSubset(
  items: readonly number[],
  size: number,
  visit: (subset: readonly number[]) => void,
): void {
  const chosen: number[] = [];
  const extend = (from: number): void => {
    if (chosen.length === size) return visit(chosen);
    for (let index = from; index <= items.length - size + chosen.length; index++) {
      chosen.push(items[index]);
      extend(index + 1);
      chosen.pop();
    }
  };
  extend(0);
}

/** How many tuples of `strength` columns there are, without listing them. */
export function countTuples(sizes: readonly number[], strength: number): number {
  const counts = [1, ...new Array<number>(strength).fill(0)];
  for (const size of sizes) {
    for (let width = strength; width > 0; width--) counts[width] += counts[width - 1] * size;
  }
  return counts[strength];
}

/** Steps `levels` to the next tuple, last column fastest. Returns false after the last one. */
export function nextTuple(levels: number[], sizes: readonly number[]): boolean {
  for (let index = levels.length - 1; index >= 0; index--) {
    if (++levels[index] < sizes[index]) return true;
    levels[index] = 0;
  }
  return false;
}
