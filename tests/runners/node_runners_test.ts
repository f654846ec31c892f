// What is particular to Vitest, Jest and node:test.
import assert from "node:assert/strict";
import { nodeProject, SETUPS } from "../support/node_projects.ts";
import { CLI, codes, labels, project } from "../support/project.ts";

const SOURCE = `export function fee(age: number): number {
  if (age >= 18) {
    return 10;
  }
  return 0;
}
export const half = (size: number): number => size > 4 ? 2 : 1;
export function unused(flag: boolean): boolean {
  return flag;
}
`;

function projectOf(name, test, files = {}) {
  const { manifest, header, ending = "", set, files: own } = SETUPS[name];
  return nodeProject(manifest, {
    ...own,
    "m.ts": SOURCE,
    "m.test.ts": `${header}\nimport { fee, half } from "./m${ending}";\n${test}`,
    ...files,
  }, set);
}

const observe = (p, ...args) => p.json("test", "--infer", "m.ts", "--", ...args);

const COVERAGE_FLAGS = [
  ["Vitest 5", "--coverage", "--coverage.reporter=lcovonly"],
  ["Jest 30 with babel-jest, in workers", "--coverage", "--coverageReporters=lcovonly"],
  ["Jest 30 with ts-jest", "--coverage", "--coverageReporters=lcovonly"],
  ["Jest 30 with @swc/jest", "--coverage", "--coverageProvider=v8", "--coverageReporters=lcovonly"],
  [
    "node:test",
    "--experimental-test-coverage",
    "--test-reporter=lcov",
    "--test-reporter-destination=coverage/lcov.info",
  ],
];

for (const [name, ...flags] of COVERAGE_FLAGS) {
  Deno.test(`${name}: line coverage is that of the plain run`, async () => {
    using p = await projectOf(name, `test("t", () => { fee(30); half(1); });`, {
      "coverage/lcov.info": "",
    });
    const lines = () =>
      /SF:m\.ts\n[^]*?end_of_record/.exec(p.read("coverage/lcov.info"))[0].split("\n").filter((
        line,
      ) => /^(DA|L[FH]):/.test(line));
    await p.npm("test", "--", ...flags);
    const plain = lines();
    p.write({ "coverage/lcov.info": "" });
    const { code, text } = await observe(p, ...flags);
    assert.equal(code, 0, text);
    assert.deepEqual(lines(), plain);
  });
}

for (
  const [name, api, header] of [["Vitest 5", "vi", `import { expect, vi } from "vitest";`], [
    "Jest 30 with babel-jest, in workers",
    "jest",
    "",
  ]]
) {
  Deno.test(`${name}: mocks, reset modules, fake timers, inline snapshots and shards`, async () => {
    const test = `${header}
      ${api}.mock("./other", () => ({ other: () => "mocked" }));
      test("t", async () => {
        ${api}.useFakeTimers();
        fee(18);
        ${api}.resetModules();
        const again = await import("./m");
        expect([again.fee(17), (await import("./other")).other()]).toMatchInlineSnapshot(\`
          [
            0,
            "mocked",
          ]
        \`);
        void half;
      });`;
    using p = await projectOf(name, test, {
      "other.ts": `export const other = (n: number) => "real" + n;`,
    });
    const { code, json, text } = await p.json(
      "test",
      "--infer",
      "m.ts",
      "other.ts",
      "--",
      "--shard",
      "1/1",
    );
    assert.equal(code, 0, text);
    assert.deepEqual(json.calls, {
      "m.ts:fee": 2,
      "m.ts:half": 0,
      "m.ts:unused": 0,
      "other.ts:other": 0,
    });
    assert.ok(json.scope.arguments.includes("--shard=1/1"));
  });
}

