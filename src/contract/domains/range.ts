// Builds the domain of any ordered kind of value. It works on the ends of ranges and never lists
// their members, so a range can have any size.
import { type Fields, type Place, readFlag, readList } from "../../diagnostics/fields.ts";
import { DeclaredRange } from "./declared_range.ts";
import {
  type Cell,
  COMMON_KEYS,
  type Domain,
  type Level,
  type Mark,
  OUTSIDE,
  outsideCode,
  UNKNOWN,
} from "./domain.ts";
import { type NamedPartition, PARTITION_KEYS } from "./partitions.ts";
import { rangeFlaws } from "./range_flaws.ts";
import {
  plannedInteriors,
  type PlannedPoint,
  plannedPoints,
  ranksJustOutside,
} from "./range_marks.ts";
import { compareRanks, isFiniteRank, type Scale, type Span, spanIncludes } from "./scale.ts";

export const RANGE_KEYS = [
  ...COMMON_KEYS,
  ...PARTITION_KEYS,
  "min",
  "max",
  "split_at",
  "points",
  "boundaries",
  "outside",
];

export function rangeDomain(scale: Scale, fields: Fields, place: Place): Domain {
  const range = new DeclaredRange(scale, fields, place);
  const { whole, partitions } = range;
  const withBoundaries = readFlag(fields, "boundaries", true, place);
  const extraPoints = readList(fields.points ?? [], "points", place)
    .map((point) => scale.rank(point, place));
  const outsideRanks = readFlag(fields, "outside", false, place) ? ranksJustOutside(range) : [];

  const points = plannedPoints(range, withBoundaries, extraPoints);
  const interiors = plannedInteriors(range, withBoundaries);
  const marksInside: Mark[] = [
    ...points.map(({ rank, reasons }) => ({ value: scale.valueAt(rank), reasons })),
    ...interiors.map(({ name, members }) => ({
      value: range.describe(name, members),
      reasons: [`inside:${name}`],
    })),
  ];
  const marksOutside: Mark[] = outsideRanks.map((rank) => ({
    value: scale.valueAt(rank),
    reasons: [rank < whole[0] ? "below_domain" : "above_domain"],
  }));
  const spans = cellSpans(range, points);

  return {
    // The ranks of floats have hundreds of digits, and only a digest needs them as text.
    get identity(): unknown {
      return identityOf(range, withBoundaries, extraPoints, outsideRanks);
    },
    finite: false,
    flaws: rangeFlaws(range),
    marks: [...marksInside, ...marksOutside],
    levels: levelsOf(range),
    undivided: partitions.length === 0 ? range.describe("any", whole) : undefined,
    cells: cellsOf(range, spans, points, interiors),
    outside: outsideRanks.map((rank, index) => ({
      sample: scale.valueAt(rank),
      mark: marksInside.length + index,
    })),
    scale,
    partitions: partitions.map(({ name, members }) => ({
      value: range.describe(name, members),
      span: members,
    })),
    readsObjects: scale.readsObjects,
    holdsText: scale.name === "string",
    classify: rangeClassifier(range, spans, outsideRanks),
  };
}

/** Ranks are joined into text because JSON has no bigints. The keys are a part of the digest. */
function identityOf(
  { scale, whole, partitions, allowGaps, allowOverlaps }: DeclaredRange,
  withBoundaries: boolean,
  extraPoints: bigint[],
  outsideRanks: bigint[],
): unknown {
  return [
    scale.name,
    whole.join(),
    partitions.map(({ name, members }) => [name, members.join()]),
    allowGaps,
    allowOverlaps,
    {
      withBoundaries,
      extra: extraPoints.toSorted(compareRanks).join(),
      beyond: outsideRanks.join(),
    },
  ];
}

/** The partitions can serve as levels only if every value is in exactly one of them. */
function hasLevels(range: DeclaredRange): boolean {
  return !range.allowGaps && !range.allowOverlaps;
}

function levelsOf(range: DeclaredRange): Level[] | undefined {
  if (!hasLevels(range)) return undefined;
  return range.partitions.map(({ name, members }) => ({
    value: range.describe(name, members),
    partitions: [name],
  }));
}

/** Cuts the range on both sides of each planned point and each partition. The result ascends. */
function cellSpans({ whole, partitions }: DeclaredRange, points: PlannedPoint[]): Span[] {
  const parts = [
    ...points.map(({ rank }): Span => [rank, rank]),
    ...partitions.map(({ members }) => members),
    whole,
  ];
  const cuts = new Set(parts.flatMap(([lower, upper]) => [lower, upper + 1n]));
  const starts = [...cuts].filter((rank) => spanIncludes(whole, rank)).sort(compareRanks);
  return starts.map((start, index) => {
    const isLast = index === starts.length - 1;
    return [start, isLast ? whole[1] : starts[index + 1] - 1n];
  });
}

/** Makes a cell of each span. The domain's marks are numbered points first, then interiors. */
function cellsOf(
  range: DeclaredRange,
  spans: Span[],
  points: PlannedPoint[],
  interiors: NamedPartition<Span>[],
): Cell[] {
  const { scale, partitions } = range;
  const pointMarks = new Map(points.map(({ rank }, index) => [rank, index]));
  const cells: Cell[] = [];
  let level = 0;
  for (const span of spans) {
    // No point or partition begins or ends within a span, so its first rank stands for all of it.
    const [start] = span;
    const marks = pointMarks.has(start) ? [pointMarks.get(start)!] : [];
    for (const [index, { members }] of interiors.entries()) {
      if (spanIncludes(members, start)) marks.push(points.length + index);
    }
    if (hasLevels(range)) {
      // Spans and partitions both ascend, so the search goes on from the previous span's level.
      while (level + 1 < partitions.length && partitions[level + 1].members[0] <= start) level++;
    }
    const sample = scale.valueAt(range.sampleIn(span));
    cells.push({ sample, marks, level, range: { scale, span } });
  }
  return cells;
}

/**
 * The classifier runs on every call of the target. Ranks are therefore turned into measures here,
 * once, so that it only compares numbers and never makes a bigint.
 */
function rangeClassifier(
  { scale, whole }: DeclaredRange,
  spans: Span[],
  outsideRanks: bigint[],
): Domain["classify"] {
  const measureAt = (rank: bigint): number | bigint => {
    if (isFiniteRank(rank)) return scale.threshold(rank);
    return rank < 0n ? -Infinity : Infinity;
  };
  const cellStarts = spans.map(([start]) => measureAt(start));
  const [min, max] = whole.map(measureAt);
  // Either can be undefined, and then it equals no measure.
  const [firstOutside, secondOutside] = outsideRanks.map(measureAt);
  const { measure } = scale;

  return (value) => {
    const position = measure(value);
    if (position === undefined) return OUTSIDE;
    if (position === null) return UNKNOWN;
    if (position < min || position > max) {
      if (position === firstOutside) return outsideCode(0);
      if (position === secondOutside) return outsideCode(1);
      return OUTSIDE;
    }
    // A binary search finds the last cell that starts at or before the position.
    let low = 0;
    let high = cellStarts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (cellStarts[middle] <= position) low = middle;
      else high = middle - 1;
    }
    return low;
  };
}
