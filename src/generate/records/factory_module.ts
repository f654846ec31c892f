// Prints the module of a record's factory. For `Guest`, it exports the type `Guest`, `buildGuest`
// and, where records can be stored, `createGuest`.

import { Imports } from "../../codegen/imports.ts";
import { comment, literal, objectCode, primitiveLiteral } from "../../codegen/literal.ts";
import { camelCase, isIdentifier, propertyKey } from "../../codegen/names.ts";
import type { Primitive } from "../../contract/value.ts";
import { quote } from "../../diagnostics/text.ts";
import type { Draft } from "../derive.ts";
import { targetOf } from "../inspect_targets.ts";
import { importSupport, SUPPORT_SPECIFIER } from "../support_file.ts";
import { enumValuesOf } from "./compile_record.ts";
import type { RecordFactory } from "./factory.ts";
import { type FieldModel, ownFields } from "./model.ts";

/** The module uses these names itself, so the type of a record may not hide them. */
const RESERVED_TYPE_NAMES = ["Array", "Date", "Math", "Partial", "Promise", "Store", "String"];

/** A record that names no store can still be the parent of one that does, and be stored there. */
export function printFactoryModule(
  factory: RecordFactory,
  { anyRecordHasStore, specifierOf }: {
    anyRecordHasStore: boolean;
    specifierOf(module: string): string;
  },
): Draft {
  const printer = new FactoryPrinter(factory, specifierOf);
  const { now } = factory.record;
  const blocks = [printer.recordType()];
  if (now !== undefined) blocks.push(nowConstant(now));
  if (factory.sequences.size > 0) blocks.push(printer.sequences());
  blocks.push(printer.buildFunction());
  if (!factory.storageObstacle && anyRecordHasStore) blocks.push(printer.createFunction());

  // The imports are known only once the rest has been printed.
  const { imports } = printer;
  if (imports.lines.length > 0) blocks.unshift(imports.lines.join("\n"));
  return { imports, text: blocks.join("\n\n") };
}

function nowConstant(now: number): string {
  return [
    "/** The samples are valid at this time, at which the tests fix the clock. */",
    `export const NOW = ${literal(new Date(now))};`,
  ].join("\n");
}

class FactoryPrinter {
  readonly imports = new Imports();
  readonly #factory: RecordFactory;
  readonly #specifierOf: (module: string) => string;
  readonly #typeName: string;
  readonly #buildName: string;
  readonly #createName: string;
  /** By field name, the function that gives the next value of the field's sequence. */
  readonly #sequenceNames = new Map<string, string>();

  constructor(factory: RecordFactory, specifierOf: (module: string) => string) {
    this.#specifierOf = specifierOf;
    const { name } = factory.record;
    this.#factory = factory;
    this.#typeName = RESERVED_TYPE_NAMES.includes(name) ? `${name}Record` : name;
    this.#buildName = `build${name}`;
    this.#createName = `create${name}`;
    for (const own of [this.#buildName, this.#createName, this.#typeName, "given", "stored"]) {
      this.imports.claim(own);
    }
    for (const field of factory.sequences.keys()) {
      this.#sequenceNames.set(field, this.imports.claim(camelCase(`next ${field}`)));
    }
  }

  recordType(): string {
    const properties = ownFields(this.#factory.record).map((field) => {
      const optionalMark = field.optional ? "?" : "";
      const orNull = field.nullable ? " | null" : "";
      return `${propertyKey(field.name)}${optionalMark}: ${this.#typeOf(field)}${orNull};`;
    });
    return `export interface ${this.#typeName} {\n${properties.join("\n")}\n}`;
  }

  sequences(): string {
    const { record, sequences } = this.#factory;
    const helper = importSupport(this.imports, "sequence");
    return [...sequences].map(([field, { code, limit }]) => {
      const args = [quote(`${record.name}.${field}`), `(n) => ${code}`];
      if (limit < Infinity) args.push(literal(limit));
      return `const ${this.#sequenceNames.get(field)} = ${helper}(${args.join(", ")});`;
    }).join("\n");
  }

