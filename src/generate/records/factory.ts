import { Imports } from "../../codegen/imports.ts";
import { comment, literal, primitiveLiteral } from "../../codegen/literal.ts";
import { camelCase, isIdentifier, propertyKey, snakeCase } from "../../codegen/names.ts";
import type { Primitive } from "../../contract/value.ts";
import { fail } from "../../diagnostics/error.ts";
import { didYouMean } from "../../diagnostics/nearest.ts";
import { quote } from "../../diagnostics/text.ts";
import type { FactoryFacts } from "../context.ts";
import type { Draft } from "../derive.ts";
import { SUPPORT_FILE } from "../test_file.ts";
import { enumValuesOf } from "./compile_record.ts";
import {
  type FieldModel,
  type FieldValues,
  isAbsent,
  type RecordModel,
  userValue,
} from "./model.ts";
import { RecordFinder } from "./record_finder.ts";
import { type Sequence, sequenceFor } from "./sequences.ts";

/** Below this many values, a field whose scope is a fresh parent each time is better left fixed. */
const SHORT_RUN = 100;

/** Builds valid records of one kind, and stores them with their parents. */
export class RecordFactory implements FactoryFacts {
  readonly finder: RecordFinder;
  readonly file: string;
  readonly flaw?: string;
  readonly sequences = new Map<string, Sequence>();
  /** The references that the sample has. */
  readonly parents: FieldModel[];
  readonly #all: Map<string, RecordFactory>;

  /** `all` may be filled later, before anything is asked of the factory. */
  constructor(readonly record: RecordModel, all: Map<string, RecordFactory>) {
    this.#all = all;
    this.file = `${snakeCase(record.name)}_factory.ts`;
    const { base, unmet } = this.finder = new RecordFinder(record);
    if (unmet.length > 0) {
      this.flaw = `No ${record.name} was found in which ${
        unmet.map(({ text }) => text).join(", and ")
      }.`;
    }
    this.parents = [...record.fields.values()].filter(({ name, references }) =>
      references && !isAbsent(base.get(name))
    );
    for (const tuple of this.flaw ? [] : record.uniques) {
      const field = record.fields.get(tuple[0])!;
      if (field.references || tuple.some((name) => isAbsent(base.get(name)))) continue;
      const sequence = sequenceFor(this.finder, field, [...this.sequences.keys()]);
      const hasFreshScope = this.parents.some(({ name }) => tuple.includes(name));
      if (sequence.limit >= SHORT_RUN || !hasFreshScope) this.sequences.set(field.name, sequence);
    }
  }

