import assert from "node:assert/strict";
import { record } from "../../src/generate/mod.ts";
import { fixTime } from "../../src/generate/support.ts";
import { project } from "../support/project.ts";
import { declaring, gapsOf, generateClean } from "./support.ts";

const MEMBER = declaring(`export default record("Member", {
  validator: "./schema.ts:schema",
  fields: {
    handle: { type: "string", minLength: 3, maxLength: 12, format: /^[a-z][a-z0-9_]*$/, normalize: ["trim"] },
    email: { type: "string", format: "email", maxLength: 100 },
    site: { type: "string", format: "url", optional: true },
    key: { type: "string", format: "uuid" },
    score: { type: "number", min: s.open(0), max: 5 },
    plan: { values: ["free", "paid"] },
    active: { type: "boolean" },
    born: { type: "date", min: "1900-01-01", nullable: true },
    low: { type: "integer" },
    high: { type: "integer" },
  },
  comparisons: [["high", ">=", "low"]],
});`);

const SCHEMAS = {
  zod: `import { z } from "npm:zod@4";
    export const schema = z.object({
      handle: z.string().trim().min(3).max(12).regex(/^[a-z][a-z0-9_]*$/), email: z.email().max(100), site: z.url().optional(),
      key: z.uuid(), score: z.number().gt(0).max(5), plan: z.enum(["free", "paid"]), active: z.boolean(),
      born: z.date().min(new Date("1900-01-01")).nullable(), low: z.int(), high: z.int(),
    }).refine(({ low, high }) => high >= low, { path: ["high"] });`,
  valibot: `import * as v from "npm:valibot@1";
    const whole = v.pipe(v.number(), v.integer());
    export const schema = v.pipe(v.object({
      handle: v.pipe(v.string(), v.trim(), v.minLength(3), v.maxLength(12), v.regex(/^[a-z][a-z0-9_]*$/)),
      email: v.pipe(v.string(), v.email(), v.maxLength(100)), site: v.optional(v.pipe(v.string(), v.url())), key: v.pipe(v.string(), v.uuid()),
      score: v.pipe(v.number(), v.gtValue(0), v.maxValue(5)), plan: v.picklist(["free", "paid"]), active: v.boolean(),
      born: v.nullable(v.pipe(v.date(), v.minValue(new Date("1900-01-01")))), low: whole, high: whole,
    }), v.forward(v.check(({ low, high }) => high >= low), ["high"]));`,
};

for (const [library, schema] of Object.entries(SCHEMAS)) {
  Deno.test(`a record tests a ${library} schema`, async () => {
    using p = project({ "schema.ts": schema, "member.contract.ts": MEMBER });
    assert.equal((await p.run("check")).code, 0);
    const result = await generateClean(p);
    assert.deepEqual(gapsOf(result), []);
    assert.ok(result.verification.passed > 30);
    p.write({ "schema.ts": schema.replace("(12)", "(13)") });
    assert.match(
      (await p.run("generate", "--verify")).text,
      /rejects handle of 13 characters" failed[^]*1 problem/,
    );
  });
}

Deno.test("what cannot be set up is listed as a gap, and no test stands for it", async () => {
  using p = project({
    "m.contract.ts": declaring(`const [validator, store] = ["./m.ts:validate", "./m.ts:open"];
      export default [
        record("Hen", { validator, store, fields: { eggId: { references: "Egg", onDelete: "cascade" } } }),
        record("Egg", { validator, store, fields: { henId: { references: "Hen" } } }),
        record("Kid", { validator, store, fields: { childId: { references: "Kid", nullable: true, onDelete: "nullify" } } }),
        record("Pin", { validator, fields: { code: { type: "string", format: /^\\d{4}$/, maxLength: 4, unique: true } } }),
        record("Odd", { validator, fields: { word: { type: "string", format: /^(\\w{3})x\\1$/ } } }),
      ];`),
  });
  const result = await generateClean(p);
  assert.deepEqual(gapsOf(result), [
    "Hen is deleted with the Egg of its eggId: The required references of Hen and Egg form a cycle.",
    "Every rule of Odd: No Odd was found in which word matches /^(\\w{3})x\\1$/.",
    "Pin rejects code of 5 characters: No value was found that breaks only the rule that code has at most 4 characters.",
    "Pin refuses a second with the same code: Pin names no store.",
    "Pin stores a second with another code: Pin names no store.",
  ]);
  assert.match(
    p.read("tests/generated/odd_factory.ts"),
    /Caution: this sample may break the rule that word matches/,
  );
  assert.ok(!p.exists("tests/generated/odd_record_test.ts"));
});

Deno.test("factories progress, rewind and take overrides", async () => {
  using p = project({
    "m.contract.ts": declaring(
      `export default record("Seat", { validator: "./m.ts:validate", fields: {
      row: { type: "integer", min: 1, max: 3, unique: true }, label: { type: "string", unique: true } } });`,
    ),
  });
  await p.run("generate");
  const { buildSeat } = await import(`file://${p.path("tests/generated/seat_factory.ts")}`);
  const { rewindSequences } = await import(`file://${p.path("tests/generated/support.ts")}`);
  assert.deepEqual([1, 2, 3].map(() => buildSeat().row), [1, 2, 3]);
  assert.equal(buildSeat({ row: 2 }).row, 2);
  assert.throws(() => buildSeat(), /Seat.row has only 3/);
  rewindSequences();
  assert.deepEqual(buildSeat(), { row: 1, label: "label5" });
});

Deno.test("a mistake in a record names its place and the nearest right word", () => {
  const declare = (field, more) => () =>
    record("Guest", { validator: "./m.ts:f", fields: { name: field }, ...more });
  assert.throws(declare({ type: "strng" }), /"string"/);
  assert.throws(declare({ type: "string", maxlength: 3 }), /maxLength/);
  assert.throws(declare({ type: "text" }), /choices are string, integer/);
  assert.throws(declare({ type: "integer", min: 5, max: 1 }), /reversed/);
  assert.throws(
    declare({ type: "string", format: /^\d+$/, example: "abc" }),
    /"abc" breaks the rule/,
  );
  assert.throws(
    declare({ values: ["a"] }, { conditions: [{ when: { name: "c" }, rules: {} }] }),
    /"c" breaks the rule/,
  );
  assert.throws(declare({ type: "string", min: 3 }), /min does not apply/);
  assert.throws(declare({ references: "Room", onDelete: "nullify" }), /optional or nullable/);
  assert.throws(declare({ type: "day" }, { comparisons: [["nme", "<", "now"]] }), /"name"/);
});

Deno.test("the advice for a record that cannot be stored does not depend on its name", async () => {
  using p = project({
    "m.contract.ts": declaring(`export default record("Bicycle", {
      validator: "./m.ts:validate", store: "./m.ts:open",
      fields: { word: { type: "string", format: /^(\\w{3})x\\1$/ }, code: { type: "integer", unique: true } } });`),
  });
  const gaps = (await p.json("generate")).json.coverage_to_complete;
  const stored = gaps.find(({ behavior }) => behavior.includes("refuses a second"));
  assert.match(stored.next_step, /^Correct the record/);
});

Deno.test("a fixed time holds for Temporal too, and ends with its block", () => {
  {
    using _ = fixTime(new Date("2020-02-29T23:30:00Z"));
    assert.equal(Temporal.Now.instant().epochMilliseconds, Date.now());
    assert.equal(`${Temporal.Now.plainDateISO("Asia/Tokyo")}`, "2020-03-01");
  }
  assert.ok(Temporal.Now.plainDateISO().year > 2020);
});
