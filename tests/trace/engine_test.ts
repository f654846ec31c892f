// Each test carries the rules of the specification engine that it holds in place.
import assert from "node:assert/strict";
import { traceGenerate, traceStatus, traceTest } from "../../src/trace/mod.ts";
import { TRACE_CODES } from "../../src/trace/problems.ts";
import { codes, project } from "../support/project.ts";
import {
  BINDING,
  DOC,
  FIXTURE,
  GENERATED,
  PROFILE,
  RECORD,
  REGISTRY,
  SOURCE,
  traced,
} from "../support/traced.ts";

/** The rules, the code, and an edit that breaks them. The remedy is to undo it, unless the advice alone mends it. */
const FAULTS = [
  ["SE-GRAPH-01 a requirement needs an anchor", "missing_anchor", DOC, "# Membership\n", ""],
  [
    "SE-GRAPH-01 links keep their kind",
    "unknown_reference",
    REGISTRY,
    '"adult_admitted": "AGE.ADULT@1"',
    '"adult_admitted": "AGE@1"',
  ],
  [
    "SE-GRAPH-02 fixtures name no requirement",
    "fixture_links_requirement",
    FIXTURE,
    "Other ages",
    "As AGE@1 says, other ages",
  ],
  [
    "SE-GRAPH-02 fixtures link to no document",
    "fixture_links_requirement",
    FIXTURE,
    "Other ages",
    `[Other](../${DOC}#membership) ages`,
  ],
  [
    "SE-GRAPH-03 an old revision fails",
    "superseded_reference",
    REGISTRY,
    '"UNIT-CLUB@1": {',
    '"UNIT-CLUB@2": {',
  ],
  ["SE-GRAPH-03 a link has a revision", "malformed_link", DOC, "LEAVE.ROLL@1", "LEAVE.ROLL@one"],
  ["SE-CORE-01 identifiers are unique", "duplicate_identifier", DOC, "LEAVE.ROLL@1", "AGE.ADULT@1"],
  [
    "SE-CORE-01 polarity must match",
    "polarity_mismatch",
    REGISTRY,
    '"minor_on_roll": "AGE.MINOR@1"',
    '"minor_on_roll": "AGE.ADULT@1"',
  ],
  [
    "SE-CORE-02 the profile owns the grammar",
    "malformed_link",
    PROFILE,
    "[A-Z][A-Z0-9]*(",
    "[B-Z][A-Z0-9]*(",
  ],
  [
    "SE-LIFE-02 instrumentation needs a binding",
    "binding_mismatch",
    REGISTRY,
    '"binding": "BIND-CLUB@1",',
    "",
  ],
  [
    "SE-FIX-01 a fixture has every part",
    "malformed_fixture",
    FIXTURE,
    "## Limitations",
    "## Notes",
  ],
  [
    "SE-FIX-02 one fence only",
    "malformed_fixture",
    FIXTURE,
    "## Instrumentation\n",
    "## Instrumentation\n\n```ts specproof-test\n```\n",
  ],
  [
    "SE-FIX-03 phases keep their order",
    "phase_order",
    FIXTURE,
    "fixture.given_an_empty_roll();",
    "// fixture.given_an_empty_roll();",
  ],
  [
    "SE-FIX-03 calls map onto oracles",
    "oracle_mismatch",
    FIXTURE,
    "fixture.then_adult_admitted",
    "fixture.then_other",
  ],
  [
    "SE-FIX-04 a test claims every oracle",
    "oracle_mismatch",
    REGISTRY,
    ', "minor_on_roll": "AGE.MINOR@1"',
    "",
  ],
  [
    "SE-FIX-04 one claim does not pass for two oracles",
    "oracle_mismatch",
    REGISTRY,
    '"adult_admitted": "AGE.ADULT@1", "minor_on_roll"',
    '"adult_admitted,minor_on_roll"',
  ],
  [
    "SE-FIX-04 a test restates no prose",
    "invalid_registry",
    REGISTRY,
    '"suite"',
    '"setup": "A club", "suite"',
  ],
  [
    "SE-SCAF-03 a broken contract has an owner",
    "invalid_contract",
    "src/club.contract.ts",
    "integer(0, 120, {",
    "integer(0, 120, { allowGaps: 3,",
  ],
  [
    "SE-DIAG-01 a missing key is named",
    "invalid_registry",
    REGISTRY,
    '"boundary": "UNIT-CLUB@1",',
    "",
  ],
  [
    "SE-GRAPH-02 nor by reference",
    "fixture_links_requirement",
    FIXTURE,
    "Other ages",
    `[a]: ../${DOC}\n\n[Other][a] ages`,
  ],
  [
    "SE-GRAPH-02 nor from the root",
    "fixture_links_requirement",
    FIXTURE,
    "Other ages",
    `[Other](/${DOC}) ages`,
  ],
  ["SE-SYNC-03 every source has one owner", "source_ownership", REGISTRY, '["src/club.ts"]', "[]"],
  [
    "SE-SYNC-04 no test is handwritten",
    "handwritten_test",
    BINDING,
    "export class",
    'Deno.test("x", () => {});\nexport class',
  ],
  ["SE-SYNC-01 any byte counts", "fingerprint_changed", SOURCE, "true;", "true; ", "advice alone"],
  [
    "SE-SYNC-02 words keep to their revision",
    "text_changed",
    DOC,
    "A member who leaves",
    "A member who resigns",
  ],
  [
    "SE-CORE-03 SE-GEN-01 generated tests own nothing",
    "generated_stale",
    GENERATED,
    "ada: 18",
    "ada: 19",
    "advice alone",
  ],
];

