// Each command from source, from a loopback registry, from the npm package, from the binary that
// SPECPROOF_BIN names, and as a library call. The projects are drawn afresh on each run, so that nothing is tuned to them.
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { check, plan, suggest } from "../../mod.ts";
import { Random } from "../../src/covering/random.ts";
import { generate } from "../../src/generate/mod.ts";
import * as library from "../../src/project.ts";
import { traceGate, traceStatus } from "../../src/trace/mod.ts";
import { packedTarball } from "../support/npm_package.ts";
import { CLI, contract, copyOfExample, exec, project } from "../support/project.ts";
import { serveRegistry } from "../support/registry.ts";
import { median } from "./measure.ts";

const seed = Date.now() % 1e6;
const random = new Random(seed);
const listOf = (count, item) => Array.from({ length: count }, (_, at) => item(at));

function drawProject(count) {
  const p = copyOfExample("requirements");
  for (let n = 0; n < count; n++) {
    const kinds = listOf(2 + random.below(5), (at) => `"k${at}"`);
    const most = 20 + random.below(500);
    p.write({
      [`lib/m${n}.ts`]: `export function f(size: number, kind: ${
        kinds.join("|")
      }, o: { on?: boolean } = {}) { return size > 9; }`,
      [`lib/m${n}.contract.ts`]: contract(`export default define("./m${n}.ts:f", {
        inputs: { size: integer(0, ${most}, { splitAt: [9] }), kind: oneOf([${kinds}]), "o.on": boolean({ default: false }) },
        combinations: { inputs: ["size", "kind", "o.on"], forbid: [{ when: { kind: "k1", "o.on": true }, because: "r" }] },
        rules: [{ inputs: ["size"], returns: ({ size }) => size > 9, because: "r" }] });`),
    });
  }
  p.write({
    "all_test.ts": listOf(
      count,
      (n) =>
        `import { f as f${n} } from "./lib/m${n}.ts"; Deno.test("${n}", () => void f${n}(${
          random.below(20)
        }, "k0"));`,
    ).join("\n"),
    "fresh.ts": listOf(
      count,
      (n) => `export const f${n} = (size: number, on: boolean) => size > ${n};`,
    ).join("\n"),
    "m.pict": listOf(count, (n) => `P${n}: ${listOf(2 + random.below(4), String)}`).join("\n"),
  });
  return p;
}

const criterion = "full-v1";
const load = async (cwd) => (await library.loadContracts({ cwd })).contracts;
const saved = (cwd) => library.readReport(`${cwd}/.specproof/coverage.json`);
/** Each command, and the calls that do the same. */
const JOBS = {
  "--help": undefined,
  "check": async (cwd) => check(await load(cwd)),
  "plan --criterion full-v1": async (cwd) => plan(await load(cwd), { criterion }),
  "plan --infer lib": (cwd) =>
    library.loadContracts({ cwd, infer: ["lib"] }).then(({ contracts }) =>
      plan(contracts, { criterion })
    ),
  "test lib --criterion full-v1 -- --no-check --reporter=dot all_test.ts": (cwd) =>
    library.runTests({
      cwd,
      files: ["lib"],
      criterion,
      outputToStderr: true,
      args: ["--no-check", "--reporter=dot", "all_test.ts"],
    }),
  "try lib --report tried.json -- --no-check --reporter=dot all_test.ts": (cwd) =>
    library.tryCalls({
      cwd,
      files: ["lib"],
      report: "tried.json",
      outputToStderr: true,
      args: ["--no-check", "--reporter=dot", "all_test.ts"],
    }),
  "suggest lib": (cwd) => suggest(saved(cwd)),
  "report --format html": (cwd) => library.renderReport(saved(cwd), "html"),
  "baseline": (cwd) => library.baselineOf(saved(cwd)),
  "cases m.pict": (cwd) => library.casesOfFile("m.pict", { cwd }),
  "generate": (cwd) => generate({ cwd }),
  "trace gate": (cwd) => traceGate({ cwd }),
  "trace status": (cwd) => traceStatus({ cwd }),
  "init fresh.ts": (cwd) => library.initContract(`${cwd}/fresh.ts`),
  "skills export --to skills": (cwd) => library.exportSkills(`${cwd}/skills`),
  "explain": () => library.explain(),
  "completions bash": undefined,
};

await using registry = await serveRegistry();
using installed = project({ "package.json": {} });
await exec("npm", ["install", await packedTarball(installed)], { cwd: installed.folder });
using usual = drawProject(10);
using tenfold = drawProject(100);
const binary = Deno.env.get("SPECPROOF_BIN");
const command = (program, first, env) => async (line, cwd) => {
  const { code, text } = await exec(program, [...first, ...line.split(" ")], { cwd, env });
  if (code !== 0) throw new Error(`${line} failed: ${text}`);
};
const WAYS = {
  source: command(Deno.execPath(), ["run", "-A", CLI]),
  registry: command(Deno.execPath(), ["run", "-A", "--no-lock", "jsr:@specproof/core/cli"], {
    JSR_URL: registry.url,
  }),
  npm: command(installed.path("node_modules/.bin/specproof"), []),
  ...binary && { binary: command(resolve(binary), []) },
  library: (line, cwd) => JOBS[line]?.(cwd),
};

const print = (cells) =>
  console.log(`  ${cells.map((cell, at) => at ? cell.padStart(14) : cell.padEnd(16)).join("")}`);
console.log(`  Milliseconds for 10 / 100 modules or parameters (seed ${seed})`);
print(["", ...Object.keys(WAYS)]);
for (const line of Object.keys(JOBS)) {
  const cells = [];
  for (const run of Object.values(WAYS)) {
    const figures = [];
    for (const { folder } of [usual, tenfold]) {
      const times = [];
      for (let round = 0; round <= 3; round++) {
        const start = performance.now();
        await run(line, folder);
        if (round > 0) times.push(performance.now() - start);
        rmSync(`${folder}/fresh.contract.ts`, { force: true });
      }
      figures.push(median(times).toFixed(0));
    }
    cells.push(run === WAYS.library && !JOBS[line] ? "none" : figures.join(" / "));
  }
  print([line.replace(/ (--criterion|lib|m\.pict|--format|fresh|--to|bash).*/, ""), ...cells]);
}
