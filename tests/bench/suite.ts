import { contract, project } from "../support/project.ts";
import { HOOK_ONLY, row, specproof, timeEach } from "./measure.ts";

const files = { "empty.js": "" };
for (let n = 0; n < 50; n++) {
  files[`m${n}.ts`] = `export function f(flag: boolean) { return !flag; }`;
  files[`m${n}_test.ts`] = `import assert from "node:assert/strict"; import { f } from "./m${n}.ts";
    Deno.test("t", () => { assert.equal(f(true), false); });`;
}
for (let n = 0; n < 3; n++) {
  files[`m${n}.contract.ts`] = contract(
    `export default define("./m${n}.ts:f", { inputs: { flag: boolean() } });`,
  );
}
using p = project(files);

const [plain, observed] = await timeEach(p, [["test"], specproof("test")], 15);
row(
  "50 test files, 3 of which reach a target",
  `${(observed / plain).toFixed(3)}x of ${plain.toFixed(0)} ms`,
  "1.06x",
);
const [empty, one, oneObserved] = await timeEach(p, [
  ["run", "empty.js"],
  ["test", "m0_test.ts"],
  specproof("test", "m0.contract.ts", "--", "m0_test.ts"),
]);
row(
  "fixed cost on one file, in empty runs",
  `${((oneObserved - one) / empty).toFixed(1)}x of ${empty.toFixed(0)} ms`,
  "8x",
);

const barrel = { "hook.mjs": HOOK_ONLY, "src/mod.ts": "" };
for (let n = 0; n < 300; n++) {
  barrel[`src/m${n}.ts`] = `export function f${n}(size: number, options: { loud?: boolean } = {}) {
    return options.loud && size > 3 ? "LOUD" : "quiet";
  }`;
  barrel["src/mod.ts"] += `export * from "./m${n}.ts";\n`;
}
for (let n = 0; n < 30; n++) {
  barrel[`t${n}_test.ts`] =
    `import { f${n} } from "./src/mod.ts"; Deno.test("t", () => { f${n}(1); });`;
}
using behindBarrel = project(barrel);
const [floor, inferred] = await timeEach(behindBarrel, [
  ["test", "--preload=./hook.mjs"],
  specproof("test", "--infer", "src"),
], 5);
row(
  "300 modules behind a barrel, against a bare hook",
  `${(inferred / floor).toFixed(2)}x`,
  "1.3x",
);

const functions = Array.from(
  { length: 2000 },
  (_, n) => `export function f${n}(on: boolean) { return on; }`,
);
using large = project({
  "m.ts": functions.join("\n"),
  "m_test.ts": `import { f0 } from "./m.ts"; Deno.test("t", () => { f0(true); });`,
});
const start = performance.now();
await large.run("test", "--infer", "m.ts");
row("a module of 2,000 functions, nothing cached", `${(performance.now() - start).toFixed(0)} ms`);
