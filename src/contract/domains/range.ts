// What every ordered domain shares. It works on ends, never on members.
import { type Fields, type Place, readFlag, readList } from "../../diagnostics/fields.ts";
import {
  type Cell,
  COMMON_KEYS,
  type Domain,
  type Mark,
  OUTSIDE,
  outsideCode,
  UNKNOWN,
} from "./domain.ts";
import { PARTITION_KEYS } from "./partitions.ts";
import { rangeFlaws } from "./range_flaws.ts";
import { ascending, isFinite, Ranges, type Scale, type Span } from "./scale.ts";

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
  const ranges = new Ranges(scale, fields, place);
  const { whole, partitions, allowGaps, allowOverlaps } = ranges;
  const withBoundaries = readFlag(fields, "boundaries", true, place);
  const extra = readList(fields.points ?? [], "points", place).map((point) =>
    scale.rank(point, place)
  );
  const points = pointsOf(ranges, withBoundaries, extra);
  const marks: Mark[] = points.map(([rank, reasons]) => ({ value: scale.valueAt(rank), reasons }));
  const markAt = new Map(points.map(([rank], index) => [rank, index]));

  // Where its ends say too little about a range, any value inside it is an obligation too.
  const named = partitions.length > 0 ? partitions : [{ name: "any", members: whole }];
  const interiors = named.filter(({ members: [lower, upper] }) =>
    lower < upper && (scale.isContinuous || !withBoundaries || !isFinite(lower) && !isFinite(upper))
  ).map(({ name, members }) => ({
    members,
    mark: marks.push({ value: ranges.describe(name, members), reasons: [`inside:${name}`] }) - 1,
  }));

  const cuts = [
    ...points.map(([rank]): Span => [rank, rank]),
    ...partitions.map(({ members }) => members),
    whole,
  ];
  const starts = [...new Set(cuts.flatMap(([lower, upper]) => [lower, upper + 1n]))]
    .filter((rank) => rank >= whole[0] && rank <= whole[1]).sort(ascending);
  const hasLevels = !allowGaps && !allowOverlaps;
  let level = 0;
  const cells = starts.map((start, index): Cell => {
    while (hasLevels && partitions[level + 1]?.members[0] <= start) level++;
    const span: Span = [start, (starts[index + 1] ?? whole[1] + 1n) - 1n];
    const inside = interiors.filter(({ members }) => members[0] <= start && start <= members[1])
      .map(({ mark }) => mark);
    return {
      sample: scale.valueAt(ranges.sampleIn(span)),
      marks: markAt.has(start) ? [markAt.get(start)!, ...inside] : inside,
      level,
      range: { scale, span },
    };
  });

  const beyond = readFlag(fields, "outside", false, place)
    ? [whole[0] - 1n, whole[1] + 1n].filter((rank) =>
      isFinite(rank) && rank >= (scale.least ?? rank)
    )
    : [];
  const outside = beyond.map((rank) => ({
    sample: scale.valueAt(rank),
    mark: marks.push({
      value: scale.valueAt(rank),
      reasons: [rank < whole[0] ? "below_domain" : "above_domain"],
    }) - 1,
  }));
  const additions = {
    withBoundaries,
    extra: extra.toSorted(ascending).join(),
    beyond: beyond.join(),
  };
  return {
    identity: [
      scale.name,
      whole.join(),
      partitions.map(({ name, members }) => [name, members.join()]),
      allowGaps,
      allowOverlaps,
      additions,
    ],
    finite: false,
    flaws: rangeFlaws(ranges),
    marks,
    levels: hasLevels
      ? partitions.map(({ name, members }) => ({
        value: ranges.describe(name, members),
        partitions: [name],
      }))
      : undefined,
    undivided: partitions.length === 0 ? ranges.describe("any", whole) : undefined,
    cells,
    outside,
    scale,
    partitions: partitions.map(({ name, members }) => ({
      value: ranges.describe(name, members),
      span: members,
    })),
    readsObjects: scale.readsObjects,
    holdsText: scale.name === "string",
    classify: classifier(scale, starts, whole, beyond),
  };
}

/** The single values to plan, in ascending order, with why each is planned. */
function pointsOf(ranges: Ranges, withBoundaries: boolean, extra: bigint[]): [bigint, string[]][] {
  const { whole: [min, max], partitions, scale } = ranges;
  const reasons = new Map<bigint, string[]>();
  const add = (rank: bigint, reason: string): void => {
    if (rank < min || rank > max || !isFinite(rank) || ranges.isOpen(rank)) return;
    reasons.set(rank, [...reasons.get(rank) ?? [], reason]);
  };
  // The float next to an end is no value that a person would test.
  const addBeside = scale.isContinuous ? () => {} : add;
  if (withBoundaries || min === max) {
    add(min, "domain_lower");
    addBeside(min + 1n, "above_domain_lower");
    addBeside(max - 1n, "below_domain_upper");
    add(max, "domain_upper");
  }
  for (const { name, members: [lower, upper] } of partitions) {
    if (withBoundaries) {
      addBeside(lower - 1n, `below_partition:${name}`);
      add(lower, `partition_lower:${name}`);
      add(upper, `partition_upper:${name}`);
      addBeside(upper + 1n, `above_partition:${name}`);
    } else if (lower === upper) add(lower, `inside:${name}`);
  }
  for (const rank of extra) add(rank, "point");
  return [...reasons].sort(([a], [b]) => ascending(a, b));
}

function classifier(
  scale: Scale,
  ranks: bigint[],
  whole: Span,
  beyond: bigint[],
): Domain["classify"] {
  const { measure } = scale;
  const threshold = (rank: bigint): number | bigint =>
    isFinite(rank) ? scale.threshold(rank) : rank < 0n ? -Infinity : Infinity;
  const starts = ranks.map(threshold);
  const [min, max] = whole.map(threshold);
  const [first, second] = beyond.map(threshold);
  return (value) => {
    const position = measure(value);
    if (position === undefined) return OUTSIDE;
    if (position === null) return UNKNOWN;
    if (position < min || position > max) {
      return position === first ? outsideCode(0) : position === second ? outsideCode(1) : OUTSIDE;
    }
    let low = 0;
    for (let high = starts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= position) low = middle;
      else high = middle - 1;
    }
    return low;
  };
}
