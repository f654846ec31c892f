import assert from "node:assert/strict";
import {
  boolean,
  cases,
  check,
  define,
  inPartition,
  integer,
  not,
  oneOf,
  plan,
} from "../../mod.ts";
import { codes, contract, labels, project } from "../support/project.ts";
import { reportOf } from "../support/reports.ts";

const age = () =>
  integer(0, 120, {
    partitions: { minor: [0, 17], adult: [18, 120] },
    allowGaps: false,
    allowOverlaps: false,
  });
const distinct = (rows, ...names) =>
  new Set(rows.map((row) => names.map((name) => row[name]).join())).size;

Deno.test("a contract's cases reach all of full-v1, with boundaries in the same rows", async () => {
  const signup = define("m.ts:f", {
    inputs: { age: age(), kind: oneOf(["a", "b", "c"]), vip: boolean(), size: integer(1, 9) },
    combinations: {
      inputs: ["age", "kind", "vip"],
      forbid: [{ when: { age: inPartition("minor"), kind: not("a") }, because: "r" }],
    },
  });
  const rows = cases(signup);
  const report = await reportOf(signup, "full-v1", rows);
  assert.deepEqual([rows.length, report.completion_percent, report.outside_domain], [8, 100, {}]);
});

Deno.test("a strength-3 group inside a weaker model keeps all its triples", async () => {
  const inputs = Object.fromEntries([..."abcde"].map((name) => [name, boolean()]));
  const groups = define("m.ts:f", {
    inputs,
    combinations: [{ inputs: [..."abcde"], allAllowed: true }, {
      inputs: [..."abc"],
      strength: "all",
      allAllowed: true,
    }, { inputs: [..."ab"], allAllowed: true }],
  });
  assert.deepEqual([cases(groups).length, distinct(cases(groups), ..."abc")], [8, 8]);
  assert.equal((await plan(groups, { criterion: "full-v1" })).obligations.length, 10 + 40 + 8);
});

Deno.test("a function forbid is tabulated, and strength 1 still obeys it", () => {
  const share = () => oneOf([0, 25, 50, 75, 100]);
  const withRule = (when) =>
    define("m.ts:f", {
      inputs: { a: share(), b: share(), c: share() },
      combinations: {
        inputs: ["a", "b", "c"],
        strength: 1,
        forbid: [{ inputs: ["a", "b", "c"], when, because: "Shares total 100" }],
      },
    });
  const shares = JSON.parse(JSON.stringify(withRule(({ a, b, c }) => a + b + c !== 100)));
  assert.ok(cases(shares).every(({ a, b, c }) => a + b + c === 100));
  assert.deepEqual([distinct(cases(shares), "c"), cases(shares, { strength: 3 }).length], [5, 15]);
  let calls = 0;
  for (const when of [({ d }) => d, () => calls++ % 2 === 0, () => 1, () => false]) {
    assert.throws(() => withRule(when), { code: "invalid_forbid" });
  }
});

Deno.test("a conditional input earns nothing, and is not checked, where it does not apply", async () => {
  const inputs = {
    zip: boolean(),
    level: integer(1, 9, { when: { zip: true } }),
    mode: oneOf(["x", "y"], { when: { zip: [true] } }),
  };
  const zipped = define("m.ts:f", {
    inputs,
    combinations: { inputs: ["zip", "mode"], allAllowed: true },
  });
  const report = await reportOf(zipped, "full-v1", [{ zip: false, level: 1, mode: "junk" }]);
  assert.deepEqual(
    [labels(report.exercised), report.outside_domain, report.excluded_pairs.length],
    [["zip=false"], {}, 2],
  );
  const rows = cases(zipped);
  assert.deepEqual([rows.length, rows.filter((row) => !row.zip)], [5, [{ zip: false }]]);
  assert.equal((await reportOf(zipped, "full-v1", rows)).completion_percent, 100);

  const never = define("m.ts:f", {
    inputs,
    combinations: { inputs: ["zip"], strength: 1, forbid: [{ when: { zip: true }, because: "r" }] },
  });
  assert.deepEqual(codes((await check(never)).findings), [
    "unsatisfiable_condition",
    "unsatisfiable_condition",
  ]);
  await assert.rejects(
    check(
      define("m.ts:f", {
        inputs: { a: boolean({ when: { b: true } }), b: boolean({ when: { a: true } }) },
      }),
    ),
    /itself/,
  );
});

Deno.test("seed rows come first, keep their own values and are completed", () => {
  const pair = define("m.ts:f", { inputs: { age: age(), vip: boolean() } });
  const rows = cases(pair, { seedRows: [{ age: 40, vip: true }, { age: 0 }] });
  assert.deepEqual([rows[0], rows[1].age, rows.length], [{ age: 40, vip: true }, 0, 7]);
  assert.throws(() => cases(pair, { seedRows: [{ age: 200 }] }), { code: "invalid_seed_row" });
});

Deno.test("every format reads back as seed rows, and awkward values stay text", async () => {
  const values =
    `["0", 0, "", "=cmd()", "-1+2", -1, 'a,"b"', "t\\tab", " x", null, undefined, "Привет"]`;
  using p = project({
    "模型.contract.ts": contract(
      `export default define("./m.ts:f", { inputs: { v: oneOf(${values}), on: boolean() } });`,
    ),
  });
  const run = (...flags) => p.run("cases", "模型.contract.ts", ...flags);
  for (const format of ["tsv", "csv", "json"]) {
    const { out } = await run("--format", format);
    p.write({ seeds: out });
    assert.equal(
      (await run("--seed-rows", "seeds", "--coverage-only")).out,
      "24 rows cover 24 of 24 tuples (100%).\n",
      format,
    );
    assert.equal((await run("--seed-rows", "seeds", "--new-only")).out, "v\ton\n");
    if (format === "csv") {
      assert.ok(
        ["'=cmd(),", "'-1+2,", "-1,", `"a,""b""",`, "Привет,"].every((start) =>
          out.includes(`\n${start}`)
        ),
      );
    }
    if (format === "tsv") {
      assert.ok(out.trim().split("\n").every((line) => line.split("\t").length === 2));
    }
  }
});

Deno.test("rows are typed, and fit Deno.test.each", async () => {
  using p = project({
    "a_test.ts": contract(
      `const c = define("./m.ts:f", { inputs: { n: oneOf([1, 2]), on: boolean(), log: exclude("r") } });
      Deno.test.each(s.cases(c))("n $n", (row) => { const n: 1 | 2 = row.n;
        // @ts-expect-error
        return void [n, row.log]; });`,
    ),
  });
  assert.match((await p.deno(["test"])).text, /4 passed/);
});
