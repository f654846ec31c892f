// A report claims only what was seen, keeps what is unknown small, and holds no secret.
import assert from "node:assert/strict";
import { CLI, codes, FLAG, labels, project } from "../support/project.ts";

const REPORT = ".specproof/coverage.json";
const unknownRows = (report) => report.obligations.filter(({ status }) => status === "unknown");
const COMMAND_LINE = {
  "cli.ts": `export function greet(loud: boolean) { return loud; }
    if (import.meta.main) console.log(greet(Deno.args[0] === "--loud"), Deno.permissions.querySync({ name: "write" }).state);`,
  "other.ts": "export function other(on: boolean) { return on; }",
};
const startsChild = (code) => ({
  ...COMMAND_LINE,
  "run.sh": `#!/bin/sh\n"${Deno.execPath()}" run cli.ts --loud\n`,
  "cli_test.ts": `import assert from "node:assert/strict"; import * as cp from "node:child_process";
    const deno = Deno.execPath();
    const output = (program, ...args) => new TextDecoder().decode(new Deno.Command(program, { args }).outputSync().stdout);
    Deno.test("t", async () => { ${code} });`,
});

Deno.test("a child process that is Deno is observed, and keeps its permissions", async (t) => {
  const starts = [
    `assert.equal(output(deno, "run", "cli.ts", "--loud"), "true prompt\\n");`,
    `assert.equal(output(deno, "-qW", "cli.ts", "--loud"), "true granted\\n");`,
    `output(deno, "eval", "import { greet } from './cli.ts'; greet(true)");`,
    `new Deno.Command(deno, { args: ["run", "cli.ts", "--loud"], clearEnv: true }).outputSync();`,
    `await Deno.spawnAndWait(deno, ["run", "cli.ts", "--loud"]);`,
    `assert.equal(cp.execFileSync(deno, ["run", "cli.ts", "--loud"], { encoding: "utf8" }), "true prompt\\n");`,
    `await new Promise((resolve) => cp.spawn(deno, ["run", "cli.ts", "--loud"]).on("close", resolve));`,
    `const code = "import { greet } from './cli.ts'; console.log(greet(true)); setInterval(() => {}, 99)";
     const child = new Deno.Command(deno, { args: ["eval", code], stdout: "piped" }).spawn();
     for await (const _ of child.stdout) break;
     child.kill("SIGKILL"); await child.status;`,
  ];
  for (const [index, start] of starts.entries()) {
    await t.step(`${index}`, async () => {
      using p = project(startsChild(start));
      const { code, report, err } = await p.test(["--infer", "cli.ts"], ["-A"]);
      assert.deepEqual([code, labels(report.exercised), labels(report.missing)], [
        0,
        ["loud=true"],
        ["loud=false"],
      ], err);
      assert.equal(report.exercised[0].first_hit.test_file, "cli_test.ts");
    });
  }
});

Deno.test({
  name: "a child that cannot be observed makes unknown only what its script can reach",
  ignore: Deno.build.os === "windows",
}, async () => {
  const cases = [
    [
      `output("git", "log", "cli.ts"); output("sh", "-c", "cat cli.ts"); output(deno, "fmt", "--check", "cli.ts");`,
      [],
    ],
    [`output("sh", "-c", deno + " run cli.ts --token=secret");`, ["cli.ts:greet"]],
    [`cp.execSync("sh run.sh");`, ["cli.ts:greet"]],
    [`output(deno, "task", "start");`, ["cli.ts:greet", "other.ts:other"]],
  ];
  for (const [start, unknown] of cases) {
    using p = project(
      startsChild(
        `(await import("./cli.ts")).greet(false); (await import("./other.ts")).other(true); ${start}`,
      ),
    );
    const { code, report, text } = await p.test(["--infer", "."], ["-A"]);
    assert.deepEqual([code, unknownRows(report).map(({ target }) => target)], [0, unknown], start);
    assert.doesNotMatch(text, /secret/);
  }
});

