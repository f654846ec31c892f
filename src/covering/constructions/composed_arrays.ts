// Arrays of strength 3 that are put together from smaller ones.
import type { Steps } from "../job.ts";
import type { ArrayFinder, ArrayShape } from "./array_shape.ts";
import { forEachSubset, numbersBelow } from "../subsets.ts";
import { fieldOfAtLeast, type FiniteField } from "./field.ts";

/**
 * Roux's construction, which sets two copies of half the columns side by side. Each column then has
 * a twin. Equal copies of a strength 3 array cover every triple but those in which twins differ.
 * Copies of a pairwise array cover those, with the right copy's levels rotated by each step.
 */
export function* doubledArray(
  { columnCount, size }: ArrayShape,
  find: ArrayFinder,
): Steps<number[][]> {
  const half = Math.ceil(columnCount / 2);
  const triples = yield* find({ columnCount: half, size, strength: 3 });
  const rows = triples.map((row) => [...row, ...row]);
  const pairwise = yield* find({ columnCount: half, size, strength: 2 });
  for (let step = 1; step < size; step++) {
    for (const row of pairwise) rows.push([...row, ...row.map((level) => (level + step) % size)]);
  }
  return rows.map((row) => row.slice(0, columnCount));
}

/**
 * An array for a size that is one more than the order of a field, as 6 and 10 are, and for at most
 * that many columns (Cohen, Colbourn and Ling). One set of rows has each triple of three different
 * levels exactly once. A binary array for each two levels covers the other triples.
 */
export function* orderedDesignArray(
  { columnCount, size }: ArrayShape,
  find: ArrayFinder,
): Steps<number[][] | undefined> {
  const field = fieldOfAtLeast(size - 1);
  const hasOwnField = fieldOfAtLeast(size).order === size;
  if (hasOwnField || field.order !== size - 1 || columnCount > size) return undefined;

  const rows = projectiveMaps(field).map((map) => map.slice(0, columnCount));
  const binary = yield* find({ columnCount, size: 2, strength: 3 });
  forEachSubset(numbersBelow(size), 2, ([low, high]) => {
    // Levels are named so that the first row is constant, which lets many copies share it.
    for (const row of binary) {
      rows.push(row.map((level, column) => level === binary[0][column] ? low : high));
    }
  });
  return [...new Map(rows.map((row) => [row.join(), row])).values()];
}

/**
 * The maps from x to (ax + b) / (cx + d), over the field's elements and infinity, which is numbered
 * last. Exactly one of them takes any three different points to any three different points.
 */
function projectiveMaps(field: FiniteField): number[][] {
  const infinity = field.order;
  const elements = numbersBelow(field.order);
  const points = [...elements, infinity];
  const inverseOf = (x: number): number => {
    if (x === infinity) return 0;
    return elements.find((y) => field.multiply(x, y) === 1) ?? infinity;
  };
  const affine = (x: number, factor: number, step: number): number =>
    x === infinity ? infinity : field.add(field.multiply(factor, x), step);

  // Each map is an affine one, applied either to x or to 1 / (x + d) for some d.
  const inverted = elements.map((d) => points.map((x) => inverseOf(affine(x, 1, d))));
  return [points, ...inverted].flatMap((images) =>
    elements.slice(1).flatMap((factor) =>
      elements.map((step) => images.map((x) => affine(x, factor, step)))
    )
  );
}
