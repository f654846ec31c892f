import assert from "node:assert/strict";
import { plan } from "../../mod.ts";
import { draftContract } from "../../src/sources/types/contracts.ts";
import { withTypes } from "../../src/sources/types/read_types.ts";
import { codes, contract, IMPORTS, labels, project } from "../support/project.ts";

const rowsOf = (plan, name, pairs = false) =>
  labels(
    plan.obligations.filter((row) =>
      row.target.endsWith(`:${name}`) && Boolean(row.inputs) === pairs
    ),
  ).map((label) => label.replace(/:\w+[[(].*/, "")).join(" ");
/** The plan of the domains that types give, from which `init` writes and inference takes its defaults. */
async function draftPlan(p, module = "m.ts") {
  const drafts = await withTypes([], { cwd: p.folder, infer: [module] }, [], draftContract);
  return await plan(drafts.map(({ form }) => form));
}
const scopeOf = (plan, name) =>
  plan.scope.input_scope.find((scope) => scope.target.endsWith(`:${name}`));

Deno.test("infers from aliases, enums, overloads, unions, generics and defaults", async () => {
  using p = project({
    "deno.json": { imports: { "#kinds": "./lib/kinds.ts" } },
    "lib/kinds.ts":
      `export enum Level { Low, High } export const UNITS = { s: 1, m: 60 } as const; export type Unit = keyof typeof UNITS;
      export function passedOn(flag: boolean) {}`,
    "m.ts":
      `import { Level, type Unit } from "#kinds"; import type { Gone } from "./gone.ts"; export { passedOn as renamed } from "#kinds";
      interface Options {
        /** @default {"s"} */
        unit?: Unit; quiet?: boolean; deep?: { on: boolean }; self?: Options }
      const LIMIT = 10;
      export function a(level: Level, text: string | null, on = true) {}
      export function b<T extends Unit>(unit: T, options: Options = {}) { const { quiet = false } = options; }
      export function c(shape: { kind: "circle"; round: true } | { kind: "square"; round: false }) {}
      export function d(mode: "r"): void; export function d(mode: "w", sync: boolean): void; export function d(mode: string, sync?: boolean) {}
      export const e = ({ n, tags = [] }: { n: number; tags?: string[] }, ...rest: Date[]) => n > LIMIT || n === -2;
      export function f(x: unknown, y: Gone, z: \`\${number}px\`, done?: () => void) {}
      export class K { constructor(big: bigint) {} run(bytes: Uint8Array) {} private hidden(flag: boolean) {} static none() {} }`,
  });
  const plan = await draftPlan(p);
  assert.deepEqual(plan.scope.input_scope.map((scope) => scope.target), [
    "lib/kinds.ts:passedOn",
    ...["K#constructor", "K#run", ..."abcdef"].map((name) => `m.ts:${name}`),
  ]);
  assert.ok(plan.criterion === "full-v1" && plan.obligations.every((row) => row.inferred));
  assert.equal(
    rowsOf(plan, "a"),
    'level=0 level=1 text=null text=string(0) text="not empty" on=false on=true',
  );
  assert.equal(
    rowsOf(plan, "b").replaceAll("options.", ""),
    'unit="s" unit="m" unit="s" unit="m" unit=undefined quiet=false quiet=true self=undefined self=<present> deep.on=false deep.on=true deep.on=undefined',
  );
  assert.equal(
    rowsOf(plan, "c", true),
    'shape.kind="circle" shape.round=true shape.kind="square" shape.round=false',
  );
  assert.equal(
    rowsOf(plan, "d", true),
    'mode="r" sync=undefined mode="w" sync=false mode="w" sync=true',
  );
  assert.equal(
    rowsOf(plan, "e"),
    'n=-2 n=0 n=10 n=negative n=positive tags=array(0) tags="not empty" rest=array(0) rest="not empty"',
  );
  assert.equal(rowsOf(plan, "f"), "done=undefined done=<function>");
  assert.deepEqual(scopeOf(plan, "f").excluded_inputs.map(({ reason }) => reason), [
    "unknown can be any value",
    "its type could not be resolved",
    "`${number}px` cannot be listed or measured",
  ]);
});

Deno.test("cuts floods at stated limits, and says so", async () => {
  const list = (count, item) => Array.from({ length: count }, (_, at) => item(at));
  using p = project({
    "m.ts": `export function f(code: ${list(4862, (at) => `"c${at}"`).join("|")}, o: { ${
      list(274, (at) => `p${at}: boolean`).join(";")
    } }) {}`,
  });
  const plan = await draftPlan(p, "*.ts");
  const scope = scopeOf(plan, "f");
  assert.match(
    JSON.stringify(scope),
    /4,862 values are past the limit of 50.*235 more properties/,
  );
  assert.ok(plan.obligations.length < 400);
});

Deno.test("types: true gives the digest of the same contract by hand, and follows changes", async () => {
  const group = `combinations: { inputs: ["mode", "o.on"], allAllowed: true }`;
  using p = project({
    "kinds.ts": `export type Mode = "a" | "b";`,
    "m.ts":
      `import type { Mode } from "./kinds.ts";\nexport function f(age: number, mode: Mode, o: {\n/** @default false */\non?: boolean } = {}) {}\nexport function g(x: unknown, n: 1 | 2) {}`,
    "typed.ts": contract(
      `export default define("./m.ts:f", { types: true, inputs: { age: integer(0, 9) }, ${group} });`,
    ),
    "hand.ts": contract(
      `export default define("./m.ts:f", { inputs: { age: integer(0, 9), mode: oneOf(["a", "b"]), "o.on": boolean({ default: false }) }, ${group} });`,
    ),
  });
  const digest = async (file) => (await p.json("check", file)).json.contract_digest;
  assert.match(await digest("typed.ts"), /^\w{64}$/);
  assert.equal(await digest("typed.ts"), await digest("hand.ts"));
  assert.equal((await p.deno(["check", "typed.ts"])).code, 0);
  p.write({ "kinds.ts": `export type Mode = "a" | "c";` });
  assert.notEqual(await digest("typed.ts"), await digest("hand.ts"));

  const check = async (
    declaration,
  ) => (p.write({
    "g.ts": contract(`export default define("./m.ts:g", { types: true, ${declaration} });`),
  }),
    (await p.json("check", "g.ts")).json);
  assert.match((await check("")).errors[0].message, /"x" of m.ts:g cannot be taken from its type/);
  assert.deepEqual(codes((await check(`inputs: { m: boolean(), x: exclude("r") }`)).errors), [
    "unknown_input",
  ]);
  assert.deepEqual(
    (await check(`inputs: { n: oneOf([1]) }, otherInputs: exclude("r")`)).findings,
    [],
  );
  const [{ code, witness, sources }] =
    (await check(`inputs: { n: integer(1, 3), x: exclude("r") }`)).findings;
  assert.deepEqual([code, witness.value, sources.map(({ path, line }) => `${path}:${line}`)], [
    "refinement_outside_type",
    "3",
    ["g.ts:2", "m.ts:5"],
  ]);
});

const SUITE = {
  "deno.json": {},
  "src/m.ts":
    `export function f(n: number, o: { a?: boolean; b?: boolean; secret?: string } = {}) { return (o.a ?? false) && !o.b && n; }
    export function idle(on: boolean) {} export function opaque(x: unknown) {}`,
  "src/m_test.ts": `import { f, opaque } from "./m.ts"; export function helper(on: boolean) {}
    Deno.test("t", () => { f(NaN, { a: true, secret: ["hun", "ter2"].join("") }); f(1, { b: true }); f(-1); opaque(1); });`,
};

Deno.test("test --infer needs no contract, and one odd argument voids nothing else", async () => {
  using p = project(SUITE);
  assert.match((await p.run("test")).text, /no_contracts[^]*--infer MODULE/);
  const { code, out } = await p.run("test", "--infer", "src");
  assert.equal(code, 0);
  assert.match(
    out,
    /src\/m.ts:f +3 calls.*inferred\n +never together +o.a=true +o.b=true +line 1 depends on both\n +try +f\(1, \{ b: true, a: true \}\)/,
  );
  assert.match(out, /idle +never called/);
  assert.ok(!p.read(".specproof/coverage.json").includes("hunter2") && !out.includes("helper"));
  assert.equal((await p.json("suggest")).json.suggestion_count, 2);

  p.write({
    "m.contract.json": {
      target: "src/m.ts:f",
      inputs: { n: { kind: "values", values: [1] } },
      other_inputs: { kind: "excluded", reason: "r" },
    },
  });
  const { report } = await p.test(["--infer", "src/m.ts", "src/m_test.ts"]);
  assert.deepEqual(report.contracts.map(({ target, inferred }) => [target, inferred]), [
    ["src/m.ts:f", undefined],
    ["src/m.ts:idle", true],
    ["src/m.ts:opaque", true],
  ]);
});

Deno.test("init writes a clean contract that checks, and never overwrites", async () => {
  using p = project({
    "deno.json": { imports: IMPORTS, fmt: { singleQuote: true } },
    "m.ts":
      `export function f(n: number, size: bigint | "auto", tags: string[], o: { on?: boolean; when?: Date; map?: Map<1, 1>; "a-b": [1, 2] }, x: unknown) { return n < 5; }
      export function g(s: { kind: "a"; flag: true } | { kind: "b"; flag: false }, done?: () => void) {}`,
  });
  assert.equal((await p.run("init", "m.ts")).code, 0);
  for (const args of [["fmt", "--check"], ["lint"], ["check"]]) {
    const { code, text } = await p.deno([...args, "m.contract.ts"]);
    assert.equal(code, 0, text);
  }
  assert.match(p.read("m.contract.ts"), /n: number\(\{ splitAt: \[0, 5\] \}\)/);
  assert.equal((await p.json("plan", "--criterion", "full-v1")).json.excluded_pairs.length, 2);
  p.write({ "m.contract.ts": "mine" });
  assert.deepEqual([codes((await p.json("init", "m.ts")).json.errors), p.read("m.contract.ts")], [[
    "file_exists",
  ], "mine"]);
});

Deno.test("a property gets no default where the body has its own way with a missing parent", async () => {
  const signature = (name) => `export function ${name}(o?: { on?: boolean })`;
  using p = project({
    "m.ts": [
      `${signature("a")} { const { on } = o ?? { on: true }; return on ? 1 : 0; }`,
      `${signature("b")} { if (!o) return 2; return o.on ?? true; }`,
      `${signature("c")} { if (o === undefined) return 2; return o.on ? 1 : 0; }`,
      `${signature("d")} { const { on } = o ?? {}; return on ? 1 : 0; }`,
      `${signature("e")} { return o && o.on ? 1 : 0; }`,
    ].join("\n"),
    "bad.ts": "\nexport function f(x: boolean {",
  });
  const json = await draftPlan(p);
  assert.deepEqual([..."abcde"].filter((name) => rowsOf(json, name).includes("undefined")), [
    ..."abc",
  ]);
  assert.match((await p.run("plan", "--infer", "bad.ts")).err, /syntax error[^]*bad.ts:2/);
});

Deno.test("init keeps what the types rule out, so that suggested calls compile", async () => {
  using p = project({
    "m.ts":
      `export function area(s: { kind: "circle"; r: number } | { kind: "rect"; w: bigint; tags: string[] }) {}
      export function parse(x: string, radix?: undefined): void; export function parse(x: number, radix: 2 | 16): void;
      export function parse(x: string | number, radix?: number) {}`,
    "m_test.ts": `Deno.test("t", () => {});`,
  });
  await p.run("init", "m.ts");
  await p.test(["--criterion", "full-v1"]);
  const calls = (await p.json("suggest")).json.suggestions.map(({ call }) => call);
  assert.ok(calls.length > 6);
  p.write({ "calls.ts": `import { area, parse } from "./m.ts";\n${calls.join(";\n")}` });
  const { code, text } = await p.deno(["check", "calls.ts", "m.contract.ts"]);
  assert.equal(code, 0, text);
});

Deno.test("undefined counts as a default only where nothing else can give it a meaning", async () => {
  const BODIES = {
    a: "const { on = ON() } = o; return on ? 1 : 0;",
    b: "const on = o.on ?? ON(); return on ? 1 : 0;",
    c: "console.log(o.on ?? false); return { on: true, ...o };",
    d: "const { x, ...rest } = o; return o.on ? rest : 0;",
    e: "return arguments.length && (o.on ? 1 : 0);",
    f: "const { on = false, ...rest } = o; return [on, rest];",
    g: "const { on } = o; return on ?? true;",
  };
  const functions = Object.entries(BODIES).map(([name, body]) =>
    `export function ${name}(o: { on?: boolean; x: 1 }) { ${body} }`
  );
  using p = project({
    "m.ts": `const ON = () => true;\n${
      functions.join("\n")
    }\nexport class h { constructor(readonly on?: boolean) { if (on) ON(); } }`,
  });
  const json = await draftPlan(p);
  assert.deepEqual(
    [...Object.keys(BODIES), "h#constructor"].filter((name) =>
      !rowsOf(json, name).includes("undefined")
    ),
    ["f", "g"],
  );
});

Deno.test("what a body does is read from its syntax, however it is spelled", async () => {
  const BODIES = {
    comment: "/* takes two arguments, at most */ return o?.on ?? true;",
    text: `return o?.on ?? true ? "arguments.length" : "";`,
    nested: "function count() { return arguments.length; } return o?.on ?? true;",
    wrapped: "const { on } = o ?? ({ /* nothing */ }); return on ? 1 : 0;",
    guarded: "return o && o\n.on ? 1 : 0;",
    copied: "const all = arguments; return o?.on ?? true;",
    arrow: "const first = () => arguments[0]; return o?.on ?? true;",
  };
  const functions = Object.entries(BODIES).map(([name, body]) =>
    `export function ${name}(o?: { on?: boolean }) { ${body} }`
  );
  using p = project({
    "m.ts": `${functions.join("\n")}\nexport const api = Object\n.freeze({ run(on: boolean) {} });`,
  });
  const json = await draftPlan(p);
  assert.deepEqual(
    Object.keys(BODIES).filter((name) => rowsOf(json, name).includes("undefined")),
    ["copied", "arrow"],
  );
  assert.equal(rowsOf(json, "api.run"), "on=false on=true");
});

Deno.test("every inferred target can be probed, and a written one wins under any name", async () => {
  using p = project({
    "mod.ts": `export * as util from "./m.ts"; export * from "./holes.js";`,
    "holes.js":
      `/** @param {boolean[]} p */\nexport const third = ([,,c = true], [a,,b] = [1,,2]) => c;\nexport const later = (on = false) => on;`,
    "m.ts": `const plain = (value: any) => value;
      export enum Colour { Red = "red", Blue = "blue" }
      export class E extends Error { constructor(readonly code: 1) { super(); } show = (on: boolean) => on; }
      export class D { @plain m() {} one = (on: boolean) => on; }
      function hidden(on: boolean) {} function aliased(on: boolean) {} class Service { run(on: boolean) {} }
      export const api = { hidden }, alias = aliased, service = new Service(), frozen = Object.freeze({ m(on: boolean) {} });
      export function second([, on]: [Colour, boolean], colour: Colour) {}
      export default function named(on: boolean) {}`,
    "m.contract.json": {
      target: "./m.ts:named",
      inputs: { on: { kind: "values", values: [true] } },
    },
    "m_test.ts":
      `import { later, third, util as m } from "./mod.ts"; Deno.test("t", () => { new m.E(1).show(true); new m.D().one(true); m.api.hidden(true);
      m.alias(true); m.service.run(true); m.frozen.m(true); m.second([m.Colour.Red, true], m.Colour.Red); m.default(true); third([]); later(); });`,
  });
  const { code, report, text } = await p.test(["--infer", "mod.ts"]);
  assert.equal(code, 0, text);
  assert.deepEqual(Object.values(report.calls), Array(11).fill(1));
  assert.match((await p.run("suggest")).out, /second\(\[Colour.Red, true\], Colour.Blue\)/);
});

Deno.test("null is planned beside a class, and a quoted key keeps its default", async () => {
  using p = project({
    "m.ts": `export function a(url: URL | null) {}
      export function b(o: { url?: URL | null }) { return o.url ?? null; }
      export function c(o: { "a-b"?: boolean }) { const { "a-b": on = true } = o; return on; }`,
  });
  const json = await draftPlan(p);
  assert.deepEqual(["a", "b", "c"].map((name) => rowsOf(json, name)), [
    "url=null url=<present>",
    "o.url=null o.url=<present>",
    "o.a-b=false o.a-b=true",
  ]);
});
