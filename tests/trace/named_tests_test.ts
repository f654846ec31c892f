import assert from "node:assert/strict";
import { traceStatus } from "../../src/trace/mod.ts";
import { nodeProject, SETUPS } from "../support/node_projects.ts";
import { codes, inFolder, project, REPO } from "../support/project.ts";
import { DOC, traced } from "../support/traced.ts";

const PAGE = inFolder(REPO).read("docs/requirements.md");
const blockOf = (language) => new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``).exec(PAGE)[1];
const SOURCE = "export const admit = (age: number) => age >= 18;";
const CHECK = `if (!admit(18)) throw new Error("refused");`;

Deno.test("the docs take an existing suite to a done and passed requirement", async () => {
  const renamed = /^\+ (.*)/m.exec(blockOf("diff"))[1];
  using p = traced(project({
    "m.ts": SOURCE,
    "m_test.ts": `import { admit } from "./m.ts";\n${renamed} ${CHECK} });`,
    [DOC]: blockOf("md"),
  }));
  const lines = blockOf("console").trim().split("\n");
  let last;
  for (const command of lines.filter((line) => line.startsWith("$"))) {
    last = await p.run(...command.split(" ").slice(2));
    assert.equal(last.code, 0, last.text);
  }
  assert.equal(last.out.trim(), lines.filter((line) => !line.startsWith("$")).join("\n"));

  p.edit("m.ts", ">=", ">");
  assert.equal((await traceStatus(p.options)).requirements[0].evidence, "superseded");
  assert.match((await p.run("trace", "test")).text, /no evidence saved[^]*refused/);
  p.edit(DOC, "AGE.ADULT@1 must: A person of 18", "AGE.ADULT@2 must: A person of 19");
  assert.ok(codes(await p.problems()).includes("superseded_reference"));
});

for (const name of ["node:test", "Vitest 5", "Jest 30 with @swc/jest"]) {
  Deno.test(`${name}: a group earns evidence, and a test that is skipped does not`, async () => {
    const { manifest, files, header, ending = "", set } = SETUPS[name];
    using p = traced(
      await nodeProject(manifest, {
        ...files,
        "m.ts": SOURCE,
        "m.test.ts": `${
          header.replace("test }", "describe, test }")
        } import { admit } from "./m${ending}";
        describe("adults (AGE.ADULT@1)", () => { test("eighteen", () => { ${CHECK} }); });
        (Date.now() > 0 ? test.skip : test)("unnamed", () => {});
        describe("AGE.MINOR@1 minors", () => { (Date.now() > 0 ? test.skip : test)("seventeen", () => {}); });`,
        [DOC]: `${blockOf("md")}- AGE.MINOR@1 must not: A minor is admitted.\n`,
      }, set),
    );
    await p.run("trace", "init", "--named-tests");
    await p.run("trace", "sync");
    const { code, text } = await p.run("trace", "test");
    assert.equal(code, 0, text);
    const [{ progress, obligations }] = (await traceStatus(p.options)).requirements;
    assert.deepEqual([progress, ...obligations.map(({ evidence }) => evidence)], [
      "partial",
      "passed",
      "not_executed",
    ], text);
    p.edit("m.ts", ">=", ">");
    assert.equal((await traceStatus(p.options)).requirements[0].evidence, "superseded");
  });
}

Deno.test("Markdown that tests keep as data supersedes their evidence, and prose does not", async () => {
  using p = project({
    "requirements/r.md": "# R\n\n## A@1 Title\n\n- A.B@1 must: It reads.\n",
    "docs/guide.md": "One",
    "tests/data/page.md": "One",
    "tests/a_test.ts":
      'Deno.test("A.B@1 reads", () => void Deno.readTextFileSync("tests/data/page.md"));',
  });
  p.write({ "deno.json": { ...JSON.parse(p.read("deno.json")), tasks: { test: "deno test -R" } } });
  for (const action of ["init --named-tests", "sync", "test"]) {
    const { code, text } = await p.run("trace", ...action.split(" "));
    assert.equal(code, 0, text);
  }
  const evidence = async () => (await p.json("trace", "status")).json.requirements[0].evidence;
  p.write({ "docs/guide.md": "Two" });
  assert.equal(await evidence(), "passed");
  p.write({ "tests/data/page.md": "Two" });
  assert.equal(await evidence(), "superseded");
});
