import assert from "node:assert/strict";
import { CLI, codes, contract, FLAG, IMPORTS, inFolder, project } from "../support/project.ts";

const simple = (target = "./m.ts:f") =>
  contract(`export default define("${target}", { inputs: { flag: boolean() } });`);
const targets = (result) => result.json.scope.input_scope.map((scope) => scope.target);

Deno.test("discovery skips other tools' contracts and ignored folders, and loads no target", async () => {
  const bomb = `throw new Error("evaluated");`;
  using p = project({
    "deno.json": { imports: { ...IMPORTS, sp: IMPORTS["@specproof/core"] }, exclude: ["old"] },
    ".gitignore": "build/\n*.draft.*\n!keep.draft.*\n",
    "m.ts": bomb,
    "a.contract.ts": simple() + `console.log("noise"); setInterval(() => {}, 9);`,
    "index.contract.ts": `export { default } from "./ü b/b.contract.ts";`,
    "ü b/b.contract.ts": "\uFEFF" +
      simple("./契約 x.ts:g").replace("@specproof/core", "sp").replaceAll("\n", "\r\n"),
    "keep.draft.contract.ts": simple("./m.ts:kept"),
    "api.contract.ts": `// import "@specproof/core" from "@specproof/core";\n${bomb}`,
    "pact.contract.json": { consumer: "x" },
    ...Object.fromEntries(
      ["build/", "old/", "node_modules/x/", ".hidden/", "x.draft."].map((
        start,
      ) => [`${start}c.contract.ts`, simple() + bomb]),
    ),
  });
  const result = await p.json("check");
  assert.deepEqual(targets(result), ["m.ts:f", "m.ts:kept", "ü b/契約 x.ts:g"]);
  assert.equal(result.err, "noise\n");
});

Deno.test("IDs are relative to the workspace root, wherever the command runs", async () => {
  using p = project({
    "deno.json": { imports: IMPORTS, workspace: ["./packages/*"], specproof: { format: "json" } },
    "packages/a/deno.jsonc": `{ // a member\n"imports": {}, }`,
    "packages/a/src/m.contract.ts": simple(),
  });
  const [top, inner] = await Promise.all([
    p.run("plan"),
    inFolder(p.path("packages/a/src")).run("plan"),
  ]);
  assert.deepEqual(top.json, inner.json);
  assert.deepEqual([top.json.obligations[0].target, top.json.obligations[0].sources], [
    "packages/a/src/m.ts:f",
    [{ path: "packages/a/src/m.contract.ts", line: 2, kind: "dsl" }],
  ]);
});

Deno.test("bad contract files get a code, a line and a remedy, and no stack", async (t) => {
  const json =
    `{\n"target": "./m.ts:f",\n"inputs": {\n"a": { "kind": "values", "values": [1] }\n}\n}`;
  const cases = {
    "throws.ts": [
      contract(`throw new Error("boom");`),
      "contract_load_failed",
      /boom\n {2}at throws.ts:2/,
    ],
    "syntax.ts": [contract(`export default (;`), "contract_load_failed", /at syntax.ts:2/],
    "import.ts": [
      contract(`import "./gone.ts";`),
      "contract_load_failed",
      /gone.ts[^]*at import.ts:2/,
    ],
    "exits.ts": [contract(`Deno.exit(0);`), "contract_load_failed", /ended the process/],
    "spins.ts": [contract(`while (true);`), "contract_timeout", /spins.ts:1/],
    "waits.ts": [contract(`await new Promise(() => {});`), "contract_timeout", /waits.ts:1/],
    "empty.ts": [contract(`export const n = 1;`), "no_contract_exported", /empty.ts:1/],
    "key.ts": [contract(`integer(0, 1, { defualt: 1 });`), "unknown_key", /"default"[^]*key.ts:2/],
    "writes.ts": [
      contract(`Deno.writeTextFileSync("leak", "");`),
      "contract_permission_denied",
      /writes.ts:2/,
    ],
    "runs.ts": [
      contract(`new Deno.Command("deno").outputSync();`),
      "contract_permission_denied",
      /run access/,
    ],
    "listens.ts": [
      contract(`Deno.listen({ hostname: "127.0.0.1", port: 0 });`),
      "contract_permission_denied",
      /net access/,
    ],
    "loads_app.ts": [
      contract(`import "./app.ts";`),
      "contract_permission_denied",
      /app.ts, which loads_app.ts loads[^]*string/,
    ],
    "cut.json": [json.replace("[1]", "[1 2]"), "invalid_json", /cut.json:4/],
    "twice.json": [json.replace('"a"', '"a": 1, "a"'), "invalid_json", /"a" appears twice/],
    "typo.json": [json.replace('"values":', '"value":'), "unknown_key", /"values"[^]*typo.json:4/],
    "latin.json": [new Uint8Array([0x22, 0xe9, 0x22]), "invalid_encoding", /code page/],
  };
  using p = project({ "app.ts": `Deno.env.get("KEY");` });
  for (const [name, [content, expected, message]] of Object.entries(cases)) {
    await t.step(name, async () => {
      p.write({ [name]: content });
      const { code, json, err } = await p.json(
        "check",
        name,
        ...name === "spins.ts" ? ["--load-timeout=3"] : [],
      );
      assert.deepEqual([code, json.kind, codes(json.errors)], [2, "check", [expected]], err);
      assert.match(err, message);
      assert.doesNotMatch(err, /file:\/\/|^ {4}at /m);
    });
  }
  assert.equal(p.exists("leak"), false);
});

