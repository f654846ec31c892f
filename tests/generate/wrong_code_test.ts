// Wrong code must fail the generated tests, and right code must pass them.
import assert from "node:assert/strict";
import { codes, project } from "../support/project.ts";
import { declaring, gapsOf, generateClean } from "./support.ts";

/** The names of the generated tests that fail. */
async function failuresOf(p) {
  const made = await p.json("generate");
  assert.equal(made.code, 0, made.text);
  const { json } = await p.json("generate", "--verify");
  return json.problems.map(({ message }) =>
    /^"(.*)" failed/.exec(message)?.[1].replaceAll('\\"', '"') ?? message
  );
}

const GUEST_INPUTS =
  `{ user: s.union([oneOf([null]), s.present()]), "user.id": oneOf([1, 2]), "post.authorId": oneOf([1, 2]) }`;

Deno.test("a policy tries its guest, and a contract that cannot lists a gap", async () => {
  using p = project({
    "m.ts":
      `export const canEdit = (user: { id: number } | null, post: { authorId: number }) => user === null || user.id === post.authorId;`,
    "m.contract.ts": declaring(
      `export default policy("./m.ts:canEdit", { inputs: ${GUEST_INPUTS}, permit: [{ same: ["user.id", "post.authorId"], because: "Authors" }], denied: "Nobody else" });`,
    ),
  });
  const failures = await failuresOf(p);
  assert.ok(
    failures.length > 0 && failures.every((name) => name.includes("user=null")),
    failures.join("\n"),
  );
  p.write({
    "m.contract.ts": declaring(
      `export default define("./m.ts:canEdit", { inputs: ${GUEST_INPUTS}, rules: [{ returns: true, because: "x" }] });`,
    ),
  });
  assert.deepEqual(gapsOf((await p.json("generate")).json), [
    "m.ts:canEdit with user=null: This value is declared, and no test uses it.",
  ]);
});

Deno.test("a dropped field, any text for a day, a narrow pattern, a default and an error's kind", async () => {
  using p = project({
    "m.ts": `import { z } from "npm:zod@4";
      export const input = z.object({ due: z.string(), slug: z.string().regex(/^[a-z0-9]+$/), size: z.number().max(9).default(2) });`,
    "m.contract.ts": declaring(
      `export default record("Task", { validator: "./m.ts:input", errorKinds: { max: "too_large" }, fields: {
      note: { type: "string", optional: true }, due: { type: "day" }, slug: { type: "string", format: /^[a-z0-9]+(-[a-z0-9]+)*$/ },
      size: { type: "number", max: 9, default: 1 } } });`,
    ),
  });
  const failures = (await failuresOf(p)).join("\n");
  for (
    const part of [
      "note present",
      "due that is no day",
      'slug "a-a"',
      "size left out",
      "rejects size 9.01",
    ]
  ) assert.ok(failures.includes(part), `${part}\n${failures}`);
});

Deno.test("a typo in a target, and a route as a target, are errors", async () => {
  using p = project({ "m.ts": `export const taskSchema = {}; export const app = new Map();` });
  p.write({
    "m.contract.ts": declaring(
      `export default record("Task", { validator: "./m.ts:taskShema", fields: { title: { type: "string" } } });`,
    ),
  });
  const typo = await p.json("generate");
  assert.deepEqual([typo.code, codes(typo.json.errors)], [2, ["target_not_found"]]);
  assert.match(typo.err, /taskSchema/);
  p.write({
    "m.contract.ts": declaring(
      `export default define("./m.ts:app.request", { inputs: { path: oneOf(["/"]) }, rules: [{ returns: 1, because: "x" }] });`,
    ),
  });
  assert.match((await p.json("generate")).err, /declare an app and a resource/);
});

