import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import { record } from "../../src/generate/mod.ts";
import { compileRecord } from "../../src/generate/records/compile_record.ts";
import { examplesOf } from "../../src/generate/records/examples.ts";
import { RecordFinder } from "../../src/generate/records/record_finder.ts";
import { labels, project } from "../support/project.ts";
import { declaring } from "./support.ts";

const NAMES = ["a", "b", "c"];
const HOLDS = {
  "<": (x, y) => x < y,
  "<=": (x, y) => x <= y,
  ">": (x, y) => x > y,
  ">=": (x, y) => x >= y,
  "==": (x, y) => x === y,
  "!=": (x, y) => x !== y,
};
const bounds = fc.tuple(fc.integer({ min: 100, max: 106 }), fc.nat(4)).map(([min, more]) => ({
  min,
  max: min + more,
}));
const comparison = fc.tuple(
  fc.shuffledSubarray(NAMES, { minLength: 2, maxLength: 2 }),
  fc.constantFrom(...Object.keys(HOLDS)),
)
  .map(([[left, right], operator]) => [left, operator, right]);

Deno.test("an example is found exactly where brute force finds one, and breaks only its own rule", async () => {
  await fc.assert(
    fc.property(
      fc.tuple(bounds, bounds, bounds),
      fc.array(comparison, { maxLength: 3 }),
      fc.integer({ min: 100, max: 110 }),
      (ends, comparisons, cap) => {
        const model = compileRecord(record("R", {
          validator: "./m.ts:f",
          fields: {
            ...Object.fromEntries(
              NAMES.map((name, at) => [name, { type: "integer", ...ends[at] }]),
            ),
            capped: { type: "boolean" },
          },
          comparisons,
          conditions: [{ when: { capped: true }, rules: { c: { max: cap } } }],
        }));
        // The rules once more, in the order in which the model lists those that can be broken here.
        const tests = [
          ...NAMES.flatMap((
            name,
            at,
          ) => [(row) => row[name] >= ends[at].min, (row) => row[name] <= ends[at].max]),
          ...comparisons.map(([left, operator, right]) => (row) =>
            HOLDS[operator](row[left], row[right])
          ),
          (row) => !row.capped || row.c <= cap,
        ];
        const rules = model.rules.filter(({ text }) => !/required|whole/.test(text));
        const brokenBy = (row) => tests.flatMap((test, at) => test(row) ? [] : [at]).join();
        const span = Array.from({ length: 15 }, (_, at) => 98 + at);
        const rows = span.flatMap((a) =>
          span.flatMap((b) =>
            span.flatMap((c) => [false, true].map((capped) => ({ a, b, c, capped })))
          )
        );
        const byBroken = Map.groupBy(rows, brokenBy);

        const finder = new RecordFinder(model);
        assert.equal(finder.unmet.length === 0, byBroken.has(""));
        if (!byBroken.has("")) return;
        for (const { rule, isValid, label, values } of examplesOf(finder)) {
          if (!rules.includes(rule)) continue;
          const expected = isValid ? "" : `${rules.indexOf(rule)}`;
          const [, offset, word] = / (just below|just above|equal to)? ?(\w+)/.exec(label);
          const shift = { "just below": -1, "just above": 1 }[offset] ?? 0;
          const isAtSide = (row) =>
            row[rule.field] === (offset ? row[word] + shift : Number(word)) &&
            (!label.includes("when") || row.capped === label.endsWith("true"));
          if (!values) {
            assert.ok(!byBroken.get(expected)?.some(isAtSide), label);
            continue;
          }
          const row = Object.fromEntries([...finder.base, ...values]);
          assert.deepEqual([brokenBy(row), isAtSide(row)], [expected, true], label);
        }
      },
    ),
    { seed: 1, numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 150) },
  );
});

const FIELDS = `{
  name: { type: "string", minLength: 1, maxLength: 3, excluding: ["a", "root"] },
  code: { type: "string", format: /^[A-Z]{2}$/, optional: true },
  size: { values: [1, 2] },
  price: { type: "number", min: s.open(0), nullable: true },
  born: { type: "date", max: "2020-01-01" },
  day: { type: "day", min: "2020-01-01" },
}`;

Deno.test("a run measures a record's validator, and the generated tests cover its plan", async () => {
  using p = project({
    "m.ts": `export const validate = (input: object, _strict?: boolean) => [];
      export const picking = ({ name: _who, size: _size = 1, ..._rest }: Record<string, unknown>) => [];`,
    "m.contract.ts": declaring(`export default [
      record("Whole", { validator: "./m.ts:validate", fields: ${FIELDS} }),
      record("Picked", { validator: "./m.ts:picking", fields: ${FIELDS} })];`),
    "m_test.ts": `import { validate } from "./m.ts";
      Deno.test("t", () => void validate({ name: "abc", code: "x", size: 3, price: 0, born: new Date(0), day: "2020-01-01" }));`,
  });
  const { code, report } = await p.test();
  assert.equal(code, 0);
  assert.deepEqual(labels(report.exercised).filter((label) => !label.includes("=any")), [
    "input.name=string(3)",
    'input.code=<"not in its format">',
    "input.price=0",
    'input.day="2020-01-01"',
  ]);
  assert.ok(
    ["input.name=string(4)", "input.price=null", "_who=undefined", "_rest.price=0.01"].every((
      label,
    ) => labels(report.missing).includes(label)),
  );
  assert.match((await p.run("suggest")).out, /validate\(\{ name: /);
  assert.equal((await p.test(["--criterion", "pairwise-finite-v1"])).report.errors.length, 0);

  await p.run("generate");
  const { report: generated } = await p.test([], ["tests/generated"]);
  // No string breaks only the rule against "root", so generate lists that as a gap too.
  assert.deepEqual(labels(generated.missing), ['_who="root"', 'input.name="root"']);
});

Deno.test("a validator that cannot be measured is named, and stops nothing", async () => {
  const fields = `{ on: { type: "boolean" } }`;
  using p = project({
    "m.ts": `export const schema = { "~standard": { validate: (value: object) => ({ value }) } };
      export const shared = (input: object) => ({ value: input });
      export const own = (input: object) => ({ value: input });`,
    "m.contract.ts": declaring(`export default [
      record("A", { validator: "./m.ts:schema", fields: ${fields} }),
      record("B", { validator: "./m.ts:shared", fields: ${fields} }),
      record("C", { validator: "./m.ts:shared", fields: ${fields} }),
      record("D", { validator: "./later.ts:f", fields: ${fields} }),
      record("E", { validator: "./m.ts:own", fields: ${fields} })];`),
    "m_test.ts": `Deno.test("t", () => {});`,
  });
  const { code, report } = await p.test();
  assert.deepEqual([code, report.scope.targets], [0, ["m.ts:own"]]);
  assert.deepEqual(report.scope.unmeasured_records.map(({ record }) => record), [
    "A",
    "B",
    "C",
    "D",
  ]);
  assert.match(
    (await p.run("report")).out,
    /Not measured: B, C, because m.ts:shared validates several/,
  );
});
