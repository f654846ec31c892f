import assert from "node:assert/strict";
import { exec, FLAG, inFolder, project } from "../support/project.ts";

const BASELINE = "specproof-baseline.json";
const SOURCE = `const LIMIT = 7;
export function fee(size: number, options: { rush?: boolean } = {}) {
  return size > LIMIT ? 2 : options.rush ? 1 : 0;
}
export function greet(name: string) { return name === "root" || name === "admin"; }
export function unused(count: number) { return count === 3; }
`;
const testOf = (path, calls) =>
  `import * as m from "./${path}"; Deno.test("t", () => { ${calls} });`;
const CALLS = `m.fee(1); m.greet("a");`;

function gatedProject() {
  return project({
    "deno.json": { specproof: { infer: ["src"], exclude: ["*.gen.ts"] } },
    "src/m.ts": SOURCE,
    "src/deep/x.gen.ts": "export const made = (on: boolean) => on ? 1 : 2;",
    "m_test.ts": testOf("src/m.ts", CALLS),
  });
}
const run = (p, ...flags) => p.run("test", ...flags, "--", "--no-check", "--quiet");
const gated = (p) => run(p, "--baseline", BASELINE);
const newGaps = ({ err }) => [...err.matchAll(/new gap +(.*)/g)].map(([, id]) => id);

async function git(p, ...args) {
  const identity = ["-c", "user.name=t", "-c", "user.email=t@example.com"];
  const { code, text } = await exec("git", [...identity, ...args], { cwd: p.folder });
  assert.equal(code, 0, text);
}

async function commitAll(p) {
  await git(p, "add", "-A");
  await git(p, "commit", "-qm", "change");
}

