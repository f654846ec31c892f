import assert from "node:assert/strict";
import { define, exclude, oneOf } from "../../mod.ts";
import { formatDocument } from "../../src/diagnostics/document.ts";
import { packReport } from "../../src/host/packed_report.ts";
import { readReport, renderReport } from "../../src/project.ts";
import { codes, exec, FLAG, labels, project, until } from "../support/project.ts";
import { reportOf } from "../support/reports.ts";

const OTHER = { "n_test.ts": FLAG["m_test.ts"].replace("true", "false") };

Deno.test("shards merge to the whole run, in any layout, and no run counts twice", async () => {
  using p = project({ ...FLAG, ...OTHER });
  const [a, b] = [
    (await p.test(["--report", "a.json"], ["--shard=1/2"])).report,
    (await p.test(["--report", "b.json"], ["--shard=2/2"])).report,
  ];
  const whole = (await p.test()).report;
  p.write({ "pretty.json": b, "line.json": JSON.stringify(b) });
  for (const second of ["b.json", "pretty.json", "line.json"]) {
    const { code, json } = await p.json(
      "report",
      "a.json",
      second,
      "a.json",
      "b.json",
      "--fail-under",
      "100",
    );
    assert.deepEqual([code, json.merged_runs], [0, [a.run_id, b.run_id].sort()]);
    for (const key of ["obligations", "calls", "targets", "fingerprints", "completion_percent"]) {
      assert.deepEqual(json[key], whole[key], key);
    }
  }
  await p.run("report", "a.json", "b.json", "--format", "json", "--output", "ab.json");
  assert.deepEqual((await p.json("report", "ab.json", "b.json")).json.calls, whole.calls);
  assert.deepEqual((await p.json("report", "b.json", "ab.json")).json.calls, whole.calls);

  const text = p.read("b.json");
  const broken = {
    merge_conflict: [
      text.replace(b.contract_digest, "0"),
      text.replace(b.fingerprints["m.ts"], "0"),
    ],
    invalid_report: [text.slice(0, -200), text.replace('"hits":0', '"hits":1'), "{}"],
  };
  for (const [expected, texts] of Object.entries(broken)) {
    for (const content of texts) {
      p.write({ "bad.json": content });
      assert.throws(() => readReport(p.path("a.json"), p.path("bad.json")), { code: expected });
    }
  }
});

Deno.test("unknown stays unknown, and passes no gate", async () => {
  using p = project({ ...FLAG, "n_test.ts": "throw 1;" });
  await p.test(["--report", "a.json"], ["m_test.ts"]);
  await p.test(["--report", "b.json"], ["n_test.ts"]);
  const { code, json } = await p.json("report", "a.json", "b.json", "--fail-under", "0");
  assert.deepEqual([code, json.obligations.map((row) => row.status), json.tests_passed], [2, [
    "unknown",
    "exercised",
  ], false]);
  assert.deepEqual(codes((await p.json("baseline", "b.json")).json.errors), ["incomplete_report"]);
});

Deno.test("a baseline fails only new gaps, and only its own command changes it", async () => {
  using p = project(FLAG);
  assert.deepEqual([
    (await p.test(["--fail-under", "50"])).code,
    (await p.test(["--fail-under", "50.1"])).code,
  ], [0, 1]);
  await p.run("baseline");
  const saved = p.read("specproof-baseline.json");
  assert.match(saved, /^ {4}"input-basics-v1\|m.ts:f\|flag=false"$/m);
  const gated = () => p.test(["--baseline", "specproof-baseline.json"]);
  assert.equal((await gated()).code, 0);
  p.write({ "m_test.ts": OTHER["n_test.ts"] });
  const { code, err } = await gated();
  assert.deepEqual([code, p.read("specproof-baseline.json")], [1, saved]);
  assert.match(err, /new gap +m.ts:f\|flag=true\n1 accepted gap now exercised/);
  assert.deepEqual(codes((await p.json("baseline", "--baseline", "deno.json")).json.errors), [
    "invalid_baseline",
  ]);
});

Deno.test("report and suggest say what has changed, and CRLF is no change", async () => {
  using p = project({ ...FLAG, "m.ts": `interface Gone {\n  a: 1;\n}\n\n${FLAG["m.ts"]}` });
  await p.test();
  assert.match((await p.run("report", "--format", "github")).out, /^::warning file=m.ts,line=5,/);
  p.write({ "m.ts": p.read("m.ts").replaceAll("\n", "\r\n"), "m_test.ts": "" });
  assert.deepEqual((await p.json("suggest")).json.changed_sources, ["m_test.ts"]);
  assert.match((await p.run("report")).err, /sources_changed.*run: m_test.ts\./);
});

