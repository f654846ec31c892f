import assert from "node:assert/strict";
import { CLI, codes, exec, FLAG, IMPORTS, labels, project, until } from "../support/project.ts";

const testFile = (body, top = "") =>
  `import assert from "node:assert/strict"; import { f } from "./m.ts"; ${top}\nDeno.test("t", async (t) => { ${body} });`;
const REPORT = ".specproof/coverage.json";

Deno.test("keeps the tests' result, and gates on missing inputs only when asked", async () => {
  using p = project(FLAG);
  const { code, report } = await p.test();
  assert.deepEqual([code, report.completion_percent, labels(report.missing)], [0, 50, [
    "flag=false",
  ]]);
  assert.deepEqual(JSON.parse(p.read(REPORT)), report);
  assert.deepEqual(report.exercised[0].first_hit, {
    test_file: "m_test.ts",
    test_line: 3,
    call_site: { path: "m_test.ts", line: 3 },
  });
  const gated = await p.test(["--fail-on-missing"]);
  assert.deepEqual([gated.code, gated.report.tests_passed], [1, true]);
  assert.notEqual(gated.report.run_id, report.run_id);
  for (const body of [`await t.step("s", () => { throw 1; });`, `Deno.openSync("m.ts");`]) {
    p.write({ "m_test.ts": testFile(`f(true); f(false); ${body}`) });
    const failed = await p.test([], ["-R", "--sanitize-resources"]);
    assert.deepEqual([failed.code, failed.report.tests_passed, failed.report.completion_percent], [
      1,
      false,
      100,
    ]);
  }
});

Deno.test("passes on --parallel, --seed, --filter, --doc, --junit-path and script arguments", async () => {
  using p = project({
    ...FLAG,
    "m.ts": "/**\n * ```ts\n * import { f } from './m.ts';\n * f(false);\n * ```\n */\n" +
      FLAG["m.ts"],
    "n_test.ts": testFile(`f(true); assert.deepEqual(Deno.args, ["-A"]);`),
  });
  const { code, report, err } = await p.test([], [
    "--parallel",
    "--seed=1",
    "--doc",
    "--junit-path",
    "j.xml",
    "--",
    "-A",
  ]);
  assert.deepEqual([code, report.calls, report.missing_count], [0, { "m.ts:f": 3 }, 0], err);
  assert.match(p.read("j.xml"), /tests="3"/);
  const none = (await p.test([], ["--filter", "nothing"])).report;
  assert.deepEqual([none.calls, none.missing_count, none.completion_percent, none.scope.filter], [
    { "m.ts:f": 0 },
    2,
    null,
    "nothing",
  ]);
});

Deno.test("leaves Wasm, JSON, require and node: modules working", async () => {
  using p = project({
    ...FLAG,
    "empty.wasm": Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0),
    "data.json": { a: 1 },
    "old.cjs": `module.exports = require("./data.json").a + require("node:path").sep;`,
    "m_test.ts": testFile(
      `f(true); assert.equal(createRequire(import.meta.url)("./old.cjs") + data.a + old, "1/11/"); assert.ok(gzipSync && inspect && pathToFileURL);`,
      `import "./empty.wasm"; import data from "./data.json" with { type: "json" }; import old from "./old.cjs"; import { createRequire } from "node:module";
       import { gzipSync } from "node:zlib"; import { inspect } from "node:util"; import { pathToFileURL } from "node:url";`,
    ),
  });
  const { code, report, err } = await p.test([], ["-R"]);
  assert.deepEqual([code, report.calls], [0, { "m.ts:f": 1 }], err);
});

Deno.test("hooks only the files that can reach a target, computed imports included", async () => {
  using p = project({
    ...FLAG,
    "far_test.ts":
      `Deno.test("t", () => { if ("__specproof__" in globalThis) throw new Error("hooked"); });`,
    "late_test.ts":
      `Deno.test("t", async () => { (await import(["./m", "ts"].join("."))).f(false); });`,
  });
  const { code, report, err } = await p.test([], ["-R"]);
  assert.deepEqual([code, report.completion_percent], [0, 100], err);
});

