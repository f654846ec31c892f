// Each test tries to get wrong code shown as passed, or a change past its review.
import assert from "node:assert/strict";
import { traceStatus, traceSync, traceTest } from "../../src/trace/mod.ts";
import { codes, exec, IMPORTS } from "../support/project.ts";
import { BINDING, DOC, FIXTURE, PROFILE, REGISTRY, SOURCE, traced } from "../support/traced.ts";

const LOCK = "trace.lock.json";
const run = async (p) => (await p.json("trace", "test")).code;
const firstRequirement = async (p) => (await traceStatus(p.options)).requirements[0];

Deno.test("SE-FIX-03 order and counts hold at run time", async (t) => {
  const slowStimulus = [
    BINDING,
    "  when_people_apply(",
    "  when_people_apply = async (ages: Record<string, number>) => { this.given_an_empty_roll(); this.apply(ages); await 0; this.given_an_empty_roll(); };\n  apply(",
  ];
  for (
    const [name, expected, ...edits] of [
      ["an awaited stimulus that calls other steps", /ok \| 1 passed/, slowStimulus, [
        FIXTURE,
        "fixture.when_",
        "await fixture.when_",
      ]],
      ["a stimulus that is not awaited", /began before when_people_apply had ended/, slowStimulus],
      ["a stimulus in a loop", /more than once/, [
        FIXTURE,
        "fixture.when_",
        "for (const _ of [1, 2]) fixture.when_",
      ]],
      ["a setup that is never reached", /never completed given_an/, [
        FIXTURE,
        "fixture.given_",
        "if (Date.now() < 0) fixture.given_",
      ]],
    ]
  ) {
    await t.step(name, async () => {
      using p = traced();
      for (const edit of edits) p.edit(...edit);
      await p.repair();
      assert.match((await p.deno(["test"])).text, expected);
    });
  }
});

Deno.test("SE-EVID-03 SE-SYNC-03 evidence covers JSON, build folders, outside modules and the import map", async () => {
  using p = traced();
  const files = {
    "src/limit.json": "18",
    "src/build/step.ts": "export default 0;",
    "shared/zero.ts": "export default 0;",
    "deno.json": JSON.stringify({ imports: { ...IMPORTS, zero: "./shared/zero.ts" } }),
  };
  p.write({
    ...files,
    [SOURCE]:
      `import limit from "./limit.json" with { type: "json" }; import step from "./build/step.ts"; import zero from "zero";
      ${p.read(SOURCE).replace("18", "limit + step + zero")}`,
    "bindings/helpers.ts": "export const help = 1;",
  });
  await p.repair();
  assert.deepEqual((await p.problems()).map(({ message }) => message), [
    "No unit owns src/build/step.ts.",
    "No unit owns src/limit.json.",
  ]);
  p.edit(REGISTRY, '["src/club.ts"]', '["src/*.ts", "src/build", "src/limit.json"]');
  await p.repair();
  assert.equal(await run(p), 0);
  for (const [path, text] of Object.entries(files)) {
    p.write({ [path]: `${text} ` });
    assert.equal((await firstRequirement(p)).evidence, "superseded", path);
    p.write({ [path]: text });
  }
  p.write({ "unrelated.ts": "" });
  assert.equal((await firstRequirement(p)).evidence, "passed");
});

Deno.test("SE-LIFE-01 SE-SCAF-02 a binding that does not compile is not executable", async () => {
  using p = traced();
  const scaffold = (await p.run("trace", "scaffold", "binding", "FIX-EIGHTEEN")).out;
  for (const text of [scaffold, p.read(BINDING).replace("this.#roll = []", "this.#roll = 1")]) {
    p.write({ [BINDING]: text });
    await p.repair();
    assert.deepEqual([(await p.first()).state, (await firstRequirement(p)).progress], [
      "bound",
      "partial",
    ]);
  }
});

Deno.test("SE-CORE-03 the lock merges, and a conflicted or damaged one waives no review", async () => {
  using p = traced();
  const git = (...args) =>
    exec("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: p.folder,
    });
  await git("init", "-qb", "main");
  await git("add", "-A");
  await git("commit", "-qm", "start");
  for (
    const [branch, path, added] of [["a", FIXTURE, "\n"], ["b", SOURCE, "// b\n"], [
      "c",
      SOURCE,
      "// c\n",
    ]]
  ) {
    await git("checkout", "-qb", branch, "main");
    p.write({ [path]: branch === "c" ? added + p.read(path) : p.read(path) + added });
    await traceSync(p.options);
    await git("commit", "-qam", branch);
  }
  assert.equal((await git("merge", "--no-edit", "a")).code, 0);
  assert.match((await git("merge", "--no-edit", "b")).text, /Merge conflict in trace.lock.json/);
  p.edit(DOC, "18 or more", "16 or more");
  assert.match(
    (await traceSync(p.options)).withheld.join("\n"),
    /^AGE.ADULT changed at revision 1.*$/,
  );
  assert.deepEqual(codes(await p.problems()), ["text_changed"]);

  p.write({ [LOCK]: p.read(LOCK).slice(0, 200) });
  await traceSync(p.options);
  assert.equal((await traceSync(p.options)).withheld.length, 5);
  await traceSync({
    ...p.options,
    editorial: ["AGE", "AGE.ADULT", "AGE.MINOR", "LEAVE", "LEAVE.ROLL"],
  });
  assert.deepEqual(await p.problems(), []);
});

