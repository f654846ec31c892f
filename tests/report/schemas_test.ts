import assert from "node:assert/strict";
import { Ajv2020 } from "npm:ajv@8/dist/2020.js";
import { copyOfExample, inFolder, REPO } from "../support/project.ts";

/** Closed, so that a field which the schema does not describe fails too. */
function validate(kind, document) {
  const schema = JSON.parse(
    inFolder(REPO).read(`docs/schemas/${kind}.schema.json`),
    (_, value) =>
      value?.required && value.properties ? { ...value, additionalProperties: false } : value,
  );
  const ajv = new Ajv2020();
  return ajv.validate(schema, document) || ajv.errorsText().slice(0, 600);
}

Deno.test("real output of every command meets its schema", async () => {
  using p = copyOfExample("constrained_pairs");
  p.write({
    "more.ts":
      `export function g(n: number, tags: string[] | Date, done?: () => void, x?: unknown) { return n > 1.5; }`,
    "m.pict": 'A: 1, ~x\nB: y, z\n[B] <> "w";',
    "gap.json": {
      target: "m.ts:f",
      inputs: {
        n: { kind: "integer", min: 0, max: 9, partitions: { a: [0, 1] }, allow_gaps: false },
      },
    },
  });
  const lines = [
    "check",
    "check gap.json",
    "plan --infer more.ts",
    "test --infer more.ts",
    "try --infer more.ts",
    "suggest",
    "report",
    "baseline",
    "cases m.pict",
    "cases signup.contract.ts",
    "init more.ts",
    "explain",
    "completions fish",
    "skills export --to skills",
  ];
  for (const line of lines) {
    const { json } = await p.json(...line.split(" "));
    assert.equal(validate(json.kind, json), true, line);
    if (json.contracts) assert.equal(validate("contract", json.contracts), true);
  }
  using traced = copyOfExample("requirements");
  for (
    const line of ["gate", "test", "status", "inspect AGE", "scaffold unit", "sync", "generate"]
  ) {
    const { json } = await traced.json("trace", ...line.split(" "));
    assert.equal(validate(json.kind, json), true, line);
  }
  assert.equal(
    validate("suite_evidence", JSON.parse(traced.read(".specproof/trace/unit.json"))),
    true,
  );
  using ruled = copyOfExample("booking");
  assert.equal(validate("generation", (await ruled.json("generate", "--verify")).json), true);
  assert.equal(validate("contract", (await ruled.test()).report.contracts), true);
  assert.equal(validate("error", (await p.json("plan", "none.ts")).json), true);
  assert.notEqual(
    validate("contract", { target: "m.ts:f", inputs: { n: { kind: "integer", maximum: 1 } } }),
    true,
  );
});

Deno.test("the stored report of schema 1 still opens whole", async () => {
  const repo = inFolder(REPO);
  const path = "tests/fixtures/report_schema_1.json";
  assert.equal(validate("coverage", JSON.parse(repo.read(path))), true);
  assert.deepEqual((await repo.json("report", path)).json, JSON.parse(repo.read(path)));
  const { suggest } = await import("../../mod.ts");
  assert.equal((await suggest(JSON.parse(repo.read(path)))).covered_obligation_count, 11);
});
