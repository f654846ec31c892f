// Tests in which a function or the store works on stored rows: scopes, events, counters and cascades.
import { arrayCode, literal, objectCode } from "../../codegen/literal.ts";
import type { CompiledContract } from "../../contract/compiled.ts";
import { readData, type Reference } from "../../contract/data.ts";
import type { ExpectedOutcome } from "../../contract/outcome.ts";
import { placeText } from "../../diagnostics/error.ts";
import { type Place, reject } from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import { actorsOf, arrangeActor, grantFor, MOST_ACTORS } from "../access/actors.ts";
import type { GrantModel } from "../access/grant.ts";
import { factoryNamed, resolvePath, Scene } from "../access/scene.ts";
import { targetOf } from "../inspect_targets.ts";
import type { RecordFactory } from "../records/factory.ts";
import { type FieldModel, ownFields } from "../records/model.ts";
import type { TestFile } from "../test_file.ts";

type Factories = Map<string, RecordFactory>;

/** What `policy` writes for a scope over stored rows. */
export interface StoredScope {
  call: Reference;
  stored: { account: string; record: string; grants: GrantModel[] };
}

/** What `stateMachine` writes for events that are stored. `to` is absent where the event is rejected. */
export interface PersistedEvents {
  call: Reference;
  record: string;
  field: string;
  cases: {
    state: string;
    event: string;
    to?: string;
    effects?: Record<string, unknown>;
    because: string;
  }[];
  throws: boolean;
}

/** Returns undefined, and adds a gap, where records of a kind cannot be stored. */
function storeOf(factory: RecordFactory, behavior: string, file: TestFile): string | undefined {
  const { record, storageObstacle } = factory;
  const limitation = record.store ? storageObstacle?.reason : `${record.name} names no store.`;
  if (limitation === undefined) return record.store;
  file.gap(behavior, limitation, `Correct the record at ${placeText(record.source)}.`);
  return undefined;
}

function withStoredRows(scene: Scene, opener: string, file: TestFile, steps: string[]): string[] {
  return [
    `await using store = await ${file.support("openStore")}(${file.exported(opener)});`,
    ...scene.statements(file, "store").before,
    ...steps,
  ];
}

export function addStoredScopeTests(
  { form, source }: CompiledContract,
  factories: Factories,
  file: TestFile,
): void {
  const place = { label: "scope", source };
  const { call, stored } = readData(form.scope, place) as StoredScope;
  const [account, record] = [stored.account, stored.record].map((name) =>
    factoryNamed(name, factories, place)
  );
  const { name } = targetOf(call.target);
  const opener = storeOf(record, `The scope ${name}`, file);
  if (!opener) return;
  const actors = actorsOf(stored.grants, { account, record, scene: new Scene(factories, place) });
  if (actors.length > MOST_ACTORS) {
    reject(
      place,
      "combination_limit_exceeded",
      `it has ${actors.length} cases.`,
      "Give the policy fewer values.",
    );
  }
  // One test has one account, and a row for each way in which a record can stand to it.
  const byAccount = Map.groupBy(
    actors,
    ({ settings }) =>
      settings.filter(({ part }) => part === "account").map(({ path, value }) =>
        ` with ${path} ${literal(value)}`
      ).join(""),
  );
  for (const [words, own] of byAccount) {
    const scene = new Scene(factories, place);
    const asking = scene.add(account, "account");
    const rows = own.map((actor) => {
      const row = scene.add(record);
      arrangeActor(actor, asking, row, scene);
      return row;
    });
    const grants = rows.map((row) => grantFor(stored.grants, asking, row, scene));
    const kept = rows.filter((_, index) => grants[index]);
    file.test(
      `${name} keeps ${kept.length} of ${rows.length} stored for an account${words}`,
      grants.flatMap((grant) => grant?.because ?? []),
      () => {
        const sortedIds = file.support("sortedIds");
        const found = file.call(call.target, `store.own, ${scene.nameOf(asking, file)} as never`);
        const expected = arrayCode(kept.map((row) => scene.nameOf(row, file)));
        return withStoredRows(scene, opener, file, [
          file.equal(`${sortedIds}(await ${found})`, `${sortedIds}(${expected})`),
        ]);
      },
    );
  }
}

