import { contract, project } from "../support/project.ts";
import { row, specproof, timeEach } from "./measure.ts";

const declaration = (n) =>
  `define("./m.ts:f${n}", { inputs: {
  age: integer(0, ${100 + n}, { partitions: { minor: [0, 17], adult: [18, ${
    100 + n
  }] }, allowGaps: false, allowOverlaps: false }),
  kind: oneOf(["a", "b", "c"]), flag: boolean() },
  combinations: { inputs: ["age", "kind", "flag"], forbid: [{ when: { age: inPartition("minor"), kind: "a" }, because: "r" }] } })`;
const many = Array.from(
  { length: 1000 },
  (_, n) => [`many/c${n}.contract.ts`, contract(`export default ${declaration(n)};`)],
);
using p = project({
  "empty.js": "",
  "one.ts": contract(`export default ${declaration(0)};`),
  ...Object.fromEntries(many),
});

const [empty, help, check, plan] = await timeEach(p, [
  ["run", "empty.js"],
  specproof("--help"),
  specproof("check", "one.ts"),
  specproof("plan", "one.ts"),
]);
const inEmptyRuns = (time) => `${(time / empty).toFixed(1)}x of ${empty.toFixed(0)} ms`;
row("--help, in empty runs", inEmptyRuns(help), "2.5x");
row("check of one contract", inEmptyRuns(check), "6x");
row("plan of one contract", inEmptyRuns(plan), "6x");
const [checkAll, planAll] = await timeEach(p, [
  specproof("check"),
  specproof("plan", "--criterion", "full-v1", "--format", "json"),
], 5);
row("check of 1,000 contract files", `${checkAll.toFixed(0)} ms`, "1 s");
row("plan of them, full-v1, as JSON (26,000 rows)", `${planAll.toFixed(0)} ms`, "1 s");
