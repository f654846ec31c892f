// Finds where a range's partitions leave the domain, leave a gap or overlap.
import { quote } from "../../diagnostics/text.ts";
import { toTyped, type TypedValue } from "../value.ts";
import type { DeclaredRange } from "./declared_range.ts";
import type { Flaw } from "./domain.ts";
import type { NamedPartition } from "./partitions.ts";
import { isFiniteRank, type Span } from "./scale.ts";

/** The flaws of a range, from its lowest partition to its highest. */
export function rangeFlaws(range: DeclaredRange): Flaw[] {
  const { whole: [min, max], partitions, allowGaps, allowOverlaps } = range;
  if (min > max) return [emptyRangeFlaw(range)];

  const flaws: Flaw[] = [];
  // Of the partitions seen so far, this is the one that reaches highest.
  let highest: NamedPartition<Span> | undefined;
  let firstUncovered = min;
  for (const partition of partitions) {
    const [lower, upper] = partition.members;
    flaws.push(...outsideDomainFlaws(range, partition));
    if (lower > max || upper < min) continue;

    if (!allowGaps && firstUncovered < lower) {
      flaws.push(gapFlaw(range, [firstUncovered, lower - 1n]));
    }
    if (!allowOverlaps && highest && lower < firstUncovered) {
      flaws.push(overlapFlaw(range, highest, partition));
    }
    if (upper >= firstUncovered) {
      highest = partition;
      firstUncovered = upper + 1n;
    }
  }
  if (!allowGaps && firstUncovered <= max) flaws.push(gapFlaw(range, [firstUncovered, max]));
  return flaws;
}

function emptyRangeFlaw(range: DeclaredRange): Flaw {
  const [min, max] = range.whole;
  return {
    code: "empty_domain",
    problem: `the range runs from ${showRank(range, min)} down to ${showRank(range, max)}`,
    witness: range.whole.map((rank) => witnessAt(range, rank)),
  };
}

/** One flaw for the part of a partition below the domain, and one for the part above it. */
function outsideDomainFlaws(
  range: DeclaredRange,
  { name, members: [lower, upper] }: NamedPartition<Span>,
): Flaw[] {
  const [min, max] = range.whole;
  const parts: Span[] = [];
  if (lower < min) parts.push([lower, lowerOf(upper, min - 1n)]);
  if (upper > max) parts.push([higherOf(lower, max + 1n), upper]);
  return parts.map((span) => ({
    code: "partition_outside_domain",
    problem: `${showSpan(range, span)} is in partition ${quote(name)} but not in the domain`,
    witness: span.map((rank) => witnessAt(range, rank)),
    partitions: [name],
  }));
}

function gapFlaw(range: DeclaredRange, gap: Span): Flaw {
  return {
    code: "partition_gap",
    problem: `${showSpan(range, gap)} is in no partition`,
    witness: gap.map((rank) => witnessAt(range, rank)),
    partitions: undefined,
  };
}

function overlapFlaw(
  range: DeclaredRange,
  earlier: NamedPartition<Span>,
  later: NamedPartition<Span>,
): Flaw {
  const shared = range.sampleIn(intersect(range.whole, intersect(earlier.members, later.members)));
  return {
    code: "partition_overlap",
    problem: `${showRank(range, shared)} is in ${quote(earlier.name)} and ${quote(later.name)}`,
    witness: witnessAt(range, shared),
    partitions: [earlier.name, later.name],
  };
}

function witnessAt(range: DeclaredRange, rank: bigint): TypedValue {
  if (isFiniteRank(rank)) return range.scale.valueAt(rank);
  return toTyped(rank < 0n ? -Infinity : Infinity)!;
}

/** Such as `5`, or `length 5` for a size. */
function showRank(range: DeclaredRange, rank: bigint): string {
  const { unit } = range.scale;
  return unit ? `${unit} ${range.text(rank)}` : range.text(rank);
}

/** Such as `5..9`, or `length 5..9` for sizes. */
function showSpan(range: DeclaredRange, [lower, upper]: Span): string {
  const start = showRank(range, lower);
  return lower === upper ? start : `${start}..${range.text(upper)}`;
}

function intersect(a: Span, b: Span): Span {
  return [higherOf(a[0], b[0]), lowerOf(a[1], b[1])];
}

function lowerOf(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

function higherOf(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}
