import assert from "node:assert/strict";
import { inFolder, REPO } from "./support/project.ts";

async function importsOf(entry) {
  const { json } = await inFolder(REPO).deno(["info", "--json", entry]);
  const short = (url) => url.replace(import.meta.resolve("../"), "");
  return new Map(
    json.modules.map((
      { specifier, dependencies = [] },
    ) => [short(specifier), dependencies.flatMap(({ code }) => code ? short(code.specifier) : [])]),
  );
}

Deno.test("mod.ts loads no node: module and no dependency", async () => {
  assert.deepEqual(
    [...(await importsOf("mod.ts")).keys()].filter((name) => !/^(src\/|mod\.ts)/.test(name)),
    [],
  );
});

Deno.test("imports form no cycle, and the core imports nothing above it", async () => {
  const graph = await importsOf("cli.ts");
  const done = new Set();
  const visit = (name, chain) => {
    assert.ok(!chain.includes(name), [...chain, name].join(" -> "));
    if (!done.has(name)) {
      for (const next of graph.get(name) ?? []) {
        visit(next, [...chain, name]);
      }
    }
    done.add(name);
  };
  visit("cli.ts", []);
  const allowed = {
    contract: /^contract/,
    covering: /^covering/,
    check: /^(contract|covering|check)/,
    plan: /^(contract|covering|check|plan)/,
  };
  for (const [name, imports] of graph) {
    const layer = name.split("/")[1];
    for (const other of imports.map((path) => path.replace("src/", ""))) {
      if (allowed[layer]) {
        assert.ok(
          allowed[layer].test(other) || /^(diagnostics|document)/.test(other),
          `${name} imports ${other}`,
        );
      }
      if (/^(generate|trace)\//.test(other)) assert.match(name, /^src\/(generate|trace|cli)\b/);
    }
  }
});