Deno.test("right code passes: npm types, copied rows, server fields, a parent's bound, arrays, shared setup", async () => {
  using p = project({
    "m.ts": `import { z } from "npm:zod@4";
      export const post = z.object({ id: z.number(), authorId: z.number() });
      type User = { id: number; role: "a" | "b"; name: string; tags: string[] };
      export const canEdit = (user: User, p: z.infer<typeof post>) => user.id === p.authorId;
      export const editable = (user: User, posts: z.infer<typeof post>[]) => posts.filter((p) => canEdit(user, p)).map((p) => ({ ...p }));
      export const venue = z.strictObject({ capacity: z.int(), rooms: z.array(z.enum(["a", "b"])).min(1).max(3) });
      export const booking = z.object({ guests: z.int(), venueId: z.number(), venue: z.object({ capacity: z.number() }) })
        .refine(({ guests, venue }) => guests <= venue.capacity);`,
    "m.contract.ts": declaring(
      `export const editing = policy("./m.ts:canEdit", { inputs: { "user.id": oneOf([1, 2]), "p.authorId": oneOf([1, 2]) },
        permit: [{ same: ["user.id", "p.authorId"], because: "Authors" }], denied: "Nobody else",
        scope: { target: "./m.ts:editable", actor: "user", resource: "p" }, setup: { user: { role: "a", name: "Ada", tags: [] } } });
      export const Venue = record("Venue", { validator: "./m.ts:venue", fields: { capacity: { type: "integer" }, code: { type: "string", server: true },
        rooms: { type: "array", items: { values: ["a", "b"] }, minLength: 1, maxLength: 3 } } });
      export const Booking = record("Booking", { validator: "./m.ts:booking", fields: { guests: { type: "integer" }, venueId: { references: "Venue" } },
        comparisons: [["guests", "<=", "venue.capacity"]] });`,
    ),
  });
  assert.deepEqual(gapsOf(await generateClean(p)), []);
  assert.equal(p.read("tests/generated/can_edit_test.ts").split('"Ada"').length, 2);
  assert.match(
    p.read("tests/generated/booking_record_test.ts"),
    /accepts[^\n]*guests equal to venue.capacity[^]*rejects guests just above venue.capacity/,
  );
});

Deno.test("the order of a cascade, a counter in the store, and what is marked toWrite", async () => {
  const store = (order) =>
    `import { DatabaseSync } from "node:sqlite"; import { sqliteStore } from "@specproof/core/sqlite";
    export const accept = (value: object) => ({ value });
    export const next = (state: string, event: string) => event === "close" ? "closed" : state;
    export function open() {
      const db = new DatabaseSync(":memory:");
      db.exec(\`CREATE TABLE shops (id INTEGER PRIMARY KEY, name TEXT, sales INTEGER DEFAULT 0);
        CREATE TABLE items (id INTEGER PRIMARY KEY, shopId REFERENCES shops);
        CREATE TABLE sales (id INTEGER PRIMARY KEY, shopId REFERENCES shops, itemId REFERENCES items);
        CREATE TRIGGER up AFTER INSERT ON sales BEGIN UPDATE shops SET sales = sales + 1 WHERE id = NEW.shopId; END;
        CREATE TRIGGER down AFTER DELETE ON sales BEGIN UPDATE shops SET sales = sales - 1 WHERE id = OLD.shopId; END;\`);
      const store = sqliteStore(db);
      return { ...store, delete(record: string, id: number) {
        for (const table of record === "Shop" ? ${
      JSON.stringify(order)
    } : []) db.prepare(\`DELETE FROM \${table} WHERE shopId = ?\`).run(id);
        store.delete(record, id);
      } };
    }`;
  using p = project({
    "m.ts": store(["sales", "items"]),
    "m.contract.ts": declaring(`const shared = { validator: "./m.ts:accept", store: "./m.ts:open" };
      export const Shop = record("Shop", { ...shared, fields: { name: { type: "string", maxLength: 5, toWrite: "validation" } } });
      export const Item = record("Item", { ...shared, fields: { shopId: { references: "Shop", onDelete: "cascade", server: true } } });
      export const Sale = record("Sale", { ...shared, fields: { shopId: { references: "Shop", onDelete: "cascade", counter: "sales", server: true },
        itemId: { references: "Item", onDelete: "restrict", server: true } } });
      export const door = stateMachine("./m.ts:next", { state: "state", states: ["open", "closed"], rejected: "unchanged", because: "x",
        events: { close: { from: "open", to: "closed" }, reopen: { from: "closed", to: "open", toWrite: true } } });`),
  });
  const { behavior_to_write } = await generateClean(p);
  assert.deepEqual(behavior_to_write.map(({ target }) => target), [
    "Shop.name: validation",
    "next: event reopen",
  ]);
  assert.match(p.read("tests/generated/sale_record_test.ts"), /Shop.sales counts each Sale/);
  p.write({ "m.ts": store(["items", "sales"]).replace(": state;", ': "open";') });
  assert.deepEqual(await failuresOf(p), [
    "Shop is deleted with a Sale and the Item that it holds on to",
    "next: event reopen is listed as unwritten, and all of its tests pass.",
  ]);
});
