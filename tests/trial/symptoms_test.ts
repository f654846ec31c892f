// `specproof try` reports what is wrong under any requirement, and nothing else.
import assert from "node:assert/strict";
import { contract, project } from "../support/project.ts";

const tryModule = (p, ...more) =>
  p.json("try", "--infer", "m.ts", ...more, "--", "--no-check", "m_test.ts");
const summaryOf = ({ findings }) =>
  findings.map(({ target, symptom }) => `${target.slice("m.ts:".length)} ${symptom}`).sort();

const FAULTY = {
  "m.ts":
    `export function pages(count: number, size: number): number { let n = 0; for (let at = 0; at < count; at += size) n++; return n; }
    export function waitFor(names: string[]): Promise<string> { return new Promise((resolve) => names.forEach(resolve)); }
    export function initial(name: string): string { return name.trim().match(/^./su)![0]; }
    export function mean(values: number[]): number { return values.reduce((a, b) => a + b, 0) / values.length; }
    export function weekday(index: number): string { if (typeof index === "undefined") throw Error("undefined"); return "on " + ["Mon", "Tue"][index]; }
    export function clip(text: string): string { return text.slice(0, 1); }
    export function last(names: string[]): string { return names[names.length - 1]; }
    export function put(path: string, value: number): void { let at: any = {}; const keys = path.split("."); for (const key of keys.slice(0, -1)) at = Object(at[key] ??= {}); at[keys.at(-1)!] = value; }
    export async function* lengths(rows: string[][]) { for (const row of rows) yield row[0].length; }
    export class Stack { #items: string[] | undefined = []; push(item: string): void { this.#items!.push(item); } close(): void { this.#items = undefined; } }`,
  "m_test.ts": `import * as m from "./m.ts";
    Deno.test("t", async () => {
      m.pages(10, 3); await m.waitFor(["a"]); m.initial("Ada"); m.mean([1, 2]); m.weekday(1); m.clip("Ada"); m.last(["a"]); m.put("a.b", 1);
      await Array.fromAsync(m.lengths([["ab"]])); new m.Stack().push("a");
    });`,
};

Deno.test("each symptom is found once, with a script that compiles and a test that fails", async () => {
  using p = project(FAULTY);
  const { code, json } = await tryModule(p, "--to", "found");
  assert.equal(code, 1);
  assert.deepEqual(summaryOf(json), [
    "Stack#push crash",
    "clip junk",
    "initial crash",
    "last junk",
    "lengths crash",
    "mean nan",
    "pages hang",
    "put pollution",
    "waitFor hang",
    "weekday junk",
  ]);
  const callOf = (name) => json.findings.find(({ target }) => target === `m.ts:${name}`).call;
  assert.deepEqual(["initial", "mean", "pages"].map(callOf), [
    'initial("")',
    "mean([])",
    "pages(1, 0)",
  ]);
  assert.equal(json.findings.find(({ target }) => target === "m.ts:initial").source.line, 3);

  p.write(
    Object.fromEntries(json.findings.map(({ script }, index) => [`script_${index}.ts`, script])),
  );
  const checked = await p.deno(["check", "script_*.ts", "found/findings_test.ts"]);
  assert.equal(checked.code, 0, checked.text);
  assert.match((await p.deno(["test", "found"])).out, /0 passed \| 10 failed/);

  // A deliberate error is one way to fix each of them. Only a wrong type needs an expected result.
  const refusing = (name) =>
    `export function ${name}(..._: unknown[]): any { throw new RangeError("Refused"); }`;
  const names = [
    "pages",
    "waitFor",
    "initial",
    "mean",
    "weekday",
    "clip",
    "last",
    "put",
    "lengths",
  ];
  p.write({
    "m.ts": `${
      names.map(refusing).join("\n")
    }\nexport class Stack { push(_: string) {} close() {} }`,
  });
  assert.match((await p.deno(["test", "found"])).out, /9 passed \| 1 failed/);
});

Deno.test("what is deliberate, documented, the caller's own or only slow is no finding", async () => {
  using p = project({
    "m.ts":
      `export function half(n: number): number { if (!Number.isInteger(n)) throw new TypeError("Cannot read properties of undefined"); return n / 2; }
      /** Returns NaN for no values. */
      export function mean(values: number[]): number { return values.reduce((a, b) => a + b, 0) / values.length; }
      export function digit(text: string): number { return /^\\d$/.test(text) ? Number(text) : NaN; }
      export function show(value: unknown): string { return typeof value === "function" || value === undefined ? "" : String(value); }
      export function spell(value?: number): string { return value === undefined ? "(undefined)" : "a number"; }
      export function boxed(text: string): object { return Object(text); }
      export function convert(text: string, read: (text: string) => number): number { return read(text); }
      export function sumTo(n: number): number { let sum = 0; for (let i = 0; i < n; i++) sum += i % 7; return sum; }
      export function sleep(ms: number): Promise<void> { return new Promise((resolve) => setTimeout(resolve, ms)); }
      export function* naturals(from: number) { while (true) yield from++; }
      export function parse(text: string): unknown { return JSON.parse(text); }
      export function money(amount: number, locale: string): string { return amount.toLocaleString(locale); }
      export class Inbox { #waiting: (() => void)[] = []; next(wait: boolean): Promise<void> { return wait ? new Promise((r) => this.#waiting.push(r)) : Promise.resolve(); } }`,
    "m_test.ts": `import * as m from "./m.ts";
      Deno.test("t", async () => {
        m.half(4); m.mean([1]); m.digit("1"); m.show(1); m.spell(1); m.boxed("a"); m.convert("1", (text) => Number(text)); m.sumTo(3); await m.sleep(1);
        m.naturals(1).next(); m.parse("[1]"); m.money(1, "en"); await new m.Inbox().next(false);
      });`,
  });
  const { code, json } = await tryModule(p);
  assert.deepEqual(json.findings, []);
  assert.deepEqual([code, json.target_count, json.not_tried], [0, 13, []]);
});

