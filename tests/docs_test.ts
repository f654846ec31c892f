import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { copyOfExample, inFolder, REPO } from "./support/project.ts";

const repo = inFolder(REPO);
const PAGES = [
  "README.md",
  ...[...Deno.readDirSync(repo.path("docs"))].filter(({ name }) => name.endsWith(".md")).map((
    { name },
  ) => `docs/${name}`),
];
/** The example in which a page's commands run. */
const EXAMPLES = { "docs/requirements.md": "requirements", "docs/generating.md": "booking" };

Deno.test("every command in the docs works", async (t) => {
  for (const page of PAGES) {
    const lines = [...repo.read(page).matchAll(/```sh\n([^]*?)```/g)].flatMap(([, block]) =>
      block.trim().split("\n")
    );
    if (lines.length === 0) continue;
    await t.step(page, async () => {
      using p = copyOfExample(EXAMPLES[page] ?? "constrained_pairs");
      for (const line of lines) {
        const { code, text } = await p.run(...line.replace(/ +#.*|'/g, "").split(" ").slice(1));
        assert.equal(code, 0, `${line}\n${text}`);
      }
    });
  }
});

Deno.test("every snippet in the docs checks and runs", async () => {
  using p = copyOfExample("constrained_pairs");
  const snippets = PAGES.flatMap((page) =>
    [...repo.read(page).matchAll(/^```ts\n([^]*?)```/gm)].map(([, code]) => code)
  );
  p.write(Object.fromEntries(snippets.map((code, at) => [`snippets/s${at}_test.ts`, code])));
  const { code, text } = await p.deno(["test", "snippets"]);
  assert.equal(code, 0, text);
});

Deno.test("links in the docs resolve", () => {
  for (const page of PAGES) {
    for (const [, link] of repo.read(page).matchAll(/\]\((?!https:)([^)#]+)/g)) {
      assert.ok(existsSync(join(REPO, dirname(page), link)), `${page}: ${link}`);
    }
  }
});
