// The rows that one test stores before it acts. They are planned as data, so that who may do what
// can be worked out before anything is printed.
import { objectCode } from "../../codegen/literal.ts";
import { camelCase } from "../../codegen/names.ts";
import { type Place, reject } from "../../diagnostics/fields.ts";
import { choicesFor } from "../../diagnostics/nearest.ts";
import { quote } from "../../diagnostics/text.ts";
import type { RecordFactory } from "../records/factory.ts";
import { type FieldModel, type FieldValues, ownFields } from "../records/model.ts";
import { parentNoun, referenceNamed } from "../records/parent_fields.ts";
import type { TestFile } from "../test_file.ts";

export class SceneRow {
  /** The values that the factory must not choose. That of a reference is another row. */
  readonly values: FieldValues = new Map();
  /** `sent` for the row that the request under test is to make, and `later` for one that is stored after a first request. */
  timing: "before" | "later" | "sent" = "before";

  constructor(readonly factory: RecordFactory, readonly words: string) {}

  valueOf(field: string): unknown {
    if (this.values.has(field)) return this.values.get(field);
    const model = this.factory.record.fields.get(field)!;
    return model.references ? undefined : this.factory.finder.base.get(field) ?? model.default;
  }

  /** A field of a parent that a comparison names is set on that parent. */
  assign(values: FieldValues, scene: Scene): void {
    for (const [name, value] of values) {
      const { through, references } = this.factory.record.fields.get(name)!;
      if (through) scene.parentOf(this, through.reference).values.set(through.field, value);
      else if (!references) this.values.set(name, value);
    }
  }
}

/** A field of a row. It is `id` for the row itself. */
export interface RowField {
  row: SceneRow;
  field: string;
}

export class Scene {
  readonly rows: SceneRow[] = [];
  readonly #named = new Set<SceneRow>();

  /** `place` is the declaration to blame for a path that leads nowhere. */
  constructor(readonly factories: Map<string, RecordFactory>, readonly place: Place) {}

  add(factory: RecordFactory, words = factory.record.name): SceneRow {
    const count = this.rows.filter((row) => row.words.replace(/ \d+$/, "") === words).length;
    const row = new SceneRow(factory, count === 0 ? words : `${words} ${count + 1}`);
    this.rows.push(row);
    return row;
  }

  /** The parent behind a reference, which is added on first use. */
  parentOf(row: SceneRow, reference: string): SceneRow {
    if (!(row.values.get(reference) instanceof SceneRow)) {
      const field = row.factory.record.fields.get(reference)!;
      const parent = this.add(row.factory.parentOf(field), parentNoun(field));
      for (const { through, name } of row.factory.record.fields.values()) {
        if (through?.reference === reference) {
          parent.values.set(through.field, row.factory.finder.base.get(name));
        }
      }
      row.values.set(reference, parent);
    }
    return row.values.get(reference) as SceneRow;
  }

  /** Follows a path such as `project.ownerId`, and adds the parents on the way. */
  fieldAt(start: SceneRow, path: string): RowField {
    const { references, field } = resolvePath(start.factory, path, this.place);
    return {
      row: references.reduce((row, { name }) => this.parentOf(row, name), start),
      field: field?.name ?? "id",
    };
  }

  /** The row that a path leads to the id of. */
  rowAt(start: SceneRow, path: string): SceneRow {
    const { row, field } = this.fieldAt(start, path);
    return field === "id" ? row : this.parentOf(row, field);
  }

  /** The row itself or its nearest ancestor of a kind. Undefined if no reference leads to one. */
  nearest(start: SceneRow, factory: RecordFactory): SceneRow | undefined {
    return referencesTo(start.factory, factory)?.reduce(
      (row, { name }) => this.parentOf(row, name),
      start,
    );
  }

  /** Has the row stored only after a first request, and with it every row that refers to it. */
  postpone(row: SceneRow): void {
    row.timing = "later";
    for (const other of this.rows) {
      if (other.timing === "before" && [...other.values.values()].includes(row)) {
        this.postpone(other);
      }
    }
  }

  /** The variable that holds a stored row. */
  nameOf(row: SceneRow, file: TestFile): string {
    this.#named.add(row);
    return file.variable(row.words, "row");
  }

  valueCode(row: SceneRow, field: string, file: TestFile, value = row.valueOf(field)): string {
    return value instanceof SceneRow
      ? `${this.nameOf(value, file)}.id`
      : row.factory.valueCode(field, value);
  }

