import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import { check, define, integer, oneOf, outside } from "../../mod.ts";
import { compileContract } from "../../src/contract/compile.ts";
import { callsForRules } from "../../src/plan/calls/rule_calls.ts";
import { codes, inFolder, project } from "../support/project.ts";
import { declaring, gapsOf, generateClean } from "./support.ts";

const because = "Stated";
const findings = async (declaration) => (await check([define("m.ts:f", declaration)])).findings;

Deno.test("check finds conflicts, dead rules and uncovered cases, each with a witness", async () => {
  const found = await findings({
    inputs: { n: integer(0, 9), mode: oneOf(["a", "b", "c"]), flag: oneOf([0, 1]) },
    combinations: { inputs: ["mode", "flag"], forbid: [{ when: { mode: "c" }, because }] },
    rules: [
      { when: { mode: "a" }, returns: 1, because },
      { when: { n: 5 }, returns: 2, because },
      { when: { mode: "c" }, returns: 3, because },
    ],
    complete: true,
  });
  assert.deepEqual(codes(found), ["rule_never_applies", "rule_conflict", "uncovered_case"]);
  assert.match(found[1].message, /n=5, mode="a"/);
  assert.deepEqual(found[2].witness.mode, { kind: "string", value: "b" });
});

Deno.test("a rule that would assert nothing, or has no grounds, is refused", async () => {
  const inputs = { n: integer(0, 9) };
  for (
    const rule of [
      { matches: {}, because },
      { throws: {}, because },
      { returns: 1, throws: RangeError, because },
      { when: { n: outside() }, throws: RangeError, because },
      { when: { n: 10 }, returns: 1, because },
      { when: { m: 1 }, returns: 1, because },
    ]
  ) {
    await assert.rejects(async () => await findings({ inputs, rules: [rule] }), {
      code: "invalid_rule",
    });
  }
  await assert.rejects(
    async () => await findings({ inputs, rules: [{ returns: 1 }] }),
    /reason|because/,
  );
});

Deno.test("findings and planned calls agree with brute force", async () => {
  const names = ["a", "b", "c"];
  const subset = fc.subarray([0, 1, 2], { minLength: 1 });
  const when = fc.record({ a: subset, b: subset, c: subset }, {
    requiredKeys: [],
    noNullPrototype: true,
  });
  const rule = fc.record({ when, returns: fc.integer({ min: 0, max: 1 }) });
  const rows = [...Array(27).keys()].map((n) => ({
    a: n % 3,
    b: Math.floor(n / 3) % 3,
    c: Math.floor(n / 9),
  }));
  const applies = (when, row) =>
    Object.entries(when).every(([name, list]) => list.includes(row[name]));
  await fc.assert(
    fc.asyncProperty(
      fc.array(rule, { minLength: 1, maxLength: 4 }),
      subset,
      async (drawn, banned) => {
        const forbidden = { a: [0], b: banned };
        const declaration = {
          inputs: Object.fromEntries(names.map((name) => [name, oneOf([0, 1, 2])])),
          combinations: { inputs: names, forbid: [{ when: forbidden, because }] },
          rules: drawn.map((one) => ({ ...one, because })),
          complete: true,
        };
        const allowed = rows.filter((row) => !applies(forbidden, row));
        const rulesOf = (row) => drawn.filter(({ when }) => applies(when, row));
        const found = codes(await findings(declaration));
        const live = drawn.filter(({ when }) => allowed.some((row) => applies(when, row)));
        assert.equal(
          found.filter((code) => code === "rule_never_applies").length,
          drawn.length - live.length,
        );
        assert.equal(
          found.includes("uncovered_case"),
          allowed.some((row) => rulesOf(row).length === 0),
        );
        assert.equal(
          found.includes("rule_conflict"),
          allowed.some((row) => new Set(rulesOf(row).map(({ returns }) => returns)).size > 1),
        );

        const { calls } = callsForRules(compileContract(define("m.ts:f", declaration)), [], {
          effort: "fast",
        });
        const made = calls.map(({ samples }) =>
          Object.fromEntries(names.map((name, at) => [name, Number(samples[at].value)]))
        );
        made.forEach((row, at) => {
          assert.ok(!applies(forbidden, row) && rulesOf(row).length > 0);
          assert.equal(calls[at].rules.length, rulesOf(row).length);
        });
        for (const row of allowed.filter((row) => rulesOf(row).length > 0)) {
          for (const pair of ["ab", "ac", "bc"]) {
            assert.ok(made.some((call) => [...pair].every((name) => call[name] === row[name])));
          }
        }
        for (const { when } of live) assert.ok(made.some((call) => applies(when, call)));
      },
    ),
    { seed: 8, numRuns: 150 },
  );
});