Deno.test("SE-DIAG-01 SE-DIAG-02 each diagnostic's own advice leads to a passing gate", async (t) => {
  assert.deepEqual(new Set(FAULTS.map(([, code]) => code)), new Set(TRACE_CODES));
  for (const [name, code, path, from, to, isMendedByAdvice] of FAULTS) {
    await t.step(name, async () => {
      using p = traced();
      const original = p.read(path);
      p.edit(path, from, to);
      const before = p.snapshot();
      const problem = (await p.problems()).find((found) => found.code === code);
      assert.deepEqual(p.snapshot(), before, "SE-GEN-03 a gate rewrites nothing");
      assert.ok(problem?.fact && p.exists(problem.owner) && problem.remedy, code);
      const follow = async (command) =>
        assert.equal((await p.run(...command.split(" ").slice(1))).code, 0, command);
      await follow(problem.inspect[0]);
      if (!isMendedByAdvice) p.write({ [path]: original });
      for (const command of [...problem.resolve, problem.verify]) await follow(command);
    });
  }
});

Deno.test("SE-LIFE-01 SE-SCAF-01 SE-SCAF-02 SE-EVID-03 a new project goes from init to passed, then superseded", async () => {
  using p = traced(project({ [SOURCE]: "export const one = () => 1;\n" }));
  const trace = (...args) => p.run("trace", ...args);
  await trace("init");
  assert.deepEqual([(await trace("gate")).code, (await trace("init")).code], [0, 2]);
  p.edit(PROFILE, "implementation: []", 'implementation: ["src"]');
  await trace("scaffold", "requirement", "ONE", "--to", DOC);
  await trace("scaffold", "fixture", "FIX", "--to", FIXTURE);
  const test = {
    fixture: "FIX@1",
    suite: "unit",
    boundary: "UNIT@1",
    claims: { result: "ONE.RESULT@1" },
  };
  const registry = {
    units: { "UNIT@1": { sources: [SOURCE], realizes: ["ONE.RESULT@1"] } },
    tests: { "TEST@1": test },
  };
  p.write({ [REGISTRY]: registry });
  await p.repair();
  assert.deepEqual([await p.problems(), (await p.first()).state], [[], "specified"]);

  const code = "const f = new Fixture();\n    f.given_x(`a\n b`); f.when_y();\nf.then_result();";
  p.write({
    [FIXTURE]: `${
      p.read(FIXTURE)
    }\n## Instrumentation\n\n\`\`\`ts specproof-test\n${code}\n\`\`\`\n`,
  });
  assert.equal((await p.first()).state, "instrumented");
  const before = p.snapshot();
  assert.match((await trace("scaffold", "binding", "FIX")).out, /then_result\(\)/);
  assert.deepEqual(
    [(await trace("scaffold", "binding", "FIX", "--to", SOURCE)).code, p.snapshot()],
    [2, before],
  );
  await trace("scaffold", "binding", "FIX", "--to", BINDING);
  assert.match((await p.deno(["check", BINDING])).err, /then_result is unfinished/);

  p.write({
    [BINDING]:
      `import { one } from "../${SOURCE}";\nexport class Fixture { given_x(_: string) {} when_y() {} then_result() { if (one() !== 2) throw 1; } }`,
    [REGISTRY]: {
      ...registry,
      tests: { "TEST@1": { ...test, binding: "BIND@1" } },
      bindings: { "BIND@1": { source: BINDING } },
    },
  });
  await trace("sync");
  assert.equal((await p.first()).state, "bound");
  await trace("generate");
  assert.ok(p.read(GENERATED).includes(code), "SE-FIX-02 the fence goes in verbatim");
  assert.deepEqual(await p.first(), {
    fixture: "FIX@1",
    test: "TEST@1",
    state: "executable",
    evidence: "not_executed",
  });
  const failed = await p.json("trace", "test");
  assert.deepEqual(
    [failed.code, failed.json.suites[0].tests[0].state, (await p.first()).evidence],
    [1, "executed", "not_executed"],
  );
  p.edit(SOURCE, "1", "2");
  await p.repair();
  assert.deepEqual([(await trace("test")).code, (await p.first()).state], [0, "passed"]);
  p.edit(SOURCE, "2", "1 + 1");
  assert.equal((await p.first()).evidence, "superseded");
});

