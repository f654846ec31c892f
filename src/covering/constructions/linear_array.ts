// Covering arrays from linear algebra, whose levels are the elements of a finite field.
//
// A layer gives each column a vector of `strength` entries. It has one row for every possible
// vector of coefficients, in which a column's level is the dot product of its own vector with the
// coefficients. When the vectors of `strength` columns are independent, those rows have each tuple
// over the columns exactly once. The layer is then said to cover that set of columns.
//
// One layer that covers every set is an orthogonal array. More columns take several layers, which
// together are a covering perfect hash family (Sherwood, Martirosyan and Colbourn).
import { fieldOfAtLeast, type FiniteField } from "./field.ts";
import { dotProduct, type FieldVector, independentVectors } from "./field_vectors.ts";
import { type FoundLayers, searchLayers, type VectorLayer } from "./layer_search.ts";
import type { Random } from "../random.ts";
import { numbersBelow } from "../subsets.ts";

/** Layers that miss less than this share of the sets of columns are worth completing greedily. */
const MOST_MISSED_SHARE = 0.1;

/**
 * Up to two arrays of fewer than `mostRows` rows, over at least `size` levels: first a complete
 * one, then a shorter one that misses few sets of columns. Either may be absent.
 */
export function linearArrays(
  columnCount: number,
  size: number,
  strength: number,
  mostRows: number,
  random: Random,
): number[][][] {
  if (size ** strength >= mostRows) return [];
  const field = fieldOfAtLeast(size);
  const vectors = independentVectors(field, strength);
  const hasFormula = strength === 2 || columnCount <= vectors.length;
  let complete: VectorLayer[] | undefined;
  let nearlyComplete: VectorLayer[] | undefined;
  for (let layerCount = 1; expectedRows(layerCount, strength, field) < mostRows; layerCount++) {
    const found = hasFormula
      ? layersFromDigits(columnCount, vectors, layerCount)
      : searchLayers(columnCount, strength, layerCount, field, random);
    if (!found) continue;
    if (found.missedShare === 0) {
      complete = found.layers;
      break;
    }
    if (found.missedShare < MOST_MISSED_SHARE) nearlyComplete = found.layers;
  }
  return [complete, nearlyComplete]
    .filter((layers) => layers !== undefined)
    .map((layers) => distinctRowsOf(layers, field));
}

/** When all vectors begin with 1, the layers share the rows that have one level in every column. */
function expectedRows(layerCount: number, strength: number, { order }: FiniteField): number {
  const sharedRows = order;
  return layerCount * (order ** strength - sharedRows) + sharedRows;
}

/**
 * Writes each column's number with one digit for each layer, and lets the digit choose the vector.
 * Two columns differ in some digit, so that layer covers the pair. Returns undefined when there are
 * too few digits.
 */
function layersFromDigits(
  columnCount: number,
  vectors: FieldVector[],
  layerCount: number,
): FoundLayers | undefined {
  // The last vector does not begin with 1. Without it, layers share more rows.
  const bases = [vectors.length - 1, vectors.length];
  const base = bases.find((candidate) => candidate ** layerCount >= columnCount);
  if (base === undefined) return undefined;
  const layers = numbersBelow(layerCount).map((layer) =>
    numbersBelow(columnCount).map((column) => vectors[digitOf(column, layer, base)])
  );
  return { layers, missedShare: 0 };
}

function distinctRowsOf(layers: VectorLayer[], field: FiniteField): number[][] {
  const { order } = field;
  const strength = layers[0][0].length;
  const positions = numbersBelow(strength);
  const rowsByText = new Map<string, number[]>();
  for (const layer of layers) {
    for (let index = 0; index < order ** strength; index++) {
      const coefficients = positions.map((position) => digitOf(index, position, order));
      const row = layer.map((vector) => dotProduct(vector, coefficients, field));
      rowsByText.set(row.join(), row);
    }
  }
  return [...rowsByText.values()];
}

/** Position 0 is the lowest digit. */
function digitOf(number: number, position: number, base: number): number {
  return Math.floor(number / base ** position) % base;
}
