// What observing every function adds to a run, against what the runner's own line coverage adds, and
// how long `try` takes in all.
import { nodeProject, SETUPS } from "../support/node_projects.ts";
import { row } from "./measure.ts";

const MODULES_PER_TEST_FILE = 5;
const ROUNDS = 2;
/** For each setup, the arguments of Node that run its tests, and those that add line coverage. */
const RUNNERS = {
  "Vitest 5": [["node_modules/.bin/vitest", "run"], ["--coverage"]],
  "Jest 30 with babel-jest, in workers": [["node_modules/.bin/jest"], ["--coverage"]],
  "node:test": [["--test"], ["--experimental-test-coverage"]],
};

async function seconds(run) {
  const start = performance.now();
  const { code, text } = await run();
  if (code !== 0) throw new Error(text);
  return (performance.now() - start) / 1000;
}

function filesOf({ files, header, ending = "" }, moduleCount) {
  const all = { ...files, "src/index.ts": "" };
  for (let n = 0; n < moduleCount; n++) {
    all[`src/m${n}.ts`] = `export function f${n}(size: number, options: { loud?: boolean } = {}) {
      return options.loud && size > 3 ? "LOUD" : "quiet";
    }`;
    all["src/index.ts"] += `export * from "./m${n}${ending}";\n`;
  }
  for (let n = 0; n < moduleCount / MODULES_PER_TEST_FILE; n++) {
    all[`t${n}.test.ts`] = `${header} import { f${n} } from "./src/index${ending}";
      test("t", () => { for (let size = 0; size < 1000; size++) f${n}(size); });`;
  }
  return all;
}

for (const [name, [args, coverageArgs]] of Object.entries(RUNNERS)) {
  for (const moduleCount of [20, 200]) {
    const setup = SETUPS[name];
    using p = await nodeProject(setup.manifest, filesOf(setup, moduleCount), setup.set);
    const ways = [
      () => p.node(...args),
      () => p.node(...args, ...coverageArgs),
      () => p.run("test", "--infer", "src"),
      () => p.run("try", "--infer", "src"),
    ];
    const best = ways.map(() => Infinity);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, way] of ways.entries()) {
        best[index] = Math.min(best[index], await seconds(way));
      }
    }
    const [plain, covered, observed, tried] = best;
    console.log(`  ${name}, ${moduleCount} modules`);
    row("  the plain run", `${plain.toFixed(1)} s`);
    row("  its coverage adds", `${(covered - plain).toFixed(1)} s`);
    row("  test --infer adds", `${(observed - plain).toFixed(1)} s`, "half of that");
    row("  try --infer takes", `${tried.toFixed(1)} s`);
  }
}
