import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import * as s from "../../mod.ts";
import { canAgree } from "../../src/contract/outcome.ts";
import { buildSample } from "../../src/contract/sample.ts";
import { sampleCode } from "../../src/codegen/literal.ts";
import { showValue, toTyped } from "../../src/contract/value.ts";
import { assertMatches } from "../../src/generate/support.ts";
import { SEEDED } from "../support/models.ts";

Deno.test("each kind of value is built, written as code and shown alike", () => {
  const primitives = [
    "é\n",
    7,
    -0,
    0.5,
    NaN,
    -Infinity,
    2n ** 70n,
    true,
    null,
    undefined,
    Symbol.for("a b"),
  ];
  const pairs = [
    ...primitives.map((value) => [toTyped(value), value]),
    [{ kind: "date", value: new Date(5).toJSON() }, new Date(5)],
    [{ kind: "sized", of: "Map", size: 2 }, new Map([[0, 0], [1, 0]])],
    [{ kind: "sized", of: "Set", size: 2 }, new Set([0, 1])],
    [{ kind: "sized", of: "array", size: 5, item: toTyped("x") }, Array(5).fill("x")],
    [{ kind: "present", of: "object" }, {}],
  ];
  for (const [sample, value] of pairs) {
    assert.deepEqual(buildSample(sample), value);
    assert.deepEqual(new Function(`return ${sampleCode(sample, "{}")}`)(), value);
  }
  const categories = [{ kind: "category", name: "word" }, {
    kind: "partition",
    name: "low",
    lower: "0",
    upper: "4",
  }];
  const shown = [...pairs.map(([sample]) => sample), ...categories].map(showValue);
  assert.equal(new Set(shown).size, shown.length);
});

Deno.test("two outcomes agree exactly when some result meets both", async () => {
  const leaves = ["ab", "b"];
  const objects = leaves.flatMap((a) => [{ a }, { b: a }, ...leaves.map((b) => ({ a, b }))]);
  const results = [...leaves, ...objects, ...objects.map((one) => [one])];
  const outcome = fc.oneof(
    fc.record({ kind: fc.constant("returns"), expected: fc.constantFrom(...results) }),
    fc.record({ kind: fc.constant("matches"), expected: fc.constantFrom(...results, { a: /^a/ }) }),
    fc.record({
      kind: fc.constant("throws"),
      error: fc.constantFrom("Error", "RangeError", "TypeError"),
    }),
  );
  const meets = ({ kind, expected, error }, result) => {
    if (kind === "throws") return result instanceof globalThis[error];
    try {
      (kind === "returns" ? assert.deepEqual : assertMatches)(result, expected);
      return true;
    } catch {
      return false;
    }
  };
  const all = [...results, new RangeError(), new TypeError()];
  await fc.assert(
    fc.property(
      outcome,
      outcome,
      (a, b) => canAgree(a, b) === all.some((result) => meets(a, result) && meets(b, result)),
    ),
    { ...SEEDED, numRuns: 600 },
  );
});

Deno.test("cases meet each relation between any two kinds of ordered input", () => {
  const domains = [
    () => s.integer(0, 3),
    () => s.number(s.open(0), 2.5),
    () => s.date(new Date(1), new Date(4)),
    () => s.string(1, 2),
  ];
  const measure = (value) => value.length ?? Number(value);
  for (const a of domains) {
    for (const b of domains) {
      const rows = s.cases(
        s.define("m.ts:f", { inputs: { a: a(), b: b(), order: s.relation("a", "b") } }),
      );
      for (const { a, b, order } of rows) {
        assert.equal(["less", "equal", "greater"][Math.sign(measure(a) - measure(b)) + 1], order);
      }
      assert.equal(new Set(rows.map(({ order }) => order)).size, 3);
    }
  }
});

Deno.test("cases cover every tuple at each strength and effort", () => {
  const names = [..."abcdefg"];
  const contract = s.define("m.ts:f", {
    inputs: Object.fromEntries(names.map((name) => [name, s.boolean()])),
  });
  for (const strength of [1, 2, 3, 4, 5, 6, "all"]) {
    const width = strength === "all" ? names.length : strength;
    const rows = s.cases(contract, { strength, effort: width < 3 ? "max" : "fast" });
    for (let mask = 0; mask < 2 ** names.length; mask++) {
      const chosen = names.filter((_, bit) => mask >> bit & 1);
      if (chosen.length === width) {
        assert.equal(
          new Set(rows.map((row) => `${chosen.map((name) => row[name])}`)).size,
          2 ** width,
        );
      }
    }
  }
});
