// Linear algebra over a finite field.
import type { FiniteField } from "./field.ts";

/** Its entries are elements of a finite field. */
export type FieldVector = number[];

export function dotProduct(a: FieldVector, b: FieldVector, field: FiniteField): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum = field.add(sum, field.multiply(a[at], b[at]));
  return sum;
}

/** Whether n vectors of n entries each are linearly independent. */
export function areIndependent(vectors: FieldVector[], field: FiniteField): boolean {
  return determinant(vectors, field) !== 0;
}

/**
 * The normal of n - 1 vectors of n entries each, like the cross product of two vectors in space.
 * One more vector makes an independent set with them when its dot product with this is not 0.
 */
export function normalOf(vectors: FieldVector[], field: FiniteField): FieldVector {
  return vectors[0].map((_, at) => {
    const minor = determinant(vectors.map((vector) => vector.toSpliced(at, 1)), field);
    return at % 2 === 0 ? minor : field.negate(minor);
  });
}

function determinant([first, ...rest]: FieldVector[], field: FiniteField): number {
  if (rest.length === 0) return first[0];
  return dotProduct(normalOf(rest, field), first, field);
}

/** A long list of vectors of `length` entries, of which any `length` are independent. */
export function independentVectors(field: FiniteField, length: number): FieldVector[] {
  if (length > 2 && length >= field.order) {
    // In so small a field, the best list is the unit vectors and their sum.
    const units = Array.from({ length }, (_, at) => unitVector(length, at));
    return [...units, new Array<number>(length).fill(1)];
  }
  // These are the vectors of Bush's orthogonal array: (1, x, x², …) for each x, and (0, …, 0, 1).
  const vectors = Array.from({ length: field.order }, (_, x) => powersOf(x, length, field));
  vectors.push(unitVector(length, length - 1));
  // With three entries, a field of even order has room for one more (the nucleus of the conic).
  if (length === 3 && field.order % 2 === 0) vectors.push(unitVector(length, 1));
  return vectors;
}

function unitVector(length: number, position: number): FieldVector {
  const vector = new Array<number>(length).fill(0);
  vector[position] = 1;
  return vector;
}

function powersOf(x: number, count: number, field: FiniteField): FieldVector {
  const powers = [1];
  while (powers.length < count) powers.push(field.multiply(powers.at(-1)!, x));
  return powers;
}
