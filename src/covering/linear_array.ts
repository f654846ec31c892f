// Covering arrays from linear algebra. Each layer gives every column a vector over a finite field, and
// has one row for each linear function. Columns with independent vectors show all their tuples there.
// One layer is an orthogonal array; several are a covering perfect hash family (Sherwood, Martirosyan
// and Colbourn).
import { fieldOfAtLeast, type FiniteField } from "./field.ts";
import type { Random } from "./random.ts";
import { countTuples, forEachSubset } from "./subsets.ts";

type Vector = number[];

/** Layers are searched for up to this many sets of columns, with at most this many products an attempt. */
const MOST_SETS = 10_000;
const MOST_PRODUCTS = 2e7;
const DRAWS_PER_STEP = 128;

/**
 * Arrays of fewer than `mostRows` rows over at least `size` levels: a complete one, and a shorter one
 * that misses few sets of columns, where it finds them.
 */
export function linearArrays(
  count: number,
  size: number,
  strength: number,
  mostRows: number,
  random: Random,
): number[][][] {
  if (size ** strength >= mostRows) return [];
  const field = fieldOfAtLeast(size);
  const { order } = field;
  const vectors = independentVectors(field, strength);
  let nearly: Vector[][] | undefined;
  for (
    let layerCount = 1;
    layerCount * (order ** strength - order) + order < mostRows;
    layerCount++
  ) {
    const isPlain = strength === 2 || count <= vectors.length;
    const found = isPlain
      ? digitLayers(count, vectors, layerCount)
      : searchLayers(count, strength, layerCount, field, random);
    if (found?.missedShare === 0) {
      return [found.layers, ...nearly ? [nearly] : []].map((layers) => rowsOf(layers, field));
    }
    if (found && found.missedShare < 0.1) nearly = found.layers;
  }
  return nearly ? [rowsOf(nearly, field)] : [];
}

interface Layers {
  layers: Vector[][];
  /** The share of the sets of columns that are dependent in every layer. */
  missedShare: number;
}

/** Vectors of which any `strength` are independent: the points of a rational curve, as in Bush's array. */
function independentVectors(field: FiniteField, strength: number): Vector[] {
  const unit = (at: number): Vector =>
    Array.from({ length: strength }, (_, other) => Number(other === at));
  if (strength >= field.order && (strength > 2 || field.order > 2)) {
    return [...Array.from({ length: strength }, (_, at) => unit(at)), Array(strength).fill(1)];
  }
  const curve = Array.from({ length: field.order }, (_, x) => {
    const vector = [1];
    while (vector.length < strength) vector.push(field.multiply(vector.at(-1)!, x));
    return vector;
  });
  // In even characteristic, a conic's nucleus extends it.
  return [
    ...curve,
    unit(strength - 1),
    ...strength === 3 && field.order % 2 === 0 ? [unit(1)] : [],
  ];
}

/** Two different numbers differ in some digit. The base leaves out one vector where it can, which makes rows repeat. */
function digitLayers(count: number, vectors: Vector[], layerCount: number): Layers | undefined {
  const base = [vectors.length - 1, vectors.length].find((base) => base ** layerCount >= count);
  if (base === undefined) return undefined;
  const layers = Array.from(
    { length: layerCount },
    (_, layer) =>
      Array.from(
        { length: count },
        (_, column) => vectors[Math.floor(column / base ** layer) % base],
      ),
  );
  return { layers, missedShare: 0 };
}

/** Gives one column of one layer at a time the best of many vectors, for the sets that need it. */
function searchLayers(
  count: number,
  strength: number,
  layerCount: number,
  field: FiniteField,
  random: Random,
): Layers | undefined {
  if (countTuples(Array(count).fill(1), strength) > MOST_SETS || layerCount > 30 || strength > 4) {
    return undefined;
  }
  const draw = (): Vector =>
    Array.from({ length: strength }, (_, at) => at === 0 ? 1 : random.below(field.order));
  const columns = Array.from({ length: count }, (_, column) => column);
  const layers = Array.from({ length: layerCount }, () => columns.map(draw));
  const sets: { columns: number[]; servedBy: number }[] = [];
  forEachSubset(columns, strength, (set) => {
    const bits = layers.map((layer, index) =>
      determinant(set.map((column) => layer[column]), field) && 1 << index
    );
    sets.push({ columns: [...set], servedBy: bits.reduce((all, bit) => all | bit) });
  });
  const setsWith = columns.map((column) => sets.filter((set) => set.columns.includes(column)));
  const dot = (a: Vector, b: Vector): number => {
    let sum = 0;
    for (let at = 0; at < strength; at++) sum = field.add(sum, field.multiply(a[at], b[at]));
    return sum;
  };

  const budget = Math.min(MOST_PRODUCTS, 20 * sets.length * field.order ** strength);
  let missed = sets.filter((set) => set.servedBy === 0);
  for (let products = 0; missed.length > 0 && products < budget;) {
    const column = missed[random.below(missed.length)].columns[random.below(strength)];
    const index = random.below(layerCount);
    const layer = layers[index];
    // A vector is independent of the others when its product with their normal is not zero.
    const normals = setsWith[column].map((set) =>
      normalOf(set.columns.filter((other) => other !== column).map((other) => layer[other]), field)
    );
    const needed = normals.filter((_, at) => (setsWith[column][at].servedBy & ~(1 << index)) === 0);
    let fewest = Infinity;
    for (let tries = 0, vector = layer[column]; tries < DRAWS_PER_STEP; tries++, vector = draw()) {
      let misses = 0;
      for (let at = 0; at < needed.length && misses <= fewest; at++) {
        if (dot(needed[at], vector) === 0) misses++;
      }
      if (misses <= fewest) layer[column] = vector, fewest = misses;
    }
    setsWith[column].forEach((set, at) =>
      set.servedBy = set.servedBy & ~(1 << index) | (dot(normals[at], layer[column]) && 1 << index)
    );
    missed = sets.filter((set) => set.servedBy === 0);
    products += DRAWS_PER_STEP * (needed.length + 4) + normals.length * strength ** strength * 4 +
      sets.length;
  }
  return { layers, missedShare: missed.length / sets.length };
}

/** The cofactors of one more vector beneath the given ones. */
function normalOf(vectors: Vector[], field: FiniteField): Vector {
  return vectors[0].map((_, at) => {
    const minor = determinant(vectors.map((vector) => vector.toSpliced(at, 1)), field);
    return at % 2 ? field.negate(minor) : minor;
  });
}

function determinant([first, ...rest]: Vector[], field: FiniteField): number {
  if (rest.length === 0) return first[0];
  return normalOf(rest, field).reduce(
    (sum, cofactor, at) => field.add(sum, field.multiply(cofactor, first[at])),
    0,
  );
}

function rowsOf(layers: Vector[][], { order, add, multiply }: FiniteField): number[][] {
  const strength = layers[0][0].length;
  const rows = layers.flatMap((layer) =>
    Array.from({ length: order ** strength }, (_, index) => {
      const factors = layer[0].map((_, at) => Math.floor(index / order ** at) % order);
      return layer.map((vector) =>
        vector.reduce((sum, entry, at) => add(sum, multiply(entry, factors[at])), 0)
      );
    })
  );
  return [...new Map(rows.map((row) => [row.join(), row])).values()];
}
