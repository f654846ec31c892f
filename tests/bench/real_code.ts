// Inference on a checkout of denoland/std, named by STD. It is not among the default sections.
import { loadContracts } from "../../src/project.ts";
import { inFolder, project } from "../support/project.ts";
import { HOOK_ONLY, median, row, specproof, timeEach } from "./measure.ts";

const std = inFolder(Deno.env.get("STD"));
const packages = JSON.parse(std.read("deno.json")).workspace;
using scratch = project();
Deno.env.set("SPECPROOF_CACHE", scratch.path("cache"));
const forget = () => Deno.removeSync(scratch.path("cache/types"), { recursive: true });
async function timed(job) {
  const start = performance.now();
  return [await job(), performance.now() - start];
}

const plainFile = ["test", "fmt/bytes_test.ts"];
const inferredFile = specproof(
  "test",
  "--report",
  scratch.path("r.json"),
  "--infer",
  "fmt/bytes.ts",
  "--",
  "fmt/bytes_test.ts",
);
const [plain, warm] = await timeEach(std, [plainFile, inferredFile], 7);
const colds = [];
for (let round = 0; round < 5; round++) {
  forget(), colds.push((await timed(() => std.deno(inferredFile)))[1]);
}
row("added to one test file, types cached", `${(warm - plain).toFixed(0)} ms`, "150 ms");
row(
  "added to one test file, types not cached",
  `${(median(colds) - plain).toFixed(0)} ms`,
  "600 ms",
);

scratch.write({ "hook.mjs": HOOK_ONLY });
for (const name of ["collections", "text"]) {
  const own = ["--report", scratch.path("r.json"), "--infer", name];
  const [floor, observed] = await timeEach(std, [
    ["test", "-A", `--preload=${scratch.path("hook.mjs")}`, name],
    specproof("test", ...own, "--", "-A", name),
  ], 5);
  row(`${name}, against a bare hook`, `${(observed / floor).toFixed(2)}x`, "1.1x");
}

const [{ contracts }, inferring] = await timed(() =>
  loadContracts({ cwd: std.folder, infer: packages })
);
row(`inferring ${contracts.length} callables`, `${inferring.toFixed(0)} ms`, "3 s");

const flags = [
  "-RWES",
  "--allow-run",
  "--allow-net=localhost,127.0.0.1,[::1]",
  "--parallel",
  "--no-check",
  // One test draws a size at random, and takes from seconds to a minute.
  "--seed=1",
  "--reporter=junit",
  ...packages,
];
const results = ({ out }) =>
  [...out.matchAll(/<testcase name="([^"]*)" classname="([^"]*)"[^>]*>\s*<(\/?\w+)/g)].map((
    match,
  ) => match.slice(1).join()).sort();
await std.deno(["test", "--no-run", ...flags]);
const [before, plainTime] = await timed(() => std.deno(["test", ...flags]));
const [after, observedTime] = await timed(() =>
  std.deno(
    specproof(
      "test",
      "--report",
      Deno.env.get("REPORT") ?? scratch.path("r.json"),
      "--infer",
      ...packages,
      "--",
      ...flags,
    ),
  )
);
row(
  "the whole suite",
  `${(observedTime / plainTime).toFixed(2)}x of ${(plainTime / 1000).toFixed(0)} s`,
  "1.3x",
);
scratch.write({ "floor.mjs": 'import "node:module";' });
const [, floorTime] = await timed(() =>
  std.deno(["test", `--preload=${scratch.path("floor.mjs")}`, ...flags])
);
row("  with a preload that only imports node:module", `${(floorTime / plainTime).toFixed(2)}x`);
const differing = new Set(results(before)).symmetricDifference(new Set(results(after)));
row(`  test results that differ, of ${results(before).length}`, `${differing.size}`, "0");
for (const result of differing) console.log(`    ${result}`);
