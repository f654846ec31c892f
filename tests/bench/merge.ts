import { boolean, define, integer, oneOf } from "../../mod.ts";
import { formatDocument } from "../../src/diagnostics/document.ts";
import { exec, project } from "../support/project.ts";
import { reportOf } from "../support/reports.ts";
import { row, specproof } from "./measure.ts";

const contracts = Array.from({ length: 400 }, (_, at) =>
  define(`src/module_${at}.ts:f`, {
    inputs: {
      n: integer(0, 99),
      kind: oneOf(["a", "b", "c", "d", "e"]),
      size: oneOf([1, 2]),
      on: boolean(),
    },
    combinations: { inputs: ["kind", "size"], allAllowed: true },
  }));
using p = project();
const shards = await Promise.all([0, 1, 2].map(async (at) => {
  const report = await reportOf(
    [
      ...contracts,
      ...contracts.slice(0, 35).map((form) => ({ ...form, target: `${form.target}2` })),
    ],
    "full-v1",
    [{ n: at, kind: "abc"[at], size: 1, on: true }],
  );
  return { text: formatDocument(report), report };
}));
const names = Array.from({ length: 1000 }, (_, at) => `${at}.json`);

async function merge(count, format) {
  names.slice(0, count).filter((name) => !p.exists(name))
    .forEach((name, at) =>
      p.write({ [name]: shards[at % 3].text.replace(shards[at % 3].report.run_id, name) })
    );
  const start = performance.now();
  const command = specproof(
    "report",
    ...names.slice(0, count),
    "--format",
    format,
    "--output",
    "out",
  );
  const { code, err } = await exec("/usr/bin/time", ["-f", "%M", Deno.execPath(), ...command], {
    cwd: p.folder,
  });
  if (code !== 0) throw new Error(err);
  return [performance.now() - start, Number(err.trim().split("\n").at(-1)) / 1024];
}

for (const format of ["human", "html"]) {
  const [time, memory] = await merge(100, format);
  row(
    `100 shards of ${shards[0].report.obligation_count} rows, as ${format}`,
    `${time.toFixed(0)} ms, ${memory.toFixed(0)} MB`,
    "2 s, 300 MB",
  );
}
// Once unmeasured, so that the time to write the shards to disk is no part of it.
await merge(1000, "html").then(() => exec("sync", []));
const [[usual], [tenfold, memory]] = [await merge(100, "html"), await merge(1000, "html")];
row("1,000 shards, as html", `${(tenfold / usual).toFixed(1)}x, ${memory.toFixed(0)} MB`, "12x");
