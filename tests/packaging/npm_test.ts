// The npm package, from its packed tarball and outside the checkout, with no Deno on PATH.
import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { existsSync } from "node:fs";
import { packedTarball } from "../support/npm_package.ts";
import { exec, labels, project } from "../support/project.ts";

Deno.test("npx runs the command, and the library loads on Node", async () => {
  using build = project();
  const tarball = await packedTarball(build);

  using p = project({
    "package.json": { type: "module", scripts: { test: "node --test" } },
    "m.ts":
      `export const isAdult = (age: number): boolean => age >= 18;\nexport const size = (rows: string[][]): number => rows[0].length;`,
    "m.test.ts":
      `import { test } from "node:test"; import { isAdult } from "./m.ts"; test("t", () => { isAdult(18); });`,
  });
  Deno.removeSync(p.path("deno.json"));
  // npm needs the folder that has Node, whatever else is in it.
  const isKept = (folder) => existsSync(join(folder, "node")) || !existsSync(join(folder, "deno"));
  const options = {
    cwd: p.folder,
    env: { PATH: Deno.env.get("PATH").split(delimiter).filter(isKept).join(delimiter) },
  };
  const npx = (...args) =>
    exec(
      "npx",
      ["--yes", `--package=${tarball}`, "specproof", ...args, "--format", "json"],
      options,
    );
  const observed = await npx("test", "--infer", "m.ts");
  assert.deepEqual([observed.code, labels(observed.json.missing).sort()], [0, [
    "age=17",
    "any call",
  ]], observed.text);
  assert.deepEqual((await npx("try", "--infer", "m.ts")).json.findings.map(({ call }) => call), [
    "size([])",
  ]);
  assert.deepEqual([p.exists("node_modules"), p.exists("deno.lock")], [false, false]);

  assert.equal(
    (await exec("npm", ["install", "--no-audit", "--no-fund", "--save-dev", tarball], options))
      .code,
    0,
  );
  p.write({
    "m.contract.ts": `import { define, integer } from "@specproof/core";
      export default define("./m.ts:isAdult", { inputs: { age: integer(0, 120, { partitions: { minor: [0, 17], adult: [18, 120] } }) } });`,
    "m.test.ts":
      `import { cases } from "@specproof/core"; import { test } from "node:test"; import contract from "./m.contract.ts"; import { isAdult } from "./m.ts";
      for (const { age } of cases(contract)) test("age " + age, () => { isAdult(age); });`,
  });
  const covered = await exec("npx", ["specproof", "test", "--format", "json"], options);
  assert.deepEqual([covered.code, covered.json.completion_percent], [0, 100], covered.text);
});