Deno.test("accepted gaps follow renames and moves, and a new option fails once", async () => {
  using p = gatedProject();
  await run(p);
  await p.run("baseline");
  assert.doesNotMatch(p.read(BASELINE), /gen\.ts/);
  await p.run("baseline", "--accept", "src/m.ts:fee|options", "--because", "Passed through");

  const renamed = SOURCE.replaceAll("size", "weight").replaceAll("options", "how").replace(
    "fee",
    "cost",
  )
    .replace("unused", "spare");
  const calls = CALLS.replace("fee", "cost");
  Deno.removeSync(p.path("src/m.ts"));
  p.write({ "src/deep/n.ts": renamed, "m_test.ts": testOf("src/deep/n.ts", calls) });
  const moved = await gated(p);
  assert.equal(moved.code, 0, moved.text);
  assert.doesNotMatch(moved.text, /never passed|no longer applies/);
  assert.match(moved.out, /The gate passes\.[^]*The baseline accepts 6 gaps/);

  const withOption = renamed.replace(
    "(name: string) {",
    '(name: string, loud = false) { if (loud && name === "root") return 1;',
  );
  p.write({ "src/deep/n.ts": withOption });
  assert.deepEqual(newGaps(await gated(p)), ["src/deep/n.ts:greet|loud=true"]);
  const { out } = await p.run("report", "--baseline", BASELINE, "--format", "markdown");
  assert.match(out, /^## SpecProof\n\n\*\*The gate fails\./);
  assert.deepEqual(out.match(/never passed.*/g).length, 1);
  p.write({ "m_test.ts": testOf("src/deep/n.ts", `${calls} m.greet("a", true);`) });
  assert.equal((await gated(p)).code, 0);

  await p.run("baseline");
  assert.deepEqual(JSON.parse(p.read(BASELINE)).targets["src/deep/n.ts:cost"].dismissed, {
    "src/deep/n.ts:cost|how": "Passed through",
  });
});

Deno.test("an option that a wrapper hands on fails once, and passes when either is tested", async () => {
  using p = gatedProject();
  const wrapper =
    "export function quoteFor(options: Parameters<typeof fee>[1]) { return `${fee(1, options)}`.trim(); }";
  p.write({
    "src/m.ts": SOURCE + wrapper,
    "m_test.ts": testOf("src/m.ts", `${CALLS} m.quoteFor({});`),
  });
  await run(p);
  await p.run("baseline");
  const withOption = SOURCE.replace(
    "rush?: boolean } = {}) {",
    "rush?: boolean; free?: boolean } = {}) { if (options.free) return 0;",
  );
  p.write({ "src/m.ts": withOption + wrapper });
  const failed = await gated(p);
  assert.deepEqual(newGaps(failed), ["src/m.ts:fee|options.free=true"]);
  assert.match(p.read(".specproof/coverage.json"), /quoteFor\|options.free=true/);
  p.write({
    "m_test.ts": testOf("src/m.ts", `${CALLS} m.quoteFor({}); m.fee(1, { free: true });`),
  });
  assert.equal((await gated(p)).code, 0);
});

Deno.test("another function in the place of a deleted one is new, and the old entry is named", async () => {
  using p = gatedProject();
  await run(p);
  await p.run("baseline");
  p.write({
    "src/m.ts": SOURCE.replace(/unused.*/, "other(text: string) { return text === 'x'; }"),
  });
  const result = await gated(p);
  assert.deepEqual(newGaps(result), ["src/m.ts:other|any call"]);
  assert.match(result.err, /no longer applies .*m\.ts:unused\|any call/);
});

Deno.test("a baseline of the first release follows a rename, and keeps its comments", async () => {
  using p = project({
    ...FLAG,
    "m.ts": FLAG["m.ts"].replaceAll("flag", "on"),
    "m.contract.json": JSON.stringify(FLAG["m.contract.json"]).replace("flag", "on"),
    [BASELINE]: `// Ask before editing.
{ "schema_version": 1, "specproof_version": "0.1.0", "kind": "baseline", "errors": [], "criterion": "input-basics-v1",
  "accepted": [
    // Needs a mail server.
    "input-basics-v1|m.ts:f|flag=false", // See the notes.
    "input-basics-v1|gone.ts:g|x=1" // Was slow.
  ]
}`,
  });
  assert.equal((await gated(p)).code, 0);
  await p.run("baseline");
  const text = p.read(BASELINE);
  assert.match(
    text,
    /\/\/ Needs a mail server\.\n +"input-basics-v1\|m.ts:f\|on=false" \/\/ See the notes\./,
  );
  assert.match(text, /Ask before editing[^]*gone\.ts.*\n\/\/ Was slow\./);
  await p.run("baseline");
  assert.equal(p.read(BASELINE), text);
});

Deno.test("reasons from two branches merge, and a conflict loses none", async () => {
  using p = gatedProject();
  await run(p);
  await p.run("baseline");
  assert.equal((await p.deno(["fmt", "--check", BASELINE])).code, 0);
  await git(p, "init", "-qb", "main");
  await commitAll(p);
  for (const [branch, name] of [["a", "fee"], ["b", "greet"], ["c", "fee|size"]]) {
    await git(p, "checkout", "-qb", branch, "main");
    await p.run("baseline", "--accept", `src/m.ts:${name}`, "--because", `Reason ${branch}`);
    await commitAll(p);
  }
  await git(p, "merge", "--no-edit", "b");
  await assert.rejects(git(p, "merge", "--no-edit", "a"), /CONFLICT/);
  assert.match((await gated(p)).err, /has a merge conflict/);
  await run(p);
  await p.run("baseline");
  assert.deepEqual(p.read(BASELINE).match(/Reason \w/g).sort(), [
    "Reason a",
    "Reason b",
    "Reason c",
  ]);
});

Deno.test("--since judges a changed function or constant, and no moved or reformatted code", async () => {
  using p = gatedProject();
  await git(p, "init", "-q");
  await commitAll(p);
  const since = () => run(p, "--since", "HEAD");
  Deno.removeSync(p.path("src/m.ts"));
  const reformatted = `// A comment.\n\n${
    SOURCE.replace("{ return name", "{\n  // Why.\n  return name").replaceAll('"', "'")
  }`;
  p.write({ "src/n.ts": reformatted, "m_test.ts": testOf("src/n.ts", CALLS) });
  assert.equal((await since()).code, 0);
  p.write({ "src/n.ts": reformatted.replace("= 7", "= 9") });
  const changed = await since();
  assert.deepEqual([changed.code, newGaps(changed).sort()], [1, [
    "src/n.ts:fee|options.rush=true",
    "src/n.ts:fee|size=10",
    "src/n.ts:fee|size=9",
  ]]);
  assert.match((await run(p, "--since", "nowhere")).err, /revision_not_found/);
});

Deno.test("GitHub gets ten warnings with paths from the repository, and HTML starts with findings", async () => {
  const functions = Array.from(
    { length: 14 },
    (_, n) => `export const f${n} = (size: number) => size > ${n};`,
  );
  using outer = project({
    ".git/HEAD": "",
    "app/deno.json": {},
    "app/m.ts": `${
      functions.join("\n")
    }\nexport const first = (rows: string[][]) => rows[0].length > 4;`,
    "app/m_test.ts": testOf("m.ts", `m.first([["a"]]);`),
  });
  const p = inFolder(outer.path("app"));
  await p.run("try", "--infer", "m.ts", "--", "--no-check");
  const { out } = await p.run("report", "--format", "github");
  assert.equal(out.match(/^::warning file=app\/m\.ts,/gm).length, 10);
  assert.match(
    out,
    /^::error file=app\/m\.ts,line=15,title=crash[^]*::notice .*And 5 more targets with gaps/,
  );
  const html = (await p.run("report", "--format", "html")).out;
  assert.match(html, /Where to start<\/h2><ol class="start"><li><b class="short">crash/);
  assert.match(html, /class="source">export const first/);
  p.write({ "m.ts": functions.join("\n") });
  assert.doesNotMatch((await p.run("report", "--format", "github")).out, /crash/);
});
