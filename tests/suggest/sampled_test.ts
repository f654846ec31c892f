// A suggestion for an inferred target is a call that the tests make, with one thing changed.
import assert from "node:assert/strict";
import { CLI, codes, labels, project } from "../support/project.ts";

const REPORT = ".specproof/coverage.json";

async function suggestionsFor(p) {
  const { code, text } = await p.test(["--infer", "m.ts"], ["-A"]);
  assert.equal(code, 0, text);
  return (await p.json("suggest")).json.suggestions;
}

const VARIED = {
  "m.ts": `export enum Colour { Red = "red", Blue = "blue" }
    export class Cart { constructor(readonly owner: string) {} add(item: { sku: string; colour: Colour }, gift = false) { return gift && item.colour === Colour.Blue; } }
    export function area(s: { kind: "circle"; r: number } | { kind: "rect"; w: number; tags: string[] }) { return s.kind === "rect" && s.w > 9; }
    export function read(mode: "r"): void; export function read(mode: "w", sync: boolean): void;
    export function read(mode: string, sync?: boolean) { if (mode === "w" || sync) return; }
    export function each<T>(items: T[], visit: (item: T) => string, step = 1) { return step === 4 || items.map(visit).filter((_, i) => items[i]); }
    export function route(request: Request, { strict = false, ...rest }: { strict?: boolean; base: string }) { return strict && rest.base.endsWith("/"); }
    export function walk(data: unknown): number { return typeof data === "string" ? data.length : Array.isArray(data) ? data.map(walk).length : 0; }
    export function tag(parts: TemplateStringsArray, ...values: number[]) { return values.some((value) => value === 3); }
    export default function (url: URL, stream: ReadableStream<string>) {}`,
  "m_test.ts": `import { area, Cart, Colour, each, read, route, tag, walk } from "./m.ts";
    Deno.test("t", () => {
      const cart = new Cart("Ada");
      cart.add({ sku: "pen", colour: Colour.Red });
      area({ kind: "circle", r: 2 });
      read("r");
      each(["x", "y"], (item) => item.toUpperCase());
      const url = "http://a.test/docs";
      route(new Request(url), { base: "/docs" });
      walk(["one"]);
      tag\`a\${1}b\`;
    });`,
};

Deno.test("every script compiles, and pasting the calls closes every gap", async () => {
  using p = project(VARIED);
  const suggestions = await suggestionsFor(p);
  const calls = suggestions.map(({ call }) => call);
  for (
    const expected of [
      'new Cart("Ada").add({ sku: "pen", colour: Colour.Blue })',
      'area({ kind: "rect", w: 10, tags: ["a"] })',
      'read("w", true)',
      'each(["x", "y"], (item) => item.toUpperCase(), 4)',
      'route(new Request("http://a.test/docs"), { base: "/docs/" })',
      'walk(["😀one"])',
      "tag`a${3}b`",
      'm(new URL("https://example.com/a"), ReadableStream.from(["a"]))',
    ]
  ) assert.ok(calls.includes(expected), `${expected} is not among\n${calls.join("\n")}`);

  const names = suggestions.map((_, index) => `s${index}.ts`);
  p.write(Object.fromEntries(names.map((name, index) => [name, suggestions[index].script])));
  p.write({
    "all_test.ts": names.map((name, index) =>
      `import s${index} from "./${name}"; Deno.test("s", () => { s${index}(); });`
    ).join("\n"),
  });
  const { code, text } = await p.run("test", "--infer", "m.ts", "--fail-on-missing", "--all");
  assert.equal(code, 0, text);
});

