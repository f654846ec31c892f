import assert from "node:assert/strict";
import config from "../../deno.json" with { type: "json" };
import { COMMANDS } from "../../src/cli/commands.ts";
import { Invocation } from "../../src/cli/invocation.ts";
import { CLI, exec } from "../support/project.ts";

const run = (...args) => exec(Deno.execPath(), ["run", CLI, ...args]);

Deno.test("help and the version need no permission", async () => {
  assert.equal((await run("--version")).out, `specproof ${config.version}\n`);
  const main = await run("--help");
  for (const [name, { flags }] of Object.entries(COMMANDS)) {
    assert.match(main.out, new RegExp(`^  ${name} `, "m"));
    const { code, out } = await run(name, "--help");
    assert.equal(code, 0);
    for (const flag of Object.keys(flags)) assert.ok(out.includes(`--${flag}`));
  }
});

Deno.test("the last mention of a switch wins", () => {
  const isOnAfter = (...args) => new Invocation("test", COMMANDS.test, args, []).isOn("all");
  assert.equal(isOnAfter("--all", "--no-all"), false);
  assert.equal(isOnAfter("--all", "--no-all", "--all"), true);
  assert.equal(isOnAfter("--no-all", "--all", "--no-all"), false);
});