Deno.test("among many files, the broken one is named", async () => {
  using p = project(
    Object.fromEntries(
      Array.from({ length: 20 }, (_, at) => [`c${at}.contract.ts`, simple(`./m.ts:f${at}`)]),
    ),
  );
  assert.equal(targets(await p.json("check")).length, 20);
  p.write({ "c7.contract.ts": contract(`throw "text";`) });
  assert.equal((await p.json("check")).json.errors[0].source.path, "c7.contract.ts");
});

Deno.test("a broken contract leaves an incomplete report, with the tests' result", async () => {
  using p = project(FLAG);
  await p.test();
  p.write({ "bad.contract.ts": contract(`throw new Error("boom");`) });
  assert.equal((await p.test()).code, 2);
  const report = JSON.parse(p.read(".specproof/coverage.json"));
  assert.deepEqual([report.completion, report.tests_passed, codes(report.errors)], [
    "incomplete",
    true,
    ["contract_load_failed"],
  ]);
});

Deno.test("usage errors keep their kind, and name the nearest option", async () => {
  using p = project(FLAG);
  const cases = [
    [["chek"], "error", /"check"/],
    [["check", "--criterion", "full-v1"], "check", /no option --criterion/],
    [["plan", "--criterion", "ful"], "plan", /"full-v1"/],
    [["plan", "--max-rows", "many"], "plan", /whole number/],
    [["plan", "m.contrct.json"], "plan", /"m.contract.json"/],
    [["test", "-A"], "coverage", /after --/],
  ];
  for (const [args, kind, message] of cases) {
    const { code, json } = await p.json(...args);
    assert.deepEqual([code, json.kind], [2, kind]);
    assert.match(json.errors[0].message, message);
  }
  p.write({ "deno.json": { specproof: { failOnMising: true } } });
  assert.match((await p.run("plan")).err, /invalid_config.*"fail-on-missing"/);
});

Deno.test("control characters are escaped, and nothing is coloured in a pipe", async () => {
  const inputs = {
    a: { kind: "values", values: ["\x1b[2J\x9b\n"] },
    b: { kind: "excluded", reason: "\x1b]0;x\x07" },
  };
  using p = project({ "m.contract.json": { target: "./m.ts:f", inputs } });
  const { out } = await p.deno(["run", "-A", CLI, "plan"], { env: { NO_COLOR: "" } });
  assert.ok(out.includes(String.raw`a="\u001b[2J\u009b\n"`));
  assert.doesNotMatch(out.replaceAll("\n", ""), /\p{Cc}/u);
});

Deno.test("a contract file that becomes another tool's is no longer run", async () => {
  using p = project({ "a.contract.ts": simple(), "b.contract.ts": simple("./m.ts:g") });
  assert.deepEqual(targets(await p.json("check")), ["m.ts:f", "m.ts:g"]);
  assert.deepEqual(targets(await p.json("check")), ["m.ts:f", "m.ts:g"]);
  p.write({ "b.contract.ts": `throw new Error("evaluated");` });
  assert.deepEqual(targets(await p.json("check")), ["m.ts:f"]);
  p.write({ "b.contract.ts": simple("./m.ts:h") });
  assert.deepEqual(targets(await p.json("check")), ["m.ts:f", "m.ts:h"]);
});