Deno.test("tests keep exactly their permissions", async (t) => {
  using p = project({
    ...FLAG,
    "deno.json": {
      imports: IMPORTS,
      permissions: {
        default: { write: ["./out"], env: true },
        wide: { all: true },
        nested: { read: { allow: true, deny: ["./out"] } },
      },
    },
    "m_test.ts": testFile(`f(true); const paths = [undefined, "out/a", "m.ts", Deno.args[0]];
      const states = ["read", "write"].flatMap((name) => paths.map((path) => Deno.permissions.querySync({ name, path }).state));
      const others = ["env", "net", "run"].map((name) => Deno.permissions.querySync({ name }).state);
      const runs = (() => { try { return [...Deno.readDirSync(Deno.args[0])].length > 0; } catch { return false; } })();
      console.log("STATES", [...states, ...others, runs].join());`),
  });
  const env = { SPECPROOF_CACHE: p.path(".cache") };
  const variants = [
    "",
    "-A",
    "-RW",
    "--allow-write=out",
    "-R=. -W=.",
    "-P",
    "-P=wide",
    "-P=nested",
    "-P -W=m.ts",
    "--deny-write",
    "-A --deny-write",
    "-A --deny-read=.cache",
  ];
  for (const variant of variants) {
    await t.step(variant || "no flags", async () => {
      const flags = ["--no-check", ...variant.split(" ").filter(Boolean), "--", p.path(".cache")];
      const observed = await p.deno(["run", "-A", CLI, "test", "--", ...flags], { env });
      const plain = await p.deno(["test", ...flags]);
      assert.equal(observed.code, 0, observed.text);
      assert.match(observed.out, /1 call/);
      assert.equal(/STATES.*/.exec(observed.out)[0], /STATES.*/.exec(plain.out)[0]);
    });
  }
});

Deno.test("survives tests that stub globals, change folder and revoke permissions", async () => {
  using p = project({
    ...FLAG,
    "m_test.ts": testFile(`const no = () => { throw new Error("stubbed"); };
      Deno.chdir(".."); Deno.permissions.revokeSync({ name: "write" }); Deno.permissions.revokeSync({ name: "read" });
      JSON.stringify = Deno.writeTextFileSync = Deno.FsFile.prototype.writeSync = Date.now = globalThis.TextEncoder = no;
      const { push, map } = Array.prototype, { get } = Map.prototype;
      Array.prototype.push = Array.prototype.map = Map.prototype.get = no;
      try { f(true); f("outside"); } finally { Object.assign(Array.prototype, { push, map }); Map.prototype.get = get; }
      addEventListener("unload", () => f(false));`),
  });
  const { code, report, err } = await p.test([], ["-A"]);
  assert.deepEqual([code, report.calls, report.completion_percent], [0, { "m.ts:f": 3 }, 100], err);
});

Deno.test("a crash at load or a type error makes absence unknown", async () => {
  using p = project({
    ...FLAG,
    "n_test.ts": `import { f } from "./m.ts"; f(true); throw new Error("crash");`,
  });
  const { code, report } = await p.test();
  assert.deepEqual(
    [
      code,
      report.tests_passed,
      codes(report.incomplete_reasons),
      report.obligations.map((row) => row.status),
      report.completion_percent,
    ],
    [2, false, ["test_file_unfinished"], ["unknown", "exercised"], null],
  );
  const unchecked = (await p.json("test")).json;
  assert.deepEqual([codes(unchecked.incomplete_reasons), unchecked.unknown_count], [[
    "tests_not_run",
  ], 2]);
});

Deno.test("a running marker replaces the old report, and a signal ends it as incomplete", async () => {
  using p = project(FLAG);
  await p.test();
  p.write({
    "m_test.ts": testFile(
      `Deno.writeTextFileSync("started", ""); await new Promise((r) => setTimeout(r, 60_000));`,
    ),
  });
  const child = p.spawn("test", "--", "-A", "--no-check");
  await until(() => p.exists("started"));
  const marker = JSON.parse(p.read(REPORT));
  assert.deepEqual([marker.completion, marker.integrity, marker.tests_passed], [
    "running",
    false,
    null,
  ]);
  child.kill("SIGTERM");
  assert.equal((await child.output()).code, 2);
  const last = JSON.parse(p.read(REPORT));
  assert.deepEqual([last.run_id, last.completion, last.tests_passed, last.missing_count], [
    marker.run_id,
    "incomplete",
    null,
    0,
  ]);
});

