import assert from "node:assert/strict";
import { codes, project } from "../support/project.ts";
import { declaring, gapsOf, generateClean } from "./support.ts";

const ruled = (name, returns = 1) =>
  declaring(
    `export default define("./m.ts:${name}", { inputs: { flag: boolean() }, rules: [{ returns: ${returns}, because: "Stated" }] });`,
  );
const MODULE =
  "export const f = (flag: boolean) => 1;\nexport const g = f;\nexport const h = (flag: boolean) => 1;\n";
const TEST = "tests/generated/f_test.ts";

Deno.test("--check fails on drift and writes nothing, and a stale or obsolete file is replaced", async () => {
  using p = project({ "m.ts": MODULE, "f.contract.ts": ruled("f"), "h.contract.ts": ruled("h") });
  assert.equal((await p.run("generate", "--check")).code, 1);
  assert.ok(!p.exists("tests"));
  await p.run("generate");
  const first = p.read(TEST);
  p.write({ [TEST]: first.replaceAll("\n", "\r\n") });
  assert.equal((await p.run("generate", "--check")).code, 0);
  await p.run("generate", "f.contract.ts");
  assert.ok(p.exists("tests/generated/h_test.ts"), "naming one file keeps the others' tests");

  p.write({ "f.contract.ts": ruled("f", 2) });
  Deno.removeSync(p.path("h.contract.ts"));
  const drift = await p.json("generate", "--check");
  assert.deepEqual([drift.code, [...new Set(codes(drift.json.problems))]], [1, [
    "generated_stale",
  ]]);
  await p.run("generate");
  assert.match(p.read(TEST), /f\(true\), 2/);
  assert.ok(!p.exists("tests/generated/h_test.ts"));
  p.write({ "f.contract.ts": ruled("f") });
  await p.run("generate");
  assert.equal(p.read(TEST), first);
});

Deno.test("an edited file is never overwritten or removed", async () => {
  using p = project({ "m.ts": MODULE, "f.contract.ts": ruled("f") });
  await p.run("generate");
  const edited = `${p.read(TEST)}// Mine\n`;
  for (const name of ["f", "h"]) {
    p.write({ [TEST]: edited, "f.contract.ts": ruled(name, 2) });
    const { code, json } = await p.json("generate");
    assert.deepEqual([code, codes(json.problems), p.read(TEST)], [1, ["generated_edited"], edited]);
  }
  const owned = edited.replace(/^.*\n/, "");
  p.write({ [TEST]: owned, "f.contract.ts": ruled("f") });
  const { code, json } = await p.json("generate");
  assert.deepEqual([code, p.read(TEST)], [0, owned]);
  assert.deepEqual(gapsOf(json), ["2 generated tests: A file of your own has this path."]);
});

Deno.test("contracts with findings generate nothing", async () => {
  using p = project({
    "m.ts": MODULE,
    "f.contract.ts": ruled("f").replace("}] }", `}, { returns: 2, because: "Other" }] }`),
  });
  const { code, json } = await p.json("generate");
  assert.deepEqual([code, codes(json.findings), p.exists("tests")], [1, ["rule_conflict"], false]);
});

