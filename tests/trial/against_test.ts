// `specproof try --against` shows the calls that end otherwise at another revision.
import assert from "node:assert/strict";
import { codes, exec, project } from "../support/project.ts";

const git = (p, ...args) =>
  exec("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: p.folder });
const tryAgainst = (p, revision, format = "json") =>
  p.run("try", "--infer", "src", "--against", revision, "--format", format, "--", "--no-check");

const SOURCE = `import { LIMIT } from "./limit.ts";
  export function isAdult(age: number): boolean { return age >= LIMIT; }
  export function check(name: string): string { if (name === "") throw new RangeError("Empty name"); return name; }
  export function token(size: number): string { return crypto.randomUUID() + Math.random() + Date.now() + size; }`;

async function committedProject() {
  const p = project({
    ".gitignore": ".specproof\n",
    "src/limit.ts": "export const LIMIT = 18;",
    "src/m.ts": SOURCE,
    "src/other.ts": "export const size = (rows: string[][]): number => rows[0].length;",
    "m_test.ts": `import * as m from "./src/m.ts"; import { size } from "./src/other.ts";
      Deno.test("t", () => { m.isAdult(30); m.check("Ada"); m.token(1); size([["a"]]); });`,
  });
  for (const args of [["init", "--quiet"], ["add", "."], ["commit", "--quiet", "-m", "First"]]) {
    await git(p, ...args);
  }
  return p;
}

Deno.test("a change behind an import is shown with both outcomes, and the repository is untouched", async () => {
  using p = await committedProject();
  p.write({ "src/limit.ts": "export const LIMIT = 19;" });
  const state = async () => [
    Deno.readFileSync(p.path(".git/index")),
    (await git(p, "for-each-ref")).out,
    (await git(p, "worktree", "list")).out,
    p.read("src/limit.ts"),
  ];
  const before = await state();
  const { code, json } = await tryAgainst(p, "HEAD");
  assert.equal(code, 1);
  assert.deepEqual(
    json.findings.map((
      { symptom, call, earlier_outcome, outcome },
    ) => [symptom, call, earlier_outcome, outcome]),
    [["changed", "isAdult(18)", "returns true", "returns false"]],
  );
  assert.equal(json.target_count, 3, "other.ts reaches no changed code");
  assert.deepEqual(await state(), before);
  assert.match(
    (await tryAgainst(p, "HEAD", "markdown")).out,
    /^## SpecProof try\n\n\*\*1 finding.*<code>isAdult\(18\)<\/code>/s,
  );
});

Deno.test("new layout, other words in an error, and chance are no change", async () => {
  using p = await committedProject();
  p.write({
    "src/m.ts": `// Reworded.\n${
      SOURCE.replaceAll("; ", ";\n").replace("Empty name", "A name is needed")
    }`,
  });
  const { code, json } = await tryAgainst(p, "HEAD");
  assert.deepEqual([code, json.findings, json.target_count], [0, [], 3]);
});

Deno.test("a missing revision or repository is an error, before any test runs", async () => {
  using p = await committedProject();
  using plain = project({ "src/m.ts": "export const f = (n: number) => n;" });
  for (
    const [folder, revision, words] of [[p, "nowhere", /no revision "nowhere"/], [
      plain,
      "HEAD",
      /not in a git repository/,
    ]]
  ) {
    const { code, json, err } = await tryAgainst(folder, revision);
    assert.deepEqual([code, codes(json.errors)], [2, ["revision_not_found"]]);
    assert.match(err, words);
    assert.ok(!folder.exists(".specproof/coverage.json"));
  }
});

Deno.test("a change that is meant, or accepted, hides no other", async () => {
  using p = await committedProject();
  const format = (body) => ({
    "src/format.ts":
      `export function format(n: number, o: { long?: boolean; exact?: boolean } = {}): string { ${body} }`,
  });
  const usual = 'if (o.long) return n >= 2 ? "units" : "unit"; return "u";';
  p.write(format(usual));
  await git(p, "add", ".");
  await git(p, "commit", "--quiet", "-m", "Second");

  p.write(format(`if (o.exact) return "exact"; ${usual.replace(">=", ">")}`));
  const { findings } = (await tryAgainst(p, "HEAD")).json;
  assert.deepEqual(findings.map(({ outcome }) => outcome).sort(), [
    'returns "exact"',
    'returns "unit"',
  ]);

  for (const { id } of findings) await p.run("baseline", "--accept", id, "--because", "Meant");
  assert.equal((await tryAgainst(p, "HEAD")).code, 0);
  p.write(format(`if (n > 99) return "wrong"; ${usual}`));
  const later = (await tryAgainst(p, "HEAD")).json.findings;
  assert.deepEqual(later.map(({ outcome, against }) => [outcome, against]), [[
    'returns "wrong"',
    "HEAD",
  ]]);
});
