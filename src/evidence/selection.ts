// Whether a run had all of a suite's tests. A run of some has gaps that the whole suite has not.

import type { RunScope } from "./report.ts";

const SELECTING_FLAG = /^--(filter|shard|changed|related)(=|$)/;
const SHARD = /^--shard=(\d+)\/(\d+)$/;

/** The arguments that left tests out. The list is empty for a whole run. */
export function partialBy({ partial, arguments: given }: RunScope): string[] {
  if (partial) return partial;
  const own = given.includes("--") ? given.slice(0, given.indexOf("--")) : given;
  return own.flatMap((argument, position) => {
    if (!SELECTING_FLAG.test(argument)) return [];
    // The first release stored a flag and its value as they were typed.
    const hasValueApart = !argument.includes("=") && argument !== "--changed";
    return hasValueApart ? `${argument}=${own[position + 1]}` : argument;
  });
}

/** The same for several runs together. They are whole if one is, or if they have every shard. */
export function partialByAll(runs: string[][]): string[] {
  if (runs.some((selection) => selection.length === 0)) return [];
  const all = [...new Set(runs.flat())].sort();
  // A shard that was filtered as well is not all of that shard.
  const shards = runs
    .filter((selection) => selection.every((argument) => SHARD.test(argument)))
    .flat()
    .map((argument) => SHARD.exec(argument)!);
  const byCount = Map.groupBy(shards, ([, , count]) => Number(count));
  const hasEveryShard = [...byCount].some(([count, same]) =>
    new Set(same.map(([, index]) => Number(index))).size === count
  );
  return hasEveryShard ? [] : all;
}
