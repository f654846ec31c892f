// Beside native PICT when PICT_BIN is set, else its Wasm build, and covertable. MODELS names a folder
// of NAME.pict files with a peers.tsv. EFFORT_MAX=1 adds the slow effort.
import { join } from "node:path";
import { casesOfFile } from "../../src/project.ts";
import { Random } from "../../src/covering/random.ts";
import { exec, project, REPO } from "../support/project.ts";
import { row, specproof } from "./measure.ts";

const folder = Deno.env.get("MODELS") ?? join(REPO, "../shared/models");
const native = Deno.env.get("PICT_BIN");
const PEER_SECONDS = 20;

async function total(paths, run) {
  const start = performance.now();
  const each = [];
  for (const path of paths) {
    const began = performance.now();
    each.push({ rows: await run(path), seconds: (performance.now() - began) / 1000 });
  }
  const rows = each.reduce((sum, { rows }) => sum + rows, 0);
  const seconds = (performance.now() - start) / 1000;
  return { each, rows, seconds, text: `${rows} rows in ${seconds.toFixed(2)} s` };
}

const ours = (options) => async (path) => (await casesOfFile(path, options)).row_count;
const lineCount = ({ out }) => out.trim().split("\n").length - 1;
const peer = (
  name,
  ...args
) => ["run", "-A", "--no-lock", import.meta.resolve("./covering_peer.ts"), name, ...args];
const bounded = (program, args) =>
  exec(program, args, { signal: AbortSignal.timeout(PEER_SECONDS * 1000) });

async function pict(paths, strength) {
  if (native) {
    return await total(
      paths,
      async (path) => lineCount(await exec(native, [path, `/o:${strength}`])),
    );
  }
  const each = (await exec(Deno.execPath(), peer("pict", `${strength}`, ...paths))).json;
  const [rows, seconds] = ["rows", "seconds"].map((key) =>
    each.reduce((sum, model) => sum + model[key], 0)
  );
  return { each, rows, seconds, text: `${rows} rows in ${seconds.toFixed(2)} s` };
}

const models = Deno.readTextFileSync(join(folder, "peers.tsv")).trim().split("\n").slice(1).map((
  line,
) => line.split("\t"));
const pathsOf = (list) => list.map(([name]) => join(folder, `${name}.pict`));
const versus = (a, b) => `${a.text}, ${(a.seconds / b.seconds).toFixed(2)}x`;

const pict2 = await pict(pathsOf(models), 2);
row(`${native ? "native" : "Wasm"} PICT, ${models.length} models, strength 2`, pict2.text);
row(
  "  fast, library",
  versus(await total(pathsOf(models), ours({ effort: "fast" })), pict2),
  "PICT's rows, 0.5x",
);
const usual = await total(pathsOf(models), ours({}));
row("  default, library", versus(usual, pict2), "3150 rows, 8x");
row(
  "  default, one command a model",
  versus(
    await total(
      pathsOf(models),
      async (path) => lineCount(await exec(Deno.execPath(), specproof("cases", path))),
    ),
    pict2,
  ),
);
row(
  "  models on which default has more rows than PICT",
  `${usual.each.filter(({ rows }, at) => rows > pict2.each[at].rows).length}`,
  "0",
);
if (Deno.env.get("EFFORT_MAX")) {
  // Each strength, with the column of peers.tsv that has its best published size.
  for (const [strength, column] of [[2, 5], [3, 13]]) {
    const published = models.filter((model) => model[column] && (strength === 2 || model[11]));
    const best = await total(pathsOf(published), ours({ effort: "max", strength }));
    const slowest = Math.max(...best.each.map(({ seconds }) => seconds));
    row(
      `  max at strength ${strength}, the ${published.length} with a published best`,
      `${best.text}, slowest ${slowest.toFixed(1)} s`,
      `under ${published.reduce((sum, model) => sum + Number(model[column]), 0)} rows, 30 s`,
    );
  }
}

const small = pathsOf(models.filter((model) => model[3] === "0" && Number(model[10]) < 1));
const table = (await exec(Deno.execPath(), peer("covertable", "2", ...small))).json;
row(
  `covertable, the ${small.length} small models without rules`,
  `${table.reduce((sum, { rows }) => sum + rows, 0)} rows in ${
    table.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(2)
  } s`,
);
row("  fast, library", (await total(small, ours({ effort: "fast" }))).text);

const triples = pathsOf(models.filter((model) => model[11]));
const pict3 = await pict(triples, 3);
row(`PICT, ${triples.length} models, strength 3`, pict3.text);
row(
  "  default, library",
  versus(await total(triples, ours({ strength: 3 })), pict3),
  "18500 rows, 0.2x",
);

// Fresh models on every run, so that nothing is tuned to them.
const seed = Date.now() % 1e6;
const random = new Random(seed);
using fresh = project();
const freshPaths = Array.from({ length: 12 }, (_, index) => {
  const sizes = Array.from(
    { length: 20 + Math.round(index * 230 / 11) },
    () => 2 + random.below(5),
  );
  const rules = Array.from({ length: 30 + random.below(61) }, () => {
    const columns = new Set();
    for (const count = 2 + random.below(3); columns.size < count;) {
      columns.add(random.below(sizes.length));
    }
    return `${
      [...columns].map((column) => `[p${column}] <> ${random.below(sizes[column])}`).join(" OR ")
    };\n`;
  });
  fresh.write({
    [`${index}.pict`]: [
      ...sizes.map((size, column) => `p${column}: ${[...Array(size).keys()]}\n`),
      ...rules,
    ].join(""),
  });
  return fresh.path(`${index}.pict`);
});
const mine = await total(freshPaths, ours({}));
row(
  `12 random models of 20 to 250 inputs (seed ${seed})`,
  `${mine.text}, slowest ${Math.max(...mine.each.map(({ seconds }) => seconds)).toFixed(2)} s`,
  "1 s each",
);
if (native) {
  const { each } = await total(
    freshPaths,
    async (path) => lineCount(await bounded(native, [path])),
  );
  const ended = [...each.keys()].filter((at) => each[at].seconds < PEER_SECONDS);
  const rowsOf = (list) => ended.reduce((sum, at) => sum + list[at].rows, 0);
  row(
    `  the ${ended.length} that PICT ends within ${PEER_SECONDS} s`,
    `PICT ${rowsOf(each)} rows, ours ${rowsOf(mine.each)}`,
  );
}