Deno.test("a lock of the first release opens, and passes the gate", async () => {
  using p = traced();
  const { fingerprints, texts } = JSON.parse(p.read(LOCK));
  p.write({ [LOCK]: { schema_version: 1, fingerprints, texts } });
  assert.deepEqual([await p.problems(), (await firstRequirement(p)).progress], [[], "done"]);
});

Deno.test("new claims, a revised requirement and a lowered revision do not pass unreviewed", async () => {
  using p = traced();
  await traceTest({ ...p.options, outputToStderr: true });
  p.edit(DOC, "AGE@1 Members are adults", "AGE@3 Members are not adults");
  await traceSync(p.options);
  assert.equal((await firstRequirement(p)).evidence, "superseded");

  p.edit(
    REGISTRY,
    '"adult_admitted": "AGE.ADULT@1"',
    '"adult_admitted": ["AGE.ADULT@1", "LEAVE.ROLL@1"]',
  );
  p.edit(REGISTRY, '"realizes": [', '"realizes": ["LEAVE.ROLL@1", ');
  assert.deepEqual(codes(await p.problems()), ["fingerprint_changed", "fingerprint_changed"]);
  assert.equal((await traceStatus(p.options)).requirements[1].progress, "partial");

  p.edit(REGISTRY, "TEST-EIGHTEEN@1", "TEST-EIGHTEEN@2");
  p.edit(DOC, "AGE@3", "OTHER@1");
  await traceSync(p.options);
  p.edit(DOC, "OTHER@1", "AGE@1");
  p.edit(REGISTRY, "TEST-EIGHTEEN@2", "TEST-EIGHTEEN@1");
  assert.deepEqual((await traceSync({ ...p.options, editorial: ["AGE"] })).withheld, [
    "AGE went back from revision 3 to 1.",
    "TEST-EIGHTEEN went back from revision 2 to 1.",
  ]);
});

Deno.test("SE-SYNC-04 a test is found however it is reached", async () => {
  using p = traced();
  const sources = [
    `import { check } from "../tools/check.ts"; check("x", () => {});`,
    `Deno["te" + "st"]("x", () => {});`,
    `const key = "t".concat("est"); (Deno as any)[key]("x", () => {});`,
    `const D = globalThis.Deno; D.test("x", () => {});`,
    `import { it } from "bdd";`,
    `import { test } from "npm:@playwright/test@1";`,
  ];
  p.write({
    ...Object.fromEntries(sources.map((code, at) => [`src/t${at}.ts`, code])),
    "src/plain.ts": `// import "node:test"\nexport const ok = /a/.test(Deno.cwd());`,
    "tools/check.ts": "export const check = Deno.test;",
    "deno.json": { imports: { ...IMPORTS, bdd: "jsr:@std/testing@1/bdd" } },
  });
  const found = (await p.problems()).filter(({ code }) => code === "handwritten_test");
  assert.deepEqual(found.map(({ owner }) => owner), sources.map((_, at) => `src/t${at}.ts`));
});

Deno.test("SE-SCAF-03 status and inspect answer beside a broken contract, and status reads the project's report", async () => {
  using p = traced();
  p.write({
    "src/bad.contract.json": `{ "target": "./club.ts:admit", "inputs": { nope`,
    "deno.json": { imports: IMPORTS, specproof: { report: "out/r.json" } },
  });
  assert.equal((await p.run("trace", "inspect", "AGE")).code, 0);
  assert.match(
    (await p.run("trace", "status")).out,
    /done +AGE@1 .*\(no passing run\)[^]*3 planned[^]*1 problem/,
  );
  assert.equal((await p.problems())[0].owner, "src/bad.contract.json");
  Deno.removeSync(p.path("src/bad.contract.json"));
  await p.run("test");
  assert.match((await p.run("trace", "status")).out, /1 of 3 exercised/);
});

Deno.test("generated tests claim what their rules cite, and are not handwritten", async () => {
  using p = traced();
  p.write({
    "src/leave.ts": "export const stays = (left: boolean) => !left;",
    "src/leave.contract.ts": `import { boolean, define } from "@specproof/core";
      export default define("./leave.ts:stays", { inputs: { left: boolean() }, rules: [
        { when: { left: true }, returns: false, cites: "LEAVE.ROLL@1" }, { otherwise: true, returns: true, because: "Else" }] });`,
  });
  p.edit(REGISTRY, '["src/club.ts"], "realizes": [', '["src"], "realizes": ["LEAVE.ROLL@1", ');
  assert.equal((await p.run("generate", "src/leave.contract.ts", "--to", "src/made")).code, 0);
  await p.repair();
  assert.deepEqual([await p.problems(), await run(p)], [[], 0]);
  const [, { progress, evidence, obligations }] = (await traceStatus(p.options)).requirements;
  assert.deepEqual([progress, evidence, obligations[0].named_tests.map(({ origin }) => origin)], [
    "done",
    "passed",
    ["generated"],
  ]);
  assert.doesNotMatch(p.read(PROFILE), /namedTests/);
});

Deno.test("the tests of a record claim what it cites", async () => {
  using p = traced();
  p.write({
    "guest.ts": "export const validate = () => [];",
    "guest.contract.ts": `import { record } from "@specproof/core/generate";
      export default record("Guest", { validator: "./guest.ts:validate", fields: { name: { type: "string" } }, cites: "LEAVE.ROLL@1" });`,
  });
  await p.run("generate", "guest.contract.ts");
  assert.ok((await traceStatus(p.options)).requirements[1].obligations[0].named_tests.length > 0);
  p.edit("guest.contract.ts", "ROLL@1", "GONE@1");
  assert.ok(codes(await p.problems()).includes("unknown_reference"));
});
