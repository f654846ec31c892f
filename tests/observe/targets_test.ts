import assert from "node:assert/strict";
import { codes, contract, FLAG, labels, project } from "../support/project.ts";

const flags = (targets) => targets.map((target) => ({ ...FLAG["m.contract.json"], target }));

Deno.test("sees every entry into every form of target", async () => {
  const expected = {
    "m.ts:plain": 3,
    "m.ts:arrow": 1,
    "m.ts:object": 1,
    "m.ts:expression": 1,
    "m.ts:renamed": 1,
    "m.ts:default": 1,
    "m.ts:over": 1,
    "m.ts:lazy": 1,
    "m.ts:local": 1,
    "m.ts:api.get": 1,
    "m.ts:A#constructor": 2,
    "m.ts:A#run": 2,
    "m.ts:A.run": 1,
    "m.ts:A#field": 1,
    "m.ts:Decorated#go": 1,
    "m.ts:Decorated#constructor": 1,
    "v.tsx:View": 1,
    "j.js:strict": 1,
    "j.js:default": 1,
    "k.mjs:default#go": 1,
  };
  using p = project({
    "m.ts": `export function plain(flag: boolean) { local(flag); return "é😀"; }
      let once = true;
      function local(flag: boolean) { return flag; }
      export const viaModule = () => plain(false), alias = plain;
      export const arrow = async <T,>(flag: T) => flag;
      export const object = ((flag: boolean) => ({ flag })) satisfies unknown;
      export const expression = function (this: void, flag: boolean) { return flag; };
      function hidden(flag: boolean) {} export { hidden as renamed };
      export default (flag: boolean) => flag;
      export function over(flag: true): 1; export function over(flag: false): 0; export function over(flag: boolean) { return +flag; }
      export function* lazy(flag: boolean) { yield flag; }
      export const api = { get(flag: boolean) {} };
      export class A { constructor(readonly flag: boolean) {} run(flag: boolean) {} static run(flag: boolean) {} field = (flag: boolean) => flag; }
      export class B extends A { override run(flag: boolean) { if (flag) super.run(flag); } }
      const keep = (value: any, _: any) => value;
      @keep export class Decorated { constructor(flag: boolean) {} @keep go(flag: boolean) {} static x = 1; }`
      .replace("local(flag); return", "if (once) once = !local(true); return"),
    "v.tsx":
      "/** @jsx h */ const h = (tag: string) => tag; export function View({ flag }: { flag: boolean }) { return <p />; }",
    "j.js":
      `\uFEFFexport function strict(flag) {\r\n  "use strict"\r\n  return flag }\r\nexport default function (flag) {}`,
    "k.mjs": "export default class { go(flag) {} }",
    "all.contract.json": flags(Object.keys(expected)),
    "m_test.ts":
      `import assert from "node:assert/strict"; import d, * as m from "./m.ts"; import { View } from "./v.tsx";
      import j, { strict } from "./j.js"; import K from "./k.mjs";
      Deno.test("t", async () => {
        m.plain(true); m.viaModule(); m.alias(true); await m.arrow(true); assert.deepEqual(m.object(true), { flag: true });
        m.expression(true); m.renamed(true); d(true); m.over(true); m.lazy(false); m.lazy(true).next(); m.api.get(true);
        const a = new m.A(true), b = new m.B(true); a.run(true); b.run(true); b.run(false); m.A.run(true); a.field(true);
        new m.Decorated(true).go(true); View({ flag: true }); strict(true); j(true); new K().go(true);
        assert.match(String(strict), /^function strict\\(flag\\) \\{\\s*"use strict"/);
        assert.equal(new Function("__specproof__", "return " + strict)()(7), 7);
      });`,
  });
  const seen = await p.test();
  assert.deepEqual([seen.code, seen.report.calls], [0, expected], seen.err);

  // The same targets are found in the source as written, when no test loads it.
  p.write({ "m_test.ts": `Deno.test("t", () => {});` });
  const { code, report } = await p.test();
  assert.deepEqual([code, report.errors, report.completion_percent], [0, [], null]);
  assert.equal(report.missing_count, report.obligation_count);
  assert.match((await p.run("test")).out, /m.ts:plain +never called/);
});

Deno.test("a function target gets the digest and IDs of its string", async () => {
  const declare = (targets) =>
    contract(
      `import * as m from "./lib/mod.ts"; export default [${targets}].map((t) => define(t, { inputs: { flag: boolean() } }));`,
    );
  using p = project({
    "lib/m.ts":
      `import "./mod.ts"; export function f(flag) {} export { f as again }; export default (flag) => flag;
      export class A { constructor(flag) {} run(flag) {} static make(flag) {} } export const bound = f.bind(null);`,
    "lib/mod.ts": `export * from "./m.ts"; export { default as d } from "./m.ts";`,
    "a.ts": declare("m.f, m.d, m.A, m.A.prototype.run, m.A.make"),
    "b.ts": declare(
      ["f", "default", "A#constructor", "A#run", "A.make"].map((name) => `"./lib/m.ts:${name}"`),
    ),
    "c.ts": declare("m.bound"),
  });
  const [a, b, c] = await Promise.all(["a.ts", "b.ts", "c.ts"].map((file) => p.json("plan", file)));
  assert.equal(a.json.contract_digest, b.json.contract_digest);
  assert.deepEqual(
    a.json.obligations.map((row) => row.id),
    b.json.obligations.map((row) => row.id),
  );
  assert.equal(a.json.obligations.length, 10);
  assert.deepEqual(codes(c.json.errors), ["unsupported_target"]);
});

