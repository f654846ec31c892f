// What is known of a record's factory: its sample, its sequences and its parents.
// factory_module.ts prints the factory itself.

import { literal } from "../../codegen/literal.ts";
import { snakeCase } from "../../codegen/names.ts";
import { fail, placeText } from "../../diagnostics/error.ts";
import { didYouMean } from "../../diagnostics/nearest.ts";
import { compareText, quote } from "../../diagnostics/text.ts";
import type { FactoryFacts } from "../context.ts";
import {
  type FieldModel,
  type FieldValues,
  isAbsent,
  type RecordModel,
  userValue,
} from "./model.ts";
import { RecordFinder } from "./record_finder.ts";
import { sequenceFor, type UniqueSequence } from "./sequences.ts";

/** Why a record cannot be stored: its references form a cycle, or its rules cannot be met. */
export interface StorageObstacle {
  kind: "cycle" | "rules";
  reason: string;
}

/** A sequence with fewer values than this may run out, so it is used only where it is needed. */
const AMPLE_SEQUENCE_LENGTH = 100;
/** The number of a parent completes this to the string id that stands for that parent. */
const UUID_WITHOUT_LAST_DIGIT = "00000000-0000-4000-8000-00000000000";

/** The factory of each record, by the record's name and in the order of the names. */
export function createFactories(records: RecordModel[]): Map<string, RecordFactory> {
  const factories = new Map<string, RecordFactory>();
  // Two records whose names differ only in case or punctuation would get the same files.
  const recordsByFileStem = new Map<string, RecordModel>();
  for (const record of records.toSorted((a, b) => compareText(a.name, b.name))) {
    const stem = snakeCase(record.name);
    const earlier = recordsByFileStem.get(stem);
    if (earlier) {
      fail(
        "invalid_declaration",
        `The record ${earlier.name} is also declared at ${placeText(earlier.source)}.`,
        { source: record.source, remedy: "Rename one of them." },
      );
    }
    recordsByFileStem.set(stem, record);
    factories.set(record.name, new RecordFactory(record, factories));
  }
  return factories;
}

/** Describes how valid records of one kind are built, and stored with their parents. */
export class RecordFactory implements FactoryFacts {
  readonly finder: RecordFinder;
  readonly file: string;
  readonly flaw?: string;
  /** By field name, for the unique fields that get a new value in each record. */
  readonly sequences: Map<string, UniqueSequence>;
  /** The fields in which the sample refers to another record. */
  readonly parentFields: FieldModel[];
  readonly #factories: Map<string, RecordFactory>;
  #lineage?: RecordFactory[];

  /** `factories` may be filled later, as long as that is before this one is asked anything. */
  constructor(readonly record: RecordModel, factories: Map<string, RecordFactory>) {
    this.#factories = factories;
    this.file = `${snakeCase(record.name)}_factory.ts`;
    this.finder = new RecordFinder(record);
    this.flaw = flawOf(this.finder);
    this.parentFields = [...record.fields.values()].filter(({ name, references }) =>
      references && !isAbsent(this.finder.base.get(name))
    );
    this.sequences = this.flaw ? new Map() : chooseSequences(this.finder, this.parentFields);
  }

