import assert from "node:assert/strict";
import { copyOfExample, inFolder, REPO } from "./support/project.ts";

Deno.test("the tutorial's edits apply, and its commands print what it shows", async () => {
  using p = copyOfExample("pages");
  const blocks = [
    ...inFolder(REPO).read("docs/tutorial.md").matchAll(/```(diff|console)\n([^]*?)\n```/g),
  ];
  assert.ok(blocks.length > 0);
  for (const [, language, block] of blocks) {
    const [first, ...others] = block.split("\n");
    if (language === "diff") {
      const path = first.slice("--- ".length);
      const side = (mark) =>
        others.filter((line) => line[0] === mark).map((line) => line.slice(1)).join("\n");
      assert.ok(p.read(path).includes(side("-")), block);
      p.write({ [path]: p.read(path).replace(side("-"), () => side("+")) });
      continue;
    }
    let printed = [];
    for (const line of [first, ...others]) {
      if (line.startsWith("$")) {
        printed = (await p.run(...line.split(" ").slice(2))).out.split("\n");
      } else assert.ok(printed.includes(line), `${line}\n${printed.join("\n")}`);
    }
  }
  assert.equal((await p.run("try", "--infer", "pages.ts")).code, 0);
});
