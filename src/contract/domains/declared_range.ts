// Reads the ends and partitions of an ordered domain, and turns ranks back into what was written.
import {
  type Fields,
  isObject,
  type Place,
  readFields,
  readList,
  reject,
} from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import type { PartitionValue } from "../value.ts";
import { type NamedPartition, type Partitioning, readPartitioning } from "./partitions.ts";
import {
  compareRanks,
  INFINITE_RANK,
  isFiniteRank,
  type Scale,
  type Span,
  spanIncludes,
} from "./scale.ts";

type Side = "lower" | "upper";

/** A declaration's range and partitions, as spans of ranks. */
export class DeclaredRange implements Partitioning<Span> {
  readonly scale: Scale;
  /** From the domain's least value to its greatest. */
  readonly whole: Span;
  /** In ascending order of their lower ends. */
  readonly partitions: NamedPartition<Span>[];
  readonly allowGaps: boolean;
  readonly allowOverlaps: boolean;
  readonly #insideOpenEnds = new Set<bigint>();

  constructor(scale: Scale, fields: Fields, place: Place) {
    this.scale = scale;
    this.whole = [
      this.#readEnd(fields.min, "lower", place) ?? scale.least ?? -INFINITE_RANK,
      this.#readEnd(fields.max, "upper", place) ?? INFINITE_RANK,
    ];
    const declared = readPartitioning(
      fields,
      place,
      (ends, name) => this.#readPartition(ends, name, place),
    );
    const isSplit = fields.split_at !== undefined;
    if (isSplit && declared.partitions.length > 0) {
      reject(place, "invalid_contract", "give splitAt or partitions, not both.");
    }
    const partitions = isSplit ? this.#splitAt(fields.split_at, place) : declared.partitions;
    this.partitions = partitions.sort((a, b) => compareRanks(a.members[0], b.members[0]));
    this.allowGaps = declared.allowGaps && !isSplit;
    this.allowOverlaps = declared.allowOverlaps && !isSplit;
  }

  /**
   * True for the float next to an open end, such as 5e-324 for `open(0)`. Spans are inclusive, so
   * they end at that float, but nobody wrote it and so it is neither planned nor shown.
   */
  isInsideOpenEnd(rank: bigint): boolean {
    return this.#insideOpenEnds.has(rank);
  }

  /** The value or size that has the rank, as text. */
  text(rank: bigint): string {
    if (!isFiniteRank(rank)) return rank < 0n ? "-Infinity" : "Infinity";
    const sample = this.scale.valueAt(rank);
    return sample.kind === "sized" ? `${sample.size}` : `${(sample as { value: unknown }).value}`;
  }

  /** A named span as documents write it. */
  describe(name: string, [lower, upper]: Span): PartitionValue {
    const isLowerOpen = this.isInsideOpenEnd(lower);
    const isUpperOpen = this.isInsideOpenEnd(upper);
    const partition: PartitionValue = {
      kind: "partition",
      name,
      lower: this.text(isLowerOpen ? lower - 1n : lower),
      upper: this.text(isUpperOpen ? upper + 1n : upper),
    };
    if (isLowerOpen) partition.lower_open = true;
    if (isUpperOpen) partition.upper_open = true;
    const isOfWholeNumbers = this.scale.name === "integer" || this.scale.name === "bigint";
    if (!isOfWholeNumbers) partition.of = this.scale.name;
    return partition;
  }

  /** The rank of a value that a person might pick from the span: an end, or else a round float. */
  sampleIn(span: Span): bigint {
    const [lower, upper] = span;
    if (this.scale.isContinuous && lower !== upper) {
      const round = roundFloatIn(span, this.scale);
      if (round !== undefined) return round;
      return isFiniteRank(lower) ? lower : upper;
    }
    if (isFiniteRank(lower)) return lower;
    return isFiniteRank(upper) ? upper : 0n;
  }

  /** The outermost rank that an end includes, or undefined if the end is missing. */
  #readEnd(end: unknown, side: Side, place: Place): bigint | undefined {
    if (end === undefined || end === null) return undefined;
    if (!isObject(end)) return this.scale.rank(end, place);
    const { open } = readFields(end, ["open"], place);
    return this.#addOpenEnd(this.scale.rank(open, place), side);
  }

  /** Records an end that leaves `excluded` out, and returns the outermost rank that it includes. */
  #addOpenEnd(excluded: bigint, side: Side): bigint {
    const included = side === "lower" ? excluded + 1n : excluded - 1n;
    if (this.scale.isContinuous) this.#insideOpenEnds.add(included);
    return included;
  }

  /** Reads `[lower, upper]`. Where an end is missing, the partition runs to the domain's end. */
  #readPartition(ends: unknown, name: string, place: Place): Span {
    const label = `partition ${quote(name)}`;
    const pair = readList(ends, label, place);
    if (pair.length !== 2) reject(place, "invalid_contract", `${label} must be [lower, upper].`);
    const lower = this.#readEnd(pair[0], "lower", place) ?? this.whole[0];
    const upper = this.#readEnd(pair[1], "upper", place) ?? this.whole[1];
    if (lower > upper) {
      const problem = `${label} runs from ${this.text(lower)} down to ${this.text(upper)}.`;
      reject(place, "reversed_range", problem);
    }
    return [lower, upper];
  }

  /** Makes a partition of each point, and of each stretch beside one that holds any value. */
  #splitAt(points: unknown, place: Place): NamedPartition<Span>[] {
    const listed = readList(points, "splitAt", place).map((point) => this.scale.rank(point, place));
    const ranks = [...new Set(listed)].sort(compareRanks);
    if (ranks.length === 0) reject(place, "invalid_contract", "splitAt lists no point.");

    const [min, max] = this.whole;
    const partitions: NamedPartition<Span>[] = [{
      name: `below ${this.text(ranks[0])}`,
      members: [min, this.#addOpenEnd(ranks[0], "upper")],
    }];
    for (const [index, rank] of ranks.entries()) {
      const point = this.text(rank);
      partitions.push({ name: point, members: [rank, rank] });

      const afterPoint = this.#addOpenEnd(rank, "lower");
      const next = ranks.at(index + 1);
      if (next === undefined) {
        partitions.push({ name: `above ${point}`, members: [afterPoint, max] });
      } else {
        partitions.push({
          name: `between ${point} and ${this.text(next)}`,
          members: [afterPoint, this.#addOpenEnd(next, "upper")],
        });
      }
    }
    return partitions.filter(({ members: [lower, upper] }) => lower <= upper);
  }
}

/** The rank of a short number in a span of floats, or undefined if no candidate is in the span. */
function roundFloatIn(span: Span, scale: Scale): bigint | undefined {
  // A missing end becomes NaN, which drops every candidate that is computed from it.
  const [low, high] = span.map((rank) => isFiniteRank(rank) ? Number(scale.threshold(rank)) : NaN);
  // Each end is halved first, because their sum can overflow.
  const middle = low / 2 + high / 2;
  const roundedMiddle = Number(middle.toPrecision(2));
  const roundestFirst = [1, -1, Math.ceil(low), Math.floor(high), roundedMiddle, middle];
  return roundestFirst
    .filter(Number.isFinite)
    .map(scale.rankNear)
    .find((rank) => spanIncludes(span, rank));
}
