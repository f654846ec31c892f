import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { contract, FLAG, project, REPO } from "../support/project.ts";

Deno.test("an edit to a child module takes effect in the next run, even after a build", async () => {
  using checkout = project();
  for (const name of ["src", ".tools", "cli.ts", "mod.ts", "deno.json", "deno.lock"]) {
    cpSync(join(REPO, name), checkout.path(name), { recursive: true });
  }
  const env = { SPECPROOF_CACHE: checkout.path("cache") };
  assert.equal((await checkout.deno(["task", "build"], { env })).code, 0);
  using p = project({
    ...FLAG,
    "c.ts": contract(`export default define("./m.ts:f", { inputs: { flag: boolean() } });`),
  });
  const run = (line) => p.deno(["run", "-A", checkout.path("cli.ts"), ...line.split(" ")], { env });

  const succeeds = async (line) => {
    const { code, text } = await run(line);
    assert.equal(code, 0, text);
  };
  await succeeds("test -- --no-check");

  const commands = {
    "src/runners/deno/isolate/prober.ts": "test -- --no-check",
    "src/recorder/recorder.ts": "test -- --no-check",
    "src/sources/modules/function_target.ts": "check c.ts",
    "src/sources/types/reader/answer.ts": "plan --infer m.ts",
  };
  for (const [path, line] of Object.entries(commands)) {
    const sound = checkout.read(path);
    checkout.write({ [path]: `throw new Error("planted in " + "a child");\n${sound}` });
    const { code, text } = await run(line);
    assert.notEqual(code, 0, path);
    assert.match(text, /planted in a child/, path);
    checkout.write({ [path]: sound });
  }
  await succeeds("test -- --no-check");
});