  buildFunction(): string {
    const { record, finder: { base } } = this.#factory;
    const type = this.#typeName;
    const properties = ownFields(record).map(({ name }) => name)
      .filter((field) => base.get(field) !== undefined)
      .map((field) => `${propertyKey(field)}: ${this.#sampleCode(field)},`);
    return [
      ...cautionsOf(this.#factory).map((caution) => comment("Caution", caution)),
      `export function ${this.#buildName}(overrides: Partial<${type}> = {}): ${type} {`,
      "return {",
      properties.join("\n"),
      "...overrides,",
      "};",
      "}",
    ].join("\n");
  }

  createFunction(): string {
    const { parentFields } = this.#factory;
    const parentIds = parentFields.map((field) => this.#parentIdProperty(field));
    const values = parentIds.length > 0
      ? ["{", "...overrides,", ...parentIds, "}"].join("\n")
      : "overrides";
    const storeType = this.imports.type(SUPPORT_SPECIFIER, "Store");
    const parameters = `store: ${storeType}, overrides: Partial<${this.#typeName}> = {}`;
    const storedType = `${this.#typeName} & { id: ${idTypeOf(this.#factory)} }`;
    return [
      `export async function ${this.#createName}(${parameters}): Promise<${storedType}> {`,
      ...this.#storingStatements(`${this.#buildName}(${values})`),
      "}",
    ].join("\n");
  }

  /** A store gets what the application would give it: defaults filled in, and a password as its hash. */
  #storingStatements(built: string): string[] {
    const { record } = this.#factory;
    const fields = ownFields(record);
    const defaults = fields.filter((field) => field.default !== undefined).map((field) => {
      const code = this.#factory.valueCode(field.name, field.default);
      return `${propertyKey(field.name)}: ${code} as ${this.#typeName}[${quote(field.name)}]`;
    });
    const values = defaults.length > 0 ? `{ ${defaults.join(", ")}, ...${built} }` : built;
    const converted = fields.filter(({ stored }) => stored);
    if (converted.length === 0) {
      return [`return await store.insert(${quote(record.name)}, ${values});`];
    }
    const conversions = converted.map(({ name, stored }) => {
      const { module, owner, name: path } = targetOf(stored!.by);
      const convert = this.imports.value(this.#specifierOf(module), owner) +
        path.slice(owner.length);
      const call = `await ${convert}(given[${quote(name)}]!)`;
      return `${propertyKey(name)}: undefined, ${propertyKey(stored!.as)}: ${call}`;
    });
    const insert = `store.insert<{ id: ${idTypeOf(this.#factory)} }>`;
    return [
      `const given = ${values};`,
      `const stored = { ...given, ${conversions.join(", ")} };`,
      `return { ...given, ...await ${insert}(${quote(record.name)}, stored) };`,
    ];
  }

  #sampleCode(field: string): string {
    const next = this.#sequenceNames.get(field);
    // A value that the caller overrides must not use up one of the sequence's.
    if (next) return `${overrideOf(field)} ?? ${next}()`;
    return this.#factory.valueCode(field, this.#factory.finder.base.get(field));
  }

  /** The property that stores a parent, unless the caller gives the id of one. */
  #parentIdProperty(field: FieldModel): string {
    const parent = this.#factory.parentOf(field);
    const create = this.imports.value(`./${parent.file}`, `create${parent.record.name}`);
    const overrides = this.#factory.parentOverrides(field);
    const args = overrides.length > 0 ? `store, ${objectCode(overrides)}` : "store";
    const newParentId = `(await ${create}(${args})).id`;
    return `${propertyKey(field.name)}: ${overrideOf(field.name)} ?? ${newParentId},`;
  }

  #typeOf(field: FieldModel, values = enumValuesOf(field, this.#factory.record.rules)): string {
    if (field.array) return `(${this.#typeOf(field.array.item, field.array.itemValues)})[]`;
    if (field.references) return idTypeOf(this.#factory.parentOf(field));
    switch (field.type) {
      case "enum":
        return (values as Primitive[]).map(primitiveLiteral).join(" | ");
      case "integer":
        return "number";
      case "date":
        return "Date";
      case "day":
        return "string";
      default:
        return field.type;
    }
  }
}

function idTypeOf({ record }: RecordFactory): string {
  return record.id === "string" ? "string" : "number";
}

/** The code that reads a field from the `overrides` parameter. */
function overrideOf(field: string): string {
  return isIdentifier(field) ? `overrides.${field}` : `overrides[${quote(field)}]`;
}

/** What a user of the build function should know about the rules that it may break. */
function cautionsOf({ finder, sequences }: RecordFactory): string[] {
  const cautions = finder.unmet.map(({ text }) =>
    `this sample may break the rule that ${text}. Give the field an example.`
  );
  for (const [field, { limit }] of sequences) {
    if (limit !== 1) continue;
    cautions.push(
      `${field} is unique and has one known value, so a second record would break that rule.`,
    );
  }
  return cautions;
}
