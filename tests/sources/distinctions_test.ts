// An inferred plan has what the code tells apart, each with its reason, and nothing else.
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import { plan } from "../../mod.ts";
import { traitTest } from "../../src/contract/inferred/trait_tests.ts";
import { loadContracts } from "../../src/project.ts";
import { showRowValues } from "../../src/render/wording.ts";
import { traitsOfPattern } from "../../src/sources/types/reader/distinctions/patterns.ts";
import { SEEDED } from "../support/models.ts";
import { project } from "../support/project.ts";

async function inferredRows(files, infer = ["m.ts"]) {
  using p = project(files);
  const { obligations, scope } = await plan(
    (await loadContracts({ cwd: p.folder, infer })).contracts,
  );
  const byName = Object.fromEntries(
    scope.input_scope.map(({ target }) => [target.split(":")[1], []]),
  );
  for (const row of obligations) {
    byName[row.target.split(":")[1]].push(showRowValues(row).join(" "));
  }
  return { byName, obligations, scope };
}

/** Each case is the rest of a function's declaration, and exactly the rows that it must get. */
async function assertPlans(cases, prelude = "") {
  const source = cases.map(([code], index) => `export function f${index}${code}`).join("\n");
  const { byName } = await inferredRows({ "m.ts": `${prelude}\n${source}` });
  for (const [index, [code, rows]] of cases.entries()) {
    assert.deepEqual(byName[`f${index}`].sort(), rows.sort(), code);
  }
}

const of = (input, ...values) => values.map((value) => `${input}=${value}`);
const ODD_NUMBERS = ["NaN", "Infinity", "a fraction", "a huge number"];

Deno.test("limits, sought texts and patterns are planned, through constants and helpers", () =>
  assertPlans(
    [
      ["(n: number) { return n > MAX; }", of("n", 100, 101)],
      ["(n: number) { return 2 ** 4 <= n; }", of("n", 16, 15)],
      ["(n: bigint) { return n < 0n; }", of("n", "0n", "negative")],
      [
        "(o: { n: number }) { const { n: size } = o; return isLarge({ size }); }",
        of("o.n", 500, 501),
      ],
      ["(xs: number[]) { return xs.length > 3 || xs.some((x) => x === 7); }", [
        "xs=array of 3",
        "xs=array of 4",
        "xs=empty array",
        "xs[]=7",
      ]],
      [
        `(s: string) { return s.toLowerCase() === "admin" || s.startsWith("a-") || s.endsWith(".js"); }`,
        of("s", '"admin"', '"a-"…', '…".js"'),
      ],
      [`(s: string) { return ["a", "bc"].includes(s); }`, of("s", '"a"', '"bc"')],
      [
        "(s: string) { return /^v[1-3]$/.test(s); }",
        of("s", 'a match such as "v1"', 'a near miss such as "v4"'),
      ],
      [
        "(s: string, n: number) { return /^(a+)+$/.test(s) || new Box(n).isFull(); }",
        of("n", 9, 8),
      ],
    ],
    `const MAX = 100; const isLarge = (o: { size: number }) => o.size > 500;
    class Box { #n: number; constructor(n: number) { this.#n = n; } isFull() { return this.#n >= 9; } }`,
  ));

Deno.test("an edge is planned only where an operation makes it matter", () =>
  assertPlans([
    ["(n: number, m: number) { return n + m; }", []],
    ["(n: number) { for (let i = 0; i < n; i++); }", of("n", 0, ...ODD_NUMBERS)],
    [
      "(n: number) { for (let i = 0; i < 9; i += n); }",
      of("n", 0, "negative", "NaN", "a fraction"),
    ],
    [`(n: number) { return "-".repeat(n); }`, of("n", "negative", ...ODD_NUMBERS)],
    ["(n: number) { return new Uint8Array(n); }", of("n", "negative", ...ODD_NUMBERS)],
    ["(n: number) { setTimeout(() => {}, n); }", of("n", ...ODD_NUMBERS)],
    ["(n: number) { return 1 / n; }", of("n", 0, "NaN", "Infinity")],
    ["(n: number) { if (!Number.isInteger(n)) throw 1; return 1 / n; }", of("n", "a fraction", 0)],
    ["(rows: { name: string }[]) { return rows[0].name.slice(1); }", [
      "rows=empty array",
      "rows[].name=an astral character",
    ]],
    [
      `(s: string) { return s.split("\\n"); }`,
      of(
        "s",
        '…"\\n"…',
        "a blank line",
        "a blank line at the end",
        "a byte order mark",
        "empty string",
      ),
    ],
    ['(s: string) { return `a="${s}"`; }', of("s", '…"\\""…', '…"\\\\"…')],
    ['(n: number, s: string) { throw new Error(`no "${s}"`); }', []],
    ["(key: string) { const o: any = {}; o[key] = 1; }", ['key="__proto__"']],
    ["(n: number, key: string) { const o = Object.create(null); o[key] = 1; }", []],
    [
      "(o: Record<string, 1>) { const c: any = {}; for (const k in o) c[k] = 1; }",
      of("o", "an own __proto__ key", "an inherited key"),
    ],
    ["<T>(value: T) { return value ? [value] : []; }", ['value=0, "" or false']],
    ["(d: Date, b: Uint8Array) { return [d.getTime(), new DataView(b.buffer)]; }", [
      "d=an invalid Date",
      "b=a view with an offset",
    ]],
  ]));