Deno.test("a Worker makes absence unknown only where it can reach the target", async () => {
  const start =
    `f(true); const w = new Worker(import.meta.resolve("./w.ts"), { type: "module" }); await new Promise((r) => w.onmessage = r); w.terminate();`;
  using p = project({ ...FLAG, "m_test.ts": testFile(start), "w.ts": "postMessage(1);" });
  assert.equal((await p.test([], ["-R"])).report.missing_count, 1);
  const inline = start.replace(
    'import.meta.resolve("./w.ts")',
    '"data:text/javascript,postMessage(1)"',
  );
  p.write({ "n_test.ts": testFile(inline) });
  assert.equal((await p.test([], ["-R"])).report.missing_count, 1);
  p.write({ "w.ts": `import { f } from "./m.ts"; postMessage(f(false));` });
  assert.deepEqual(codes((await p.test([], ["-R"])).report.incomplete_reasons), [
    "worker_not_observed",
  ]);
  p.write({
    "m_test.ts": testFile(
      `await new Promise((r) => new Worker("1", { eval: true }).on("exit", r));`,
      `import { Worker } from "node:worker_threads";`,
    ),
  });
  assert.equal((await p.test([], ["-A"])).report.unknown_count, 1);
});

Deno.test("line coverage and stack lines equal those of a plain run", async () => {
  const body =
    `export function f(flag) {\n  if (flag) {\n    return "é😀";\n  }\n  throw new Error("no");\n}\nexport const g = (flag) => flag ? 1 : 2;\nexport const h = (flag) =>\n  flag;\nexport function idle(flag) {\n  return flag;\n}\n`;
  using p = project({
    "m.ts": `interface Gone {\n  a: 1;\n}\n${body}`,
    "j.js": `\uFEFF${body}`,
    "m.contract.json": ["m.ts", "j.js"].flatMap((file) =>
      ["f", "g", "h", "idle"].map((name) => ({
        ...FLAG["m.contract.json"],
        target: `${file}:${name}`,
      }))
    ),
    "m_test.ts": testFile(
      `f(true); m.g(true); j.f(true); j.g(false); assert.throws(() => f(false), (e) => /m.ts:8:/.test(e.stack));`,
      `import * as m from "./m.ts"; import * as j from "./j.js";`,
    ),
  });
  const observed = await p.run("test", "--", "--no-check", "--coverage=seen");
  const plain = await p.deno(["test", "--no-check", "--coverage=plain"]);
  assert.equal(observed.code, 0, observed.text);
  assert.match(p.read("plain/lcov.info"), /m\.ts/);
  assert.equal(p.read("seen/lcov.info"), p.read("plain/lcov.info"));
  assert.equal(/All files.*/.exec(observed.out)[0], /All files.*/.exec(plain.out)[0]);
  assert.ok(p.exists("seen/html/index.html"));
  assert.equal(
    (await p.run("test", "--", "--no-check", "--coverage=seen", "--coverage-threshold=99")).code,
    1,
  );
});

Deno.test("a report that cannot be written fails the run, and no source file is replaced", async () => {
  using p = project(FLAG);
  for (
    const [path, code] of [["m.ts/report.json", "io_error"], [".", "io_error"], ["m.ts", "usage"]]
  ) {
    const result = await p.test(["--report", path]);
    assert.deepEqual([result.code, codes(result.report.errors)], [2, [code]]);
  }
  assert.equal(p.read("m.ts"), FLAG["m.ts"]);
});

Deno.test({
  name: "on a full disk the old report does not stay current",
  ignore: Deno.build.os === "windows",
}, async () => {
  using p = project(FLAG);
  await p.test();
  const script = `trap "" XFSZ; ulimit -f 0; exec "$0" run -A "$1" test`;
  const { code, err } = await exec("sh", ["-c", script, Deno.execPath(), CLI], {
    cwd: p.folder,
    env: { DENO_CACHE_DB_MODE: "memory" },
  });
  assert.deepEqual([code, p.exists(REPORT)], [2, false]);
  assert.match(err, /io_error.*coverage.json/);
});

