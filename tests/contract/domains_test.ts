import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import * as fc4 from "npm:fast-check@4";
import * as s from "../../mod.ts";
import { arbitrary, examples } from "../../src/fast_check.ts";
import { SEEDED } from "../support/models.ts";
import { codes, labels, project } from "../support/project.ts";
import { reportOf } from "../support/reports.ts";

const one = (x) => s.define("m.ts:f", { inputs: { x } });
const strict = { allowGaps: false, allowOverlaps: false };

/** Each entry is a domain, its plan, and values that are outside it. */
const DOMAINS = [
  [s.number(s.open(0), 1), ["1", "any:number(0..1]"], [0, 1.0000001, NaN, "1"]],
  [s.number({ splitAt: [0], also: [NaN, -0] }), [
    "NaN",
    "-0",
    "0",
    '"below 0":number[-Infinity..0)',
    '"above 0":number(0..Infinity]',
  ], [Infinity]],
  [s.integer(1, Infinity), ["1", "2"], [0, 1.5, 1n]],
  [s.integer(), ["any[-Infinity..Infinity]"], [Infinity]],
  [s.bigint({ splitAt: [0n] }), ["-1n", "0n", "1n"], [0]],
  [s.string(1, 20), ["string(1)", "string(2)", "string(19)", "string(20)"], ["", ["a"]]],
  [s.matching({ mail: [/@/g, "a@b"], word: [/^\w+$/, "ab"] }), ["<mail>", "<word>"], ["a b"]],
  [s.array(0, 5, { item: "x" }), ["array(0)", "array(1)", "array(4)", "array(5)"], [
    { length: 1 },
    new Uint8Array(1),
  ]],
  [s.sized(Uint8Array, 16, 16), ["Uint8Array(16)"], [new Int8Array(16)]],
  [s.sized(Map, 2, 3), ["Map(2)", "Map(3)"], [new Set([1, 2])]],
  [s.sized(Set, 0, 0), ["Set(0)"], [new Map()]],
  [s.date("2020-01-01", new Date("2020-01-01T00:00:00.001Z")), [
    "2020-01-01T00:00:00.000Z",
    "2020-01-01T00:00:00.001Z",
  ], [new Date(NaN), "2020-01-01"]],
  [s.union([s.integer(1, 2), s.oneOf(["auto", undefined])]), ['"auto"', "undefined", "1", "2"], [
    null,
  ]],
  [s.optional(s.present()), ["undefined", "<present>"], [null, 0]],
];

Deno.test("each domain plans, collects and suggests, through its JSON form", async () => {
  for (const [domain, planned, invalid] of DOMAINS) {
    const form = JSON.parse(JSON.stringify(one(domain)));
    const before = await reportOf(form, "full-v1", invalid.map((x) => ({ x })));
    assert.deepEqual([labels(before.missing), before.outside_domain["m.ts:f"].count], [
      planned.map((key) => `x=${key}`),
      invalid.length,
    ]);
    const calls = (await s.suggest(before)).suggestions.map(({ call }) =>
      new Function("f", "x", `return ${call}`)((x) => ({ x }), {})
    );
    for (const rows of [calls, s.cases(form)]) {
      assert.equal((await reportOf(form, "full-v1", rows)).completion_percent, 100, planned.join());
    }
  }
});

Deno.test("check sees a gap of one float, a wrong example and an overlap in a union", async () => {
  const findings = async (domain) => (await s.check(one(domain))).findings;
  const [gap] = await findings(
    s.number({
      partitions: { low: [-Infinity, s.open(1)], high: [s.open(1), Infinity] },
      ...strict,
    }),
  );
  assert.deepEqual([gap.code, gap.witness.map(({ value }) => value)], ["partition_gap", [
    "1",
    "1",
  ]]);
  assert.deepEqual(codes(await findings(s.matching({ a: [/a/, "b"], c: [/c/, "ac"] }))), [
    "example_mismatch",
    "partition_overlap",
  ]);
  assert.deepEqual(codes(await findings(s.union([s.integer(0, 1), s.oneOf([1])]))), [
    "partition_overlap",
  ]);
  for (
    const make of [
      () => s.date("2021-02-30"),
      () => s.date("2021-01-01T10:00"),
      () => s.number(NaN),
      () => s.string(-1),
      () => s.integer(Infinity),
    ]
  ) {
    await assert.rejects(s.check(one(make())), { code: "invalid_contract" });
  }
});