Deno.test("a Worker that hides its script makes unknown what its test file names", async () => {
  const unknownWith = async (script) => {
    using p = project({
      ...COMMAND_LINE,
      "w.ts": `import "./cli.ts";`,
      "w_test.ts": `import { Worker } from "node:worker_threads";
        import { greet } from "./cli.ts"; import { other } from "./other.ts";
        Deno.test("t", async () => {
          greet(true); other(true);
          await new Promise((resolve) => new Worker(new URL(${script}, import.meta.url)).on("exit", resolve));
        });`,
    });
    return unknownRows((await p.test(["--infer", "."], ["-A"])).report).map(({ target }) => target);
  };
  assert.deepEqual(await unknownWith(`"./w.ts"`), ["cli.ts:greet"]);
  assert.deepEqual(await unknownWith("`./${'w'}.ts`"), ["cli.ts:greet", "other.ts:other"]);
});

Deno.test("the platform's getters are read, and the program's make only their input unknown", async () => {
  using p = project({
    "m.ts":
      `export function route(request: { method: "GET" | "POST" }, url: { protocol: "http:" | "https:" }) {
        return () => [request.method === "GET", url.protocol === "http:"];
      }
      export function paint(o: { bold: boolean; dim: boolean }) { return [o.bold ? 1 : 0, () => o.dim ? 1 : 0]; }
      export function hidden(mode: "a" | "b") { function mode() {} }`,
    "m_test.ts": `import * as m from "./m.ts";
      Deno.test("t", () => {
        m.route(new Request("http://a.test/"), new URL("http://a.test/"));
        m.paint({ bold: true, get dim() { throw 1; } });
        m.hidden("a");
      });`,
  });
  const { code, report } = await p.test(["--infer", "m.ts", "--criterion", "input-basics-v1"]);
  assert.deepEqual([code, report.completion, labels(unknownRows(report))], [0, "completed", [
    'mode="a"',
    'mode="b"',
    "o.dim=false",
    "o.dim=true",
  ]]);
  assert.deepEqual(labels(report.exercised), [
    "o.bold=true",
    'request.method="GET"',
    'url.protocol="http:"',
  ]);
  for (const command of ["suggest", "baseline", "report"]) {
    assert.equal((await p.run(command)).code, 0, command);
  }
  const gated = await p.run(
    "report",
    "--baseline",
    "specproof-baseline.json",
    "--fail-under",
    "50",
  );
  assert.equal(gated.code, 0);
  assert.match(gated.err, /did not judge 4 unknown inputs/);

  // A getter that a test has put on the platform's class is the program's.
  p.write({
    "m_test.ts": `import * as m from "./m.ts";
      Object.defineProperty(Request.prototype, "method", { get() { throw 1; } });
      Deno.test("t", () => { m.route(new Request("http://a.test/"), new URL("http://a.test/")); });`,
  });
  const patched = await p.test(["--infer", "m.ts", "--criterion", "input-basics-v1"]);
  assert.deepEqual([patched.code, unknownRows(patched.report).length], [0, 2]);
  // What was accepted stays accepted while it is unknown.
  assert.ok((await p.json("baseline")).json.accepted.some((id) => id.endsWith('method="POST"')));
});

Deno.test("under a written contract an unreadable value voids that target alone", async () => {
  const { flag } = FLAG["m.contract.json"].inputs;
  using p = project({
    "m.ts": `${FLAG["m.ts"]}export function g(o) {}`,
    "m.contract.json": [FLAG["m.contract.json"], { target: "./m.ts:g", inputs: { "o.on": flag } }],
    "m_test.ts":
      `import { f, g } from "./m.ts"; Deno.test("t", () => { f(true); g({ get on() { return true; } }); });`,
  });
  const { code, report } = await p.test();
  assert.deepEqual([code, report.unknown_count, labels(report.missing)], [2, 2, ["flag=false"]]);
  assert.deepEqual((await p.json("suggest")).json.suggestions.map(({ call }) => call), [
    "f(false)",
  ]);
  assert.equal((await p.json("baseline")).json.accepted.length, 1);
});

Deno.test("a run is complete when a DOM library has taken over the events", async () => {
  using p = project({
    ...FLAG,
    "m_test.ts": `globalThis.dispatchEvent = () => true; ${
      FLAG["m_test.ts"].replace("f(true);", "f(true); f(true);")
    }`,
  });
  const { code, report } = await p.test();
  assert.deepEqual([code, report.calls], [0, { "m.ts:f": 2 }]);
});

