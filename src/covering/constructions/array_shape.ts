import type { Steps } from "../job.ts";
import { countSubsets } from "../subsets.ts";

/** What an array without rules is asked to cover. All its columns have `size` levels. */
export interface ArrayShape {
  columnCount: number;
  size: number;
  strength: number;
}

export function tupleCountOf({ columnCount, size, strength }: ArrayShape): number {
  return countSubsets(columnCount, strength) * size ** strength;
}

/** Finds a short and complete array of a shape. */
export type ArrayFinder = (shape: ArrayShape) => Steps<number[][]>;
