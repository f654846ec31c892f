import type { Solver } from "./solver.ts";
import type { Tuple, TupleSpace } from "./tuple_space.ts";

/** Up to this many needed tuples, the bound is improved by testing the tuples two at a time. */
const MOST_TUPLES_TO_COMPARE = 300;
/** How many of the fullest blocks that improvement starts from. */
const STARTING_BLOCKS = 8;

/**
 * A number of rows that no suite can go below.
 *
 * Two tuples conflict when no allowed row covers both, so a set of tuples that all conflict needs a
 * row for each. The tuples of one block are such a set, and in a small model others may join them.
 */
export function lowerBound(space: TupleSpace, solver: Solver): number {
  let bound = 0;
  let neededCount = 0;
  for (let block = 0; block < space.blockCount; block++) {
    const count = countNeededIn(space, block);
    if (count > bound) bound = count;
    neededCount += count;
  }
  if (neededCount > MOST_TUPLES_TO_COMPARE) return bound;

  const fullestFirst = neededTuplesByBlock(space).sort((a, b) => b.length - a.length);
  const allTuples = fullestFirst.flat();
  for (const blockTuples of fullestFirst.slice(0, STARTING_BLOCKS)) {
    const conflicting = [...blockTuples];
    for (const tuple of allTuples) {
      if (conflicting.every((member) => member !== tuple && conflict(member, tuple, solver))) {
        conflicting.push(tuple);
      }
    }
    bound = Math.max(bound, conflicting.length);
  }
  return bound;
}

function countNeededIn({ firstTuple, needed }: TupleSpace, block: number): number {
  let count = 0;
  for (let tuple = firstTuple[block]; tuple < firstTuple[block + 1]; tuple++) {
    count += needed[tuple];
  }
  return count;
}

/** Leaves out the blocks that have no needed tuple. */
function neededTuplesByBlock(space: TupleSpace): Tuple[][] {
  const { blockCount, firstTuple, needed } = space;
  const byBlock: Tuple[][] = [];
  for (let block = 0; block < blockCount; block++) {
    const tuples: Tuple[] = [];
    for (let tuple = firstTuple[block]; tuple < firstTuple[block + 1]; tuple++) {
      if (needed[tuple]) tuples.push(space.decode(block, tuple));
    }
    if (tuples.length > 0) byBlock.push(tuples);
  }
  return byBlock;
}

function conflict(a: Tuple, b: Tuple, solver: Solver): boolean {
  const differInSharedColumn = a.columns.some((column, atA) => {
    const atB = b.columns.indexOf(column);
    return atB >= 0 && a.levels[atA] !== b.levels[atB];
  });
  if (differInSharedColumn) return true;
  return !solver.allows([...a.columns, ...b.columns], [...a.levels, ...b.levels]);
}