  /** The statements that store the rows, parents first. Ask only once the rest of the test has been printed. */
  statements(file: TestFile, store: string): Record<"before" | "later", string[]> {
    const ordered = new Set<SceneRow>();
    const visit = (row: SceneRow): void => {
      for (const value of row.values.values()) {
        if (value instanceof SceneRow && value !== row) visit(value);
      }
      ordered.add(row);
    };
    this.rows.forEach(visit);
    const calls = [...ordered].filter(({ timing }) => timing !== "sent").map((row) => ({
      row,
      call: this.#createCall(row, file, store),
    }));
    const statementsAt = (timing: SceneRow["timing"]): string[] =>
      calls.filter(({ row }) => row.timing === timing).map(({ row, call }) =>
        this.#named.has(row) ? `const ${this.nameOf(row, file)} = await ${call};` : `await ${call};`
      );
    return { before: statementsAt("before"), later: statementsAt("later") };
  }

  #createCall(row: SceneRow, file: TestFile, store: string): string {
    const overrides = [...withDependentValues(row)]
      .map(([field, value]): [string, string] => [field, this.valueCode(row, field, file, value)]);
    const create = file.factory(row.factory.record.name, "create");
    return overrides.length > 0
      ? `${create}(${store}, ${objectCode(overrides)})`
      : `${create}(${store})`;
  }
}

/** A value can turn on a rule for another field, which must then change too. */
function withDependentValues({ factory, values }: SceneRow): FieldValues {
  const { finder, record } = factory;
  const tied = [...values].filter(([name, value]) =>
    !(value instanceof SceneRow) &&
    !finder.isIndependent(name)
  );
  const found = tied.length > 0
    ? finder.find({ choices: tied.map(([field, value]) => ({ field, values: () => [value] })) })
    : undefined;
  const changed = [...found ?? []].filter(([name, value]) => {
    const { references, through } = record.fields.get(name)!;
    return !references && !through && value !== finder.base.get(name);
  });
  return new Map([...changed, ...values]);
}

/** The references that a path goes through, and the field at its end, which is undefined for `id`. */
export function resolvePath(
  start: RecordFactory,
  path: string,
  place: Place,
): { references: FieldModel[]; owner: RecordFactory; field?: FieldModel } {
  const words = path.split(".");
  const references: FieldModel[] = [];
  let owner = start;
  const refuse = (word: string): never => {
    const hint = choicesFor(word, ownFields(owner.record).map(({ name }) => name));
    return reject(
      place,
      "invalid_declaration",
      `${owner.record.name} has no ${quote(word)}, which ${quote(path)} names.${hint}`,
    );
  };
  for (const word of words.slice(0, -1)) {
    references.push(referenceNamed(word, owner.record.fields) ?? refuse(word));
    owner = owner.parentOf(references.at(-1)!);
  }
  const last = words.at(-1)!;
  if (last === "id") {
    // `project.id` is what the record itself holds in `projectId`.
    const reference = references.pop();
    return reference
      ? {
        references,
        owner: references.reduce((factory, one) => factory.parentOf(one), start),
        field: reference,
      }
      : { references, owner };
  }
  return {
    references,
    owner,
    field: owner.record.fields.get(last) ?? referenceNamed(last, owner.record.fields) ??
      refuse(last),
  };
}

/** The fewest references that lead from one kind of record to another. */
export function referencesTo(
  start: RecordFactory,
  wanted: RecordFactory,
): FieldModel[] | undefined {
  const ways = new Map<RecordFactory, FieldModel[]>([[start, []]]);
  // This also visits the entries that it adds.
  for (const [factory, way] of ways) {
    if (factory === wanted) return way;
    for (const field of factory.record.fields.values()) {
      if (field.references && !ways.has(factory.parentOf(field))) {
        ways.set(factory.parentOf(field), [...way, field]);
      }
    }
  }
  return undefined;
}

export function factoryNamed(
  name: string,
  factories: Map<string, RecordFactory>,
  place: Place,
): RecordFactory {
  const found = factories.get(name) ??
    [...factories.values()].find(({ record }) => camelCase(record.name) === camelCase(name));
  if (found) return found;
  reject(
    place,
    "invalid_declaration",
    `no contract file exports a record ${quote(name)}.${choicesFor(name, [...factories.keys()])}`,
  );
}
