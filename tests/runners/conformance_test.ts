// One suite for every runner: the same calls give the same report, and observing changes nothing.
import assert from "node:assert/strict";
import { nodeProject, SETUPS } from "../support/node_projects.ts";
import { codes, labels } from "../support/project.ts";

const SOURCE = `export function fee(age: number, options: { member?: boolean } = {}): number {
  if (age >= 18) return options.member ? 5 : 10;
  return 0;
}
export const where = (kind: "a" | "b"): string => kind === "a" ? new Error("here").stack! : "";
export class Cart {
  add(count: number): boolean { return count > 3; }
}
export function unused(flag: boolean): boolean { return flag; }
`;

function filesOf({ header, ending = "" }) {
  const imports = `${header}\nimport { Cart, fee, where } from "./m${ending}";`;
  return {
    "m.ts": SOURCE,
    "a.test.ts": `${imports}
test("a", () => {
  fee(18);
  new Cart().add(4);
  console.log("position " + where("a").match(/m\\.ts:\\d+:\\d+/));
});`,
    "b.test.ts": `${imports}
test("b", async () => {
  await null;
  fee(30, { member: true });
  void [Cart, where];
});`,
  };
}

const positionIn = ({ text }) => /position (m\.ts:\d+:\d+)/.exec(text)[1];

for (const [name, setup] of Object.entries(SETUPS)) {
  Deno.test(`${name}: the report, stack positions, and a test file that does not load`, async () => {
    using p = await nodeProject(setup.manifest, { ...setup.files, ...filesOf(setup) }, setup.set);
    const observe = () => p.json("test", "--infer", "m.ts", "--", ...setup.args ?? []);
    const plainRun = () => name === "deno" ? p.deno(["test", ...setup.args]) : p.npm("test");
    // A plain run comes first and last, so that neither a warm cache nor one with probes goes unnoticed.
    const before = await plainRun();
    const observed = await observe();
    const after = await plainRun();
    assert.deepEqual([before.code, observed.code, after.code], [0, 0, 0], observed.text);
    assert.deepEqual([positionIn(observed), positionIn(after)], [
      positionIn(before),
      positionIn(before),
    ]);

    const report = observed.json;
    assert.deepEqual(report.scope.test_files, ["a.test.ts", "b.test.ts"]);
    assert.deepEqual(labels(report.missing).sort(), ["age=17", "any call", "count=3", 'kind="b"']);
    const firstHit = (label) => report.exercised.find(({ id }) => id.endsWith(label)).first_hit;
    assert.deepEqual(
      ["age=18", "options.member=true"].map(firstHit).map((hit) =>
        `${hit.test_file}:${hit.test_line}`
      ),
      ["a.test.ts:4", "b.test.ts:5"],
    );
    assert.equal(report.targets.find(({ target }) => target === "m.ts:fee").calls, 2);

    p.write({ "b.test.ts": `${setup.header}\nthrow new Error("at load");\nexport {};` });
    const broken = await observe();
    assert.deepEqual([broken.code, codes(broken.json.incomplete_reasons), broken.json.missing], [
      2,
      ["test_file_unfinished"],
      [],
    ], broken.text);
  });
}
