import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import { boolean, define, integer, oneOf, suggest } from "../../mod.ts";
import { fromTyped } from "../../src/contract/value.ts";
import { OMITTED } from "../../src/codegen/arguments.ts";
import { callCode } from "../../src/codegen/suggested_call.ts";
import { allowedRows, contractOf, models, SEEDED } from "../support/models.ts";
import { codes, copyOfExample } from "../support/project.ts";
import { reportOf } from "../support/reports.ts";

const callsOf = ({ suggestions }) =>
  suggestions.map(({ inputs }) =>
    Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, fromTyped(value)]))
  );

Deno.test("covers add up to exactly the missing set, and the calls really cover it", async () => {
  const criteria = fc.constantFrom(
    "input-basics-v1",
    "pairwise-finite-v1",
    "pairwise-partitions-v1",
    "full-v1",
  );
  await fc.assert(
    fc.asyncProperty(
      models,
      criteria,
      fc.array(fc.nat(), { maxLength: 4 }),
      async (model, criterion, picks) => {
        const allowed = allowedRows(model).map((row) =>
          Object.fromEntries(row.map((level, column) => [`c${column}`, level]))
        );
        fc.pre(allowed.length > 0);
        const made = picks.map((pick) => allowed[pick % allowed.length]);
        const report = await reportOf(contractOf(model), criterion, made);
        const result = await suggest(report, { effort: "fast" });
        assert.deepEqual(
          result.suggestions.flatMap((row) => row.covers).sort(),
          report.missing.map((row) => row.id).sort(),
        );
        assert.ok(result.lower_bound <= result.suggestion_count);
        const after = await reportOf(contractOf(model), criterion, [...made, ...callsOf(result)]);
        assert.deepEqual([after.missing_count, after.outside_domain], [0, {}]);
      },
    ),
    SEEDED,
  );
});

Deno.test("a partition is passed as its lower end, and ungrouped inputs are left to the caller", async () => {
  const n = integer(0, 9, {
    partitions: { low: [0, 4], high: [5, 9] },
    allowGaps: false,
    allowOverlaps: false,
  });
  const contract = define("m.ts:f", {
    inputs: { n, on: boolean(), other: oneOf(["x"]) },
    combinations: { inputs: ["n", "on"], allAllowed: true },
  });
  const made = [[2, true], [2, false], [7, true]].map(([n, on]) => ({ n, on, other: "x" }));
  const result = await suggest(
    await reportOf(contract, "pairwise-partitions-v1", made, { tests_passed: false }),
  );
  assert.deepEqual([callsOf(result), result.suggestions[0].unassigned_inputs], [[{
    n: 5,
    on: false,
  }], ["other"]]);
  assert.deepEqual([result.minimality, result.assignment_scope, result.source_tests_passed], [
    "proven",
    "combination_group",
    false,
  ]);
});

Deno.test("calls follow the signature", () => {
  const parameters = [
    { name: "logger", position: 0, path: [] },
    { name: "mode", position: 1, path: ["a-b", 1] },
    { name: "skipped", position: 2, path: [], optional: true },
    { name: "o", position: 3, path: [], optional: true },
    { name: "rest", position: 4, path: [], rest: true },
  ];
  const partOf = ([name, code]) => [name, code === undefined ? OMITTED : { kind: "code", code }];
  const text = (target, values) =>
    callCode(
      { module: "my-file.ts", ...target },
      parameters,
      new Map(Object.entries(values).map(partOf)),
    );
  assert.equal(
    text({ owner: "default" }, { mode: "1", "o.x.__proto__": "2" }),
    'myFile(logger, { "a-b": [undefined, 1] }, undefined, { x: { ["__proto__"]: 2 } })',
  );
  assert.equal(
    text({ owner: "URLSet", member: "add", onInstance: true }, {
      mode: "undefined",
      "o.x": undefined,
    }),
    "urlSet.add(logger, {})",
  );
});

Deno.test("the command rejects stale, incomplete and inconsistent reports", async (t) => {
  using p = copyOfExample("delivery_pairs");
  const { report } = await p.test(["--criterion", "pairwise-finite-v1"]);
  assert.match(
    (await p.run("suggest")).out,
    /deliver\(\{ expedited: true, notify: true \}\)[^]*No fewer can/,
  );
  const hit = { ...report.missing[0], status: "exercised", hits: 1 };
  const edits = {
    running: [{ completion: "running" }, "incomplete_report"],
    "no result": [{ tests_passed: null }, "incomplete_report"],
    digest: [{ contract_digest: "0" }, "stale_report"],
    count: [{ missing_count: 0 }, "invalid_report"],
    projection: [{ missing: [] }, "invalid_report"],
    status: [{ obligations: [...report.exercised, hit] }, "invalid_report"],
    hits: [
      { obligations: [...report.exercised, { ...report.missing[0], hits: 1 }] },
      "invalid_report",
    ],
    value: [{
      obligations: [...report.exercised, {
        ...report.missing[0],
        inputs: report.exercised[0].inputs,
      }],
    }, "invalid_report"],
    scope: [{ scope: { ...report.scope, input_scope: [] } }, "invalid_report"],
    shape: [{ obligations: [null] }, "invalid_report"],
    schema: [{ schema_version: 2 }, "unsupported_version"],
  };
  for (const [name, [edit, expected]] of Object.entries(edits)) {
    await t.step(name, async () => {
      p.write({ "edited.json": { ...report, ...edit } });
      const { code, json } = await p.json("suggest", "--report", "edited.json");
      assert.deepEqual([code, json.kind, codes(json.errors)], [2, "suggestions", [expected]]);
    });
  }
});