Deno.test("a wrong module, target or input gets the nearest real name, loaded or not", async () => {
  const values = FLAG["m.contract.json"].inputs.flag;
  using p = project({
    ...FLAG,
    "m.ts":
      `export function f(flag) {} export { f as twin }; export function format(flags) {} export function two(flag, other) {}
      export class Account { close(flag) {} } export { g } from "./other.ts"; export const wrapped = Object.seal(f);`,
    "other.ts": "export function g(flag) {}",
    "m.contract.json": [
      ...flags(
        ["f", "twin", "formt", "format", "two", "Account#clos", "g", "wrapped"].map((name) =>
          `./m.ts:${name}`
        ),
      ),
      { target: "./othr.ts:g", inputs: { flag: values } },
    ],
  });
  for (const test of [FLAG["m_test.ts"], `Deno.test("t", () => {});`]) {
    p.write({ "m_test.ts": test });
    const { code, report } = await p.test();
    assert.deepEqual([code, report.tests_passed, report.completion], [2, true, "incomplete"]);
    const expected = {
      "othr.ts:g": ["module_not_found", /"other.ts"/],
      "m.ts:twin": ["duplicate_binding", /m.ts:f/],
      "m.ts:formt": ["target_not_found", /"format"/],
      "m.ts:format": ["unknown_input", /"flags"/],
      "m.ts:two": ["undeclared_parameter", /"other"/],
      "m.ts:Account#clos": ["target_not_found", /"Account#close"/],
      "m.ts:g": ["target_reexported", /other.ts/],
      "m.ts:wrapped": ["unsupported_target", /wrapped/],
    };
    assert.equal(report.errors.length, 8);
    for (const { target, code, message, source } of report.errors) {
      assert.deepEqual([code, source.path], [expected[target][0], "m.contract.json"]);
      assert.match(message, expected[target][1]);
      assert.ok(
        report.obligations.every((row) => row.target !== target || row.status === "unknown"),
      );
    }
  }
});

Deno.test("takes values at entry, after defaults, and never reads excluded ones", async () => {
  using p = project({
    "m.ts": `export function f(n = 1 + 1, o = {}, items, ...rest) { o.mode = "b"; n = 3; }`,
    "m.contract.ts": contract(
      `export default define("./m.ts:f", { inputs: { n: oneOf([2, 3]), "o.mode": oneOf(["a", "b"], { default: "a" }) }, otherInputs: exclude("why") });`,
    ),
    "m_test.ts":
      `import { f } from "./m.ts"; const { proxy, revoke } = Proxy.revocable({}, {}); revoke();
      Deno.test("t", () => { f(undefined, { get other() { throw 1; } }, proxy, proxy); f(3, { mode: "z" }); });`,
  });
  const { code, report } = await p.test();
  assert.deepEqual([code, labels(report.exercised), report.calls], [0, ["n=2", 'o.mode="a"'], {
    "m.ts:f": 2,
  }]);
  assert.deepEqual(report.outside_domain["m.ts:f"].witness["o.mode"], {
    kind: "string",
    value: "z",
  });
  const [scope] = report.scope.input_scope;
  assert.deepEqual([scope.excluded_inputs.map(({ name }) => name), scope.unnamed_properties], [[
    "items",
    "rest",
  ], ["o.*"]]);
});

Deno.test("follows a module through a query and a link, and doubts what it could not probe", async () => {
  using p = project({
    ...FLAG,
    "m_test.ts":
      `import "./m.ts"; import { f } from "./m.ts?x=1"; import { f as g } from "./link.ts"; Deno.test("t", () => { f(true); g(true); });`,
  });
  Deno.symlinkSync(p.path("m.ts"), p.path("link.ts"));
  const linked = (await p.test()).report;
  assert.deepEqual([linked.calls, linked.integrity], [{ "m.ts:f": 2 }, true]);
  p.write({
    "m_test.ts":
      `const name = "./li" + String("nk.ts"); const { f } = await import(name); Deno.test("t", () => { f(true); });`,
  });
  const { report } = await p.test([], ["-R"]);
  assert.deepEqual([codes(report.incomplete_reasons), report.unknown_count], [[
    "module_not_observed",
  ], 2]);
});

Deno.test("probes under the project's compiler options, in a path with spaces and other scripts", async () => {
  const path = "ü 契約/a b^[1].tsx";
  using p = project({
    "deno.json": {
      compilerOptions: { jsx: "react", jsxFactory: "make", experimentalDecorators: true },
    },
    [path]: `const make = (tag) => tag; let kind; const mark = (_, key) => { kind = typeof key; };
      export class A { @mark run(flag) { return <p /> + kind; } }`,
    "m.contract.json": flags([`${path}:A#run`]),
    "m_test.ts":
      `import { A } from "./${path}"; Deno.test("t", () => { if (new A().run(true) !== "pstring") throw 1; });`,
  });
  const { code, report, err } = await p.test();
  assert.deepEqual([code, report.calls], [0, { [`${path}:A#run`]: 1 }], err);
});

Deno.test("an empty statement hides no target", async () => {
  const inputs = { flag: { kind: "values", values: [false, true] } };
  using p = project({
    "m.js":
      `// a;\n;[1].map(String)\nfunction a() {\n};\nconst b = {\n};\nexport class C { one() {}; two(flag) {;} };;\nexport function f(flag) {}`,
    "m.contract.json": ["C#two", "f"].map((name) => ({ target: `./m.js:${name}`, inputs })),
    "m_test.ts":
      `import { C, f } from "./m.js"; Deno.test("t", () => { f(true); new C().two(true); });`,
  });
  const { report } = await p.test();
  assert.deepEqual(report.targets.map(({ calls, line }) => [calls, line]), [[1, 7], [1, 8]]);
});