export function addPersistedEventTests(
  declared: unknown,
  place: Place,
  factories: Factories,
  file: TestFile,
  waitIfUnwritten: (event: string) => void,
): void {
  const { call, record: recordName, field, cases, throws } = readData(
    declared,
    place,
  ) as PersistedEvents;
  const factory = factoryNamed(recordName, factories, place);
  resolvePath(factory, field, place);
  const { name } = targetOf(call.target);
  const opener = storeOf(factory, `The stored events of ${name}`, file);
  if (!opener) return;
  for (const { state, event, to, effects, because } of cases) {
    const outcome = to === undefined ? "leaves it as it is" : `stores ${literal(to)}`;
    file.test(`${name} of ${literal(event)} in ${literal(state)} ${outcome}`, [because], () => {
      waitIfUnwritten(event);
      const scene = new Scene(factories, place);
      const row = scene.add(factory);
      row.values.set(field, state);
      const id = `${scene.nameOf(row, file)}.id`;
      const firing = file.call(call.target, `store.own, ${id}, ${literal(event)}`);
      const found = `await store.find(${quote(factory.record.name)}, ${id})`;
      if (to !== undefined) {
        return withStoredRows(scene, opener, file, [
          `await ${firing};`,
          `${file.support("assertHas")}(${found}, ${file.value({ ...effects, [field]: to })});`,
        ]);
      }
      const before = file.variable("before");
      const rejection: ExpectedOutcome[] = [{ kind: "throws" }];
      return withStoredRows(scene, opener, file, [
        `const ${before} = { ...${found} };`,
        ...throws ? file.expect(firing, rejection) : [`await ${firing};`],
        file.equal(`{ ...${found} }`, before),
      ]);
    });
  }
}

/** For a counter that no route of a resource is there to keep. */
export function addCounterTest(
  factory: RecordFactory,
  field: FieldModel,
  factories: Factories,
  file: TestFile,
): void {
  const { record } = factory;
  const place = { label: `field ${record.name}.${field.name}`, source: record.source };
  const title = `${field.references}.${field.counter} counts each ${record.name}`;
  const opener = storeOf(factory, title, file);
  if (!opener) return;
  file.test(title, [`${field.name} has the counter ${field.counter}`], () => {
    const scene = new Scene(factories, place);
    const [first, second] = [scene.add(factory), scene.add(factory)];
    const parent = scene.parentOf(first, field.name);
    second.values.set(field.name, parent);
    const name = scene.nameOf(parent, file);
    const start = parent.factory.record.fields.has(field.counter!)
      ? Number(parent.valueOf(field.counter!) ?? 0)
      : 0;
    const assertCount = (count: number): string => {
      const stored = `await store.find(${quote(field.references!)}, ${name}.id)`;
      const expected = objectCode([[field.counter!, `${start + count}`]]);
      return `${file.support("assertHas")}(${stored}, ${expected});`;
    };
    return withStoredRows(scene, opener, file, [
      assertCount(2),
      `await store.delete(${quote(record.name)}, ${scene.nameOf(first, file)}.id);`,
      assertCount(1),
    ]);
  });
}

/** A parent cascades to two children, of which one blocks the deletion of the other. So the order matters. */
export function addCascadeOrderTests(
  blocker: RecordFactory,
  factories: Factories,
  file: TestFile,
): void {
  const withOutcome = ({ record }: RecordFactory, outcome: string): FieldModel[] =>
    ownFields(record).filter(({ onDelete }) => onDelete === outcome);
  for (const restricting of withOutcome(blocker, "restrict")) {
    const blocked = blocker.parentOf(restricting);
    for (const cascading of withOutcome(blocker, "cascade")) {
      const alsoCascading = withOutcome(blocked, "cascade").find(({ references }) =>
        references === cascading.references
      );
      const title =
        `${cascading.references} is deleted with a ${blocker.record.name} and the ${blocked.record.name} that it holds on to`;
      const opener = alsoCascading && storeOf(blocker, title, file);
      if (!opener) continue;
      file.test(title, [`${cascading.name} has onDelete cascade in both`], () => {
        const scene = new Scene(factories, {
          label: `record ${blocker.record.name}`,
          source: blocker.record.source,
        });
        const child = scene.add(blocker);
        const [parent, sibling] = [cascading, restricting].map(({ name }) =>
          scene.parentOf(child, name)
        );
        sibling.values.set(alsoCascading.name, parent);
        const argumentsOf = (row: typeof child): string =>
          `${quote(row.factory.record.name)}, ${scene.nameOf(row, file)}.id`;
        const checks = [parent, sibling, child].map((row) =>
          file.equal(`await store.has(${argumentsOf(row)})`, "false")
        );
        return withStoredRows(scene, opener, file, [
          `await store.delete(${argumentsOf(parent)});`,
          ...checks,
        ]);
      });
    }
  }
}
