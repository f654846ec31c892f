import assert from "node:assert/strict";
import { SKILLS } from "../../src/skills/embedded/skills.ts";
import { codes, copyOfExample, project } from "../support/project.ts";

const NAMES = Object.keys(SKILLS);
const FIRST = "skills/specproof-specify/SKILL.md";

Deno.test("skills are in the Agent Skills format, with links that resolve", () => {
  for (const name of ["specproof-specify", "specproof-test-gaps"]) {
    const text = SKILLS[`${name}/SKILL.md`];
    assert.match(text, new RegExp(`^---\\nname: ${name}\\ndescription: .{50,1024}\\n---\\n`));
    for (const [, link] of text.matchAll(/\]\((.*?)\)/g)) {
      assert.ok(NAMES.includes(`${name}/${link}`), link);
    }
  }
});

Deno.test("every command and contract that the skills show works", async () => {
  for (const [name, text] of Object.entries(SKILLS)) {
    using p = copyOfExample("constrained_pairs");
    for (const [, code] of text.matchAll(/```ts\n([^]*?)```/g)) {
      p.write({ "shown.ts": code });
      assert.equal((await p.run("check", "shown.ts")).code, 0, name);
    }
    for (const [, line] of text.matchAll(/^ *specproof (.*)$/gm)) {
      const { code, text } = await p.run(...line.split(" "));
      assert.equal(code, 0, `${line}\n${text}`);
    }
  }
});

Deno.test("export is idempotent, and keeps other files", async () => {
  using p = project({ "skills/specproof-specify/notes.md": "mine" });
  const first = (await p.json("skills", "export", "--to", "skills")).json;
  assert.deepEqual([first.kind, first.destination, first.exported], [
    "skills_export",
    p.path("skills"),
    NAMES,
  ]);
  const second = (await p.json("skills", "export", "--to", "skills")).json;
  assert.deepEqual([second.exported, second.unchanged], [[], NAMES]);
  assert.equal(p.read("skills/specproof-specify/notes.md"), "mine");
  assert.deepEqual([...Deno.readDirSync(p.folder)].map(({ name }) => name).sort(), [
    "deno.json",
    "skills",
  ]);
});

Deno.test("a conflict or a link stops the export before any write", async () => {
  using p = project({ [FIRST]: "edited", "elsewhere/keep": "", "inner/keep": "" });
  Deno.symlinkSync(p.path("elsewhere"), p.path("link"));
  Deno.symlinkSync(p.path("elsewhere"), p.path("inner/specproof-test-gaps"));
  for (const to of ["skills", "link", "link/below", "inner"]) {
    const { code, json } = await p.json("skills", "export", "--to", to);
    assert.deepEqual([code, codes(json.errors), json.exported], [2, ["skill_conflict"], []]);
  }
  assert.deepEqual([
    p.read(FIRST),
    p.exists("skills/specproof-test-gaps"),
    p.exists("inner/specproof-specify"),
  ], ["edited", false, false]);
  assert.equal([...Deno.readDirSync(p.path("elsewhere"))].length, 1);
});
