import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { ModuleIndex } from "../src/instrument/module_index.ts";
import { allNodes, parseModule } from "../src/instrument/parser.ts";
import { exec, inFolder, REPO } from "./support/project.ts";

const repo = inFolder(REPO);

/** A folder of src/ imports only from the rows below its own. */
const ROWS = [
  ["cli"],
  ["observe", "suggest", "trial", "generate", "trace", "skills"],
  ["runners", "sources", "render"],
  ["host"],
  ["codegen", "evidence", "recorder"],
  ["plan", "instrument"],
  ["contract", "covering"],
  ["diagnostics"],
];

const SOURCES = readdirSync(repo.path("src"), { recursive: true })
  .map((path) => `src/${path.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".ts") && !path.startsWith("src/host/built/"));
const PARSED = new Map(SOURCES.map((path) => [path, parseModule(path, repo.read(path))]));

/** By module, all that it imports. Without `withTypes`, an import of types alone is left out. */
async function importsOf(entry, withTypes) {
  const { json } = await repo.deno(["info", "--json", "--no-npm", "--no-lock", entry]);
  const short = (url) => url.replace(import.meta.resolve("../"), "");
  return new Map(json.modules.map(({ specifier, dependencies = [] }) => [
    short(specifier),
    dependencies.flatMap(({ code, type }) => code ?? (withTypes ? type : undefined) ?? [])
      // An import of a computed URL resolves to nothing.
      .flatMap((one) => one.specifier ? short(one.specifier) : []),
  ]));
}

function importsOfEverySource(withTypes) {
  const imports = SOURCES.map((path) => `import "${import.meta.resolve(`../${path}`)}";`);
  const entry = Deno.makeTempFileSync({ suffix: ".ts" });
  Deno.writeTextFileSync(entry, imports.join("\n"));
  return importsOf(entry, withTypes).finally(() => Deno.removeSync(entry));
}

/** Undefined for an entry point such as src/project.ts, and for what is outside src/. */
const folderOf = (path) => /^src\/([^/]+)\//.exec(path)?.[1];
/** These files are not run here. They are copied into the user's project, beside the generated tests. */
const isCopiedToUsers = (path) => /^src\/generate\/\w*support\.ts$/.test(path);
const rowOf = (folder) => ROWS.findIndex((row) => row.includes(folder));

Deno.test("mod.ts loads no node: module and no dependency", async () => {
  const loaded = [...(await importsOf("mod.ts", true)).keys()];
  assert.deepEqual(loaded.filter((name) => !/^(src\/|mod\.ts)/.test(name)), []);
});

Deno.test("a folder imports only from the rows below its own, types included", async () => {
  assert.deepEqual([...new Set(SOURCES.map(folderOf))].filter(Boolean).sort(), ROWS.flat().sort());
  const graph = await importsOfEverySource(true);
  const upward = SOURCES.filter(folderOf).flatMap((path) =>
    graph.get(path)
      .filter((other) =>
        /^(src\/|mod\.ts|cli\.ts)/.test(other) && folderOf(other) !== folderOf(path)
      )
      .filter((other) => rowOf(folderOf(other)) <= rowOf(folderOf(path)))
      .map((other) => `${path} imports ${other}`)
  );
  assert.deepEqual(upward, []);
});

Deno.test("the architecture page shows the same rows", () => {
  const [, diagram] = /```\n(cli\/[^]*?)```/.exec(repo.read("docs/architecture.md"));
  const shown = diagram.trim().split("\n").map((line) => line.match(/\w+(?=\/ )/g));
  assert.deepEqual(shown, ROWS);
});

Deno.test("imports form no cycle", async () => {
  const graph = await importsOfEverySource(false);
  const done = new Set();
  const visit = (name, chain) => {
    assert.ok(!chain.includes(name), [...chain, name].join(" -> "));
    if (done.has(name)) return;
    for (const next of graph.get(name) ?? []) visit(next, [...chain, name]);
    done.add(name);
  };
  for (const path of SOURCES) visit(path, []);
});

Deno.test("only host/ does I/O", () => {
  const isIo = (node) =>
    node.type === "MemberExpression" && ["Deno", "console"].includes(node.object.name) ||
    node.type === "ImportDeclaration" && /^node:(fs|child_process|os|net)/.test(node.source.value);
  const users = SOURCES.filter((path) =>
    folderOf(path) !== "host" && allNodes(PARSED.get(path)).some(isIo)
  );
  assert.deepEqual(users.filter((path) => !isCopiedToUsers(path)), []);
});

Deno.test("an exported name means one thing, and exports are listed by name", () => {
  const homes = new Map();
  for (const [path, parsed] of PARSED) {
    assert.ok(new ModuleIndex(parsed).exportNames, `${path} has an export *`);
    if (path.startsWith("src/cli/commands/") || isCopiedToUsers(path)) continue;
    for (const { declaration } of parsed.program.body) {
      for (const { id } of declaration?.declarations ?? (declaration?.id ? [declaration] : [])) {
        assert.equal(homes.get(id.name) ?? path, path, `${id.name} is declared twice`);
        homes.set(id.name, path);
      }
    }
  }
  assert.doesNotMatch(repo.read("mod.ts"), /^export (type )?\*/m);
});

Deno.test("no bundle is in git, and the derived files are current", async () => {
  const { out } = await exec("git", ["ls-files", "src/host/built"], { cwd: REPO });
  assert.equal(out, "");
  const { code, text } = await repo.deno(["task", "embed", "--check"]);
  assert.equal(code, 0, text);
});
