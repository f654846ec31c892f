import assert from "node:assert/strict";
import { delimiter, dirname } from "node:path";
import { CLI, copyOfExample, FLAG, inFolder, REPO } from "../support/project.ts";

const PATH = dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH");
const saved = JSON.parse(inFolder(REPO).read("tests/fixtures/report_schema_1.json"));
const TABLE_ROW = /^\| `specproof (.*?)` +\| (?:`(.*?)`|none) +\|$/gm;

Deno.test("each command works with the permissions that the docs give, and needs every one", async (t) => {
  const rows = [...inFolder(REPO).read("docs/install.md").matchAll(TABLE_ROW)];
  assert.ok(rows.length >= 5);
  for (const [, line, listed = ""] of rows) {
    await t.step(line, async () => {
      const attempt = async (flags) => {
        using p = copyOfExample("age_policy");
        p.write({
          "contracts.json": FLAG["m.contract.json"],
          "fee.ts": FLAG["m.ts"].replace("flag", "flag: boolean"),
          "saved.json": { ...saved, fingerprints: {} },
          "saved.contracts.json": saved.contracts,
        });
        return await p.deno(["run", "--no-prompt", ...flags, CLI, ...line.split(" ")], {
          env: { PATH },
        });
      };
      const flags = listed.split(" ").filter(Boolean);
      const granted = await attempt(flags);
      assert.equal(granted.code, 0, granted.text);
      for (const flag of flags) {
        const { code, text } = await attempt(flags.filter((other) => other !== flag));
        assert.equal(code, 2, flag);
        assert.match(text, /permission_denied/);
      }
    });
  }
});
