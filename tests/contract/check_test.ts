import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import { boolean, check, define, exclude, inPartition, integer, oneOf } from "../../mod.ts";
import { SEEDED } from "../support/models.ts";
import { codes, project } from "../support/project.ts";

const strict = { allowGaps: false, allowOverlaps: false };
const findings = async (n) => (await check(define("m.ts:f", { inputs: { n } }))).findings;
const int = (value) => ({ kind: "integer", value: `${value}` });

Deno.test("range findings equal brute force, with true witnesses", async () => {
  const span = fc.tuple(fc.integer({ min: -3, max: 12 }), fc.nat(8)).map((
    [lower, width],
  ) => [lower, lower + width]);
  await fc.assert(
    fc.asyncProperty(span, fc.array(span, { maxLength: 4 }), async ([min, max], spans) => {
      const found = await findings(integer(min, max, { partitions: { ...spans }, ...strict }));
      const members = ([lower, upper]) =>
        Array.from({ length: upper - lower + 1 }, (_, at) => lower + at);
      const holders = (n) => spans.filter(([lower, upper]) => lower <= n && n <= upper).length;
      const witnesses = (code) =>
        found.filter((finding) => finding.code === code).map((finding) => finding.witness);
      const listed = (code) =>
        witnesses(code).flatMap((ends) => members(ends.map((end) => Number(end.value))));
      assert.deepEqual(
        listed("partition_gap"),
        members([min, max]).filter((n) => holders(n) === 0),
      );
      assert.deepEqual(
        listed("partition_outside_domain").sort(),
        spans.flatMap(members).filter((n) => n < min || n > max).sort(),
      );
      assert.equal(
        witnesses("partition_overlap").length > 0,
        members([min, max]).some((n) => holders(n) > 1),
      );
      for (const { value } of witnesses("partition_overlap")) {
        assert.ok(holders(+value) > 1 && +value >= min && +value <= max);
      }
    }),
    SEEDED,
  );
});

Deno.test("finds empty domains and flaws among listed values, at the builder's line", async () => {
  const [reversed] = await findings(integer(9, 1));
  assert.deepEqual([reversed.code, reversed.witness], ["empty_domain", [int(9), int(1)]]);
  assert.deepEqual(reversed.sources, [{
    path: import.meta.url,
    line: lineOf("integer(9, " + "1)"),
    kind: "dsl",
  }]);
  assert.deepEqual((await findings(oneOf([])))[0].witness, []);
  const flawed = await findings(
    oneOf([1, 2, 3], { partitions: { a: [1, 4], b: [1, 2], c: [] }, ...strict }),
  );
  assert.deepEqual(flawed.map(({ code, witness }) => [code, witness]), [
    ["partition_outside_domain", int(4)],
    ["empty_partition", []],
    ["partition_overlap", int(1)],
    ["partition_gap", int(3)],
  ]);
  assert.deepEqual(
    codes(await findings(integer(0, 9, { partitions: { a: [0, 3], b: [2, 5] } }))),
    [],
  );
});

const lineOf = (text) =>
  Deno.readTextFileSync(new URL(import.meta.url)).split("\n").findIndex((line) =>
    line.includes(text)
  ) + 1;

