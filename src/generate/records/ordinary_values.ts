// Values of each field that are likely to be valid. They are only candidates: the solver decides.

import {
  DAY,
  type FieldModel,
  isOrdered,
  isTime,
  normalizedValue,
  type RecordModel,
  type RecordRule,
  stepped,
} from "./model.ts";
import { resized, textsMatching, variantsOf } from "./texts.ts";

const ORDINARY_NUMBER = 1;
const ORDINARY_TIME = Date.UTC(2000, 0, 1);
/** A reference numbers its parent, and no test needs more than two. */
const PARENT_NUMBERS = [1, 2];
const MOST_SEED_TEXTS = 3;

export class OrdinaryValues {
  readonly #record: RecordModel;
  readonly #rulesOf: Map<string, RecordRule[]>;
  readonly #texts = new Map<string, string[]>();

  constructor(record: RecordModel) {
    this.#record = record;
    this.#rulesOf = Map.groupBy(record.rules, (rule) => rule.field);
  }

  /**
   * The plainest come first. An ordered field also gets values near the bounds of each field in
   * `anchors`, and up to `mostSteps` steps from them, which leaves room for a chain of comparisons.
   */
  of(field: FieldModel, anchors: string[], mostSteps: number): unknown[] {
    const inConditions = this.#record.rules
      .flatMap(({ when }) => when.filter((term) => term.field === field.name))
      .flatMap((term) => term.values);
    return [...this.#byType(field, anchors, mostSteps), ...inConditions];
  }

  /** Strings that fit the field's rules. With a length, they have it, and the limits on length are ignored. */
  texts(field: FieldModel, length?: number): string[] {
    const key = `${length} ${field.name}`;
    if (!this.#texts.has(key)) {
      const texts = this.#ruleSets(field).flatMap((rules) => textsFitting(field, rules, length));
      this.#texts.set(key, [...new Set(texts)]);
    }
    return this.#texts.get(key)!;
  }

  #byType(field: FieldModel, anchors: string[], mostSteps: number): unknown[] {
    if (isOrdered(field)) return this.#numbers(field, anchors, mostSteps);
    if (field.array) return field.array.samples;
    if (field.type === "boolean") return [false, true];
    if (field.type === "reference") return PARENT_NUMBERS;
    const listed = this.#rulesOf.get(field.name)!.flatMap((rule) => rule.listed ?? []);
    return field.type === "enum" ? listed : [...listed, ...this.texts(field)];
  }

  #numbers(field: FieldModel, anchors: string[], mostSteps: number): number[] {
    const nearBounds = [field.name, ...anchors]
      .flatMap((name) => this.#rulesOf.get(name)!)
      .flatMap((rule) => rule.nearValues ?? rule.listed ?? [])
      .filter((value) => typeof value === "number");
    const starts = [isTime(field) ? ORDINARY_TIME : ORDINARY_NUMBER, ...nearBounds];
    const offsets = [0, naturalUnit(field), -naturalUnit(field)];
    for (let steps = 1; steps <= mostSteps; steps++) {
      offsets.push(steps * field.step, -steps * field.step);
    }
    return offsets.flatMap((offset) =>
      starts.map((start) => onGrid(field, stepped(start, offset)))
    );
  }

  /** The sets of a field's rules that can be in force together: always, under each condition, and under all. */
  #ruleSets({ name }: FieldModel): RecordRule[][] {
    const rules = this.#rulesOf.get(name)!;
    const always = rules.filter(({ when }) => when.length === 0);
    const conditional = rules.filter(({ when, shape }) => when.length > 0 && shape);
    const byCondition = [...Map.groupBy(conditional, ({ when }) => JSON.stringify(when)).values()];
    const sets = [always, ...byCondition.map((own) => [...always, ...own])];
    return byCondition.length > 1 ? [...sets, rules] : sets;
  }
}

/** Values at and around those of a field that this one is compared with. */
export function valuesBeside(field: FieldModel, others: unknown[]): unknown[] {
  if (!isOrdered(field)) return others;
  const offsets = [naturalUnit(field), -naturalUnit(field), 0, field.step, -field.step];
  return others.filter((other) => typeof other === "number")
    .flatMap((other) => offsets.map((offset) => onGrid(field, stepped(other, offset))));
}

/** The distance that a person would put between two values: 1, or a day. */
function naturalUnit(field: FieldModel): number {
  return isTime(field) ? DAY : 1;
}

/** Rounds to a whole number or a whole day, for a field that has only those. */
function onGrid({ type, step }: FieldModel, value: number): number {
  return type === "number" ? value : Math.round(value / step) * step;
}

function textsFitting(field: FieldModel, rules: RecordRule[], length?: number): string[] {
  const shapes = rules.flatMap(({ shape }) => shape ?? []);
  const formats = shapes.flatMap(({ format }) => format ?? []);
  const hasFormat = (text: string): boolean => formats.every((format) => format.test(text));
  const usable = (texts: unknown[]): string[] =>
    texts.map((text) => normalizedValue(field, text))
      .filter((text) => typeof text === "string")
      .filter(hasFormat);

  const plain = usable([field.example, ...shapes.map(({ sample }) => sample), field.name, "text"]);
  const seeds = plain.length > 0 ? plain : usable(formats.flatMap(textsMatching));
  const shortest = Math.max(0, ...shapes.map(({ minLength = 0 }) => minLength));
  const longest = Math.min(...shapes.map(({ maxLength = Infinity }) => maxLength));
  const sized = seeds.slice(0, MOST_SEED_TEXTS).flatMap((seed) => {
    if (length !== undefined && formats.length === 0) return "a".repeat(length);
    const size = length ?? Math.min(Math.max(seed.length, shortest), longest);
    return resized(seed, size, hasFormat) ?? [];
  });
  const texts = [...sized, ...variantsOf(sized[0] ?? "").filter(hasFormat)];
  // With no valid string at all, the factory still gets its plainest one.
  return texts.length > 0 || length !== undefined ? texts : [field.example ?? field.name];
}