Deno.test("Vitest: a worker that dies makes absence unknown, and a skipped file does not", async () => {
  using p = await projectOf("Vitest 5", `test("t", () => { fee(30); half(1); });`, {
    "skipped.test.ts": `import { test } from "vitest"; test.skip("s", () => {});`,
  });
  assert.equal((await observe(p)).code, 0);
  p.write({
    "dying.test.ts":
      `import { test } from "vitest"; test("d", () => { process.kill(process.pid, "SIGKILL"); });`,
  });
  const { json, text } = await observe(p);
  assert.deepEqual(
    [codes(json.incomplete_reasons), json.missing],
    [["test_file_unfinished"], []],
    text,
  );
});

Deno.test("node:test: CommonJS, children and Workers are observed, and a child with no environment is unknown", async () => {
  const test = (options) =>
    `const { test } = require("node:test"); const { execFileSync } = require("node:child_process"); const { Worker } = require("node:worker_threads");
    test("t", async () => {
      require("./m.js").fee(30);
      execFileSync(process.execPath, ["child.js", "18"], ${options});
      await new Promise((resolve) => new Worker("./child.js", { argv: [17] }).on("exit", resolve));
    });`;
  using p = await nodeProject({ scripts: { test: "node --test" } }, {
    "m.js":
      `/** @param {number} age */\nfunction fee(age) { return age >= 18 || age === 3 ? 10 : 0; }\nmodule.exports = { fee };`,
    "child.js": `require("./m.js").fee(Number(process.argv[2]));`,
    "m.test.js": test("{}"),
  });
  const seen = await p.json("test", "--infer", "m.js");
  assert.deepEqual([seen.code, labels(seen.json.missing)], [0, ["age=3"]], seen.text);
  p.write({ "m.test.js": test("{ env: {} }") });
  const { json } = await p.json("test", "--infer", "m.js");
  assert.deepEqual([json.missing, codes(json.unknown_reasons)], [[], ["child_not_observed"]]);
});

Deno.test("types and trials follow tsconfig paths, imports with no ending and @types/node", async () => {
  using p = await nodeProject({ type: "module", devDependencies: { vitest: "*" } }, {
    "tsconfig.json": { files: [], references: [{ path: "./tsconfig.app.json" }] },
    "tsconfig.app.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } }, include: ["src"] },
    "vitest.config.mjs":
      `export default { resolve: { alias: { "@": import.meta.dirname + "/src" } } };`,
    "src/limits.ts": `export const LIMIT = 7; export type Mode = "fast" | "safe";`,
    "src/words.ts": `export const SPACE = " ";`,
    "src/m.ts": `import { LIMIT, type Mode } from "@/limits"; import { SPACE } from "./words";
      export const check = (size: number, mode: Mode, encoding?: Extract<BufferEncoding, "hex" | "utf8">) => size > LIMIT && mode === "safe" && encoding === "hex";
      export const second = (text: string): number => text.split(SPACE)[1].length;`,
    "m.test.ts":
      `import { test } from "vitest"; import { check, second } from "./src/m"; test("t", () => { check(1, "fast"); second("a b"); });`,
  });
  const { json, err } = await p.json("test", "--infer", "src/m.ts");
  assert.match(err, /Testing with Vitest 5\S* on Node \S+, which package.json depends on/);
  for (const label of ["size=8", 'mode="safe"', 'encoding="hex"']) {
    assert.ok(labels(json.missing).includes(label), label);
  }
  const tried = await p.json("try", "--infer", "src/m.ts");
  assert.deepEqual([tried.json.findings.map(({ target }) => target), tried.json.not_tried], [[
    "src/m.ts:second",
  ], []], tried.text);
});

