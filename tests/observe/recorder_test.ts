import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import { boolean, define, integer } from "../../mod.ts";
import { Evidence } from "../../src/evidence/evidence.ts";
import { Recorder } from "../../src/recorder/recorder.ts";
import { planProject } from "../../src/plan/plan.ts";
import { coverageOf } from "../../src/evidence/coverage.ts";
import { allowedRows, contractOf, isAllowed, models, SEEDED } from "../support/models.ts";
import { labels } from "../support/project.ts";

async function record(contract, calls) {
  const { targets: [target] } = await planProject(contract, { criterion: "full-v1" });
  const recorder = new Recorder(target.layout);
  calls.forEach((call, index) => {
    recorder.enter(...call);
    if (index === 3) recorder.tally();
  });
  const evidence = new Evidence();
  evidence.add(recorder.tally());
  const coverage = coverageOf(target, evidence);
  return {
    ...coverage,
    having: (status) => labels(coverage.rows.filter((row) => row.status === status)),
  };
}

Deno.test("hits equal a naive count of the valid, allowed calls", async () => {
  const calls = fc.array(fc.array(fc.nat(3), { minLength: 5, maxLength: 5 }), {
    maxLength: 30,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(models, calls, async (model, calls) => {
      fc.pre(allowedRows(model).length > 0);
      const { rows, summary, outside, forbidden } = await record(contractOf(model), calls);
      const inDomain = calls.filter((call) =>
        model.sizes.every((size, column) => call[column] < size)
      );
      const valid = inDomain.filter((call) => isAllowed(model, call));
      assert.deepEqual(
        [summary.calls, outside?.count ?? 0, forbidden?.count ?? 0],
        [calls.length, calls.length - valid.length, inDomain.length - valid.length],
      );
      labels(rows).forEach((label, at) => {
        const has = (call) => label.split(" ").every((term) => call[term[1]] === Number(term[3]));
        assert.equal(rows[at].hits, valid.filter(has).length);
      });
    }),
    SEEDED,
  );
});

Deno.test("counts when there are too many kinds of call for a counter each", async () => {
  const inputs = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`b${at}`, boolean()]));
  const contract = define("m.ts:f", {
    inputs,
    combinations: { inputs: Object.keys(inputs), allAllowed: true },
  });
  const { rows } = await record(contract, Array(5).fill(Array(30).fill(true)));
  assert.deepEqual(
    rows.filter((row) => row.hits > 0).map((row) => row.hits),
    Array(30 + 435).fill(5),
  );
});

Deno.test("an object outside a domain is evidence, and leaves collection whole", async () => {
  const contract = define("m.ts:f", { inputs: { n: integer(0, 1), b: boolean() } });
  const { having, outside, summary } = await record(contract, [[{ valueOf: assert.fail }, true], [
    0.5,
    true,
  ], [-0, false]]);
  assert.deepEqual(having("exercised"), ["n=0", "b=false"]);
  assert.deepEqual([outside.count, outside.witness, summary.completion_percent], [
    2,
    "invalid_tuple",
    50,
  ]);
});

Deno.test("dotted paths run no getter or trap, and what they hide is unknown", async () => {
  const contract = define("m.ts:f", { inputs: { "o.a.flag": boolean({ default: false }) } });
  const trap = new Proxy({}, new Proxy({}, { get: () => assert.fail("A trap ran") }));
  const getter = Object.defineProperty({}, "flag", { get: () => assert.fail("A getter ran") });
  for (
    const hidden of [trap, { a: trap }, { a: getter }, { a: Object.create(getter) }, {
      a: Object.create(trap),
    }]
  ) {
    const { having, summary } = await record(contract, [[hidden], [undefined]]);
    assert.deepEqual([having("exercised"), having("unknown"), summary.completion_percent], [
      ["o.a.flag=false"],
      ["o.a.flag=true"],
      null,
    ]);
  }
  const inherited = await record(contract, [[{ a: Object.create({ flag: true }) }], [{ a: null }]]);
  assert.equal(inherited.summary.completion_percent, 100);
});
