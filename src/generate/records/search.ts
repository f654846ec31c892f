// A bounded search for records that meet every rule, or every rule but one.
import {
  applies,
  type Check,
  DAY,
  type FieldModel,
  isAbsent,
  isBroken,
  isOrdered,
  normalizedValue,
  readsOf,
  type RecordModel,
  stepped,
  type Values,
} from "./model.ts";
import { resized, textsMatching, variantsOf } from "./texts.ts";

const MOST_TRIES = 3000;

/** Gives the values to try for a field, from those of the fields before it. */
export type Pin = (values: Values) => Iterable<unknown>;

export interface Goal {
  /** In the order in which they are chosen. Fields that rules tie to them follow. */
  pins: [field: string, pin: Pin][];
  breaks?: Check;
  accepts?(values: Values): boolean;
}

export class RecordSearch {
  /** Fields that rules tie together. A change to one leaves those of other clusters valid. */
  readonly clusters: string[][];
  /** The factory's sample. */
  readonly base: Values = new Map();
  /** The rules that the sample breaks, where no valid one was found. */
  readonly unmet: Check[] = [];
  readonly #checksOf: Map<string, Check[]>;
  readonly #texts = new Map<string, string[]>();

  constructor(readonly record: RecordModel) {
    const { checks } = record;
    this.#checksOf = Map.groupBy(checks, (check) => check.field);
    this.clusters = clustersOf(record);
    for (const cluster of this.clusters) {
      const values = this.find({
        pins: [[cluster[0], (values) => this.#choices(cluster[0], values)]],
      });
      for (const name of cluster) {
        this.base.set(name, values ? values.get(name) : this.samples(name, this.base)[0]);
      }
      if (values) continue;
      const broken = checks.filter((check) =>
        cluster.includes(check.field) && isBroken(check, this.base)
      );
      this.unmet.push(...broken);
    }
  }

  /** Values for the pinned fields and their clusters, as a test would pass them. */
  find({ pins, breaks, accepts }: Goal): Values | undefined {
    const pinned = new Map(pins);
    const order = [
      ...new Set([
        ...pinned.keys(),
        ...this.clusters.filter((cluster) => cluster.some((name) => pinned.has(name))).flat(),
      ]),
    ];
    const due = order.map((): Check[] => []);
    for (const check of order.flatMap((name) => this.#checksOf.get(name)!)) {
      due[Math.max(...readsOf(check).map((name) => order.indexOf(name)))].push(check);
    }
    const [given, values]: Values[] = [new Map(), new Map()];
    let tries = 0;
    const choose = (depth: number): boolean => {
      if (depth === order.length) return accepts?.(values) ?? true;
      const name = order[depth];
      for (const value of pinned.get(name)?.(values) ?? this.#choices(name, values)) {
        if (++tries > MOST_TRIES) break;
        given.set(name, value);
        values.set(name, normalizedValue(this.record.fields.get(name)!, value));
        if (
          due[depth].every((check) => isBroken(check, values) === (check === breaks)) &&
          choose(depth + 1)
        ) return true;
      }
      values.delete(name);
      return false;
    };
    return choose(0) ? given : undefined;
  }

  /** Present values that are likely to be valid, given the fields chosen so far. */
  samples(name: string, values: Values, length?: number): unknown[] {
    const field = this.record.fields.get(name)!;
    const own = this.#checksOf.get(name)!.filter((check) => applies(check, values));
    if (length !== undefined) return this.#textsFor(field, own, length);
    const named = this.record.checks.flatMap(({ when }) =>
      when.find(([other]) => other === name)?.[1] ?? []
    );
    const hints = own.flatMap((check) => check.hints?.(values) ?? []);
    const list = isOrdered(field)
      ? this.#numbersFor(field, hints as number[], values)
      : field.type === "string"
      ? [...hints, ...this.#textsFor(field, own), ...this.#partners(name, values)]
      : field.type === "enum"
      ? hints
      : field.type === "boolean"
      ? [false, true]
      : [1, 2];
    return [...new Set([this.base.get(name), ...list, ...named])].filter((value) =>
      !isAbsent(value)
    );
  }

  /** The sample first, and nothing before something where that is allowed. */
  *#choices(name: string, values: Values): Generator<unknown> {
    const { optional, nullable } = this.record.fields.get(name)!;
    if (this.base.has(name)) yield this.base.get(name);
    if (optional || nullable) yield optional ? undefined : null;
    yield* this.samples(name, values);
  }

  /** The values of the fields that compare themselves with this one. */
  #partners(name: string, values: Values): unknown[] {
    return this.record.checks.filter(({ other }) => other === name).map(({ field }) =>
      values.get(field)
    );
  }

  #numbersFor({ name, type, step }: FieldModel, hints: number[], values: Values): number[] {
    const isTime = type === "date" || type === "day";
    const unit = isTime ? DAY : 1;
    const cluster = this.clusters.find((members) => members.includes(name))!;
    // A chain of comparisons may have room only near the bounds of another field.
    const far = cluster.flatMap((other) => this.#checksOf.get(other)!).flatMap((check) =>
      check.hints?.(values) ?? []
    );
    const anchors = [
      isTime ? Date.UTC(2000, 0, 1) : 1,
      ...hints,
      ...this.#partners(name, values),
      ...far,
    ]
      .filter((value) => typeof value === "number");
    const offsets = [
      0,
      unit,
      -unit,
      ...cluster.flatMap((_, index) => [(index + 1) * step, -(index + 1) * step]),
    ];
    const near = offsets.flatMap((by) => anchors.map((anchor) => stepped(anchor, by)));
    return type === "number" ? near : near.map((value) => Math.round(value / step) * step);
  }

  #textsFor(field: FieldModel, checks: Check[], length?: number): string[] {
    const shapes = checks.flatMap(({ shape }) => shape ?? []);
    const key = JSON.stringify([field.name, length, checks.map(({ text }) => text)]);
    if (this.#texts.has(key)) return this.#texts.get(key)!;
    const formats = shapes.flatMap(({ format }) => format ?? []);
    const isValid = (text: string): boolean => formats.every((format) => format.test(text));
    const least = Math.max(0, ...shapes.map(({ minLength = 0 }) => minLength));
    const most = Math.min(...shapes.map(({ maxLength = Infinity }) => maxLength));
    const plain = [field.example, ...shapes.map(({ sample }) => sample), field.name, "text"];
    const usable = (texts: unknown[]): string[] =>
      texts.map((text) => normalizedValue(field, text)).filter((text) => typeof text === "string")
        .filter(isValid);
    const seeds = usable(plain).length > 0 ? usable(plain) : usable(formats.flatMap(textsMatching));
    const sized = seeds.slice(0, 3).flatMap((seed) => {
      const size = length ?? Math.min(Math.max(seed.length, least), most);
      return formats.length === 0 && length !== undefined
        ? "a".repeat(size)
        : resized(seed, size, isValid) ?? [];
    });
    const texts = [...new Set([...sized, ...variantsOf(sized[0] ?? "").filter(isValid)])];
    // With no valid string at all, the factory still gets its plainest one.
    this.#texts.set(
      key,
      texts.length > 0 || length !== undefined ? texts : [field.example ?? field.name],
    );
    return this.#texts.get(key)!;
  }
}

/** Within a cluster, a field comes after those that its rules read, where it can. */
function clustersOf({ fields, checks }: RecordModel): string[][] {
  const groups = new Map([...fields.keys()].map((name) => [name, [name]]));
  for (const reads of checks.map(readsOf).filter((reads) => reads.length > 1)) {
    const merged = [...new Set(reads.flatMap((name) => groups.get(name)!))];
    for (const name of merged) groups.set(name, merged);
  }
  return [...new Set(groups.values())];
}