Deno.test("values, names and reasons stay text in every format", async () => {
  const nasty = "</script>|`a`\n::error::=cmd()%0A[x](y)\x1b";
  const contract = define(`${nasty}.ts:f`, { inputs: { x: oneOf([nasty]), log: exclude(nasty) } });
  const report = await reportOf(contract, "full-v1", []);
  const [human, html, markdown, github] = ["human", "html", "markdown", "github"].map((format) =>
    renderReport(report, format)
  );
  for (const text of [human, html, markdown, github]) {
    assert.doesNotMatch(text.replaceAll("\n", ""), /\p{Cc}/u);
  }
  for (const text of [human, markdown, github]) assert.doesNotMatch(text, /^\s*::error/m);
  assert.equal(html.match(/<\/script>/g).length, 1);
  assert.doesNotMatch(markdown.replace(/<\/?code>/g, ""), /[<|`[]/);
  assert.equal(github.split("\n").length, 2);
  assert.ok(github.includes("%250A") && !/,title=.*::.*::warning/.test(github));
  assert.deepEqual(labels(JSON.parse(formatDocument(report)).missing), labels(report.missing));
});

Deno.test("--watch runs again after a change", async () => {
  using p = project(FLAG);
  const child = p.spawn("test", "--watch", "--", "--no-check");
  const reaches = (percent) =>
    until(() =>
      p.exists(".specproof/coverage.json") &&
      JSON.parse(p.read(".specproof/coverage.json")).completion_percent === percent
    );
  await reaches(50);
  p.write(OTHER);
  await reaches(100);
  child.kill("SIGINT");
  assert.equal((await child.output()).code, 0);
});

Deno.test({
  name: "bash completes commands, flags and choices",
  ignore: Deno.build.os === "windows",
}, async () => {
  using p = project();
  p.write({ script: (await p.run("completions", "bash")).out });
  const complete = async (...words) =>
    (await exec("bash", [
      "-c",
      `. ${p.path("script")}; COMP_WORDS=(specproof ${
        words.join(" ")
      }); COMP_CWORD=${words.length}; _specproof; echo "\${COMPREPLY[*]}"`,
    ])).out.trim();
  assert.deepEqual([
    await complete("sug"),
    await complete("test", "--fail-u"),
    await complete("report", "--format", "ht"),
  ], ["suggest", "--fail-under", "html"]);
});

Deno.test("a project's default report and baseline serve from its first run on", async () => {
  using p = project({
    ...FLAG,
    "deno.json": { specproof: { report: "out/r.json", baseline: "accepted.json" } },
  });
  assert.equal((await p.test()).code, 1);
  assert.match((await p.run("baseline")).out, /accepts 1 gap/);
  assert.equal((await p.run("report")).code, 0);
  assert.equal((await p.run("report", "--format", "html", "--output", "out/r.json")).code, 2);
  p.write({ "m.contract.json": p.read("m.contract.json").replace("false", "null") });
  assert.match((await p.run("report")).err, /Changed since the run: m.contract.json/);

  const { code, report } = await p.test([], ["--no-run"]);
  assert.deepEqual([code, report.tests_passed, codes(report.incomplete_reasons)], [2, null, [
    "tests_not_run",
  ]]);
  p.write({ "m_test.ts": `Deno.test("t", () => { throw 1; });` });
  await p.test();
  assert.deepEqual(codes((await p.json("baseline")).json.errors), ["tests_failed"]);
});

Deno.test("a packed report opens as the same report, and a damaged one is refused", async () => {
  using p = project();
  const contracts = Array.from(
    { length: 450 },
    (_, at) => define(`m${at}.ts:f`, { inputs: { x: oneOf([1, at + 2]) } }),
  );
  const report = await reportOf(contracts, "full-v1", [{ x: 1 }]);
  const packed = packReport(report);
  p.write({ "plain.json": formatDocument(report), "packed.json": formatDocument(packed) });
  assert.deepEqual(readReport(p.path("packed.json")), readReport(p.path("plain.json")));
  for (const parts of [packed.packed.slice(1), packed.packed.map((text) => text.slice(0, -20))]) {
    p.write({ "bad.json": formatDocument({ ...packed, packed: parts }) });
    assert.throws(() => readReport(p.path("bad.json")), { code: "invalid_report" });
  }
});
