import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import { bigint, boolean, define, exclude, inPartition, integer, oneOf, plan } from "../../mod.ts";
import { allowedRows, allRows, contractOf, models, SEEDED, tuplesOf } from "../support/models.ts";
import { codes, labels } from "../support/project.ts";

const strict = { allowGaps: false, allowOverlaps: false };
const age = () => integer(0, 120, { partitions: { minor: [0, 17], adult: [18, 120] }, ...strict });
const planned = async (inputs) => labels((await plan(define("m.ts:f", { inputs }))).obligations);
const booleans = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`b${at}`, boolean()]));

Deno.test("plans edges and partition boundaries", async () => {
  assert.deepEqual(await planned({ age: age() }), [0, 1, 17, 18, 119, 120].map((n) => `age=${n}`));
  assert.deepEqual(await planned({ n: integer(5, 5) }), ["n=5"]);
  assert.deepEqual(await planned({ n: bigint(0n, 2n ** 64n) }), [
    "n=0n",
    "n=1n",
    "n=18446744073709551615n",
    "n=18446744073709551616n",
  ]);
});

Deno.test("keeps look-alike values apart", async () => {
  const values = [undefined, null, false, 0, "0", 0n, Symbol.for("0"), 0.5, NaN, -0, 0];
  assert.deepEqual(
    await planned({ v: oneOf(values) }),
    ["undefined", "null", "false", "0", '"0"', "0n", 'Symbol.for("0")', "0.5", "NaN", "-0"].map((
      key,
    ) => `v=${key}`),
  );
});

Deno.test("required and excluded pairs equal brute force", async () => {
  await fc.assert(
    fc.asyncProperty(models, async (model) => {
      const result = await plan(contractOf(model), { criterion: "pairwise-finite-v1" });
      const rows = allowedRows(model);
      if (rows.length === 0) {
        return assert.deepEqual([codes(result.findings), result.obligations], [[
          "unsatisfiable_combinations",
        ], []]);
      }
      const expected = tuplesOf(rows, 2);
      assert.deepEqual(labels(result.obligations).sort(), [...expected].sort());
      assert.equal(
        result.excluded_pairs.length,
        tuplesOf(allRows(model.sizes), 2).size - expected.size,
      );
    }),
    SEEDED,
  );
});

Deno.test("a chain of 60 booleans excludes pairs through third inputs", async () => {
  const inputs = booleans(60);
  const forbid = Array.from(
    { length: 59 },
    (_, at) => ({ when: { [`b${at}`]: true, [`b${at + 1}`]: false }, because: `link ${at}` }),
  );
  const result = await plan(
    define("m.ts:f", { inputs, combinations: { inputs: Object.keys(inputs), forbid } }),
    { criterion: "pairwise-finite-v1" },
  );
  assert.deepEqual([result.obligations.length, result.excluded_pairs.length], [1770 * 3, 1770]);
  assert.deepEqual(result.excluded_pairs.find(({ inputs }) => inputs.b0 && inputs.b2).because, [
    "link 0",
    "link 1",
  ]);
});

Deno.test("refuses past the row limit, with the count, and --max-rows lifts it", async () => {
  const inputs = booleans(72);
  const contract = define("m.ts:f", {
    inputs,
    combinations: { inputs: Object.keys(inputs), allAllowed: true },
  });
  const criterion = "pairwise-finite-v1";
  await assert.rejects(plan(contract, { criterion }), {
    code: "combination_limit_exceeded",
    message: /10,224 rows.*\n.*--max-rows 10224/,
  });
  assert.equal((await plan(contract, { criterion, maxRows: 10224 })).obligations.length, 10224);
});

Deno.test("each criterion takes what it can measure", async () => {
  const lone = define("m.ts:g", { inputs: { x: boolean() } });
  const grouped = define("m.ts:f", {
    inputs: { age: age(), vip: boolean() },
    combinations: {
      inputs: ["age", "vip"],
      forbid: [{ when: { age: inPartition("minor") }, because: "r" }],
    },
  });
  await assert.rejects(plan(grouped, { criterion: "pairwise-finite-v1" }), {
    code: "unsupported_criterion",
  });
  await assert.rejects(plan([grouped, lone], { criterion: "pairwise-partitions-v1" }), {
    code: "missing_combinations",
  });
  assert.deepEqual((await plan([grouped, lone])).unmeasured_groups, ["m.ts:f"]);
  const pairs = (await plan(grouped, { criterion: "pairwise-partitions-v1" })).obligations;
  assert.deepEqual(pairs[0].inputs.age, {
    kind: "partition",
    name: "adult",
    lower: "18",
    upper: "120",
  });
  const full = await plan([grouped, lone], { criterion: "full-v1" });
  assert.deepEqual(labels(full.obligations).slice(0, 4), [
    "age=18",
    "age=119",
    "age=120",
    "vip=false",
  ]);
  assert.equal(full.obligations.length, 3 + 2 + 2 + 2);
});

Deno.test("the digest follows meaning, and not order, reasons or the form", async () => {
  const digest = async (inputs) => (await plan(define("m.ts:f", { inputs }))).contract_digest;
  const base = await digest({ a: oneOf([1, 2]), b: boolean(), c: exclude("one") });
  assert.equal(
    await digest({ c: exclude("two"), b: oneOf([true, false]), a: oneOf([2, 1]) }),
    base,
  );
  const json = JSON.parse(
    JSON.stringify(
      define("m.ts:f", { inputs: { a: oneOf([1, 2]), b: boolean(), c: exclude("one") } }),
    ),
  );
  assert.equal((await plan(json)).contract_digest, base);
  assert.notEqual(await digest({ a: oneOf([1, "2"]), b: boolean(), c: exclude("one") }), base);
  assert.notEqual(
    await digest({ a: oneOf([1, 2]), b: boolean({ default: true }), c: exclude("one") }),
    base,
  );
  assert.notEqual(await digest({ a: oneOf([1, 2]), b: boolean(), d: exclude("one") }), base);
});

Deno.test("constructor and __proto__ are ordinary names", async () => {
  const inputs = {
    constructor: boolean(),
    __proto__: integer(0, 1, { partitions: { __proto__: [0, 0], toString: [1, 1] }, ...strict }),
  };
  const contract = define("m.ts:f", {
    inputs,
    combinations: { inputs: ["constructor", "__proto__"], allAllowed: true },
  });
  const { obligations } = await plan(contract, { criterion: "pairwise-partitions-v1" });
  assert.equal(labels(obligations)[0], "__proto__=__proto__[0..0] constructor=false");
  assert.deepEqual(Object.keys(obligations[0].inputs), ["__proto__", "constructor"]);
});