Deno.test("malformed contracts get a code, a place and a remedy", async () => {
  const pair = (combinations, b = boolean()) =>
    define("m.ts:f", {
      inputs: { a: boolean(), b },
      combinations: { inputs: ["a", "b"], ...combinations },
    });
  const one = (n) => define("m.ts:f", { inputs: { n } });
  const cases = [
    ["unknown_key", /"allowGap".*"allowGaps"/, () => one(integer(0, 1, { allowGap: false }))],
    ["unknown_key", /"input".*"inputs"/, () => define("m.ts:f", { input: {} })],
    ["reversed_range", /from 5 down to 1/, () => one(integer(0, 9, { partitions: { a: [5, 1] } }))],
    ["invalid_contract", /bigint/, () => one(integer(0, 2 ** 60))],
    ["invalid_contract", /0.5/, () => one(integer(0.5, 2))],
    ["invalid_contract", /expected a domain/, () => one(boolean)],
    ["invalid_value", /object/, () => one(oneOf([{}]))],
    ["invalid_value", /symbol/, () => one(oneOf([Symbol("s")]))],
    ["invalid_default", /outside/, () => one(oneOf([1], { default: 2 }))],
    ["invalid_target", /"f"/, () => define("f", { inputs: { n: boolean() } })],
    ["no_analyzed_inputs", /m.ts:f/, () => one(exclude("why"))],
    ["missing_reason", /"n"/, () => one(exclude(" "))],
    ["duplicate_target", /also declared/, () => [one(boolean()), one(boolean())]],
    ["invalid_combinations", /either/, () => pair({})],
    [
      "invalid_combinations",
      /either/,
      () => pair({ allAllowed: true, forbid: [{ when: { a: true }, because: "r" }] }),
    ],
    [
      "invalid_combinations",
      /"c".*Did you mean/,
      () => pair({ inputs: ["a", "c"], allAllowed: true }),
    ],
    ["incomplete_partitions", /"b"/, () => pair({ allAllowed: true }, integer(0, 9))],
    ["invalid_forbid", /"true"/, () => pair({ forbid: [{ when: { a: "true" }, because: "r" }] })],
    [
      "invalid_forbid",
      /no partition/,
      () => pair({ forbid: [{ when: { a: inPartition("x") }, because: "r" }] }),
    ],
    [
      "invalid_forbid",
      /3 is not/,
      () =>
        pair(
          { forbid: [{ when: { b: 3 }, because: "r" }] },
          integer(0, 9, { partitions: { x: [0, 9] }, ...strict }),
        ),
    ],
    ["unsupported_version", /version 1/, () => ({ ...one(boolean()), schema_version: 2 })],
  ];
  for (const [code, message, make] of cases) {
    await assert.rejects(async () => await check(make()), ({ diagnostic }) => {
      assert.equal(diagnostic.code, code, diagnostic.message);
      assert.match(`${diagnostic.message} ${diagnostic.remedy}`, message);
      return diagnostic.source.path === import.meta.url && diagnostic.remedy.length > 0;
    });
  }
});

Deno.test("the types catch undeclared inputs, values and partitions", async () => {
  const group = (text) => `define("m.ts:f", { inputs, combinations: ${text} });`;
  const forbid = (when) =>
    group(`{ inputs: ["n", "kind"], forbid: [{ when: ${when}, because: "r" }] }`);
  using p = project({
    "types.ts": [
      `import { define, exclude, inPartition, integer, oneOf } from "@specproof/core";`,
      `const inputs = { n: integer(0, 9, { partitions: { low: [0, 9] } }), kind: oneOf(["a", "b"]), log: exclude("r") };`,
      forbid(`{ n: inPartition("low"), kind: "a" }`),
      ...[
        group(`{ inputs: ["n", "typo"], allAllowed: true }`),
        group(`{ inputs: ["n", "log"], allAllowed: true }`),
        forbid(`{ kind: "c" }`),
        forbid(`{ n: inPartition("high") }`),
        `oneOf(["a"], { default: "b" });`,
      ].map((line) => `// @ts-expect-error\n${line}`),
    ].join("\n"),
  });
  const { code, text } = await p.deno(["check", "types.ts"]);
  assert.equal(code, 0, text);
});

Deno.test("a conditional range keeps its condition when a rule names one of its values", async () => {
  const { findings } = await check(define("m.ts:f", {
    inputs: { zip: boolean(), level: integer(1, 2, { when: { zip: true } }) },
    rules: [
      { when: { zip: false }, returns: 0, because: "Stored" },
      { when: { level: 1 }, returns: 1, because: "Compressed" },
    ],
  }));
  assert.deepEqual(findings, []);
});