Deno.test("modules are matched whatever their folder is called, and in CommonJS", async () => {
  const folders = ["100%", "a~b", "%41", "x y+z", "[a]^", "é&'@"];
  const test = `import { f } from "./m.ts"; Deno.test("t", () => { f(true); f(false); });`;
  using p = project({
    ...Object.fromEntries(folders.flatMap((folder) => [
      [`${folder}/m.ts`, "export function f(on: boolean) { return on; }"],
      [`${folder}/m_test.ts`, test],
    ])),
    "old/m.cjs": "exports.f = function (flag) { return flag; }; module.exports.g = (flag) => flag;",
    "old/m.contract.json": ["f", "g"].map((name) => ({
      ...FLAG["m.contract.json"],
      target: `./m.cjs:${name}`,
    })),
    "old/m_test.mts":
      `import m from "./m.cjs"; Deno.test("t", () => { for (const on of [true, false]) m.g(m.f(on)); });`,
  });
  const { code, report, err } = await p.test(["--infer", "**/m.ts"], ["-R"]);
  assert.deepEqual([code, report.obligation_count, report.completion_percent], [0, 16, 100], err);
  assert.ok(report.exercised.every(({ first_hit }) => first_hit.test_line === 1));
});

Deno.test("a comment's default counts only if the code applies it", async () => {
  using p = project({
    "m.ts":
      `export function paint(o: { /** @default true */ color?: boolean }) { return o.color ? 1 : 0; }`
        .replace("{ /**", "{\n/**"),
    "m_test.ts": `import { paint } from "./m.ts"; Deno.test("t", () => { paint({}); });`,
  });
  assert.deepEqual(labels((await p.test(["--infer", "m.ts"])).report.missing), ["o.color=true"]);
  assert.match(
    (await p.run("report")).out,
    /o\.color: its comment says @default true, but .* false/,
  );
});

Deno.test("cached types are dropped when an import that did not resolve comes to", async () => {
  const types = `export type Mode = "a" | "b";`;
  const cases = [
    ["@/gen.ts", { "gen.ts": types }],
    ["kinds", { "node_modules/kinds/index.d.ts": types }],
    ["@x/kinds", {
      "libs/k/deno.json": { name: "@x/kinds", version: "1.0.0", exports: "./k.ts" },
      "libs/k/k.ts": types,
    }],
  ];
  for (const [specifier, later] of cases) {
    using p = project({
      "deno.json": { imports: { "@/": "./" }, workspace: ["libs/*"] },
      "m.ts":
        `import type { Mode } from "${specifier}"; export function f(mode: Mode, on: boolean) { return mode === "a" && on; }`,
    });
    const inputs = async () =>
      (await p.json("plan", "--infer", "m.ts")).json.scope.input_scope[0].analyzed_inputs;
    assert.deepEqual(await inputs(), ["on"]);
    p.write(later);
    assert.deepEqual(await inputs(), ["mode", "on"], specifier);
  }
});

Deno.test("an empty plan has no percentage and passes no gate, and no run proves no call", async () => {
  using p = project({
    "m.ts": "export const a = (x: symbol) => x;",
    "m_test.ts": `import { a } from "./m.ts"; Deno.test("t", () => { a(Symbol()); });`,
  });
  const { code, report } = await p.test(["--infer", "m.ts"]);
  assert.deepEqual([code, report.obligation_count, report.completion_percent], [0, 0, null]);
  for (const gate of [["--fail-on-missing"], ["--fail-under", "0"]]) {
    const gated = await p.run("report", ...gate);
    assert.deepEqual([gated.code, /empty_plan/.test(gated.err)], [1, true]);
  }
  // The first release wrote 100 here.
  p.write({ "old.json": { ...report, completion_percent: 100 } });
  assert.match((await p.run("report", "old.json")).out, /0 of 0 planned inputs exercised\. /);

  p.write({ "m_test.ts": "const wrong: string = 1;" });
  assert.doesNotMatch((await p.run("test", "--infer", "m.ts")).out, /never called/);
});

