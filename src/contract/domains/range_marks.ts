// Which values of an ordered domain are planned, and why.
import type { DeclaredRange } from "./declared_range.ts";
import type { NamedPartition } from "./partitions.ts";
import { compareRanks, isFiniteRank, type Span, spanIncludes } from "./scale.ts";

/** One value to plan. */
export interface PlannedPoint {
  rank: bigint;
  reasons: string[];
}

/** The single values to plan, in ascending order. `extraPoints` are planned beside the ends. */
export function plannedPoints(
  range: DeclaredRange,
  withBoundaries: boolean,
  extraPoints: bigint[],
): PlannedPoint[] {
  const { whole, partitions, scale } = range;
  const [min, max] = whole;
  const reasonsByRank = new Map<bigint, string[]>();
  const add = (rank: bigint, reason: string): void => {
    if (!spanIncludes(whole, rank) || !isFiniteRank(rank) || range.isInsideOpenEnd(rank)) return;
    const earlierReasons = reasonsByRank.get(rank) ?? [];
    reasonsByRank.set(rank, [...earlierReasons, reason]);
  };
  const addNeighbour = (rank: bigint, reason: string): void => {
    // The float next to an end is not a value that a person would test.
    if (!scale.isContinuous) add(rank, reason);
  };

  if (withBoundaries || min === max) {
    add(min, "domain_lower");
    addNeighbour(min + 1n, "above_domain_lower");
    addNeighbour(max - 1n, "below_domain_upper");
    add(max, "domain_upper");
  }
  for (const { name, members: [lower, upper] } of partitions) {
    if (withBoundaries) {
      addNeighbour(lower - 1n, `below_partition:${name}`);
      add(lower, `partition_lower:${name}`);
      add(upper, `partition_upper:${name}`);
      addNeighbour(upper + 1n, `above_partition:${name}`);
    } else if (lower === upper) {
      add(lower, `inside:${name}`);
    }
  }
  for (const rank of extraPoints) add(rank, "point");
  return [...reasonsByRank]
    .map(([rank, reasons]) => ({ rank, reasons }))
    .sort((a, b) => compareRanks(a.rank, b.rank));
}

/**
 * The partitions for which "any value inside it" is planned, because their ends do not stand for
 * them: they hold floats, their ends are not planned, or they have no ends. A range without
 * partitions counts as one partition named `any`.
 */
export function plannedInteriors(
  { whole, partitions, scale }: DeclaredRange,
  withBoundaries: boolean,
): NamedPartition<Span>[] {
  const candidates = partitions.length > 0 ? partitions : [{ name: "any", members: whole }];
  return candidates.filter(({ members: [lower, upper] }) => {
    const hasSeveralValues = lower < upper;
    const hasNoEnds = !isFiniteRank(lower) && !isFiniteRank(upper);
    return hasSeveralValues && (scale.isContinuous || !withBoundaries || hasNoEnds);
  });
}

/** The ranks just past each end. A missing end has none, and neither has a size of 0. */
export function ranksJustOutside({ whole: [min, max], scale }: DeclaredRange): bigint[] {
  const exists = (rank: bigint): boolean =>
    isFiniteRank(rank) && (scale.least === undefined || rank >= scale.least);
  return [min - 1n, max + 1n].filter(exists);
}