Deno.test("a call starts from an ordinary one, and not from one that is meant to fail", async () => {
  using p = project({
    "m.ts":
      `export function cookie(name: string, o: { secure?: boolean } = {}) { if (name === "bad" || !name) throw 1; return o.secure ? 1 : 0; }`,
    "m_test.ts": `import assert from "node:assert/strict"; import { cookie } from "./m.ts";
      Deno.test("t", () => {
        assert.throws(() => cookie("bad")); try { cookie(""); } catch {}
        cookie("session");
      });`,
  });
  const [{ call, basis, because }] = await suggestionsFor(p);
  assert.deepEqual([call, basis, because], [
    'cookie("session", { secure: true })',
    "as m_test.ts:4, with o.secure changed",
    "line 1 branches on it",
  ]);
  const { out } = await p.run("report");
  assert.match(out, /never passed +o.secure=true +line 1 branches on it\n +try +cookie\("session"/);
  assert.doesNotMatch(out, /Run |not analyzed/);
});

Deno.test("a call that cannot be built, or does not compile, names the line to copy", async () => {
  using p = project({
    "m.ts": `class Key { #id = 1; } export const open = () => new Key();
      export function lock(key: Key, hard: boolean) {}
      export function same<T>(a: T[], b: NoInfer<T>) {}`,
    "m_test.ts": `import { lock, open, same } from "./m.ts";
      Deno.test("t", () => {
        for (const key of [open()]) lock(key, true);
        same([2], 2);
      });`,
  });
  assert.deepEqual((await suggestionsFor(p)).map(({ call, script }) => [call, script]), [
    ["// Copy the call at m_test.ts:3, and pass hard=false.", null],
    ["// Copy the call at m_test.ts:4, and pass a=empty array.", null],
  ]);
});

Deno.test("a sample holds nothing that came from the environment or a data file", async () => {
  using p = project({
    "m.ts": "export function send(body: unknown, retry: boolean) {}",
    "data.json": { hunter2key: 471147 },
    "m_test.ts": `import { send } from "./m.ts";
      const digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
      Deno.test("t", () => {
        const token = Deno.env.get("TOKEN");
        send({ user: "ada", token }, true);
        send(JSON.parse(Deno.readTextFileSync("data.json")), true);
        send(new TextEncoder().encode(token), true);
        send([...Deno.env.get("PIN")].map(Number), true);
        send(new Date(Number(Deno.env.get("PIN"))), true);
        send(new Function("return '" + token + "'"), true);
      });`,
  });
  await p.deno(["run", "-A", CLI, "test", "--infer", "m.ts", "--", "-A", "--no-check"], {
    env: { TOKEN: "hunter2", PIN: "471147" },
  });
  assert.match(p.read(REPORT), /"ada"/);
  assert.doesNotMatch(p.read(REPORT), /hunter2|471147|4,7,1,1|104,117/);
});

Deno.test("a function that no test calls is one gap, in shards and in a baseline too", async () => {
  const calls = (call) => `import * as m from "./m.ts"; Deno.test("t", () => { m.${call}; });`;
  using p = project({
    "m.ts": [..."fgh"].map((name) =>
      `export function ${name}(a: boolean, b: boolean) { return a && b; }`
    ).join("\n"),
    "a_test.ts": calls("f(true, true)"),
    "b_test.ts": calls("g(true, false)"),
  });
  const { report } = await p.test(["--infer", "m.ts"]);
  assert.deepEqual(labels(report.obligations.filter(({ target }) => target === "m.ts:h")), [
    "any call",
  ]);
  for (const name of "ab") {
    await p.test(["--infer", "m.ts", "--report", `${name}.json`], [`${name}_test.ts`]);
  }
  for (const order of [["a.json", "b.json"], ["b.json", "a.json"]]) {
    const { json } = await p.json("report", ...order);
    assert.deepEqual([json.obligations, json.targets], [report.obligations, report.targets]);
  }
  await p.run("baseline");
  p.write({ "c_test.ts": calls("h(true, true)") });
  assert.equal(
    (await p.test(["--infer", "m.ts", "--baseline", "specproof-baseline.json"])).code,
    0,
  );
});

Deno.test("--to writes tests that compile, and fail until each has an expected result", async () => {
  const module = "export function parse(on: boolean) { while (!on); return 1; }";
  using p = project({
    "m.ts": `${module} export * as other from "./other.ts";`,
    "other.ts": "export function parse(on: boolean) { return 2; }",
    "m_test.ts":
      `import { other, parse } from "./m.ts"; Deno.test("t", () => { parse(true); other.parse(true); });`,
  });
  await suggestionsFor(p);
  const { json } = await p.json("suggest", "--to", "more/tests");
  for (const args of [["fmt", "--check"], ["lint"], ["check"]]) {
    const { code, text } = await p.deno([...args, json.written]);
    assert.equal(code, 0, text);
  }
  assert.match((await p.deno(["test", "more"])).out, /0 passed \| 2 failed/);
  const edited = p.read(json.written).replace(
    /= expectedResult\(\)(?![^]*= expectedResult)/,
    "= 2",
  );
  p.write({ [json.written]: edited });
  assert.match((await p.deno(["test", "more"])).out, /1 passed \| 1 failed/);
  assert.deepEqual(codes((await p.json("suggest", "--to", "more/tests")).json.errors), [
    "file_exists",
  ]);
  assert.equal(p.read(json.written), edited);
});

Deno.test("a written contract fills with ordinary values, and marks what only a person can supply", async () => {
  const flag = { kind: "values", values: [false, true] };
  const text = { kind: "sized", of: "string", min: 0, max: 3 };
  using p = project({
    "m.ts":
      "export function f(name: string, on: boolean) {} export function g(log: object, on: boolean) {}",
    "m.contract.json": [
      { target: "./m.ts:f", inputs: { name: text, on: flag } },
      { target: "./m.ts:g", inputs: { log: { kind: "excluded", reason: "r" }, on: flag } },
    ],
    "m_test.ts":
      `import { f, g } from "./m.ts"; Deno.test("t", () => { for (const name of ["", "a", "ab", "abc"]) f(name, true); g({}, true); });`,
  });
  await p.test();
  const { suggestions } = (await p.json("suggest")).json;
  assert.deepEqual(suggestions.map(({ script }) => script), [
    'import { f } from "./m.ts";\n\nexport default () => f("a", false);\n',
    null,
  ]);
  assert.match((await p.run("suggest")).out, /g\(log, false\) +\/\/.*supply log/);
});

Deno.test("a word counts in any case that the code ignores, and is suggested where its like stands", async () => {
  using p = project({
    "m.ts": `const fold = (text: string) => text.toLowerCase();
      export function flags(header: string, mode: string): number {
        if (mode.toUpperCase() === "STRICT") return 0;
        return header.split("; ").filter((part) => fold(part) === "secure" || fold(part) === "httponly" || part === "Exact").length;
      }`,
    "m_test.ts":
      `import { flags } from "./m.ts"; Deno.test("t", () => { flags("id=exact", "lax"); flags("id=1; SeCure", "Strict"); });`,
  });
  const { json } = await p.json("test", "--infer", "m.ts", "--", "--no-check");
  const missing = json.missing.map(({ because }) => because).filter((text) =>
    /compares/.test(text)
  );
  assert.deepEqual(missing.map((text) => text.match(/"(.*)"/)[1]).sort(), ["Exact", "httponly"]);
  const { suggestions } = (await p.json("suggest")).json;
  assert.ok(suggestions.some(({ call }) => call === 'flags("id=1; httponly", "Strict")'));
});
