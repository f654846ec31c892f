// 3,000 modules of three functions each, all of which the tests call once.
import { project } from "../support/project.ts";
import { row } from "./measure.ts";

const files = {};
for (let folder = 0; folder < 60; folder++) {
  let tests = "";
  for (let module = 0; module < 50; module++) {
    const names = ["a", "b", "c"].map((letter) => `${letter}${folder}x${module}`);
    files[`src/p${folder}/m${module}.ts`] = names.map((name, position) =>
      `export function ${name}(size: number, mode: "on" | "off", options: { loud?: boolean; label?: string } = {}) {
        if (size > ${folder * 150 + module * 3 + position + 2}) return "large";
        if (options.loud && mode === "off") return "x".repeat(size);
        return options.label?.startsWith("${name}") ? 1 : 0;
      }\n`
    ).join("");
    tests += `import { ${names} } from "./m${module}.ts";
      Deno.test("m${module}", () => { ${names.map((name) => `${name}(1, "on");`).join(" ")} });\n`;
  }
  files[`src/p${folder}/all_test.ts`] = tests;
}
using p = project(files);

for (
  const line of [
    "test --infer src -- --no-check",
    "report",
    "report --format html --output page.html",
    "suggest",
  ]
) {
  const start = performance.now();
  const { code, err } = await p.run(...line.split(" "));
  if (code !== 0) throw new Error(err);
  row(line, `${((performance.now() - start) / 1000).toFixed(1)} s`);
}
for (const [name, target] of [[".specproof/coverage.json", "25 MB"], ["page.html", "5 MB"]]) {
  row(name, `${(Deno.statSync(p.path(name)).size / 1e6).toFixed(1)} MB`, target);
}
