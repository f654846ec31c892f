import { contract, project } from "../support/project.ts";
import { row } from "./measure.ts";

const shapes = {
  positional: {
    parameters: "age, kind, flag",
    types: "@param {number} age\n@param {string} kind\n@param {boolean} flag",
    call: "r.age, r.kind, r.flag",
    prefix: "",
    target: "15 ns",
  },
  dotted: {
    parameters: "o",
    types: "@param {{ age: number, kind: string, flag: boolean }} o",
    call: "r",
    prefix: "o.",
    target: "70 ns",
  },
};

for (const [name, { parameters, types, call, prefix, target }] of Object.entries(shapes)) {
  const names = ["age", "kind", "flag"].map((input) => `"${prefix}${input}"`);
  using p = project({
    "m.js": `/** ${types} */
      export function f(${parameters}) { return ${prefix}flag ? ${prefix}age : ${prefix}kind.length; }`,
    "m.contract.ts": contract(`export default define("./m.js:f", { inputs: {
      ${
      names[0]
    }: integer(0, 120, { partitions: { minor: [0, 17], adult: [18, 120] }, allowGaps: false, allowOverlaps: false }),
      ${names[1]}: oneOf(["a", "bb", "ccc"]), ${
      names[2]
    }: boolean() }, combinations: { inputs: [${names}], allAllowed: true } });`),
    "m_test.js": `import { f } from "./m.js";
      const rows = Array.from({ length: 1024 }, (_, i) => ({ age: i * 37 % 121, kind: ["a", "bb", "ccc"][i % 3], flag: i % 7 < 3 }));
      function loop(count) { let sum = 0; for (let i = 0; i < count; i++) { const r = rows[i & 1023]; sum = sum + f(${call}) | 0; } return sum; }
      Deno.test("t", () => { loop(1e5); gc(); const early = Deno.memoryUsage().heapUsed, start = performance.now();
        loop(1e8); const ns = (performance.now() - start) / 100; gc();
        console.log("RESULT", ns, Deno.memoryUsage().heapUsed - early); });`,
  });
  const flags = ["--v8-flags=--expose-gc"];
  const read = ({ code, out, text }) => {
    if (code !== 0) throw new Error(text);
    return /RESULT (\S+) (\S+)/.exec(out).slice(1).map(Number);
  };
  const [plain] = read(await p.deno(["test", ...flags]));
  const [probed, growth] = read(await p.run("test", "--criterion", "full-v1", "--", ...flags));
  row(`added per call, three ${name} inputs`, `${(probed - plain).toFixed(1)} ns`, target);
  Deno.removeSync(p.path("m.contract.ts"));
  const [inferred] = read(
    await p.run("test", "--infer", "m.js", "--fail-under", "1", "--", ...flags),
  );
  row("  inferred, with sampling", `${(inferred - plain).toFixed(1)} ns`, target);
  row("  heap growth from 1e5 to 1e8 calls", `${(growth / 1024).toFixed(0)} KiB`, "flat");
}
