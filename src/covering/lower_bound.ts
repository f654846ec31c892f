import type { Solver } from "./solver.ts";
import type { Tuple, TupleSpace } from "./tuple_space.ts";

/** Up to this many tuples, every two are tested for whether they can share a row. */
const MOST_FOR_CLIQUE = 300;

/** No suite has fewer rows, because this many needed tuples are known to share no row. */
export function lowerBound(space: TupleSpace, solver: Solver): number {
  const { blockCount, offsets, needed } = space;
  const counts: [block: number, count: number][] = [];
  let [most, total] = [0, 0];
  for (let block = 0; block < blockCount; block++) {
    let count = 0;
    for (let tuple = offsets[block]; tuple < offsets[block + 1]; tuple++) count += needed[tuple];
    if (count > most) most = count;
    if (count > 0 && (total += count) <= MOST_FOR_CLIQUE) counts.push([block, count]);
  }
  if (total > MOST_FOR_CLIQUE) return most;

  // The tuples of one block exclude each other. Others join them when they exclude them all.
  const byBlock = counts.sort((a, b) => b[1] - a[1]).map(([block]) => {
    const tuples = Array.from(
      { length: offsets[block + 1] - offsets[block] },
      (_, at) => offsets[block] + at,
    );
    return tuples.filter((tuple) => needed[tuple]).map((tuple) => space.decode(block, tuple));
  });
  const exclude = (a: Tuple, b: Tuple): boolean =>
    a.columns.some((column, at) =>
      (b.levels[b.columns.indexOf(column)] ?? a.levels[at]) !== a.levels[at]
    ) ||
    !solver.allows([...a.columns, ...b.columns], [...a.levels, ...b.levels]);
  const all = byBlock.flat();
  for (const start of byBlock.slice(0, 8)) {
    const clique = [...start];
    for (const tuple of all) {
      if (clique.every((member) => member !== tuple && exclude(member, tuple))) clique.push(tuple);
    }
    most = Math.max(most, clique.length);
  }
  return most;
}
