// Where we must agree with git or Deno, the tool itself gives the expected answer.
import assert from "node:assert/strict";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import * as fc from "npm:fast-check@5";
import { Configs } from "../../src/host/config.ts";
import { walk } from "../../src/host/walk.ts";
import { exec, project } from "../support/project.ts";

const FOLDERS = ["", "a/", "a/b/", "a/b/c/", "gen/", "gen/keep/", "B/", "[x]/"];
const NAMES = ["a.ts", "b.ts", "1.ts", "{a,b}.ts", "A.ts", "x y.ts"];
const FILES = FOLDERS.flatMap((folder) => NAMES.map((name) => folder + name));
const tree = (prefix = "") =>
  Object.fromEntries(FILES.map((path) => [prefix + path, "debugger;\n"]));

async function walked(folder) {
  const found = await walk(folder, /\.ts$/, new Configs());
  return found.map((path) => relative(folder, path)).sort();
}

async function notIgnoredByGit(cwd) {
  const args = ["-c", "core.excludesFile=", "ls-files", "-z", "--others", "--exclude-standard"];
  const { out } = await exec("git", args, { cwd });
  return out.split("\0").filter((path) => path.endsWith(".ts")).sort();
}

const listOf = (patterns) =>
  fc.array(
    fc.tuple(fc.constantFrom("", "", "!"), fc.constantFrom(...patterns)).map((parts) =>
      parts.join("")
    ),
    { maxLength: 4 },
  );

Deno.test("a walk leaves out what git ignores, by files above the project root too", async () => {
  using p = project({ ...tree("app/"), "app/deno.json": {} });
  await exec("git", ["init", "--quiet"], { cwd: p.folder });
  const rules = listOf([
    ...["{a,b}.ts", "[^a].ts", "[!a].ts", "[[:digit:]].ts", "?.ts", "A.ts", "x\\ y.ts", "*.ts"],
    ...[
      "a",
      "a/",
      "/a",
      "b/",
      "a/b",
      "a/**",
      "**/b/*.ts",
      "gen/*",
      "keep/",
      "gen/keep",
      "\\[x\\]/",
    ],
    ...["app/gen", "app/*/a.ts", "# a.ts", "/b.ts", "a.ts  "],
  ]);
  await fc.assert(
    fc.asyncProperty(rules, rules, rules, rules, async (excluded, above, own, inner) => {
      p.write({
        ".git/info/exclude": excluded.join("\n"),
        ".gitignore": above.join("\n"),
        "app/.gitignore": `\uFEFF${own.join("\r\n")}`,
        "app/a/.gitignore": inner.join("\n"),
      });
      assert.deepEqual(await walked(p.path("app")), await notIgnoredByGit(p.path("app")));
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("an ignore file has no say outside its repository, or in a folder that is named", async () => {
  using p = project({
    ".gitignore": "a.ts\n",
    "app/deno.json": {},
    "app/.gitignore": "out/\n",
    "app/a.ts": "",
    "app/out/b.ts": "",
  });
  assert.deepEqual(await walked(p.path("app")), ["a.ts"]);
  assert.deepEqual(await walked(p.path("app/out")), ["b.ts"]);

  await exec("git", ["init", "--quiet"], { cwd: p.folder });
  assert.deepEqual(await walked(p.path("app")), []);
  p.write({ ".gitignore": "*\n" });
  assert.deepEqual(await walked(p.path("app")), ["a.ts"]);

  p.write({ ".gitignore": "a.ts\n" });
  await exec("git", ["init", "--quiet"], { cwd: p.path("app") });
  assert.deepEqual(await walked(p.path("app")), await notIgnoredByGit(p.path("app")));
});

Deno.test("a walk leaves out what the exclude of deno.json does", async () => {
  using p = project(tree());
  const patterns = listOf([
    ...[
      "gen",
      "gen/",
      "./gen/keep/",
      "gen/keep/a.ts",
      "a",
      "a/b",
      "a/b/c/",
      "a.ts",
      "{a,b}.ts",
      "[x]",
    ],
    ...[
      "*.ts",
      "**/a.ts",
      "a/**",
      "a/*",
      "a/*/b.ts",
      "**/b",
      "gen/**/?.ts",
      "b/*.ts",
      "**/{a,b}.ts",
    ],
  ]);
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(patterns, async (exclude) => {
      p.write({ "deno.json": { exclude } });
      const { out, err } = await p.deno(["lint", "--json"]);
      // Deno refuses a negation that a later pattern makes pointless.
      if (/Invalid exclude|never be reached/.test(err)) return;
      const files = out
        ? JSON.parse(out).diagnostics.map(({ filename }) => fileURLToPath(filename))
        : [];
      assert.deepEqual(
        await walked(p.folder),
        files.map((path) => relative(p.folder, path)).sort(),
      );
      compared++;
    }),
    {
      seed: 1,
      numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 80),
      examples: [[["gen/", "!gen/keep/"]]],
    },
  );
  assert.ok(compared > 60);
});