Deno.test("a value is stored or printed only if the project spells it out", async () => {
  using p = project({
    "m.ts":
      "export const login = (role, pin) => role + pin; export const guest = (role, pin) => role;",
    "m.contract.json": ["login", "guest"].map((name) => ({
      target: `./m.ts:${name}`,
      inputs: {
        role: { kind: "values", values: ["admin"] },
        pin: { kind: "integer", min: 0, max: 999999 },
      },
    })),
    "m_test.ts": `import { guest, login } from "./m.ts";
      Deno.test("t", () => { login(Deno.env.get("TOKEN"), 1); guest("nobody", Number(Deno.env.get("PIN"))); });`,
  });
  const passed = [
    "-A",
    "--no-check",
    "--location",
    "http://hunter2.test",
    "--filter",
    "t",
    "m_test.ts",
    "--",
    "--password=hunter2",
    "-phunter2",
    "hunter2",
  ];
  const { text } = await p.deno(["run", "-A", CLI, "test", "--", ...passed], {
    env: { TOKEN: "hunter2", PIN: "471147" },
  });
  assert.doesNotMatch(text + p.read(REPORT), /hunter2|471147/);
  const report = JSON.parse(p.read(REPORT));
  assert.deepEqual(report.outside_domain["m.ts:guest"].witness, {
    role: { kind: "string", value: "nobody" },
  });
  assert.deepEqual(report.outside_domain["m.ts:login"], { count: 1, inputs: ["role"] });
  assert.deepEqual(report.scope.arguments, [
    "--allow-all",
    "--no-check",
    "--location",
    "--filter=t",
    "m_test.ts",
    "--",
    "--password",
    "-p",
  ]);
});

Deno.test("--report replaces only a report, and --output writes through a link", async () => {
  using p = project({ ...FLAG, "config.json": { port: 1 }, "notes.txt": "mine" });
  for (const name of ["config.json", "notes.txt"]) {
    const before = p.read(name);
    assert.deepEqual(codes((await p.test(["--report", name])).report.errors), ["usage"]);
    assert.equal(p.read(name), before);
  }
  for (const _ of [1, 2]) assert.equal((await p.test(["--report", "mine.json"])).code, 0);
  Deno.symlinkSync("real.html", p.path("link.html"));
  Deno.symlinkSync("m.ts", p.path("source.html"));
  const write = (path) => p.run("report", "mine.json", "--format", "html", "--output", path);
  assert.equal((await write("link.html")).code, 0);
  assert.deepEqual([Deno.lstatSync(p.path("link.html")).isSymlink, p.exists("real.html")], [
    true,
    true,
  ]);
  assert.deepEqual([(await write("source.html")).code, p.read("m.ts")], [2, FLAG["m.ts"]]);
});

Deno.test("baseline refuses a shard, a filtered run and a stale report, and merging has no order", async () => {
  using p = project({
    ...FLAG,
    "n_test.ts": FLAG["m_test.ts"].replace("f(true)", "f(true); f(7)"),
  });
  const runs = { a: ["--shard", "1/2"], b: ["--shard=2/2"], c: ["--filter", "t"] };
  for (const [name, flags] of Object.entries(runs)) {
    await p.test(["--report", `${name}.json`], flags);
    assert.deepEqual(codes((await p.json("baseline", `${name}.json`)).json.errors), [
      "partial_report",
    ]);
  }
  assert.match((await p.run("report", "a.json")).out, /Only some tests ran: --shard=1\/2\./);
  assert.equal((await p.run("baseline", "a.json", "b.json")).code, 0);

  const merged = async (...names) =>
    (await p.json("report", ...names.map((name) => `${name}.json`))).out;
  p.write({ "ab.json": await merged("a", "b") });
  const all = await merged("a", "b", "c");
  for (const order of [["c", "b", "a"], ["b", "c", "a"]]) assert.equal(await merged(...order), all);
  assert.equal(await merged("a", "ab", "c"), await merged("c", "ab", "a"));

  p.write({ "m.ts": `${FLAG["m.ts"]}// later` });
  assert.deepEqual(codes((await p.json("baseline", "ab.json")).json.errors), ["sources_changed"]);
});