Deno.test({ name: "an older Deno is refused", ignore: Deno.build.os === "windows" }, async () => {
  using p = project({ ...FLAG, old: "#!/bin/sh\necho 'deno 2.8.3 (stable)'\n" });
  Deno.chmodSync(p.path("old"), 0o755);
  const { code, text } = await p.deno(["run", "-A", CLI, "test"], {
    env: { SPECPROOF_DENO: p.path("old") },
  });
  assert.equal(code, 2);
  assert.match(text, /deno_too_old.*2\.9.*2\.8\.3/);
});

Deno.test("require of ES modules works, and a target that only require loads is unknown", async () => {
  const prelude =
    `import { createRequire } from "node:module"; const require = createRequire(import.meta.url);`;
  using p = project({
    ...FLAG,
    "old.cjs": `module.exports = require("./new.mjs");`,
    "new.mjs": `export { f } from "./m.ts";`,
    "m_test.ts": testFile(
      `assert.equal(old.f, f); assert.equal(require("./m.ts").f, f); old.f(true);`,
      `import old from "./old.cjs"; ${prelude}`,
    ),
  });
  const { code, report } = await p.test([], ["-R"]);
  assert.deepEqual([code, report.calls], [0, { "m.ts:f": 1 }]);
  p.write({ "n_test.ts": `${prelude} Deno.test("n", () => void require("./old.cjs").f(false));` });
  const hidden = (await p.test([], ["-R"])).report;
  assert.deepEqual([hidden.tests_passed, codes(hidden.incomplete_reasons)], [true, [
    "module_not_observed",
  ]]);
});

Deno.test("hits outlive a crash or an exit, and an exit is no pass", async () => {
  for (const [end, passed] of [["throw new Error();", false], ["Deno.exit(0);", null]]) {
    using p = project({ ...FLAG, "m_test.ts": `import { f } from "./m.ts"; f(true); ${end}` });
    const { code, report } = await p.test();
    assert.deepEqual([code, report.tests_passed, report.obligations.map(({ status }) => status)], [
      2,
      passed,
      ["unknown", "exercised"],
    ]);
  }
  using p = project({
    ...FLAG,
    "a_test.ts": `Deno.test("a", () => { throw 1; }); Deno.test("b", () => {});`,
  });
  assert.equal((await p.test([], ["--fail-fast"])).report.tests_passed, false);
});

Deno.test("the tests' own load hooks keep working beside CommonJS", async () => {
  const hook = (name, source) =>
    `import { registerHooks } from "node:module";
    registerHooks({ load: (url, context, next) => url.endsWith("/${name}") ? { format: "module", shortCircuit: true, source: ${source} } : next(url, context) });`;
  using p = project({
    ...FLAG,
    "one.js": "export const n = 1;",
    "old.cjs": "",
    "patch.js": hook("one.js", `next(url, context).source.replace("1", "2")`),
    "replace.js": hook("m.ts", `"export const f = () => {};"`),
    "m_test.ts": testFile(
      `f(true); assert.ok((await import("./one.js")).n > 1 || !f(true));`,
      `import "./old.cjs";`,
    ),
  });
  const patched = await p.test([], ["-R", "--preload=./patch.js"]);
  assert.deepEqual([patched.code, patched.report.calls], [0, { "m.ts:f": 1 }]);
  const { report } = await p.test([], ["-R", "--preload=./replace.js"]);
  assert.deepEqual(codes(report.incomplete_reasons), ["module_not_observed"]);
});

Deno.test("stubs that are on while a target loads, or never restored, see nothing and change nothing", async () => {
  using p = project({
    ...FLAG,
    "m_test.ts": `addEventListener("unload", (event) => event.stopImmediatePropagation());
    Deno.test("t", async () => {
      let seen = 0;
      JSON.stringify = JSON.parse = Object.entries = () => seen++;
      (await import("./m.ts")).f(true);
      if (seen > 0) throw new Error("A stub was called");
      Array.prototype.push = Array.prototype.filter = () => {};
    });`,
  });
  const { code, report } = await p.test();
  assert.deepEqual([code, report.obligations.map(({ hits }) => hits)], [0, [0, 1]]);
});