Deno.test("SE-EVID-01 SE-EVID-02 SE-EVID-04 only a fresh, whole, successful run leaves a record", async () => {
  using p = traced();
  const run = async () => (await p.json("trace", "test")).json;
  for (const args of ['["--filter=nothing"]', '["--no-run"]']) {
    const original = p.read(PROFILE);
    p.edit(PROFILE, "args: []", `args: ${args}`);
    assert.deepEqual([Boolean((await run()).suites[0].withheld), p.exists(RECORD)], [true, false]);
    p.write({ [PROFILE]: original });
  }
  await run();
  const record = JSON.parse(p.read(RECORD));
  assert.deepEqual([Object.keys(record.tests), record.toolchain, p.read(".specproof/.gitignore")], [
    ["TEST-EIGHTEEN@1"],
    `deno ${Deno.version.deno}`,
    "*\n",
  ]);
  assert.doesNotMatch(p.read(RECORD), /AGE@1|LEAVE/);
  p.edit(REGISTRY, '"adult_admitted": "AGE.ADULT@1"', '"adult_admitted": "LEAVE.ROLL@1"');
  assert.deepEqual([(await p.first()).evidence, JSON.parse(p.read(RECORD))], [
    "superseded",
    record,
  ]);
  p.edit(SOURCE, "true;", "true;;");
  const [{ withheld, tests }] = (await run()).suites;
  assert.deepEqual([withheld, tests[0].state, JSON.parse(p.read(RECORD))], [
    "the gate does not pass yet",
    "executed",
    record,
  ]);
  p.edit(REGISTRY, "BIND-CLUB@1", "BIND-CLUB@2");
  assert.deepEqual((await run()).suites, [], "SE-SCAF-03 gates validate first");
});

Deno.test("SE-BUILD-01 SE-BUILD-02 suites come from the registry, and reserved ones run only in CI", async () => {
  using p = traced();
  p.edit(REGISTRY, '"suite": "unit"', '"suite": "nightly"');
  const { written, removed } = await traceGenerate(p.options);
  assert.deepEqual([written, removed], [["generated/nightly_test.ts"], [GENERATED]]);
  await assert.rejects(traceTest({ ...p.options, suites: ["nightly"] }), /--ci/);
  assert.equal((await p.run("trace", "test", "--ci")).code, 0);
  assert.match((await p.deno(["test"])).text, /ok \| 0 passed/);
});

