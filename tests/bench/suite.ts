import { contract, project } from "../support/project.ts";
import { row, specproof, timeEach } from "./measure.ts";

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
