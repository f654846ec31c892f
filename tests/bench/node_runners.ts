// What observing every function adds to a run, against what the runner's own line coverage adds.
import { nodeProject, SETUPS } from "../support/node_projects.ts";
import { row } from "./measure.ts";

const MODULES = 200;
const TEST_FILES = 40;
const ROUNDS = 3;

async function seconds(run) {
  const start = performance.now();
  const { code, text } = await run();
  if (code !== 0) throw new Error(text);
  return (performance.now() - start) / 1000;
}

for (const name of ["Vitest 5", "Jest 30 with babel-jest, in workers"]) {
  const { manifest, files, header, set } = SETUPS[name];
  const all = { ...files, "src/index.ts": "" };
  for (let n = 0; n < MODULES; n++) {
    all[`src/m${n}.ts`] = `export function f${n}(size: number, options: { loud?: boolean } = {}) {
      return options.loud && size > 3 ? "LOUD" : "quiet";
    }`;
    all["src/index.ts"] += `export * from "./m${n}";\n`;
  }
  for (let n = 0; n < TEST_FILES; n++) {
    all[`t${n}.test.ts`] = `${header} import { f${n} } from "./src/index";
      test("t", () => { for (let size = 0; size < 1000; size++) f${n}(size); });`;
  }
  using p = await nodeProject(manifest, all, set);
  const runner = name.startsWith("Vitest") ? "vitest" : "jest";
  const plainly = (...args) =>
    p.node(`node_modules/.bin/${runner}`, ...runner === "vitest" ? ["run"] : [], ...args);
  const ways = [
    () => plainly(),
    () => plainly("--coverage"),
    () => p.run("test", "--infer", "src"),
  ];
  const best = ways.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, way] of ways.entries()) {
      best[index] = Math.min(best[index], await seconds(way));
    }
  }
  const [plain, covered, observed] = best;
  row(
    `${runner}: added to ${plain.toFixed(1)} s, where its coverage adds ${
      (covered - plain).toFixed(1)
    } s`,
    `${(observed - plain).toFixed(1)} s`,
    "half",
  );
}