Deno.test("sizes run no code, and free text never reaches a report", async () => {
  const contract = s.define("m.ts:f", { inputs: { list: s.sized(Map), password: s.string(8, 9) } });
  class Loud extends Map {
    get size() {
      throw new Error("read");
    }
  }
  const report = await reportOf(contract, "full-v1", [{ list: new Loud(), password: "hunter2" }, {
    list: new Proxy(new Map(), {}),
    password: "12345678",
  }]);
  assert.ok(!JSON.stringify(report).includes("hunter2"));
  assert.equal(report.unknown_count, report.obligation_count);
});

Deno.test("a value outside its domain counts only when it alone is invalid", async () => {
  const contract = s.define("m.ts:f", {
    inputs: { n: s.integer(0, 0, { outside: true }), t: s.string(0, 0, { outside: true }) },
  });
  const report = await reportOf(contract, "full-v1", [{ n: -1, t: "" }, { n: 1, t: "a" }, {
    n: 2,
    t: "",
  }]);
  assert.deepEqual(labels(report.exercised), ["n=-1"]);
  const { suggestions, minimality } = await s.suggest(report);
  assert.deepEqual([suggestions.map(({ call }) => call), minimality], [[
    'f(0, "")',
    'f(1, "")',
    'f(0, "a")',
  ], "proven"]);
});

Deno.test("relations plan what brute force finds possible, and suggested calls meet them", async () => {
  const span = fc.tuple(fc.nat(6), fc.nat(6)).map(([lower, width]) => [lower, lower + width]);
  await fc.assert(
    fc.asyncProperty(
      span,
      span,
      fc.constantFrom("less", "equal", "greater"),
      async (a, b, banned) => {
        const contract = s.define("m.ts:f", {
          inputs: {
            list: s.array(...a, { item: 0 }),
            size: s.integer(...b),
            fit: s.relation("list", "size"),
          },
          combinations: {
            inputs: ["fit"],
            strength: 1,
            forbid: [{ when: { fit: banned }, because: "r" }],
          },
        });
        const members = ([lower, upper]) =>
          Array.from({ length: upper - lower + 1 }, (_, at) => lower + at);
        const order = (x, y) => x < y ? "less" : x > y ? "greater" : "equal";
        const allowed = members(a).flatMap((x) =>
          members(b).filter((y) => order(x, y) !== banned).map((y) => ({ list: Array(x), size: y }))
        );
        fc.pre(allowed.length > 0);
        assert.equal((await reportOf(contract, "full-v1", allowed)).completion_percent, 100);
        const { suggestions } = await s.suggest(await reportOf(contract, "full-v1", []), {
          effort: "fast",
        });
        const calls = suggestions.map(({ call }) =>
          new Function("f", `return ${call}`)((list, size) => ({ list, size }))
        );
        assert.equal((await reportOf(contract, "full-v1", calls)).completion_percent, 100);
      },
    ),
    { ...SEEDED, numRuns: 60 },
  );
});

Deno.test("the fast-check bridge draws only valid, allowed rows, on versions 4 and 5", async () => {
  const inputs = {
    ...Object.fromEntries(DOMAINS.map(([domain], at) => [`x${at}`, domain])),
    on: s.boolean(),
    mode: s.oneOf(["a", "b"], { when: { on: true } }),
    a: s.integer(0, 1000),
    b: s.number(0, 1000),
    order: s.relation("a", "b"),
  };
  const contract = s.define("m.ts:f", {
    inputs,
    combinations: {
      inputs: ["on", "order"],
      forbid: [{ when: { on: true, order: s.not("equal") }, because: "r" }],
    },
  });
  for (const library of [fc, fc4]) {
    const rows = await library.sample(arbitrary(contract, library), SEEDED);
    assert.deepEqual((await reportOf(contract, "full-v1", rows)).outside_domain, {});
    assert.ok(new Set(rows.map((row) => row.a)).size > 10);
  }
  assert.equal(
    (await reportOf(contract, "full-v1", examples(contract).flat())).completion_percent,
    100,
  );
});

Deno.test("the fast-check bridge keeps the row's type, on versions 4 and 5", async () => {
  const usage = (version) =>
    `import * as fc from "npm:fast-check@${version}";
    import { define, integer } from "@specproof/core";
    import { arbitrary } from "@specproof/core/fast-check";
    const rows = arbitrary(define("./m.ts:f", { inputs: { age: integer(0, 9) } }), fc);
    fc.property(rows, rows.chain(({ age }) => fc.nat(age)), ({ age }, less) => age.toFixed() > less.toFixed());
    // @ts-expect-error: a row has no such input
    fc.property(rows, ({ name }) => name);`;
  using p = project({ "four.ts": usage(4), "five.ts": usage(5) });
  const { code, text } = await p.deno(["check", "four.ts", "five.ts"]);
  assert.equal(code, 0, text);
});