Deno.test("what the code does not tell apart is not planned", () =>
  assertPlans([
    ["(o: { a?: boolean; b?: boolean }) { if (o.a) log(1); if (o.b) log(2); }", [
      ...of("o.a", false, true),
      ...of("o.b", false, true),
    ]],
    [
      `(o: { a?: boolean; mode: Status }) { return o.mode === 404 && o.a; }`,
      ["o.a=true", "o.mode=404", "o.mode=not 404", "o.a=true o.mode=404"],
    ],
    ["(status: Status) { return { status }; }", []],
    [`(n: number, font: "serif" | "mono" | (string & {})) { return font; }`, []],
    ["(on: boolean, o?: { loud?: boolean }) { return log(on, o); }", []],
    ["(n: number) { return f6(n); }", []],
    ["(n: number) { return n === 3; }", ["n=3"]],
    ["(o: { label?: string; unread?: string }) { log(o.label); }", ["o.label=any value"]],
  ], "declare function log(...all: unknown[]): void; type Status = 200 | 301 | 404 | 500 | 503;"));

Deno.test("a reason names its line, in the helper's file where it is there", async () => {
  const { obligations, scope } = await inferredRows({
    "src/_limit.ts": "const MAX = 8;\nexport const fits = (n: number) => n <= MAX;",
    "src/m.ts":
      `import { fits } from "./_limit.ts";\nexport function f(text: string, n: number) {\n  return fits(n) && JSON.parse(text);\n}`,
    "src/test_utils.ts": "export function helper(on: boolean) {}",
  }, ["src"]);
  assert.deepEqual([...new Set(obligations.map(({ because }) => because))], [
    "src/_limit.ts:2 compares it with MAX",
    "line 3 parses it",
  ]);
  assert.deepEqual(scope.input_scope.map(({ target, free_text }) => [target, free_text]), [[
    "src/m.ts:f",
    "text",
  ]]);
});

Deno.test("a helper's line is asked of only two of the targets that share it", async () => {
  const callers = [..."abcd"].map((name) => `export const ${name} = (n: number) => !isMagic(n);`);
  const { byName } = await inferredRows({
    "m.ts": ["const isMagic = (n: number) => n === 42;", ...callers].join("\n"),
  });
  assert.deepEqual(byName, { a: ["n=42"], b: ["n=42"], c: [], d: [] });
});

Deno.test("setters, renamed and wrapped functions, and JavaScript with declarations are targets", async () => {
  using p = project({
    "m.ts":
      `const keep = <F extends (...args: never[]) => unknown>(f: F) => ((...args) => f(...args)) as F;
      const make = (f: (on: boolean) => void) => (text: string) => f(text === "");
      function inner(on: boolean) {} function other(on: boolean) {}
      export const wrapped = keep(inner), inline = keep((on: boolean) => on), renamed = other, made = make((on) => {});
      export class K { get on() { return true; } set on(on: boolean) {} }`,
    "beside.js": "export function a(o) { return o.on ? 1 : 0; }",
    "beside.d.ts": "export function a(o: { on?: boolean }): number;",
    "named.js":
      `// @ts-self-types="./types/n.d.ts"\nexport class N { run(mode) { return mode === "x"; } }`,
    "types/n.d.ts": `export class N { run(mode: "x" | "y"): boolean; }`,
    "m_test.ts":
      `import * as m from "./m.ts"; import { a } from "./beside.js"; import { N } from "./named.js";
      Deno.test("t", () => { m.wrapped(true); m.inline(true); m.renamed(true); new m.K().on = true; a({}); new N().run("x"); });`,
  });
  assert.equal((await p.test(["--infer", "."])).code, 0);
  assert.deepEqual((await p.json("suggest")).json.suggestions.map(({ call }) => call), [
    "a({ on: true })",
    "new K().on = false",
    "inline(false)",
    "renamed(false)",
    "wrapped(false)",
    'new N().run("y")',
  ]);
});

Deno.test("after init, an option that is added later is planned", async () => {
  using p = project({ "m.ts": "export function f(o: { a?: boolean }, x: unknown) {}" });
  await p.run("init", "m.ts");
  p.write({
    "m.ts": "export function f(o: { a?: boolean; b?: boolean; c?: unknown }, x: unknown) {}",
  });
  assert.deepEqual((await p.json("plan")).json.scope.input_scope[0].analyzed_inputs, [
    "o.a",
    "o.b",
  ]);
});

Deno.test("the examples of a pattern have their own traits, as the engine judges them", async () => {
  const atom = fc.constantFrom(
    "a",
    "-",
    "\\d",
    "\\w",
    "[a-f]",
    "[^,]",
    ".",
    "(x|yz)",
    "(?:\\.\\d)",
    "\\s",
  );
  const term = fc.tuple(atom, fc.constantFrom("", "", "+", "*", "?", "{2}", "{1,3}")).map((parts) =>
    parts.join("")
  );
  const pattern = fc.tuple(
    fc.constantFrom("^", ""),
    fc.array(term, { minLength: 1, maxLength: 5 }),
    fc.constantFrom("$", ""),
    fc.constantFrom("", "i", "gu"),
  )
    .map(([start, terms, end, flags]) => new RegExp(start + terms.join("") + end, flags));
  let missCount = 0;
  await fc.assert(
    fc.property(pattern, (expression) => {
      for (const trait of traitsOfPattern(expression)) {
        assert.equal(trait.example.search(expression) >= 0, trait.kind === "match");
        assert.ok(traitTest(trait)(trait.example));
        if (trait.kind === "miss") missCount++;
      }
    }),
    { ...SEEDED, numRuns: 500 },
  );
  assert.ok(missCount > 100);
});
