// Made-up calls can do no harm, and one that misbehaves costs no other result.
import assert from "node:assert/strict";
import { project, until } from "../support/project.ts";

Deno.test("the sandbox has no permission, and survives exits, timers, floods and a full heap", async () => {
  using p = project({
    "m.ts":
      `export function save(name: string): void { if (name !== "tested") Deno.writeTextFileSync("made_up.txt", name); }
      export function home(name: string): string { return Deno.env.get(name) ?? ""; }
      export function quit(code: number): void { if (code !== 1) Deno.exit(code); }
      export function stray(n: number): void { if (n !== 1) { setInterval(() => { throw new Error("late"); }, 1); Promise.reject(new Error("lost")); } }
      export function flood(n: number): void { if (n === 0) for (let i = 0; i < 2000; i++) console.log("flooding".repeat(500)); }
      export async function hoard(n: number): Promise<void> { await null; const kept = []; while (n === 0) kept.push(new Uint8Array(1e7).fill(1)); }
      export const size = (rows: string[][]): number => rows[0].length;`,
    "m_test.ts": `import * as m from "./m.ts";
      Deno.test("t", async () => { m.save("tested"); m.home("A"); m.quit(1); m.stray(1); m.flood(1); await m.hoard(1); m.size([["a"]]); });`,
  });
  const { json, text } = await p.json("try", "--infer", "m.ts", "--", "-A", "--no-check");
  assert.deepEqual(json.findings.map(({ call, symptom }) => [call, symptom]), [
    ["hoard(0)", "hang"],
    ["size([])", "crash"],
  ]);
  assert.deepEqual(
    json.not_tried.map(({ target, reason }) => [target, /needs? a permission/.test(reason)]),
    [["m.ts:home", true], ["m.ts:save", true]],
  );
  assert.ok(!p.exists("made_up.txt"));
  assert.ok(!text.includes("flooding"));
});

/** The IDs of the sandboxes that work in a folder. */
function sandboxesIn(folder) {
  return [...Deno.readDirSync("/proc")].map(({ name }) => name).filter((id) => {
    try {
      return Deno.readLinkSync(`/proc/${id}/cwd`) === folder &&
        Deno.readTextFileSync(`/proc/${id}/cmdline`).includes("--cached-only");
    } catch {
      return false;
    }
  });
}

Deno.test(
  "a kill of the command leaves no sandbox behind",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    using p = project({
      // Loading has the longest limit, so only the loss of the command can end this one soon.
      "m.ts":
        `while (!Deno.permissions.querySync({ name: "env" }).state.startsWith("granted"));\nexport const f = (n: number) => n;`,
      "m_test.ts": `import { f } from "./m.ts"; Deno.test("t", () => { f(1); });`,
    });
    const command = p.spawn("try", "--infer", "m.ts", "--", "-A", "--no-check");
    await until(() => sandboxesIn(p.folder).length > 0);
    await new Promise((resolve) => setTimeout(resolve, 1000));
    command.kill("SIGKILL");
    await command.output();
    const start = performance.now();
    await until(() => sandboxesIn(p.folder).length === 0);
    assert.ok(
      performance.now() - start < 15_000,
      "It ended by its own limit, and not with the command",
    );
  },
);
