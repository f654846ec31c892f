// The driver for a store. It tests what only a store can show: uniqueness, and what deleting a
// parent does.

import { literal } from "../../codegen/literal.ts";
import { placeText } from "../../diagnostics/error.ts";
import { quote } from "../../diagnostics/text.ts";
import type { RecordFactory, StorageObstacle } from "../records/factory.ts";
import { type FieldModel, type FieldValues, isAbsent, withRequirement } from "../records/model.ts";
import {
  inOtherCase,
  pairForDeletion,
  pairForUniqueness,
  type StoredPair,
} from "../records/stored_pairs.ts";
import type { TestFile } from "../test_file.ts";
import { FIRST_PARENT, SECOND_PARENT, StoreScenario } from "./store_scenario.ts";

/** The most records of one kind that a test below stores. */
const MOST_STORED = 4;

/** For each `onDelete`, the words that stand between the child and its parent in a title. */
const DELETION_PHRASES: Record<string, string> = {
  cascade: "is deleted with",
  nullify: "outlives",
  restrict: "blocks the deletion of",
};

/** A test that stores two records. */
interface StoreTest {
  title: string;
  reason: string;
  pair: StoredPair;
  /** The statements after the scenario's preparation. It is called only if the pair was found. */
  steps(scenario: StoreScenario, first: FieldValues, second: FieldValues): string[];
}

export function addStoreTests(factory: RecordFactory, file: TestFile): void {
  const add = (test: StoreTest): void => addTestOrGap(factory, file, test);
  for (const tuple of factory.record.uniques) {
    add(uniquenessTest(factory, file, tuple));
    if (factory.record.caseInsensitive.includes(tuple[0])) add(otherCaseTest(factory, file, tuple));
    for (const differing of tuple) add(uniquenessTest(factory, file, tuple, differing));
  }
  for (const field of factory.record.fields.values()) {
    // This fails on a reference to an unknown record, even where no test would store it.
    if (field.references) factory.parentOf(field);
    if (field.onDelete) add(deletionTest(factory, file, field));
  }
}

function addTestOrGap(factory: RecordFactory, file: TestFile, test: StoreTest): void {
  const { record } = factory;
  const { title, reason, pair, steps } = test;
  const declared = `the record at ${placeText(record.source)}`;
  if (!record.store) {
    file.gap(title, `${record.name} names no store.`, `Add store to ${declared}.`);
    return;
  }
  const obstacle = obstacleToStoring(factory, pair);
  if (obstacle) {
    const remedy = obstacle.kind === "cycle"
      ? "Make one of those references optional"
      : `Correct ${declared}`;
    file.gap(title, obstacle.reason, `${remedy}, or write this test by hand.`);
    return;
  }
  file.test(title, [withRequirement(record, reason)], () => {
    const scenario = new StoreScenario(factory, file);
    // The steps come first, because they add the parents that they use to the preparation.
    const statements = steps(scenario, pair[0]!, pair[1]!);
    return [...scenario.preparation, ...statements];
  });
}

/** Why a test cannot store the pair. Undefined when it can. */
function obstacleToStoring(factory: RecordFactory, pair: StoredPair): StorageObstacle | undefined {
  const parents = pair.flatMap((values) => values ? parentsIn(factory, values) : []);
  const obstacles = [factory, ...parents].flatMap(({ storageObstacle }) => storageObstacle ?? []);
  if (obstacles.length > 0) return obstacles[0];
  if (pair.includes(undefined)) {
    return { kind: "rules", reason: "No records were found that meet every other rule." };
  }
  const ancestors = [...parents, ...factory.lineage.filter((other) => other !== factory)];
  if (ancestors.some(({ capacity }) => capacity < MOST_STORED)) {
    return { kind: "rules", reason: "A parent has too few distinct samples." };
  }
  return undefined;
}

/** The factories of the records that these values refer to. */
function parentsIn(factory: RecordFactory, values: FieldValues): RecordFactory[] {
  return [...values.keys()]
    .map((name) => factory.record.fields.get(name)!)
    .filter(({ name, references }) => references && !isAbsent(values.get(name)))
    .map((field) => factory.parentOf(field));
}

/**
 * `tuple` is a unique field and its scope. The store must refuse a second record that agrees with
 * the first on all of them, and accept one that differs in the field `differing`.
 */
