// The driver for a store. It tests what only a store can show: uniqueness, and what deleting a parent does.
import { literal, objectCode } from "../../codegen/literal.ts";
import { placeText } from "../../diagnostics/error.ts";
import { quote } from "../../diagnostics/text.ts";
import { RecordFactory } from "../records/factory.ts";
import { type FieldModel, type FieldValues, isAbsent, withRequirement } from "../records/model.ts";
import { pairForDeletion, pairForUniqueness } from "../records/stored_pairs.ts";
import type { TestFile } from "../test_file.ts";

/** The most records of one kind that a test below stores. */
const MOST_STORED = 4;

export function addStoreTests(factory: RecordFactory, file: TestFile): void {
  for (const tuple of factory.record.uniques) {
    for (const differing of [undefined, ...tuple]) {
      addUniquenessTest(factory, file, tuple, differing);
    }
  }
  for (const field of factory.record.fields.values()) {
    if (field.references) factory.parentOf(field);
    if (field.onDelete) addDeletionTest(factory, file, field);
  }
}

/** The statements of one test that stores records. */
class Scenario {
  readonly lines: string[];
  readonly #parents = new Set<string>();

  constructor(readonly factory: RecordFactory, readonly file: TestFile) {
    this.lines = [
      `await using store = await ${file.support("openStore")}(${
        file.exported(factory.record.store!)
      });`,
    ];
  }

  /** The variable of a reference's first or second parent, which is stored on first use. */
  parent(field: FieldModel, number: unknown): string {
    const name = this.file.variable(
      `${number === 1 ? "" : "other "}${field.name.replace(/_?id$/i, "") || "parent"}`,
      field.name,
    );
    if (!this.#parents.has(name)) {
      this.#parents.add(name);
      this.lines.push(
        `const ${name} = await ${this.file.factory(field.references!, "create")}(store);`,
      );
    }
    return name;
  }

  create(values: FieldValues, spelled: string[]): string {
    const { record, sequences, finder } = this.factory;
    const overrides = [...values].flatMap(([name, value]): [string, string][] => {
      const field = record.fields.get(name)!;
      if (field.references && !isAbsent(value)) return [[name, `${this.parent(field, value)}.id`]];
      const isNeeded = value !== finder.base.get(name) || sequences.has(name) ||
        spelled.includes(name);
      return isNeeded ? [[name, this.factory.code(name, value)]] : [];
    });
    return `${this.file.factory(record.name, "create")}(store, ${objectCode(overrides)})`;
  }
}

/** Writes the test, or the gap that stands for it. */
function addScenario(
  factory: RecordFactory,
  file: TestFile,
  [title, reason]: string[],
  stored: (FieldValues | undefined)[],
  steps: (scenario: Scenario) => string[],
): void {
  const { record } = factory;
  const declared = `the record at ${placeText(record.source)}`;
  if (!record.store) {
    return file.gap(title, `${record.name} names no store.`, `Add store to ${declared}.`);
  }
  const parents = stored.flatMap((values) => [...values ?? []])
    .filter(([name, value]) => record.fields.get(name)!.references && !isAbsent(value))
    .map(([name]) => factory.parentOf(record.fields.get(name)!));
  const obstacle = [factory, ...parents].map((one) => one.obstacle).find(Boolean) ??
    (stored.includes(undefined)
      ? "No records were found that meet every other rule."
      : undefined) ??
    ([...parents, ...factory.lineage.slice(1)].some(({ capacity }) => capacity < MOST_STORED)
      ? "A parent has too few distinct samples."
      : undefined);
  if (obstacle) {
    const way = obstacle.includes("cycle")
      ? "Make one of those references optional"
      : `Correct ${declared}`;
    return file.gap(title, obstacle, `${way}, or write this test by hand.`);
  }
  file.test(title, [withRequirement(record, reason)], () => {
    const scenario = new Scenario(factory, file);
    const assertions = steps(scenario);
    return [...scenario.lines, ...assertions];
  });
}

function addUniquenessTest(
  factory: RecordFactory,
  file: TestFile,
  tuple: string[],
  differing?: string,
): void {
  const { record: { name }, finder } = factory;
  const [field, ...scope] = tuple;
  const pair = pairForUniqueness(finder, tuple, differing);
  const same = tuple.filter((member) => member !== differing).join(" and ");
  const title = differing
    ? `${name} stores a second with another ${differing}${same && ` and the same ${same}`}`
    : `${name} refuses a second with the same ${same}`;
  const reason = `${field} is unique${scope.length > 0 ? ` for each ${scope.join(" and ")}` : ""}`;
  addScenario(factory, file, [title, reason], pair, (scenario) => {
    const [first, second] = pair.map((values) => scenario.create(values!, tuple));
    return [
      `await ${first};`,
      file.equal(
        `await ${file.support("refusedFields")}(() => ${second})`,
        literal(differing ? [] : [field]),
      ),
    ];
  });
}

const OUTCOMES: Record<string, string> = {
  cascade: "is deleted with",
  nullify: "outlives",
  restrict: "blocks the deletion of",
};

/** A second child, of another parent, shows that the deletion goes no further than it should. */
function addDeletionTest(factory: RecordFactory, file: TestFile, field: FieldModel): void {
  const { record: { name }, parents } = factory;
  const { references, onDelete } = field;
  const pair = pairForDeletion(factory.finder, field.name);
  const title = `${name} ${OUTCOMES[onDelete!]} the ${references} of its ${field.name}`;
  addScenario(
    factory,
    file,
    [title, `${field.name} has onDelete ${onDelete}`],
    pair,
    (scenario) => {
      const [child, bystander] = ["child", "bystander"].map((wanted) => file.variable(wanted));
      const created = pair.map((values) => scenario.create(values!, []));
      const [parent, otherParent] = [1, 2].map((number) => `${scenario.parent(field, number)}.id`);
      const has = (record: string, id: string, isThere: boolean): string =>
        file.equal(`await store.has(${quote(record)}, ${id})`, `${isThere}`);
      const refersTo = (row: string, id: string): string =>
        file.equal(
          `(await store.find(${quote(name)}, ${row}.id))?.[${quote(field.name)}] ?? null`,
          id,
        );
      const remove = `store.delete(${quote(references!)}, ${parent})`;
      const outcome = onDelete === "restrict"
        ? [
          ...file.expect(remove, [{ kind: "throws" }]),
          has(references!, parent, true),
          refersTo(child, parent),
          `await store.delete(${quote(name)}, ${child}.id);`,
          `await ${remove};`,
        ]
        : [
          `await ${remove};`,
          has(name, `${child}.id`, onDelete === "nullify"),
          ...onDelete === "nullify" ? [refersTo(child, "null")] : [],
        ];
      return [
        `const ${child} = await ${created[0]};`,
        `const ${bystander} = await ${created[1]};`,
        ...outcome,
        has(references!, parent, false),
        refersTo(bystander, otherParent),
        ...parents.filter((other) => other !== field).map((other) =>
          has(other.references!, `${child}[${quote(other.name)}]`, true)
        ),
      ];
    },
  );
}
