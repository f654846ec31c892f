// Searches for the layers of a linear array, where no formula gives them. linear_array.ts defines
// the terms.
import type { FiniteField } from "./field.ts";
import { areIndependent, dotProduct, type FieldVector, normalOf } from "./field_vectors.ts";
import type { Random } from "../random.ts";
import { countSubsets, forEachSubset, numbersBelow } from "../subsets.ts";

const MOST_COLUMN_SETS = 10_000;
/** Each layer takes one bit of `ColumnSet.coveringLayers`. */
const MOST_LAYERS = 30;
/** Determinants are expanded recursively, which is too slow for larger matrices. */
const MOST_STRENGTH = 4;
/** The work of one search, roughly in dot products. */
const MOST_WORK = 2e7;
const VECTORS_TRIED_PER_STEP = 128;

/** A vector for each column. */
export type VectorLayer = FieldVector[];

export interface FoundLayers {
  layers: VectorLayer[];
  /** The share of the sets of columns that no layer covers, from 0 to 1. */
  missedShare: number;
}

/** One set of `strength` columns. */
interface ColumnSet {
  columns: number[];
  /** Has bit `i` set when layer `i` covers these columns. */
  coveringLayers: number;
}

/** The best layers that a short search finds, or undefined when the problem is too large to try. */
export function searchLayers(
  columnCount: number,
  strength: number,
  layerCount: number,
  field: FiniteField,
  random: Random,
): FoundLayers | undefined {
  if (layerCount > MOST_LAYERS || strength > MOST_STRENGTH) return undefined;
  if (countSubsets(columnCount, strength) > MOST_COLUMN_SETS) return undefined;
  return new LayerSearch(columnCount, strength, layerCount, field, random).run();
}

/**
 * Starts from random vectors. Each step takes a column of a set that no layer covers, and gives it
 * a better vector in one of the layers.
 */
class LayerSearch {
  readonly #strength: number;
  readonly #field: FiniteField;
  readonly #random: Random;
  readonly #layers: VectorLayer[];
  readonly #sets: ColumnSet[] = [];
  readonly #setsByColumn: ColumnSet[][];
  #work = 0;

  constructor(
    columnCount: number,
    strength: number,
    layerCount: number,
    field: FiniteField,
    random: Random,
  ) {
    this.#strength = strength;
    this.#field = field;
    this.#random = random;
    const allColumns = numbersBelow(columnCount);
    const randomLayer = (): VectorLayer => allColumns.map(() => this.#randomVector());
    this.#layers = Array.from({ length: layerCount }, randomLayer);
    forEachSubset(allColumns, strength, (columns) => {
      this.#sets.push({ columns: [...columns], coveringLayers: this.#layersCovering(columns) });
    });
    this.#setsByColumn = allColumns.map((column) =>
      this.#sets.filter((set) => set.columns.includes(column))
    );
  }

  run(): FoundLayers {
    const random = this.#random;
    const tupleCount = this.#sets.length * this.#field.order ** this.#strength;
    const budget = Math.min(MOST_WORK, 20 * tupleCount);
    let missed = this.#missedSets();
    while (missed.length > 0 && this.#work < budget) {
      const set = missed[random.below(missed.length)];
      const column = set.columns[random.below(this.#strength)];
      this.#improveVector(random.below(this.#layers.length), column);
      missed = this.#missedSets();
      this.#work += this.#sets.length;
    }
    return { layers: this.#layers, missedShare: missed.length / this.#sets.length };
  }

  #missedSets(): ColumnSet[] {
    return this.#sets.filter((set) => set.coveringLayers === 0);
  }

  #layersCovering(columns: readonly number[]): number {
    let bits = 0;
    this.#layers.forEach((layer, index) => {
      const vectors = columns.map((column) => layer[column]);
      if (areIndependent(vectors, this.#field)) bits |= 1 << index;
    });
    return bits;
  }

  #improveVector(layerIndex: number, column: number): void {
    const field = this.#field;
    const layer = this.#layers[layerIndex];
    const layerBit = 1 << layerIndex;
    const sets = this.#setsByColumn[column];
    // The layer covers a set when this column's vector has a non-zero product with the normal of
    // the set's other vectors.
    const normals = sets.map((set) => {
      const otherColumns = set.columns.filter((other) => other !== column);
      return normalOf(otherColumns.map((other) => layer[other]), field);
    });
    // Only the sets that no other layer covers depend on the choice.
    const neededNormals = normals.filter((_, at) => (sets[at].coveringLayers & ~layerBit) === 0);
    layer[column] = this.#bestVector(layer[column], neededNormals);

    sets.forEach((set, at) => {
      if (dotProduct(normals[at], layer[column], field) === 0) set.coveringLayers &= ~layerBit;
      else set.coveringLayers |= layerBit;
    });
    const workPerNormal = 4 * this.#strength ** this.#strength;
    this.#work += normals.length * workPerNormal;
    this.#work += VECTORS_TRIED_PER_STEP * (neededNormals.length + 4);
  }

  /**
   * Of the current vector and many random ones, the one whose product is 0 with the fewest normals.
   * A later vector wins a tie, which keeps the search moving.
   */
  #bestVector(current: FieldVector, normals: FieldVector[]): FieldVector {
    const field = this.#field;
    let best = current;
    let fewestMisses = Infinity;
    let vector = current;
    for (let tries = 0; tries < VECTORS_TRIED_PER_STEP; tries++) {
      let misses = 0;
      for (let at = 0; at < normals.length && misses <= fewestMisses; at++) {
        if (dotProduct(normals[at], vector, field) === 0) misses++;
      }
      if (misses <= fewestMisses) {
        best = vector;
        fewestMisses = misses;
      }
      vector = this.#randomVector();
    }
    return best;
  }

  /** Every vector begins with 1, so that all the layers share their constant rows. */
  #randomVector(): FieldVector {
    const vector = [1];
    while (vector.length < this.#strength) vector.push(this.#random.below(this.#field.order));
    return vector;
  }
}
