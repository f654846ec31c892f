// Deno is asked each question too, so that these tests fail if it ever answers otherwise.
import assert from "node:assert/strict";
import { Configs } from "../../src/host/config.ts";
import { codes, contract, FLAG, IMPORTS, inFolder, project } from "../support/project.ts";

const targets = ({ json }) => json.scope.input_scope.map((scope) => scope.target);
const CONTRACT = contract(`export default define("./m.ts:f", { inputs: { flag: boolean() } });`);

Deno.test("a deno.json is read exactly when Deno reads it", async () => {
  const texts = [
    `{ specproof: { criterion: 'full-v1' } }`,
    `{ x-y: +1 "hex": 0x1f, "specproof": { criterion: "full-v1", }, }`,
    `// a comment\r\n{ "specproof": { "criterion": "x", "criterion": "full-v1" } }`,
    `{ "specproof": { "criterion": full } }`,
    `{ "a": .5 }`,
    `{\n"a": [1,\n`,
  ];
  using p = project(FLAG);
  let accepted = 0;
  for (const text of texts) {
    p.write({ "deno.json": text });
    const byDeno = await p.deno(["run", "m.ts"]);
    const { json } = await p.json("plan");
    if (byDeno.code === 0) accepted++;
    assert.equal(
      json.criterion ?? codes(json.errors).join(),
      byDeno.code === 0 ? "full-v1" : "invalid_json",
      text,
    );
  }
  assert.equal(accepted, 3);

  p.write({ "deno.json": `{\n\n"specproof": { "nope": 1 } }` });
  assert.match((await p.run("plan")).err, /invalid_config[^]*deno.json:3/);
});

Deno.test("a folder is in a workspace exactly when Deno says so", async () => {
  const lists = [["packages/*"], ["packages/a"], ["./packages/a/"], ["packages/*", "!packages/b"], [
    "packages/**",
  ]];
  for (const workspaces of lists) {
    for (const ownFile of ["deno.json", "package.json"]) {
      using p = project({
        // Only a member sees the import map of the workspace.
        "deno.json": { imports: { shared: "./shared.js" } },
        "shared.js": "",
        "package.json": { workspaces },
        ...Object.fromEntries(["a", "b"].flatMap((name) => [
          [`packages/${name}/package.json`, { name, version: "1.0.0" }],
          [
            `packages/${name}/${ownFile}`,
            ownFile === "deno.json" ? {} : { name, version: "1.0.0" },
          ],
          [`packages/${name}/main.js`, `import "shared";`],
        ])),
      });
      for (const folder of ["packages/a", "packages/b"].map(p.path)) {
        const isMember = (await inFolder(folder).deno(["run", "main.js"])).code === 0;
        // A package.json outside any workspace makes no project of its own.
        const expected = isMember || ownFile === "package.json" ? p.folder : folder;
        assert.equal(
          await new Configs().rootOf(folder),
          expected,
          `${workspaces} ${ownFile} ${folder}`,
        );
      }
    }
  }
});

Deno.test("the members of a package.json workspace keep their targets apart", async () => {
  const member = (name) =>
    Object.entries({
      ...FLAG,
      "package.json": { name, version: "1.0.0", type: "module" },
      "deno.json": { imports: IMPORTS },
    }).map(([path, text]) => [`packages/${name}/${path}`, text]);
  using p = project({
    "package.json": { workspaces: ["packages/*"] },
    ...Object.fromEntries(["a", "b"].flatMap(member)),
  });
  Deno.removeSync(p.path("deno.json"));
  Deno.removeSync(p.path("packages/b/m.contract.json"));
  p.write({ "packages/b/m.contract.ts": CONTRACT });
  const { code, report } = await p.test();
  assert.deepEqual([code, report.calls], [0, { "packages/a/m.ts:f": 1, "packages/b/m.ts:f": 1 }]);
});

Deno.test("discovery follows the import map, where the longest key wins and scopes count", async () => {
  const through = (specifier) => CONTRACT.replace("@specproof/core", specifier);
  const foreign = (specifier) => `import "${specifier}";\nthrow new Error("evaluated");`;
  using p = project({
    "deno.json": {
      imports: { "lib/": "./other/", "lib/checks/": "./ours/", tool: "./other/index.ts" },
      scopes: { "./scoped/": { tool: IMPORTS["@specproof/core"] } },
    },
    "ours/index.ts": `export * from "${IMPORTS["@specproof/core"]}";`,
    "other/index.ts": "",
    "other/checks/index.ts": "",
    "longest/m.contract.ts": through("lib/checks/index.ts"),
    "scoped/m.contract.ts": through("tool"),
    "unscoped.contract.ts": foreign("tool"),
    "text.contract.ts": `const text = \`\nimport { define } from "@specproof/core";\`;\n${
      foreign("lib/index.ts")
    }`,
  });
  assert.deepEqual(targets(await p.json("check")), ["longest/m.ts:f", "scoped/m.ts:f"]);

  p.write({ "broken.contract.ts": contract("export default (;") });
  assert.match((await p.run("check")).err, /contract_load_failed[^]*broken.contract.ts:2/);
});

Deno.test("generated code uses the names that a scope maps for its own folder", async () => {
  const rules = [{ returns: true, because: "Always" }];
  using p = project({
    "deno.json": {
      scopes: {
        "./tests/generated/": { "@std/assert": "./assert.ts" },
        "./src/": { "@specproof/core": "./core.ts" },
      },
    },
    "assert.ts": `export { deepStrictEqual as assertEquals } from "node:assert";`,
    "m.ts": "export const f = (flag: boolean) => flag || true;",
    "src/m.ts": "export const f = (flag: boolean) => flag || true;",
    "m.contract.json": { ...FLAG["m.contract.json"], rules },
  });
  const { code, text } = await p.run("generate");
  assert.equal(code, 0, text);
  assert.match(p.read("tests/generated/f_test.ts"), /from "@std\/assert"/);
  assert.equal((await p.run("generate", "--verify")).code, 0);
  await p.run("generate", "--to", "elsewhere");
  assert.match(p.read("elsewhere/f_test.ts"), /from "node:assert\/strict"/);

  await p.run("init", "src/m.ts");
  await p.run("init", "m.ts");
  assert.match(p.read("src/m.contract.ts"), /from "@specproof\/core"/);
  assert.match(p.read("m.contract.ts"), /from "jsr:@specproof\/core@/);
});
