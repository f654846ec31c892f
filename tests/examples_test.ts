import assert from "node:assert/strict";
import { example, inFolder, labels, REPO } from "./support/project.ts";

Deno.test("age policy: 5 of 6, then a failing 6 of 6, then a passing one, then the findings of try", async () => {
  const { code, out } = await inFolder(REPO).deno(["task", "demo"]);
  assert.equal(code, 0);
  assert.match(
    out,
    /never passed +age=18[^]*5 of 6.*Tests passed[^]*6 of 6.*Tests failed[^]*6 of 6.*Tests passed[^]*hang +paginate\(\[1\], 0\)[^]*3 findings/,
  );
});

Deno.test("partition gap", async () => {
  const { code, json } = await example("partition_gap").json("check");
  assert.deepEqual([code, json.findings[0].witness.map((end) => end.value)], [1, ["65", "120"]]);
});

Deno.test("delivery pairs", async () => {
  const { report } = await example("delivery_pairs").test(["--criterion", "pairwise-finite-v1"]);
  assert.deepEqual([report.exercised_count, labels(report.missing)], [3, [
    "expedited=true notify=true",
  ]]);
  assert.match((await example("delivery_pairs").run("test")).out, /not measured +its combinations/);
});

Deno.test("constrained partition pairs", async () => {
  const { report } = await example("constrained_pairs").test([
    "--criterion",
    "pairwise-partitions-v1",
  ]);
  assert.deepEqual(
    [report.obligation_count, report.excluded_pairs.length, report.exercised_count],
    [11, 1, 6],
  );
  assert.equal(report.outside_combinations["signup.ts:register"].count, 1);
});

Deno.test("excluded payload", async () => {
  const { code, out } = await example("excluded_payload").run("test");
  assert.equal(code, 0);
  assert.match(out, /excluded +payload: Any JSON[^]*2 of 2/);
});

Deno.test("target forms", async () => {
  const { report } = await example("target_forms").test();
  assert.deepEqual(Object.values(report.calls), [1, 1, 1, 1, 1, 1]);
});
