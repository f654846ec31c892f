// Every command, through an installed specproof, outside the checkout. SPECPROOF_BIN names a compiled
// binary. Without it, the command is installed from a fresh git clone.
import assert from "node:assert/strict";
import { delimiter, dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { COMMANDS } from "../../src/cli/commands.ts";
import { copyOfExample, exec, FLAG, project, REPO } from "../support/project.ts";

const binary = Deno.env.get("SPECPROOF_BIN");
const PATH = dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH");

/** Each entry is a command line, its output, and whether it needs Deno. They run in order. */
const STEPS = [
  ["--version", /^specproof \d/],
  ["check plain/m.json", /No findings/],
  ["plan plain/m.json", /flag=false/],
  ["skills export --to .agents/skills", /written/],
  ["cases plain/model.pict --format csv", /^A,B\n(.,.\n){3}$/],
  ["check", /No findings/, "deno"],
  ["plan", /6 obligations/, "deno"],
  ["test -- age_test.ts", /never passed +age=18[^]*5 of 6/, "deno"],
  ["test --infer age.ts --report inferred.json", /6 of 6/, "deno"],
  ["try --infer age.ts --report tried.json", /No finding in \d+ calls of 1 target/, "deno"],
  ["init plain/fee.ts", /Wrote/, "deno"],
  ["check plain", /No findings/, "deno"],
  ["baseline", /accepts 1 gap/],
  ["report --baseline specproof-baseline.json --format html", /<!doctype html>[^]*isAdult\(18\)/],
  ["trace init", /wrote trace.json/],
  ["trace gate", /passes/, "deno"],
  ["generate plain/rules.json --to plain/tests", /2 tests. No gaps/, "deno"],
  ["generate plain/rules.json --to plain/tests --verify", /2 passed/, "deno"],
  ["explain new_gaps", /does not accept/],
  ["completions bash", /complete -o/],
  ["suggest age.contract.ts", /isAdult\(18\)/, "deno"],
  [
    "test age.contract.ts --fail-on-missing --report all.json -- --coverage",
    /age.ts +\|[^]*6 of 6/,
    "deno",
  ],
  ["report .specproof/coverage.json all.json", /11 calls/],
];

async function installFromGit(home) {
  const clone = await exec("git", [
    "clone",
    "--quiet",
    pathToFileURL(REPO).href,
    home.path("clone"),
  ]);
  assert.equal(clone.code, 0, clone.text);
  const installed = await home.deno(["task", "install"], {
    cwd: home.path("clone"),
    env: { DENO_INSTALL_ROOT: home.path("root"), PATH },
  });
  assert.equal(installed.code, 0, installed.text);
  return home.path(Deno.build.os === "windows" ? "root/bin/specproof.cmd" : "root/bin/specproof");
}

Deno.test("the smoke test has every command", () => {
  assert.deepEqual(
    Object.keys(COMMANDS).filter((name) => !STEPS.some(([line]) => line.split(" ")[0] === name)),
    [],
  );
});

Deno.test(binary ? "the compiled binary" : "the command installed from git", async (t) => {
  using home = project();
  using p = copyOfExample("age_policy");
  p.write({
    "plain/m.json": FLAG["m.contract.json"],
    "plain/fee.ts": "export const fee = (express: boolean) => +express;",
    "plain/rules.json": {
      target: "./fee.ts:fee",
      inputs: { express: { kind: "values", values: [false, true] } },
      rules: [{ when: { express: true }, returns: 1, because: "Tariff" }, {
        otherwise: true,
        returns: 0,
        because: "Tariff",
      }],
    },
    "plain/model.pict": "A: 1, 2\nB: 1, 2\n[A] <= [B];",
  });
  const program = binary ? resolve(binary) : await installFromGit(home);
  const run = (line, hasDeno) =>
    exec(program, line.split(" "), {
      cwd: p.folder,
      env: { PATH: hasDeno || !binary ? PATH : home.folder, SPECPROOF_CACHE: home.path("cache") },
    });
  for (const [line, expected, needsDeno] of STEPS) {
    await t.step(line, async () => {
      const { code, out, text } = await run(line, needsDeno);
      assert.equal(code, 0, text);
      assert.match(out, expected);
    });
  }
  if (binary) assert.match((await run("test", false)).text, /deno_not_found/);
});
