// For a longer run: FUZZ_RUNS=20000 FUZZ_SEED=2 deno test -A --no-check tests/hardening/fuzz_test.ts
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import * as s from "../../mod.ts";
import { derive } from "../../src/generate/derive.ts";
import { compileRecord } from "../../src/generate/records/compile_record.ts";
import { compileContracts } from "../../src/contract/compile.ts";
import { DENO_DIALECT } from "../../src/codegen/dialect.ts";
import { compileGlob, PathPatterns } from "../../src/host/patterns.ts";
import { parseLocatedJson } from "../../src/host/jsonc.ts";
import {
  baselineOf,
  casesOfFile,
  loadContracts,
  readReport,
  renderReport,
} from "../../src/project.ts";
import { readJsonContracts } from "../../src/sources/json/json_contracts.ts";
import { readFixture } from "../../src/trace/fixtures.ts";
import { loadGraph } from "../../src/trace/load.ts";
import { TraceGraph } from "../../src/trace/graph.ts";
import { readLock } from "../../src/trace/lock.ts";
import { readRegistry } from "../../src/trace/registry.ts";
import { readRequirements } from "../../src/trace/requirements.ts";
import { validate } from "../../src/trace/validate.ts";
import { copyOfExample, example, inFolder, project, REPO } from "../support/project.ts";
import { damagedData, damagedText } from "./mutations.ts";

const RUNS = {
  numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 300),
  seed: Number(Deno.env.get("FUZZ_SEED") ?? 1),
  endOnFailure: true,
};
const repo = inFolder(REPO);

/** Each input ends in a result or a diagnostic. Some must be accepted, or only the first check was tried. */
async function survives(inputs, job) {
  let accepted = 0;
  await fc.assert(
    fc.asyncProperty(inputs, async (input) => {
      try {
        await job(input);
        accepted++;
      } catch (error) {
        if (!(error instanceof s.SpecProofError) || error.code === "internal_error") throw error;
      }
    }),
    RUNS,
  );
  assert.ok(accepted > 0);
}

const EVERY_KIND = s.define("m.ts:f", {
  inputs: {
    a: s.integer(0, 9, {
      partitions: { low: [0, 4], high: [5, 9] },
      allowGaps: false,
      allowOverlaps: false,
      outside: true,
    }),
    b: s.number(s.open(0), 1, { splitAt: [0.5], also: [NaN] }),
    c: s.optional(s.date("2020-01-01", "2021-01-01")),
    d: s.array(0, 3, { item: 1 }),
    e: s.matching({ word: [/^\w+$/, "a"] }),
    f: s.oneOf([1, "x", null, 2n], { default: 1 }),
    "g.h": s.boolean({ when: { f: "x" } }),
    i: s.relation("a", "d"),
    j: s.exclude("Unused"),
  },
  combinations: {
    inputs: ["a", "f", "g.h"],
    forbid: [{ when: { a: s.inPartition("low"), f: s.not([1]) }, because: "r" }],
  },
});
const PICT =
  `A: 1, 2 (3), ~9\nB: x|ex, y\nC: <A>\nD: on, off\n{ A, B, D } @ 2\nIF [A] > 1 AND NOT ([B] LIKE "x*") THEN [D] IN {"on"} ELSE [C] <> [A];\nIsPositive(A) OR [D] = "off";`;
const booking = await loadContracts({ cwd: example("booking").folder });

Deno.test("the JSON reader agrees with JSON.parse, or says why not", async () => {
  await survives(damagedText(JSON.stringify(EVERY_KIND, null, 1)), (text) => {
    const { value } = parseLocatedJson(text, "x.json");
    // Comments and trailing commas are ours alone.
    if (!/\/[/*]|,\s*[\]}]/.test(text)) assert.deepEqual(value, JSON.parse(text));
  });
});

Deno.test("damaged contracts", async () => {
  using p = project();
  await survives(damagedData(EVERY_KIND, ...booking.contracts), async (text) => {
    p.write({ "x.json": text });
    const forms = readJsonContracts(p.path("x.json"), "x.json");
    if ((await s.check(forms)).findings.length > 0) return;
    await s.plan(forms, { criterion: "full-v1" });
    s.cases(forms[0], { effort: "fast" });
    deriveFrom(forms, booking.records);
  });
});

function deriveFrom(contracts, records) {
  const survey = {
    unwritten: new Set(),
    hidden: new Set(),
    parameters: new Map(),
    hints: new Map(),
    typings: new Map(),
    root: "/",
  };
  const project = {
    ...survey,
    folder: "out",
    dialect: DENO_DIALECT,
    options: { effort: "fast" },
    gaps: [],
    testNames: new Set(),
  };
  derive(compileContracts(contracts), records.map(compileRecord), [], project);
}

Deno.test("damaged records", async () => {
  await survives(damagedData(booking.records.map(({ declaration }) => declaration)), (text) => {
    deriveFrom(
      [],
      JSON.parse(text).map((declaration, at) => ({ ...booking.records[at], declaration })),
    );
  });
});

Deno.test("damaged PICT models and seed rows", async () => {
  using p = project({ "whole.pict": PICT });
  const solve = (name, seedRows) => casesOfFile(name, { cwd: p.folder, effort: "fast", seedRows });
  await survives(damagedText(PICT), (text) => (p.write({ "m.pict": text }), solve("m.pict")));
  const seeds = [
    "A\tB\tD\n1\tx\ton\n2\t\toff\n",
    'A,B\r\n"1",y\r\n',
    '[{ "A": 1, "B": "y" }, { "D": { "text": "on" } }]',
  ];
  await survives(
    damagedText(...seeds),
    (text) => (p.write({ rows: text }), solve("whole.pict", "rows")),
  );
});

Deno.test("damaged reports", async () => {
  const whole = repo.read("tests/fixtures/report_schema_1.json");
  using p = project({ "whole.json": whole.replace(/("run_id": ").{4}/, "$1zzzz") });
  await survives(fc.oneof(damagedText(whole), damagedData(JSON.parse(whole))), async (text) => {
    p.write({ "r.json": text });
    const report = readReport(p.path("r.json"));
    for (const format of ["human", "html", "markdown", "github"]) {
      await renderReport(report, format);
    }
    await s.suggest(report, { effort: "fast" });
    baselineOf(readReport(p.path("whole.json"), p.path("r.json")));
  });
});

Deno.test("damaged requirements, fixtures and registries", async () => {
  using p = copyOfExample("requirements");
  const { root, profile } = await loadGraph({ cwd: p.folder });
  const names = [
    "requirements/membership.md",
    "fixtures/eighteen.md",
    "trace.json",
    "trace.lock.json",
  ];
  const whole = Object.fromEntries(names.map((name) => [name, p.read(name)]));
  const damaged = names.map((name) =>
    (name.endsWith(".md") ? damagedText(whole[name]) : damagedData(JSON.parse(whole[name]))).map((
      text,
    ) => ({ ...whole, [name]: text }))
  );
  await survives(fc.oneof(...damaged), (files) => {
    p.write(files);
    const model = new TraceGraph(root, profile);
    readRequirements(model, files[names[0]], names[0]);
    readFixture(model, files[names[1]], names[1]);
    readRegistry(model);
    readLock(model);
    validate(model);
  });
});

Deno.test("damaged ignore patterns", async () => {
  await survives(
    damagedText("**/a/*.{ts,js}", "[!a-c]?\\ x/**"),
    async (glob) => {
      (await compileGlob(glob)).matches("a/b/c.ts");
      (await PathPatterns.compile([glob], "/p")).verdictOn("/p/a/b/c.ts");
    },
  );
});
