// Valid values for a request's body, and for rows that a page must tell apart.
import { examplesOf, type RuleExample } from "../records/examples.ts";
import type { RecordFactory } from "../records/factory.ts";
import { type FieldModel, type FieldValues, isAbout, normalizedValue } from "../records/model.ts";
import type { FieldChoice } from "../records/record_finder.ts";

/** None is part of another, or likely to be on a page by chance. */
const WORDS =
  ("Aardvark Bison Cheetah Dolphin Egret Ferret Gazelle Heron Iguana Jackal Koala Lemur Marmot Narwhal " +
    "Ocelot Pelican Quokka Raccoon Stork Tapir Urchin Vulture Walrus Yak Zebra").split(" ");
const WORDS_PER_VARIANT = 8;

/** The values of one factory. They are worked out once, however many tests use them. */
export class Submissions {
  readonly #factory: RecordFactory;
  readonly #found = new Map<string, unknown>();

  constructor(factory: RecordFactory) {
    this.#factory = factory;
  }

  /**
   * A value for each of the fields where the rules allow one, so that a route which drops any is noticed.
   * None is a default, and those of variant 1 differ from those of variant 0.
   */
  full(fields: FieldModel[], variant: 0 | 1): FieldValues {
    return this.#once(`full ${variant} ${fields.map(({ name }) => name)}`, () => {
      const avoided = variant === 0
        ? new Map(fields.map((field) => [field.name, field.default ?? false]))
        : this.full(fields, 0);
      const values: FieldValues = new Map();
      for (const cluster of this.#factory.finder.clusters) {
        const choices = fields.flatMap((field, index) => {
          if (!cluster.includes(field.name) || field.references) return [];
          const position = variant * WORDS_PER_VARIANT + index;
          return [this.#choiceUnlike(field, avoided.get(field.name), position)];
        });
        for (const [name, value] of this.#findMost(choices, cluster, fields) ?? []) {
          values.set(name, value);
        }
      }
      return values;
    });
  }

  /** Valid texts for a field, of which none is inside another. It may find fewer than `count`. */
  labels(name: string, count: number): string[] {
    return this.#once(`labels ${name} ${count}`, () => {
      const { finder, record } = this.#factory;
      const field = record.fields.get(name)!;
      const words = Array.from(
        { length: Math.max(count, WORDS.length) },
        (_, index) => wordAt(index),
      );
      const labels: string[] = [];
      const addresses = words.map((word) => `${word}@example.com`.toLowerCase());
      for (const candidate of [...words, ...addresses, ...finder.ordinaryValues(name)]) {
        if (labels.length === count) break;
        const text = `${normalizedValue(field, candidate)}`;
        const isDistinct = labels.every((other) => !other.includes(text) && !text.includes(other));
        if (isDistinct && this.isValid(name, text)) labels.push(text);
      }
      return labels;
    });
  }

  isValid(field: string, value: unknown): boolean {
    return this.#factory.finder.find({ choices: [{ field, values: () => [value] }] }) !== undefined;
  }

  /** The examples on both sides of the rules that read only these fields. */
  examples(fields: FieldModel[]): RuleExample[] {
    const names = fields.map(({ name }) => name);
    const all = this.#once("examples", () => examplesOf(this.#factory.finder));
    return all.filter(({ rule, values }) => values && isAbout(this.#factory.record, rule, names));
  }

  /** Rules may forbid that all are present at once, and then the last ones are left as they come. */
  #findMost(
    choices: FieldChoice[],
    cluster: string[],
    fields: FieldModel[],
  ): FieldValues | undefined {
    const { finder, record } = this.#factory;
    const isKept = (name: string): boolean =>
      !record.fields.get(name)!.through && fields.every((field) => field.name !== name);
    const kept = cluster.filter(isKept).map((field): FieldChoice => ({
      field,
      values: () => [finder.base.get(field)],
    }));
    for (let count = choices.length; count > 0; count--) {
      const found = finder.find({ choices: [...kept, ...choices.slice(0, count)] });
      if (found) return found;
    }
    return undefined;
  }

  #choiceUnlike(field: FieldModel, avoided: unknown, position: number): FieldChoice {
    const word = WORDS[position % WORDS.length];
    const own = {
      string: [word, `${word} 2027`, `${word}@example.com`.toLowerCase()],
      integer: [position + 2],
      number: [position + 2.5],
    };
    const preferred = (own[field.type as keyof typeof own] ?? []).map((value) =>
      normalizedValue(field, value)
    );
    return {
      field: field.name,
      values: ({ ordinary }) => {
        const all = [...preferred, ...ordinary()];
        return [
          ...all.filter((value) => JSON.stringify(value) !== JSON.stringify(avoided)),
          ...all,
        ];
      },
    };
  }

  #once<Value>(key: string, find: () => Value): Value {
    if (!this.#found.has(key)) this.#found.set(key, find());
    return this.#found.get(key) as Value;
  }
}

function wordAt(index: number): string {
  const round = Math.floor(index / WORDS.length);
  const word = WORDS[index % WORDS.length];
  return round === 0 ? word : `${word[0]}${round}${word.slice(1)}`;
}