function uniquenessTest(
  { record, finder }: RecordFactory,
  file: TestFile,
  tuple: string[],
  differing?: string,
): StoreTest {
  const [field, ...scope] = tuple;
  const forEachScope = scope.length > 0 ? ` for each ${scope.join(" and ")}` : "";
  return {
    title: uniquenessTitle(record.name, tuple, differing),
    reason: `${field} is unique${forEachScope}`,
    pair: pairForUniqueness(finder, tuple, differing),
    steps(scenario, first, second) {
      const createFirst = scenario.createCall(first, tuple);
      const createSecond = scenario.createCall(second, tuple);
      if (differing) {
        return [
          `await ${createFirst};`,
          file.equal(`await store.has(${quote(record.name)}, (await ${createSecond}).id)`, "true"),
        ];
      }
      const kind = record.errorKinds.unique;
      const wanted = literal({ field, ...scope.length > 0 && { scope }, ...kind && { kind } });
      return [
        `await ${createFirst};`,
        `await ${file.support("assertDuplicate")}(() => ${createSecond}, ${wanted});`,
      ];
    },
  };
}

function otherCaseTest(factory: RecordFactory, file: TestFile, tuple: string[]): StoreTest {
  const test = uniquenessTest(factory, file, tuple);
  const [first, second] = test.pair;
  const changed = second && inOtherCase(second.get(tuple[0]));
  return {
    ...test,
    title: `${test.title} in another case`,
    reason: `${test.reason}, whatever its case`,
    pair: [first, changed === undefined ? undefined : new Map(second).set(tuple[0], changed)],
  };
}

function uniquenessTitle(recordName: string, tuple: string[], differing?: string): string {
  const same = tuple.filter((field) => field !== differing).join(" and ");
  if (!differing) return `${recordName} refuses a second with the same ${same}`;
  const title = `${recordName} stores a second with another ${differing}`;
  return same === "" ? title : `${title} and the same ${same}`;
}

/** Deletes the parent that a child refers to in `field`, and asserts what becomes of the child. */
function deletionTest(factory: RecordFactory, file: TestFile, field: FieldModel): StoreTest {
  const { name, references, onDelete } = field;
  return {
    title: `${factory.record.name} ${DELETION_PHRASES[onDelete!]} the ${references} of its ${name}`,
    reason: `${name} has onDelete ${onDelete}`,
    pair: pairForDeletion(factory.finder, name),
    steps(scenario, first, second) {
      if (field.toWrite === "onDelete") {
        file.waitsFor(`${factory.record.name}.${name}: onDelete ${onDelete}`);
      }
      const child = file.variable("child");
      // The child of another parent shows that the deletion goes no further than it should.
      const bystander = file.variable("bystander");
      const creations = [
        `const ${child} = await ${scenario.createCall(first)};`,
        `const ${bystander} = await ${scenario.createCall(second)};`,
      ];
      const parentId = scenario.parentId(field, FIRST_PARENT);
      const otherParentId = scenario.parentId(field, SECOND_PARENT);
      const reference = { file, recordName: factory.record.name, field };
      const otherParentFields = factory.parentFields.filter((other) => other !== field);
      return [
        ...creations,
        ...deleteParent(reference, child, parentId),
        assertStored(file, references!, parentId, false),
        assertRefersTo(reference, bystander, otherParentId),
        ...otherParentFields.map((other) =>
          assertStored(file, other.references!, `${child}[${quote(other.name)}]`, true)
        ),
      ];
    },
  };
}

/** The field by which a child refers to its parent, and the file in which that is tested. */
interface TestedReference {
  file: TestFile;
  /** The child's record. */
  recordName: string;
  field: FieldModel;
}

/** Statements that end with the parent deleted, and assert the effect of `onDelete` on the way. */
function deleteParent(reference: TestedReference, child: string, parentId: string): string[] {
  const { file, recordName, field: { references, onDelete } } = reference;
  const deletion = `store.delete(${quote(references!)}, ${parentId})`;
  const childId = `${child}.id`;
  if (onDelete === "restrict") {
    return [
      ...file.expect(deletion, [{ kind: "throws" }]),
      assertStored(file, references!, parentId, true),
      assertRefersTo(reference, child, parentId),
      // Once the child is gone, the same deletion must succeed.
      `await store.delete(${quote(recordName)}, ${childId});`,
      `await ${deletion};`,
    ];
  }
  if (onDelete === "nullify") {
    return [
      `await ${deletion};`,
      assertStored(file, recordName, childId, true),
      assertRefersTo(reference, child, "null"),
    ];
  }
  return [`await ${deletion};`, assertStored(file, recordName, childId, false)];
}

function assertStored(file: TestFile, recordName: string, id: string, isStored: boolean): string {
  return file.equal(`await store.has(${quote(recordName)}, ${id})`, literal(isStored));
}

/** Reads the child from the store again. A reference that is left out counts as null. */
function assertRefersTo(reference: TestedReference, child: string, parentId: string): string {
  const { file, recordName, field } = reference;
  const stored = `await store.find(${quote(recordName)}, ${child}.id)`;
  return file.equal(`(${stored})?.[${quote(field.name)}] ?? null`, parentId);
}