Deno.test("a verifying run accepts exactly the failures of unwritten targets", async () => {
  using p = project({
    "m.ts": MODULE,
    "f.contract.ts": ruled("f"),
    "absent.contract.ts": ruled("absent"),
    "new.contract.ts": declaring(
      `export default define("./new/till.ts:Till#open", { inputs: { flag: boolean() },
      setup: { this: s.build("./new/till.ts:Till#constructor") }, rules: [{ throws: Error, because: "Stated" }] });`,
    ),
  });
  const result = await generateClean(p);
  assert.deepEqual(result.verification, { passed: 2, expected_failures: 4 });
  assert.deepEqual(result.behavior_to_write.map(({ target, tests }) => [target, tests.length]), [
    ["m.ts:absent", 2],
    ["new/till.ts:Till", 2],
    ["new/till.ts:Till#open", 2],
  ]);
  assert.match(
    p.read("tests/generated/GAPS.md"),
    /Behavior to write[^]*m.ts:absent[^]*absent returns 1 for flag=true/,
  );

  const sketched = await generateClean(p, "--skeletons");
  assert.deepEqual(
    sketched.verification,
    result.verification,
    "a skeleton's throw is not the rule's",
  );
  assert.match(p.read("new/till.ts"), /open\(_flag: unknown\): never {\n +throw/);
  assert.equal(p.read("m.ts"), MODULE);

  const problemsWith = async (module) => {
    p.write({ "m.ts": module });
    return [...new Set(codes((await p.json("generate", "--verify")).json.problems))];
  };
  assert.deepEqual(await problemsWith(`${MODULE}export const absent = (flag: boolean) => 1;`), [
    "unexpected_pass",
  ]);
  assert.deepEqual(await problemsWith(`${MODULE}export const absent = (flag: boolean) => 2;`), [
    "unexpected_failure",
  ]);
  assert.deepEqual(await problemsWith(MODULE.replace("=> 1", "=> 2")), ["unexpected_failure"]);
  assert.deepEqual(await problemsWith(`${MODULE}throw new Error("At load");`), [
    "unexpected_failure",
  ]);
});

Deno.test("support.ts stays while an owner's test imports it, and a stranger of that name is refused", async () => {
  using p = project({
    "m.ts": MODULE,
    "f.contract.ts": ruled("f").replace("returns: 1", "throws: Error"),
  });
  await p.run("generate");
  p.write({ [TEST]: p.read(TEST).replace(/^.*\n/, ""), "f.contract.ts": ruled("h") });
  assert.equal((await p.run("generate")).code, 0);
  assert.ok(p.exists("tests/generated/support.ts"));
  p.write({
    "tests/generated/support.ts": "export {};",
    "f.contract.ts": ruled("h").replace("returns: 1", "throws: Error"),
  });
  assert.deepEqual(codes((await p.json("generate")).json.errors), ["file_exists"]);
});

Deno.test("a user's file whose name differs from a generated one only in case is kept", async () => {
  const own = { "tests/generated/gaps.md": "Mine" };
  using p = project({ "m.ts": MODULE, "f.contract.ts": ruled("f"), ...own });
  assert.deepEqual(codes((await p.json("generate")).json.errors), ["file_exists"]);
  assert.equal(p.read("tests/generated/gaps.md"), "Mine");
});

Deno.test("a generated file that a file of your own imports is kept, however Node spells the import", async () => {
  const contractWith = (outcome) => ({
    target: "./m.js:f",
    inputs: { flag: { kind: "values", values: [true] } },
    rules: [{ ...outcome, because: "Stated" }],
  });
  const cases = [
    ["vitest", "support.ts", "own.test.ts", 'import { assertMatches } from "./support";'],
    ["vitest", "support.ts", "own.test.ts", 'import { assertMatches } from "./support.js";'],
    ["jest", "support.js", "own.test.js", 'const { assertMatches } = require("./support.js");'],
  ];
  for (const [runner, supportName, ownName, ownText] of cases) {
    const support = `tests/generated/${supportName}`;
    const own = `tests/generated/${ownName}`;
    using p = project({
      "package.json": {},
      "m.js": "export const f = (flag) => 1;",
      "m.contract.json": contractWith({ matches: 1 }),
    });
    const { text } = await p.run("generate", "--runner", runner);
    assert.ok(p.exists(support), text);
    p.write({ "m.contract.json": contractWith({ returns: 1 }), [own]: ownText });
    await p.run("generate", "--runner", runner);
    assert.ok(p.exists(support), ownText);
    Deno.removeSync(p.path(own));
    await p.run("generate", "--runner", runner);
    assert.ok(!p.exists(support), "nothing imports it any longer");
  }
});

Deno.test("in a JavaScript project, a support.js of your own must export what the tests need", async () => {
  using p = project({
    "package.json": {},
    "m.js": "exports.f = (flag) => 1;",
    "m.contract.json": {
      target: "./m.js:f",
      inputs: { flag: { kind: "values", values: [true] } },
      rules: [{ matches: 1, because: "Stated" }],
    },
  });
  const support = "tests/generated/support.js";
  await p.run("generate", "--runner", "jest");
  p.write({ [support]: p.read(support).replace(/^.*\n/, "") });
  assert.equal((await p.run("generate", "--runner", "jest")).code, 0);
  p.write({ [support]: "module.exports = { other() {} };" });
  const { text } = await p.run("generate", "--runner", "jest");
  assert.match(text, /support\.js is your own, and lacks assertMatches/);
});