Deno.test("every target form, outcome and setup gives tests that are clean and pass", async () => {
  using p = project({
    "m.ts": `
      export class Refused extends Error {}
      export class Cart {
        constructor(readonly currency: string) { if (!currency) throw new Refused("none"); }
        async add(count: number, log: { note(text: string): void }) { log.note("x"); return await { count, label: this.currency + count, at: new Date(0) }; }
        static sizes(items: number[], ...rest: string[]) { return new Map([[items.length, 1n + BigInt(rest.length)]]); }
      }
      export const makeLog = () => ({ note() {} });
      export const makeItems = (size: number) => Array(size).fill(1);
      export default function ({ deep = false, id }: { deep?: boolean; id: number }, done?: () => void) { return deep && done ? -0 : undefined; }
      export const noop = () => {};`,
    "m.contract.ts": declaring(`const because = "Stated";
      export default [
        define("./m.ts:Cart#constructor", { inputs: { currency: oneOf(["", "EUR"]) }, rules: [
          { when: { currency: "" }, throws: { error: "./m.ts:Refused", message: /^none$/ }, because },
          { otherwise: true, matches: { currency: "EUR" }, because }] }),
        define("./m.ts:Cart#add", { inputs: { count: integer(1, 3), log: exclude("Only listens") },
          setup: { this: s.build("./m.ts:Cart#constructor", "EUR"), log: s.build("./m.ts:makeLog") },
          rules: [{ matches: { label: /^EUR\\d$/, at: new Date(0) }, because }, { inputs: ["count"], matches: ({ count }) => ({ count }), because }] }),
        define("./m.ts:Cart.sizes", { inputs: { items: s.array(0, 2), rest: exclude("Unused") }, setup: { items: s.build("./m.ts:makeItems") },
          rules: [{ inputs: ["items"], returns: ({ items }) => new Map([[items.length, 1n]]), because }] }),
        define("./m.ts:default", { inputs: { deep: boolean(), id: exclude("Opaque"), done: s.optional(s.present()) }, setup: { id: 7 },
          rules: [{ when: { deep: false }, returns: undefined, because }] }),
      ];`),
  });
  const result = await generateClean(p);
  assert.equal(result.verification.passed, result.test_count);
  assert.match(p.read("tests/generated/cart_add_test.ts"), /new Cart\("EUR"\)[^]*cart.add\(3, log/);
  assert.deepEqual(gapsOf(result), [
    "m.ts:default with deep=true: This input is planned, and no rule applies to it.",
    "m.ts:default with done=present: A test has no value to pass for done.",
  ]);
});

Deno.test("expected values come from rules, and the target never runs", async () => {
  using p = project({
    "m.ts": `Deno.exit(3);\nexport const f = (flag: boolean) => flag ? "wrong" : "";`,
    "m.contract.ts": declaring(
      `export default define("./m.ts:f", { inputs: { flag: boolean() }, rules: [{ returns: "authored", because: "Stated" }] });`,
    ),
  });
  assert.equal((await p.json("generate")).json.test_count, 2);
  assert.match(p.read("tests/generated/f_test.ts"), /await f\(true\), "authored"/);
});

Deno.test("authored text stays text", async () => {
  const text =
    "*/ `${Deno.exit(9)}` \"'\\ </script> --> \n\u2028\u001b[0m deno-lint-ignore-file @ts-ignore é";
  using p = project({
    "a b#c/é.ts": "export const f = (text: string, _mode: string) => text;",
    "m.contract.ts": declaring(`const text = ${JSON.stringify(text)};
      export default define("./a b#c/é.ts:f", { inputs: { text: oneOf([text, text + "?"]), _mode: oneOf(["x"]) },
        rules: [{ when: { text }, returns: text, because: text }] });`),
  });
  const result = await generateClean(p);
  assert.deepEqual([result.verification.passed, result.coverage_to_complete.length], [1, 1]);
  assert.equal(p.read("tests/generated/GAPS.md").match(/^- /gm).length, 1);
});

Deno.test("tests import @std/assert where the project maps it", async () => {
  using p = project({
    "assert.ts":
      `import assert from "node:assert/strict";\nexport const assertEquals = <T>(a: T, b: T): void => assert.deepEqual(a, b);`,
    "m.ts": "export const f = (flag: boolean) => ({ flag });",
    "m.contract.ts": declaring(
      `export default define("./m.ts:f", { inputs: { flag: boolean() }, rules: [
      { when: { flag: true }, returns: { flag: true }, because: "Stated" }, { otherwise: true, matches: { flag: false }, because: "Stated" }] });`,
    ),
  });
  const config = JSON.parse(p.read("deno.json"));
  p.write({
    "deno.json": {
      imports: { ...config.imports, "@std/assert": "./assert.ts" },
      fmt: { singleQuote: true, useTabs: true },
    },
  });
  await generateClean(p);
  for (const name of ["f_test", "support"]) {
    assert.match(p.read(`tests/generated/${name}.ts`), /from '@std\/assert'/);
    assert.doesNotMatch(p.read(`tests/generated/${name}.ts`), /node:assert/);
  }
});

Deno.test("calls fit the target's types, in a strict project and an outside folder", async () => {
  using p = project({
    "app/m.ts": `export enum Colour { Red = "red" };
      export function paint(colour: Colour, level: 1 | 2, o: { base: Colour; text: string }, done: () => void) {
        if (level > 2 || level < 1) throw new Deno.errors.NotFound();
        if (typeof o.text !== "string") throw "no text";
        return new Map<string, unknown>([["a", 1], ["b", [{ colour, more: 1 }]]]);
      }
      export const noop = () => {};
      export const total = (order: { rush: boolean; items: number[] }) => order.items.length;`,
    "app/m.contract.ts": declaring(
      `import { noop } from "./m.ts"; const because = "Stated"; export default [
      define("./m.ts:paint", { inputs: { colour: oneOf(["red"]), level: integer(1, 2, { outside: true }), "o.text": oneOf(["a", 5]), done: exclude("Unused") },
        setup: { o: { base: "red" }, done: noop }, rules: [
          { when: { level: s.outside() }, throws: Deno.errors.NotFound, because },
          { when: { "o.text": 5 }, throws: "no text", because },
          { otherwise: true, returns: new Map([["a", 1], ["b", [{ colour: "red", more: 1 }]]]), because }] }),
      define("./m.ts:total", { inputs: { "order.rush": boolean() }, rules: [{ returns: 0, because }] }),
      define("./m.ts:discount", { inputs: { flag: boolean() }, rules: [{ returns: 0, because }] }),
      record("Tag", { validator: "./new.ts:delete", fields: { lang: { values: ["de", "fr"], unique: true } } })];`,
    ),
  });
  p.write({
    "app/deno.json": {
      ...JSON.parse(p.read("deno.json")),
      compilerOptions: { noUncheckedIndexedAccess: true },
    },
  });
  Deno.removeSync(p.path("deno.json"));
  const app = inFolder(p.path("app"));
  await app.run("generate", "--to", "../out", "--skeletons");
  const { code, json, text } = await app.json("generate", "--to", "../out", "--verify");
  assert.equal(code, 0, text);
  assert.ok(
    gapsOf(json).includes("Every call of m.ts:total: Nothing says how to make order.items."),
  );
  assert.equal(json.behavior_to_write[0].target, "m.ts:discount");
});

Deno.test("loose, partial or nearly right results fail", async () => {
  const RIGHT = [
    `export const f = (_: boolean) => ({ total: 5, tags: [{ a: 1, b: 2 }] });`,
    `export const fee = (sum: number) => sum < 50 ? 5 : 0;`,
    `export const next = (o: { s: { v: string; n: number }; due: number }, event: string) => o.s.v === "a" ? { ...o, s: { v: "b", n: 1 } } : o;`,
    `export const may = (_: { id: number }, post: { open: boolean }) => post.open;`,
    `export const mine = (_: { id: number }, posts: { open: boolean }[]) => posts.filter(({ open }) => open);`,
    `export const zip = (row: { zip: unknown }) => typeof row.zip === "string" && /^\\d{5}$/.test(row.zip) ? [] : ["zip"];`,
  ].join("\n");
  using p = project({
    "m.ts": RIGHT,
    "m.contract.ts": declaring(`const because = "Stated"; export default [
      define("./m.ts:f", { inputs: { _: boolean() }, rules: [{ matches: { total: 5, tags: [{ a: 1 }] }, because }] }),
      define("./m.ts:fee", { inputs: { sum: s.number(0, 1000, { partitions: { low: [0, s.open(50)] } }) },
        rules: [{ when: { sum: inPartition("low") }, returns: 5, because }, { otherwise: true, returns: 0, because }] }),
      stateMachine("./m.ts:next", { state: "o.s.v", states: ["a", "b"], events: { go: { from: "a", to: "b", effects: { s: { n: 1 } } } },
        rejected: "unchanged", setup: { o: { due: 3, s: { n: 0 } } }, because }),
      policy("./m.ts:may", { inputs: { "_.id": oneOf([1]), "post.open": boolean() }, permit: [{ when: { "post.open": true }, because }],
        denied: because, scope: { target: "./m.ts:mine", actor: "_", resource: "post" } }),
      record("Address", { validator: "./m.ts:zip", fields: { zip: { type: "string", format: /^\\d{5}$/ } } })];`),
  });
  assert.deepEqual(gapsOf(await generateClean(p)), []);
  for (
    const [right, wrong] of [
      ["total: 5", 'total: "5"'],
      ["sum < 50", "sum <= 49"],
      ["sum < 50", "sum <= 50"],
      ["n: 1 }", "n: 2 }"],
      ["} } : o", "} } : { ...o, due: 0 }"],
      ["posts.filter", "posts.concat(posts).filter"],
      ["{5}", "{5,6}"],
      ["{5}", "{4,5}"],
    ]
  ) {
    p.write({ "m.ts": RIGHT.replace(right, wrong) });
    assert.match((await p.deno(["test", "--no-check"])).text, / \.\.\. FAILED/, wrong);
  }
});

Deno.test("an error in a policy or a state machine names the author's line", async () => {
  const declarations = [
    `stateMachine("./m.ts:next", { state: "s", states: ["a"], events: { go: { from: "a", to: "a" } }, rejected: { throws: [] } })`,
    `policy("no target", { inputs: { a: boolean() }, permit: [], denied: "Nobody may" })`,
  ];
  for (const declaration of declarations) {
    using p = project({ "m.contract.ts": declaring(`export default ${declaration};`) });
    const { code, text } = await p.run("check");
    assert.equal(code, 2);
    assert.match(text, /m\.contract\.ts:2/);
    assert.doesNotMatch(text, /src\/generate/);
  }
});
