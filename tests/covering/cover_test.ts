import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import { cover } from "../../src/covering/cover.ts";
import { runJob } from "../../src/covering/job.ts";
import { fieldOfAtLeast } from "../../src/covering/constructions/field.ts";
import { TupleSpace } from "../../src/covering/tuple_space.ts";
import { verifySuite } from "../../src/covering/verify.ts";
import { allowedRows, isAllowed, models, SEEDED, subsets, tuplesOf } from "../support/models.ts";

const spaceOf = ({ sizes }, strength) =>
  new TupleSpace(sizes, [{ columns: [...sizes.keys()], strength }]);
const uniform = (size, count) => ({ sizes: Array(count).fill(size), forbidden: [] });
const rule = (...pairs) => pairs.map(([column, level]) => ({ column, levels: [level] }));

function suite(model, strength = 2, options = {}) {
  const { rows, ...rest } = runJob(cover(model, spaceOf(model, strength), options));
  return { rows: rows.map((row) => [...row.subarray(0, model.sizes.length)]), ...rest };
}

Deno.test("covers exactly the possible tuples with allowed rows, at any strength and effort", async () => {
  await fc.assert(
    fc.property(
      models,
      fc.integer({ min: 1, max: 4 }),
      fc.constantFrom("fast", "fast", "default"),
      (model, asked, effort) => {
        const strength = Math.min(asked, model.sizes.length);
        const { rows, lowerBound, tupleCount } = suite(model, strength, { effort });
        const possible = tuplesOf(allowedRows(model), strength);
        assert.ok(rows.every((row) => isAllowed(model, row)) && lowerBound <= rows.length);
        assert.deepEqual([tuplesOf(rows, strength), tupleCount], [possible, possible.size]);
      },
    ),
    SEEDED,
  );
});

Deno.test("no smaller suite than the lower bound exists", async () => {
  await fc.assert(
    fc.property(models, (model) => {
      const rows = allowedRows(model);
      fc.pre(rows.length > 0 && rows.length <= 12);
      const size = tuplesOf(rows, 2).size;
      assert.ok(
        subsets(rows, suite(model).lowerBound - 1).every((fewer) => tuplesOf(fewer, 2).size < size),
      );
    }),
    { ...SEEDED, numRuns: 80 },
  );
});

Deno.test("reaches the known optimum of small and uniform models", () => {
  const optima = [
    [2, 3, 2, 4],
    [2, 4, 3, 8],
    [2, 10, 2, 6],
    [3, 4, 2, 9],
    [7, 8, 2, 49],
    [8, 9, 2, 64],
    [9, 10, 2, 81],
    [4, 6, 3, 64],
    [5, 6, 4, 625],
  ];
  for (const [size, count, strength, rows] of optima) {
    assert.equal(suite(uniform(size, count), strength).rows.length, rows, `${size}^${count}`);
  }
  assert.equal(tuplesOf(suite(uniform(2, 4), 3).rows, 3).size, 32);
  assert.equal(suite({ sizes: [2, 2], forbidden: [rule([0, 1], [1, 1])] }).rows.length, 3);
});

Deno.test("layered and cyclic constructions beat search", () => {
  assert.ok(suite(uniform(5, 10)).rows.length <= 36);
  assert.ok(suite(uniform(7, 40), 2, { effort: "fast" }).rows.length <= 91);
  assert.ok(suite(uniform(5, 12), 3, { effort: "fast" }).rows.length <= 245);
});

Deno.test("fields obey the distributive law, and have inverses", () => {
  for (const least of [2, 3, 4, 6, 8, 9, 16, 25, 27]) {
    const { order, add, multiply } = fieldOfAtLeast(least);
    const all = [...Array(order).keys()];
    for (const a of all.slice(1)) {
      assert.equal(new Set(all.map((b) => multiply(a, b))).size, order);
      assert.ok(
        all.every((b) =>
          all.every((c) => multiply(a, add(b, c)) === add(multiply(a, b), multiply(a, c)))
        ),
      );
    }
  }
});

Deno.test("calls share no state, and the seed alone changes the rows", () => {
  const model = uniform(3, 7);
  const first = suite(model, 2, { effort: "fast" }).rows;
  assert.notDeepEqual(suite(model, 2, { effort: "fast", seed: 2 }).rows, first);
  assert.deepEqual(suite(model, 2, { effort: "fast" }).rows, first);
});

Deno.test("one switch that gates many inputs does not stall", () => {
  const forbidden = Array.from(
    { length: 60 },
    (_, at) => [rule([0, 0], [at + 1, 1]), rule([0, 0], [at + 1, 2])],
  ).flat();
  assert.ok(
    suite({ sizes: [2, ...Array(60).fill(3)], forbidden }, 2, { effort: "fast" }).rows.length < 40,
  );
});

Deno.test("stopping early gives a complete suite", () => {
  const model = uniform(6, 30);
  const job = cover(model, spaceOf(model, 2), { effort: "max" });
  let step = job.next();
  while (!step.done) step = job.next(true);
  assert.equal(tuplesOf(step.value.rows.map((row) => [...row.subarray(0, 30)]), 2).size, 435 * 36);
});

Deno.test("refuses too many tuples or rows before the work", () => {
  assert.throws(() => spaceOf(uniform(10, 100), 3), {
    code: "combination_limit_exceeded",
    message: /161,700,000 tuples/,
  });
  assert.throws(() => suite(uniform(101, 2)), {
    code: "combination_limit_exceeded",
    message: /10,201 rows/,
  });
});

Deno.test("the verifier catches a forbidden row and a missing tuple", () => {
  const model = { sizes: [2, 2], forbidden: [rule([0, 1], [1, 1])] };
  const space = spaceOf(model, 2);
  const rows = [[0, 0], [0, 1], [1, 0], [1, 1]].map((row) => space.newRow(row));
  assert.throws(() => verifySuite(model, space, rows), /forbidden row/);
  assert.throws(() => verifySuite(model, space, rows.slice(0, 3)), /misses a tuple/);
});