Deno.test("SE-SCAF-03 SE-SCAF-04 SE-GEN-02 SE-GEN-03 sync works on a broken model, and decides nothing", async () => {
  using p = traced();
  p.edit(DOC, "AGE.ADULT@1 must: A person of 18", "AGE.ADULT@2 must: A person of 21");
  p.edit(DOC, "who leaves", "who resigns");
  p.edit(SOURCE, "18", "21");
  const [document, registry] = [p.read(DOC), p.read(REGISTRY)];
  const [{ changes, notice }] = await p.repair();
  assert.deepEqual([changes.map(({ subject }) => subject), p.read(DOC), p.read(REGISTRY)], [
    ["AGE.ADULT@1", "AGE.ADULT@2", SOURCE],
    document,
    registry,
  ]);
  assert.match(notice, /higher revision/);
  const problems = await p.problems();
  assert.deepEqual(problems.map(({ code, owner }) => `${code} ${owner}`), [
    `superseded_reference ${REGISTRY}`,
    `superseded_reference ${REGISTRY}`,
    "superseded_reference src/club.contract.ts",
    `text_changed ${DOC}`,
  ]);
  assert.match(problems[3].message, /who \[-leaves-\]\{\+resigns\+\} is/);
  p.write({
    [REGISTRY]: "{ broken",
    "trace.lock.json": "<<<<<<<",
    "src/club.contract.ts": `import "@specproof/core"; import { x } from "@specproof/core";`,
  });
  await p.repair();
  assert.equal(JSON.parse(p.read("trace.lock.json")).schema_version, 1);
});

Deno.test("SE-REP-01 SE-REP-02 SE-REP-03 SE-LIFE-03 status derives evidence, and joins planned inputs", async () => {
  using p = traced();
  const adult = async () => (await traceStatus(p.options)).requirements[0].obligations[0];
  assert.equal((await adult()).inputs[0].unknown.length, 3);
  await p.run("trace", "test");
  const { counts, next, requirements } = await traceStatus(p.options);
  assert.deepEqual([counts, next, requirements[1].obligations[0].state], [
    { done: 1, partial: 0, missing: 1 },
    "LEAVE@1",
    "unclaimed",
  ]);
  assert.deepEqual((await adult()).inputs[0].exercised, [
    "input-basics-v1|src/club.ts:admit|age=18",
  ]);
  assert.match(
    (await p.run("trace", "status")).out,
    /1 of 3 exercised, never age=119[^]*Next: LEAVE@1[^]*does not show/,
  );
  assert.match(
    (await p.run("report", ".specproof/trace/unit.coverage.json", "--format", "html")).out,
    /AGE.ADULT@1[^]*UNIT-CLUB@1[^]*1 of 3 exercised/,
  );
  p.edit(SOURCE, "true;", "true;;");
  p.edit(BINDING, "export", " export");
  assert.deepEqual([
    (await adult()).state,
    (await adult()).inputs[0].exercised,
    (await traceStatus(p.options)).counts.partial,
  ], ["claimed", [], 1]);
});

Deno.test("CRLF, re-wrapping, odd spaces, code, indexes and build folders are no faults", async () => {
  using p = traced();
  p.edit(DOC, "contract, so only", "contract,\n   so\nonly");
  p.edit(DOC, "of 18 or more", "of\n  18 or more");
  p.edit(DOC, "## AGE@1", "##\u00a0AGE@1");
  p.edit(DOC, "- LEAVE.ROLL", "-\u00a0LEAVE.ROLL");
  p.edit(
    DOC,
    "# Membership\n",
    "# Membership\n\nSee rows[GONE@1], or write to TEAM@example.org.\n\n```\n- GONE@1 must: x\n```\n",
  );
  for (const path of [DOC, FIXTURE, BINDING, SOURCE, GENERATED]) {
    p.write({ [path]: p.read(path).replaceAll("\n", "\r\n") });
  }
  p.write({
    ".gitignore": "*.tmp.ts",
    "src/a.tmp.ts": "",
    "src/dist/a.js": "",
    "src/node_modules/a.js": "",
    "other/a_test.ts": "Deno.test",
  });
  assert.deepEqual(codes(await p.problems()), []);
});

Deno.test("SE-FIX-03 an oracle that is skipped, or fails unawaited, leaves no evidence", async () => {
  for (
    const [path, from, to] of [
      [FIXTURE, "fixture.forbid_", "if (Date.now() < 0) fixture.forbid_"],
      [
        BINDING,
        "  forbid_minor_on_roll(",
        "  forbid_minor_on_roll(_: string) { return new Promise((_, no) => setTimeout(no, 20)); }\n  unused(",
      ],
    ]
  ) {
    using p = traced();
    p.edit(path, from, to);
    await p.repair();
    const { code, text } = await p.run("trace", "test");
    assert.deepEqual([code, p.exists(RECORD)], [1, false]);
    assert.match(text, /TEST-EIGHTEEN@1 \.\.\. FAILED/);
  }
});
