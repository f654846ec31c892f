import {
  type Fields,
  isObject,
  type Place,
  readFields,
  readList,
  reject,
} from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import type { Sample } from "../sample.ts";
import type { PartitionValue } from "../value.ts";
import { type Partitioning, readPartitioning } from "./partitions.ts";

/** Both ends are inclusive. */
export type Span = [lower: bigint, upper: bigint];

/** An ordered kind of value, each with a whole-number rank. Neighbours differ by one. */
export interface Scale {
  name: string;
  /** What is measured, where that is not the value itself. */
  unit?: "length" | "size";
  /** True when a value's neighbour is of no interest. */
  isContinuous?: boolean;
  /** The lowest rank there is. */
  least?: bigint;
  /** The ranks from which to draw values where a range has no end. */
  practical: Span;
  readsObjects?: boolean;
  rank(end: unknown, place: Place): bigint;
  /** The rank of the value closest to a measure. */
  rankNear(measure: number): bigint;
  valueAt(rank: bigint): Sample;
  /** The rank as something that compares with what `measure` returns. */
  threshold(rank: bigint): number | bigint;
  /** Undefined for a value of another kind, and null for one that cannot be read. */
  measure(value: unknown): number | bigint | undefined | null;
}

/** The rank of an end that is not there. */
const ENDLESS = 1n << 4096n;
const [NEAR_BOTTOM, NEAR_TOP] = [2n - ENDLESS, ENDLESS - 2n];

export const isFinite = (rank: bigint): boolean => rank > NEAR_BOTTOM && rank < NEAR_TOP;
export const ascending = (a: bigint, b: bigint): number => a < b ? -1 : a > b ? 1 : 0;

/** A declaration's range and partitions, as spans of ranks. */
export class Ranges implements Partitioning<Span> {
  readonly scale: Scale;
  readonly whole: Span;
  /** In ascending order. */
  readonly partitions: { name: string; members: Span }[];
  readonly allowGaps: boolean;
  readonly allowOverlaps: boolean;
  /** The ranks that are only just inside an open end. */
  readonly #open = new Set<bigint>();

  constructor(scale: Scale, fields: Fields, place: Place) {
    this.scale = scale;
    const readEnd = (end: unknown, inward: bigint, missing: bigint): bigint => {
      if (end === undefined || end === null) return missing;
      if (!isObject(end)) return scale.rank(end, place);
      return this.#inside(scale.rank(readFields(end, ["open"], place).open, place), inward);
    };
    const whole = this.whole = [
      readEnd(fields.min, 1n, scale.least ?? -ENDLESS),
      readEnd(fields.max, -1n, ENDLESS),
    ] as Span;
    const declared = readPartitioning(fields, place, (ends, name): Span => {
      const pair = readList(ends, `partition ${quote(name)}`, place);
      if (pair.length !== 2) {
        reject(place, "invalid_contract", `partition ${quote(name)} must be [lower, upper].`);
      }
      const [lower, upper] = [readEnd(pair[0], 1n, whole[0]), readEnd(pair[1], -1n, whole[1])];
      if (lower <= upper) return [lower, upper];
      reject(
        place,
        "reversed_range",
        `partition ${quote(name)} runs from ${this.text(lower)} down to ${this.text(upper)}.`,
      );
    });
    const isSplit = fields.split_at !== undefined;
    if (isSplit && declared.partitions.length > 0) {
      reject(place, "invalid_contract", "give splitAt or partitions, not both.");
    }
    this.partitions = (isSplit ? this.#split(fields.split_at, place) : declared.partitions).sort((
      a,
      b,
    ) => ascending(a.members[0], b.members[0]));
    this.allowGaps = declared.allowGaps && !isSplit;
    this.allowOverlaps = declared.allowOverlaps && !isSplit;
  }

  isOpen(rank: bigint): boolean {
    return this.#open.has(rank);
  }

  text(rank: bigint): string {
    if (!isFinite(rank)) return rank < 0n ? "-Infinity" : "Infinity";
    const value = this.scale.valueAt(rank);
    return value.kind === "sized" ? `${value.size}` : `${(value as { value: unknown }).value}`;
  }

  describe(name: string, [lower, upper]: Span): PartitionValue {
    return {
      kind: "partition",
      name,
      lower: this.text(this.isOpen(lower) ? lower - 1n : lower),
      upper: this.text(this.isOpen(upper) ? upper + 1n : upper),
      ...this.isOpen(lower) && { lower_open: true },
      ...this.isOpen(upper) && { upper_open: true },
      ...!/^(integer|bigint)$/.test(this.scale.name) && { of: this.scale.name },
    };
  }

  /** The lower end where that is natural. Among floats, a round number. */
  sampleIn([lower, upper]: Span): bigint {
    const { scale } = this;
    if (!scale.isContinuous || lower === upper) {
      return isFinite(lower) ? lower : isFinite(upper) ? upper : 0n;
    }
    const [low, high] = [lower, upper].map((rank) =>
      isFinite(rank) ? Number(scale.threshold(rank)) : NaN
    );
    const middle = low / 2 + high / 2;
    return [1, -1, Math.ceil(low), Math.floor(high), Number(middle.toPrecision(2)), middle].filter(
      Number.isFinite,
    )
      .map(scale.rankNear).find((rank) => rank >= lower && rank <= upper) ??
      (isFinite(lower) ? lower : upper);
  }

  #inside(rank: bigint, inward: bigint): bigint {
    if (this.scale.isContinuous) this.#open.add(rank + inward);
    return rank + inward;
  }

  /** Each point is a partition, and so is each stretch beside one. */
  #split(points: unknown, place: Place): Ranges["partitions"] {
    const ranks = [
      ...new Set(readList(points, "splitAt", place).map((point) => this.scale.rank(point, place))),
    ].sort(ascending);
    if (ranks.length === 0) reject(place, "invalid_contract", "splitAt lists no point.");
    const names = ranks.map((rank) => this.text(rank));
    return [
      { name: `below ${names[0]}`, members: [this.whole[0], this.#inside(ranks[0], -1n)] as Span },
      ...ranks.flatMap((rank, at) => [
        { name: names[at], members: [rank, rank] as Span },
        {
          name: at + 1 < ranks.length
            ? `between ${names[at]} and ${names[at + 1]}`
            : `above ${names[at]}`,
          members: [
            this.#inside(rank, 1n),
            at + 1 < ranks.length ? this.#inside(ranks[at + 1], -1n) : this.whole[1],
          ] as Span,
        },
      ]),
    ].filter(({ members: [lower, upper] }) => lower <= upper);
  }
}
