import assert from "node:assert/strict";
import { CLI, codes, project } from "../support/project.ts";

const values = (count) => ({ kind: "values", values: [...Array(count).keys()] });
const grid = (target, width, levels, strength) => {
  const inputs = Object.fromEntries(
    Array.from({ length: width }, (_, n) => [`p${n}`, values(levels)]),
  );
  return {
    target,
    inputs,
    combinations: { inputs: Object.keys(inputs), strength, all_allowed: true },
  };
};
const model = (width, levels) =>
  Array.from({ length: width }, (_, n) => `P${n}: ${values(levels).values}`).join("\n");

Deno.test("input past each limit is refused within a heap of 128 MB", async () => {
  using p = project({
    "target.json": grid("m.ts:f", 200, 10, 6),
    "all.json": grid("m.ts:f", 64, 2, "all"),
    "project.json": Array.from({ length: 300 }, (_, n) => grid(`m.ts:f${n}`, 14, 10, 2)),
    "rules.json": { ...grid("m.ts:f", 40, 10, 3), rules: [{ returns: 1, because: "r" }] },
    "tuples.pict": model(500, 10),
    "rows.pict": model(2, 2000),
    "deep.json": "[".repeat(1e6),
    "deep.pict": `A: 1, 2\n${"(".repeat(1e5)}`,
    "huge.json": "",
    "huge.pict": "",
  });
  for (const name of ["huge.json", "huge.pict"]) Deno.truncateSync(p.path(name), 600 * 2 ** 20);
  const REFUSALS = {
    combination_limit_exceeded: [
      ...["target", "all", "project"].map((name) => `plan ${name}.json --criterion full-v1`),
      "cases target.json",
      "cases all.json",
      "generate rules.json",
      "cases tuples.pict --strength 3",
      "cases rows.pict",
    ],
    file_too_large: ["check huge.json", "cases huge.pict", "report huge.json"],
    invalid_json: ["check deep.json"],
    invalid_model: ["cases deep.pict"],
  };
  for (const [expected, lines] of Object.entries(REFUSALS)) {
    for (const line of lines) {
      const { code, json } = await p.deno([
        "run",
        "-A",
        "--v8-flags=--max-old-space-size=128",
        CLI,
        ...line.split(" "),
        "--format=json",
      ]);
      assert.deepEqual([code, codes(json.errors)], [2, [expected]], line);
    }
  }
});
