// The interval logic that every ordered domain shares. It works on ends, never on members.
import { quote } from "../../diagnostics/text.ts";
import { type Fields, type Place, readList, reject } from "../fields.ts";
import { type ExactValue, showValue } from "../value.ts";
import { type Cell, COMMON_KEYS, type Domain, type Flaw, type Mark, OUTSIDE } from "./domain.ts";
import { PARTITION_KEYS, type Partitioning, readPartitioning } from "./partitions.ts";

export const RANGE_KEYS = [...COMMON_KEYS, ...PARTITION_KEYS, "min", "max"];

/** An ordered kind of value, each with a whole-number rank. Neighbours differ by one. */
export interface Scale {
  name: string;
  rank(end: unknown, place: Place): bigint;
  valueAt(rank: bigint): ExactValue;
  /** The rank as something that compares with what `measure` returns. */
  threshold(rank: bigint): number | bigint;
  /** Returns undefined for a value of another kind. */
  measure(value: unknown): number | bigint | undefined;
}

/** Both ends are inclusive. */
type Span = [lower: bigint, upper: bigint];

const ascending = (a: bigint, b: bigint): number => a < b ? -1 : a > b ? 1 : 0;

export function rangeDomain(scale: Scale, fields: Fields, place: Place): Domain {
  const whole: Span = [scale.rank(fields.min, place), scale.rank(fields.max, place)];
  const partitioning = readPartitioning(fields, place, (ends, name): Span => {
    const pair = readList(ends, `partition ${quote(name)}`, place);
    if (pair.length !== 2) {
      reject(place, "invalid_contract", `partition ${quote(name)} must be [lower, upper].`);
    }
    const [lower, upper] = pair.map((end) => scale.rank(end, place));
    if (lower > upper) {
      reject(
        place,
        "reversed_range",
        `partition ${quote(name)} runs from ${pair[0]} down to ${pair[1]}.`,
      );
    }
    return [lower, upper];
  });
  const { partitions, allowGaps, allowOverlaps } = partitioning;
  partitions.sort((a, b) => ascending(a.members[0], b.members[0]));

  const points = boundaries(whole, partitioning);
  const marks: Mark[] = points.map(([rank, reasons]) => ({ value: scale.valueAt(rank), reasons }));
  const markAt = new Map(points.map(([rank], index) => [rank, index]));
  const starts = [...new Set(points.flatMap(([rank]) => [rank, rank + 1n]))]
    .filter((rank) => rank <= whole[1]);
  const hasLevels = !allowGaps && !allowOverlaps;
  let level = 0;
  const cells = starts.map((start): Cell => {
    while (hasLevels && partitions[level + 1]?.members[0] <= start) level++;
    const mark = markAt.get(start);
    return { sample: scale.valueAt(start), marks: mark === undefined ? [] : [mark], level };
  });

  return {
    identity: [
      scale.name,
      whole.join(),
      partitions.map(({ name, members }) => [name, members.join()]),
      allowGaps,
      allowOverlaps,
    ],
    finite: false,
    flaws: rangeFlaws(scale, whole, partitioning),
    marks,
    levels: hasLevels
      ? partitions.map(({ name, members: [lower, upper] }) => ({
        value: { kind: "partition", name, lower: `${lower}`, upper: `${upper}` },
        partitions: [name],
      }))
      : undefined,
    cells,
    classify: classifier(scale, starts, whole),
  };
}

/** The values at and beside each end, in ascending order, with why each is planned. */
function boundaries([min, max]: Span, { partitions }: Partitioning<Span>): [bigint, string[]][] {
  const reasons = new Map<bigint, string[]>();
  const add = (rank: bigint, reason: string): void => {
    if (rank >= min && rank <= max) reasons.set(rank, [...reasons.get(rank) ?? [], reason]);
  };
  add(min, "domain_lower");
  add(min + 1n, "above_domain_lower");
  add(max - 1n, "below_domain_upper");
  add(max, "domain_upper");
  for (const { name, members: [lower, upper] } of partitions) {
    add(lower - 1n, `below_partition:${name}`);
    add(lower, `partition_lower:${name}`);
    add(upper, `partition_upper:${name}`);
    add(upper + 1n, `above_partition:${name}`);
  }
  return [...reasons].sort(([a], [b]) => ascending(a, b));
}

function rangeFlaws(scale: Scale, [min, max]: Span, partitioning: Partitioning<Span>): Flaw[] {
  const { partitions, allowGaps, allowOverlaps } = partitioning;
  const show = (rank: bigint): string => showValue(scale.valueAt(rank));
  const flaws: Flaw[] = [];
  const addSpan = (code: Flaw["code"], span: Span, verdict: string, names?: string[]): void => {
    if (span[0] > span[1]) return;
    const problem = `${[...new Set(span)].map(show).join("..")} ${verdict}`;
    flaws.push({ code, problem, witness: span.map(scale.valueAt), partitions: names });
  };
  if (min > max) {
    const problem = `the range runs from ${show(min)} down to ${show(max)}`;
    return [{ code: "empty_domain", problem, witness: [min, max].map(scale.valueAt) }];
  }

  let furthest: { name: string; upper: bigint } | undefined;
  let uncovered = min;
  for (const { name, members: [lower, upper] } of partitions) {
    const outside = `is in partition ${quote(name)} but not in the domain`;
    addSpan("partition_outside_domain", [lower, upper < min ? upper : min - 1n], outside, [name]);
    addSpan("partition_outside_domain", [lower > max ? lower : max + 1n, upper], outside, [name]);
    if (lower > max || upper < min) continue;
    if (!allowGaps) addSpan("partition_gap", [uncovered, lower - 1n], "is in no partition");
    if (!allowOverlaps && furthest && lower <= furthest.upper) {
      const shared = lower < min ? min : lower;
      flaws.push({
        code: "partition_overlap",
        problem: `${show(shared)} is in ${quote(furthest.name)} and ${quote(name)}`,
        witness: scale.valueAt(shared),
        partitions: [furthest.name, name],
      });
    }
    if (upper >= uncovered) [furthest, uncovered] = [{ name, upper }, upper + 1n];
  }
  if (!allowGaps) addSpan("partition_gap", [uncovered, max], "is in no partition");
  return flaws;
}

function classifier(scale: Scale, ranks: bigint[], whole: Span): (value: unknown) => number {
  const { measure } = scale;
  const starts = ranks.map(scale.threshold);
  const [min, max] = whole.map(scale.threshold);
  return (value) => {
    const position = measure(value);
    if (position === undefined || position < min || position > max) return OUTSIDE;
    let low = 0;
    for (let high = starts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= position) low = middle;
      else high = middle - 1;
    }
    return low;
  };
}