  parentOf({ name, references }: FieldModel): RecordFactory {
    return this.#all.get(references!) ?? fail(
      "invalid_declaration",
      `${this.record.name}.${name} refers to ${
        quote(references!)
      }, which no contract file exports.${didYouMean(references!, [...this.#all.keys()])}`,
      {
        source: this.record.source,
        remedy: "Export that record, and generate for both files together.",
      },
    );
  }

  #lineage?: RecordFactory[];

  /** Itself, and every record that storing one of it stores first. */
  get lineage(): RecordFactory[] {
    if (this.#lineage) return this.#lineage;
    const found = new Set<RecordFactory>([this]);
    for (const factory of found) {
      for (const field of factory.parents) found.add(factory.parentOf(field));
    }
    return this.#lineage = [...found];
  }

  get timeOf(): string | undefined {
    return this.lineage.find(({ record }) => record.now !== undefined)?.record.name;
  }

  get capacity(): number {
    return Math.min(
      ...this.lineage.flatMap(({ sequences }) => [...sequences.values()].map(({ limit }) => limit)),
    );
  }

  /** Why no record of this kind can be stored, where none can. */
  get obstacle(): string | undefined {
    const isInCycle = (factory: RecordFactory): boolean =>
      factory.parents.some((field) => factory.parentOf(field).lineage.includes(factory));
    const cycle = this.lineage.filter(isInCycle).map(({ record }) => record.name);
    if (cycle.length > 0) return `The required references of ${cycle.join(" and ")} form a cycle.`;
    return this.lineage.find(({ flaw }) => flaw)?.flaw;
  }

  /** The code of each value that differs from what the factory would give. */
  overrides(values: FieldValues): [field: string, code: string][] {
    return [...values].filter(([name, value]) =>
      value !== this.finder.base.get(name) || this.sequences.has(name)
    )
      .map(([name, value]) => [name, this.code(name, value)]);
  }

  code(name: string, value: unknown): string {
    const field = this.record.fields.get(name)!;
    const isText = field.references && typeof value === "number" &&
      this.parentOf(field).record.id === "string";
    return literal(
      isText ? `00000000-0000-4000-8000-00000000000${value}` : userValue(field, value),
    );
  }

  /** The factory's module, and what that imports. */
  print(): Draft {
    const { record: { name, fields, now, id, store }, finder: { base, unmet } } = this;
    const imports = new Imports();
    const [type, build, create] = [
      /^(Array|Date|Partial|Promise|Store|String|Math)$/.test(name) ? `${name}Record` : name,
      `build${name}`,
      `create${name}`,
    ];
    [build, create, type].forEach((own) => imports.claim(own));
    const support = (helper: string): string => imports.value(`./${SUPPORT_FILE}`, helper);
    const given = (field: string): string =>
      isIdentifier(field) ? `overrides.${field}` : `overrides[${quote(field)}]`;
    const counters = new Map(
      [...this.sequences.keys()].map((field) => [field, imports.claim(camelCase(`next ${field}`))]),
    );
    const samples = [...fields.keys()].filter((field) => base.get(field) !== undefined).map((
      field,
    ) =>
      `${propertyKey(field)}: ${
        counters.has(field)
          ? `${given(field)} ?? ${counters.get(field)}()`
          : this.code(field, base.get(field))
      },`
    );
    const warnings = [
      ...unmet.map(({ text }) =>
        `this sample may break the rule that ${text}. Give the field an example.`
      ),
      ...[...this.sequences].filter(([, { limit }]) => limit === 1)
        .map(([field]) =>
          `${field} is unique and has one known value, so a second record would break that rule.`
        ),
    ];
    const blocks = [
      `export interface ${type} {\n${
        [...fields.values()].map((field) =>
          `${propertyKey(field.name)}${field.optional ? "?" : ""}: ${this.#typeOf(field)};`
        ).join("\n")
      }\n}`,
      now !== undefined &&
      `/** The samples are valid at this time, at which the tests fix the clock. */\nexport const NOW = ${
        literal(new Date(now))
      };`,
      [...this.sequences].map(([field, { code, limit }]) =>
        `const ${counters.get(field)} = ${support("sequence")}(${
          quote(`${name}.${field}`)
        }, (n) => ${code}${limit < Infinity ? `, ${limit}` : ""});`
      ).join("\n"),
      [
        ...warnings.map((warning) => comment("Caution", warning)),
        `export function ${build}(overrides: Partial<${type}> = {}): ${type} {`,
        `return {\n${samples.join("\n")}\n...overrides,\n};\n}`,
      ].join("\n"),
    ];
    if (!this.obstacle && (store || [...this.#all.values()].some(({ record }) => record.store))) {
      const parents = this.parents.map((field) => {
        const { file, record } = this.parentOf(field);
        return `${propertyKey(field.name)}: ${given(field.name)} ?? (await ${
          imports.value(`./${file}`, `create${record.name}`)
        }(store)).id,`;
      });
      blocks.push([
        `export async function ${create}(store: ${
          imports.type(`./${SUPPORT_FILE}`, "Store")
        }, overrides: Partial<${type}> = {}): Promise<${type} & { id: ${
          id === "string" ? id : "number"
        } }> {`,
        `return await store.insert(${quote(name)}, ${build}(${
          parents.length > 0 ? `{\n...overrides,\n${parents.join("\n")}\n}` : "overrides"
        }));\n}`,
      ].join("\n"));
    }
    return { imports, text: [imports.lines.join("\n"), ...blocks].filter(Boolean).join("\n\n") };
  }

  #typeOf(field: FieldModel): string {
    const named = field.references ? this.parentOf(field).record.id : field.type;
    const listed = enumValuesOf(field, this.record.rules);
    const type = named === "enum"
      ? listed.map((value) => primitiveLiteral(value as Primitive)).join(
        " | ",
      )
      : { integer: "number", date: "Date", day: "string" }[named as string] ?? named;
    return field.nullable ? `${type} | null` : type;
  }
}