for (const name of ["Vitest 5", "Jest 30 with ts-jest", "node:test"]) {
  Deno.test(`${name}: suggest, try and generate print tests that this runner runs`, async () => {
    const rules = [{ returns: 10, because: "Adults pay" }];
    using p = await projectOf(name, `test("t", () => { fee(30); half(1); });`, {
      "crash.ts": `export const first = (rows: string[][]): number => rows[0].length;`,
      "m.contract.json": {
        target: "./m.ts:fee",
        inputs: { age: { kind: "values", values: [18, 19] } },
        rules,
      },
    });
    assert.equal((await p.run("generate")).code, 0);
    const verified = await p.json("generate", "--verify");
    assert.deepEqual([verified.code, verified.json.verification], [0, {
      passed: 2,
      expected_failures: 0,
    }], verified.text);
    assert.equal((await p.run("try", "--infer", "crash.ts", "m.ts", "--to", "found")).code, 1);
    assert.equal((await p.run("suggest", "--to", "found")).code, 0);
    const { text } = await p.npm("test");
    for (const part of ["Supply the expected result", "throws TypeError: Cannot read"]) {
      assert.ok(text.includes(part), `${part}\n${text}`);
    }
  });
}

Deno.test("CommonJS without classes or types is observed, and tried with the kinds that tests pass", async () => {
  using p = await nodeProject({ scripts: { test: "borp" } }, {
    "box.js": `function Box() {}
      Box.prototype.fits = function (size) { return size > 3; };
      Box.shout = function (text) { return text === "" ? "" : text.toUpperCase(); };
      module.exports = Box;`,
    "mixed.js": `class Lid { open(way) { return way === "up"; } }
      module.exports = { Lid, count(n) { return n === 2; } };`,
    "test/types.tst.ts": "throw new Error();",
    "test/box.test.js": `const Box = require("../box"), { Lid, count } = require("../mixed");
      require("node:test")("t", () => { new Box().fits(3); Box.shout("a"); new Lid().open("x"); count(1); });`,
  });
  const { json, code, text } = await p.json("test", "--infer", "box.js", "mixed.js");
  assert.equal(code, 0, text);
  assert.deepEqual(labels(json.missing).sort(), ["n=2", "size=4", 'text=""', 'way="up"']);
  const tried = await p.json("try", "--infer", "box.js", "mixed.js");
  assert.deepEqual(tried.json.findings, []);
});

Deno.test("a JavaScript project on Jest gets JavaScript", async () => {
  using p = await nodeProject({ scripts: { test: "jest" } }, {
    "m.js":
      `/** @param {string[][]} rows */\nexports.first = function (rows) { return rows[0].length; };`,
    "m.test.js": `test("t", () => { require("./m").first([["a"]]); });`,
  });
  const { text } = await p.run("try", "--infer", "m.js", "--to", "found");
  assert.ok(p.exists("found/findings.test.js"), text);
  assert.match((await p.npm("test")).text, /throws TypeError: Cannot read[^]*1 failed, 1 passed/);
});

Deno.test("a missing runner, an unsupported one and an old Node are errors that say so", async () => {
  using p = project({ "m.ts": SOURCE, "old/node": "#!/bin/sh\necho v20.1.0\n" });
  Deno.removeSync(p.path("deno.json"));
  Deno.chmodSync(p.path("old/node"), 0o755);
  const errorWith = async (script, env) => {
    p.write({ "package.json": { scripts: { test: script } } });
    const { code, json } = await p.deno([
      "run",
      "-A",
      "--no-config",
      "--node-modules-dir=none",
      CLI,
      "test",
      "--infer",
      "m.ts",
      "--format",
      "json",
    ], { env });
    return [code, ...codes(json.errors), json.errors[0].message];
  };
  assert.deepEqual(await errorWith("tsc && vitest"), [
    2,
    "runner_not_found",
    "The tests run under Vitest, and it is not installed in node_modules.",
  ]);
  assert.deepEqual(await errorWith("c8 mocha test"), [
    2,
    "runner_unsupported",
    "The tests run under Mocha, which SpecProof cannot observe.",
  ]);
  if (Deno.build.os !== "windows") {
    assert.equal((await errorWith("node --test", { PATH: p.path("old") }))[1], "node_too_old");
  }
});
