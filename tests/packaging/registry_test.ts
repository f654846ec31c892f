import assert from "node:assert/strict";
import config from "../../deno.json" with { type: "json" };
import { CLI, copyOfExample, inFolder, REPO } from "../support/project.ts";
import { serveRegistry } from "../support/registry.ts";

Deno.test("the public surface is documented, and its examples run", async () => {
  const repo = inFolder(REPO);
  const linted = await repo.deno(["doc", "--lint", ...Object.values(config.exports)]);
  assert.equal(linted.code, 0, linted.text);
  const examples = await repo.deno([
    "test",
    "-A",
    "--doc",
    "--lock=tests/deno.lock",
    "--parallel",
    ...await filesWithExamples(),
  ]);
  assert.equal(examples.code, 0, examples.text);
  assert.match(examples.out, /ok \| \d\d+ passed/);
});

async function filesWithExamples() {
  const { stdout } = await new Deno.Command("git", {
    args: ["grep", "-l", "--untracked", "@example", "--", "src", "mod.ts"],
    cwd: REPO,
  }).output();
  return new TextDecoder().decode(stdout).trim().split("\n");
}

Deno.test("works from the published files, in a new project with an empty cache", async () => {
  await using registry = await serveRegistry();
  assert.ok(!registry.paths.some((path) => /^\/(tests|examples)\//.test(path)));
  using p = copyOfExample("excluded_payload");
  p.write({ "deno.json": {} });
  const env = {
    JSR_URL: registry.url,
    DENO_DIR: p.path(".deno"),
    SPECPROOF_CACHE: p.path(".cache"),
  };
  const succeed = async (...args) => {
    const result = await p.deno(args, { env });
    assert.equal(result.code, 0, result.text);
    return result.out;
  };
  await succeed("add", "jsr:@specproof/core");
  assert.match(await succeed("test"), /2 calls +values 2\/2/);
  const cli = ["run", "-A", "jsr:@specproof/core/cli"];
  assert.match(await succeed(...cli, "test"), /2 of 2 planned inputs/);
  assert.match(
    await succeed(...cli, "skills", "export", "--to", ".agents/skills"),
    /5 files written/,
  );
  // The library comes from the registry here, and the command from the checkout.
  assert.match(await succeed("run", "-A", CLI, "test"), /2 of 2 planned inputs/);
  // Beside a package.json, Deno looks for npm packages in node_modules, and ours are not there.
  p.write({ "package.json": { private: true }, ".gitignore": "dist/\n" });
  assert.match(await succeed(...cli, "test", "--", "--no-check"), /2 of 2 planned inputs/);
  assert.equal((await p.deno([...cli, "check", "absent.ts"], { env })).code, 2);
  assert.ok(!p.exists("node_modules"));
  const narrow = await p.deno(["run", "--allow-read=.", cli[2], "check"], { env });
  assert.match(narrow.err, /library_missing[^]*deno install/);
  // A restart would drop these limits.
  for (const flags of [["-A", "--deny-net"], ["-A", "--deny-read=x"], ["-RW", "--allow-run"]]) {
    const limited = await p.deno(["run", ...flags, cli[2], "check"], { env });
    assert.match(limited.err, /library_missing/, flags.join(" "));
  }
  assert.equal(
    p.read(".agents/skills/specproof-specify/SKILL.md"),
    inFolder(REPO).read("skills/specproof-specify/SKILL.md"),
  );
});