  /** The factory of the record that a field refers to. Fails if there is none. */
  parentOf(field: FieldModel): RecordFactory {
    const parentName = field.references!;
    const parent = this.#factories.get(parentName);
    if (parent) return parent;
    const { name, source } = this.record;
    const reference = `${name}.${field.name} refers to ${quote(parentName)}`;
    const hint = didYouMean(parentName, this.#factories.keys());
    fail("invalid_declaration", `${reference}, which no contract file exports.${hint}`, {
      source,
      remedy: "Export that record, and generate for both files together.",
    });
  }

  /** This factory, then those of its parents, of their parents, and so on. */
  get lineage(): RecordFactory[] {
    this.#lineage ??= this.#findLineage();
    return this.#lineage;
  }

  get clockRecord(): string | undefined {
    return this.lineage.find(({ record }) => record.now !== undefined)?.record.name;
  }

  get capacity(): number {
    const sequences = this.lineage.flatMap((factory) => [...factory.sequences.values()]);
    return Math.min(...sequences.map(({ limit }) => limit));
  }

  /** Why no record of this kind can be stored. Undefined when one can. */
  get storageObstacle(): StorageObstacle | undefined {
    const inCycle = this.lineage.filter((factory) => factory.#isOwnAncestor());
    if (inCycle.length > 0) {
      const names = inCycle.map(({ record }) => record.name).join(" and ");
      return { kind: "cycle", reason: `The required references of ${names} form a cycle.` };
    }
    const flaw = this.lineage.find(({ flaw }) => flaw)?.flaw;
    return flaw ? { kind: "rules", reason: flaw } : undefined;
  }

  /** Whether the factory gives the field this value every time. */
  alwaysGives(fieldName: string, value: unknown): boolean {
    return value === this.finder.base.get(fieldName) && !this.sequences.has(fieldName);
  }

  /** The code of each value that differs from what the factory would give. */
  overrides(values: FieldValues): [field: string, code: string][] {
    return [...values]
      .filter(([name, value]) =>
        !this.alwaysGives(name, value) && !this.record.fields.get(name)!.through
      )
      .map(([name, value]) => [name, this.valueCode(name, value)]);
  }

  /** What the parent behind a reference must have, for the comparisons with its fields to come out as `values` says. */
  parentOverrides(
    reference: FieldModel,
    values: FieldValues = new Map(),
  ): [field: string, code: string][] {
    const overrides: [field: string, code: string][] = [];
    for (const { name, through } of this.record.fields.values()) {
      if (through?.reference !== reference.name) continue;
      const value = values.get(name) ?? this.finder.base.get(name);
      overrides.push([through.field, this.valueCode(name, value)]);
    }
    return overrides;
  }

  valueCode(fieldName: string, value: unknown): string {
    const field = this.record.fields.get(fieldName)!;
    const isParentNumber = field.references && typeof value === "number";
    if (isParentNumber && this.parentOf(field).record.id === "string") {
      return literal(`${UUID_WITHOUT_LAST_DIGIT}${value}`);
    }
    return literal(userValue(field, value));
  }

  #findLineage(): RecordFactory[] {
    const found = new Set<RecordFactory>([this]);
    // This also visits the factories that it adds.
    for (const factory of found) {
      for (const field of factory.parentFields) found.add(factory.parentOf(field));
    }
    return [...found];
  }

  #isOwnAncestor(): boolean {
    return this.parentFields.some((field) => this.parentOf(field).lineage.includes(this));
  }
}

function flawOf({ record, unmet }: RecordFinder): string | undefined {
  if (unmet.length === 0) return undefined;
  const rules = unmet.map(({ text }) => text).join(", and ");
  return `No ${record.name} was found in which ${rules}.`;
}

function chooseSequences(
  finder: RecordFinder,
  parentFields: FieldModel[],
): Map<string, UniqueSequence> {
  const { record, base } = finder;
  const sequences = new Map<string, UniqueSequence>();
  for (const tuple of record.uniques) {
    const field = record.fields.get(tuple[0])!;
    // A reference gets a new parent each time, and a value that is absent collides with nothing.
    if (field.references || tuple.some((name) => isAbsent(base.get(name)))) continue;
    const sequence = sequenceFor(finder, field, [...sequences.keys()]);
    // Where the scope is a new parent each time, the field is unique even if it never changes.
    const isNeeded = !parentFields.some(({ name }) => tuple.includes(name));
    if (isNeeded || sequence.limit >= AMPLE_SEQUENCE_LENGTH) sequences.set(field.name, sequence);
  }
  return sequences;
}