const TWO_CRASHES = {
  "m.ts": `export const first = (text: string): number => text.match(/\\w/)![0].length;
    export const viaFirst = (text: string, extra: number): number => first(text) + (extra > 0 ? 1 : 0);
    export const size = (rows: string[][]): number => rows[0].length;`,
  "m_test.ts":
    `import * as m from "./m.ts"; Deno.test("t", () => { m.first("a"); m.viaFirst("b", 1); m.size([["a"]]); });`,
};

Deno.test("a run repeats, groups by cause, and leaves out what the baseline accepts", async () => {
  using p = project(TWO_CRASHES);
  const { json } = await tryModule(p);
  assert.deepEqual(json.findings.map(({ target, also_through }) => [target, also_through]), [[
    "m.ts:first",
    ["m.ts:viaFirst"],
  ], ["m.ts:size", undefined]]);
  assert.deepEqual((await tryModule(p)).json, json);

  const [{ id }] = json.findings;
  assert.equal((await p.run("baseline", "--accept", id)).code, 2);
  assert.match(
    (await p.run("baseline", "--accept", "m.ts:sise", "--because", "x")).err,
    /m\.ts:size/,
  );
  assert.equal(
    (await p.run("baseline", "--accept", id, "--because", "Callers pass a word")).code,
    0,
  );
  assert.equal(
    (await p.run("baseline", "--accept", "m.ts:size", "--because", "Never empty")).code,
    0,
  );
  await p.run("baseline");
  assert.deepEqual(
    Object.assign(
      {},
      ...Object.values(JSON.parse(p.read("specproof-baseline.json")).targets).map(({ dismissed }) =>
        dismissed
      ),
    ),
    {
      [id]: "Callers pass a word",
      "m.ts:size": "Never empty",
    },
  );
  const accepted = await tryModule(p);
  assert.deepEqual([accepted.code, accepted.json.findings, accepted.json.accepted.length], [
    0,
    [],
    2,
  ]);
});

Deno.test("a written contract bounds the calls, and a broken rule is a finding", async () => {
  using p = project({
    "m.ts":
      `export function fee(age: number): number { if (age < 0) return (null as any).fee; return age > 18 ? 10 : 5; }`,
    "m.contract.ts": contract(
      `export default define("./m.ts:fee", { inputs: { age: integer(0, 120, { partitions: { adult: [18, 120] } }) },
      rules: [{ when: { age: inPartition("adult") }, returns: 10, because: "Adults pay in full" }, { otherwise: true, returns: 5, because: "Children pay half" }] });`,
    ),
    "m_test.ts": `import { fee } from "./m.ts"; Deno.test("t", () => { fee(30); });`,
  });
  const { json, text } = await p.json("try", "--", "--no-check");
  assert.deepEqual(
    json.findings.map(({ symptom, call }) => [symptom, call]),
    [["rule", "fee(18)"]],
    text,
  );
  assert.match(json.findings[0].outcome, /returns 5.*Adults pay in full/);
});

Deno.test("a function whose name is that of a class and one more character is no method of it", async () => {
  using p = project({
    "m.ts": `export class Row { has(name: string): boolean { return name === "a"; } }
      export function Rows(names: string[]): number { return names[7].length; }`,
    "m_test.ts": `import { Row } from "./m.ts"; Deno.test("t", () => { new Row().has("a"); });`,
  });
  const { json, text } = await tryModule(p);
  assert.deepEqual(summaryOf(json), ["Rows crash"], text);
});

Deno.test("a flaw in a contract stops the trials, and is shown with its place", async () => {
  using p = project({
    "m.ts": "export const f = (age: number) => age;",
    "m_test.ts": 'import { f } from "./m.ts"; Deno.test("t", () => void f(1));',
    "m.contract.ts": contract(
      'export default define("./m.ts:f", { inputs: { age: integer(0, 9, { partitions: { low: [0, 4] }, allowGaps: false }) } });',
    ),
  });
  const { code, err } = await p.run("try", "--", "--no-check");
  assert.equal(code, 1);
  assert.match(err, /partition_gap.*\n +at m\.contract\.ts:\d/);
});

Deno.test("a computed rule judges the values that it knows, and the others are still tried", async () => {
  using p = project({
    "m.ts": "export const twice = (n: number) => n === 500 ? 0 : n > 20 && n < 400 ? NaN : 2 * n;",
    "m.contract.ts": contract(
      `export default define("./m.ts:twice", { inputs: { n: integer(0, 500) }, rules: [{ inputs: ["n"], returns: ({ n }) => 2 * n, because: "Doubles" }] });`,
    ),
    "m_test.ts": 'import { twice } from "./m.ts"; Deno.test("t", () => void twice(1));',
  });
  const { json, text } = await p.json("try", "--", "--no-check");
  assert.deepEqual(summaryOf(json), ["twice nan", "twice rule"], text);
});
