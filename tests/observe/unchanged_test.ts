// Observing must change nothing that a test can see. Each test here compares with plain Deno.
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5";
import { SEEDED } from "../support/models.ts";
import { CLI, FLAG, project } from "../support/project.ts";

/** The exit status, and the lines that the tests print with the prefix SEEN. */
const outcome = ({ code, out }) => ({ failed: code !== 0, seen: out.match(/^SEEN.*/gm) ?? [] });

async function assertSameAsPlain(p, flags, own = []) {
  const plain = await p.deno(["test", ...flags]);
  const observed = await p.deno(["run", "-A", CLI, "test", ...own, "--", ...flags]);
  assert.deepEqual(outcome(observed), outcome(plain), `${flags.join(" ")}\n${observed.text}`);
  return { plain, observed };
}

const space = fc.constantFrom(" ", "\n", "\r\n  ", "\n\n\t", " /* é😀 */ ");
const expression = fc.constantFrom(
  "boom(a)",
  "1 + boom(a) + boom(b)",
  "b.missing.key",
  "({ key: boom(a) })",
  "[a].map((x) => boom(x))",
  "notDeclared",
  "new Boom(a)",
  "`${boom(a)}`",
);
const FORMS = {
  arrow: (name, list, gap, value) => `const ${name} = (${list}) =>${gap}${value};`,
  block: (name, list, gap, value) => `function ${name}(${list}) {${gap}return ${value}; }`,
  strict: (name, list, gap, value) => `function ${name}(${list}) {"use strict";${gap}${value} }`,
  curried: (name, list, gap, value) => `const ${name} = (${list}) =>${gap}() => ${value};`,
  waiting: (name, list, gap, value) =>
    `async function ${name}(${list}) { await a;${gap}${value}; }`,
};
const generatedModule = fc.record({
  ending: fc.constantFrom("ts", "js", "mjs", "cjs", "cts", "tsx"),
  start: fc.constantFrom("", "\uFEFF", "#!/usr/bin/env deno\n", "// a note\n;"),
  functions: fc.array(
    fc.record({
      form: fc.constantFrom(...Object.keys(FORMS)),
      gap: space,
      after: space,
      expression,
    }),
    { minLength: 1, maxLength: 4 },
  ),
});

function moduleText({ ending, start, functions }) {
  const list = ending.includes("ts") ? "a: boolean, b: any" : "a, b";
  const names = functions.map((_, index) => `f${index}`).join(", ");
  return start +
    "function boom(a) { throw new Error('no'); } class Boom { constructor(a) { boom(a); } }" +
    functions.map(({ form, gap, after, expression }, index) =>
      after + FORMS[form](`f${index}`, list, gap, expression)
    ).join("") +
    (ending.startsWith("c")
      ? `module.exports = { ${names} };`
      : `export default { ${names} }; // end`);
}

Deno.test("generated modules give the stack traces and the line coverage of a plain run", async () => {
  const modules = await fc.sample(generatedModule, { ...SEEDED, numRuns: 60 });
  const files = modules.map(({ ending }, index) => `m${index}.${ending}`);
  const { flag } = FLAG["m.contract.json"].inputs;
  using p = project({
    ...Object.fromEntries(modules.map((module, index) => [files[index], moduleText(module)])),
    "all.contract.json": modules.flatMap(({ functions }, index) =>
      functions.map((_, position) => ({
        target: `./${files[index]}:f${position}`,
        inputs: { a: flag, b: { kind: "present" } },
      }))
    ),
    "m_test.js": files.map((file, index) => `import m${index} from "./${file}";`).join("\n") + `
      // Deno applies no map to CommonJS that a hook gives it, so only its lines can be promised.
      const positions = (error) => error.stack.replace(/(\\.c[jt]s:\\d+):\\d+/g, "$1");
      Deno.test("t", async () => {
        for (const f of [${files.map((_, index) => `m${index}`)}].flatMap(Object.values)) {
          try { await (await f(true, {}))(); } catch (error) { console.log("SEEN", JSON.stringify(positions(error))); }
        }
      });`,
  });
  const count = modules.flatMap(({ functions }) => functions).length;
  const { plain } = await assertSameAsPlain(p, ["-R", "--no-check"]);
  assert.equal(outcome(plain).seen.length, count);
  const report = JSON.parse(p.read(".specproof/coverage.json"));
  assert.deepEqual([report.integrity, Object.values(report.calls)], [true, Array(count).fill(1)]);

  await p.deno(["test", "-R", "--no-check", "--coverage=plain"]);
  await p.run("test", "--", "-R", "--no-check", "--coverage=seen");
  assert.equal(p.read("seen/lcov.info"), p.read("plain/lcov.info"));
});

Deno.test("JavaScript with a source map of its own keeps its positions", async () => {
  // The map has one segment at the start, and one at `new`, which is in column 34.
  const map = { version: 3, sources: ["src/a.ts"], names: [], mappings: "AAAA,iCAIE" };
  const code = "export function f(flag) { return new Error().stack; }\n//# sourceMappingURL=";
  using p = project({
    "inline.js": `${code}data:application/json;base64,${btoa(JSON.stringify(map))}`,
    "apart.js": `${code}maps/apart.js.map`,
    "maps/apart.js.map": map,
    "m.contract.json": ["inline", "apart"].map((name) => ({
      ...FLAG["m.contract.json"],
      target: `./${name}.js:f`,
    })),
    "m_test.js": `import * as a from "./inline.js"; import * as b from "./apart.js";
      for (const { f } of [a, b]) console.log("SEEN", f(true).split("\\n")[1]);`,
  });
  const { plain } = await assertSameAsPlain(p, ["-R"]);
  assert.match(outcome(plain).seen[0], /a\.ts:5:3/);
});

Deno.test("generated flags mean what they mean to Deno", async () => {
  using p = project({
    ...FLAG,
    "other.json": {
      permissions: { default: { read: ["./out"] } },
      test: { permissions: "default" },
    },
    "m_test.ts": `import { f } from "./m.ts";
      Deno.test("-A t", () => {
        const paths = [undefined, "out/a", "m.ts"];
        const states = ["read", "write"].flatMap((name) => paths.map((path) => Deno.permissions.querySync({ name, path }).state));
        console.log("SEEN", f(true), Deno.args, states.join(), Deno.permissions.querySync({ name: "net" }).state);
      });`,
  });
  const letters = fc.shuffledSubarray([..."ARWNPu"], { minLength: 1, maxLength: 3 });
  const ending = fc.constantFrom(
    "",
    "",
    "=out",
    "out",
    "=",
    "c other.json",
    "cother.json",
    "c=other.json",
  );
  const cluster = fc.tuple(letters, ending).map(([some, end]) => `-${some.join("")}${end}`);
  const long = fc.constantFrom(
    "--filter -A",
    "--allow-read",
    "--allow-write=out,m.ts",
    "--deny-write",
    "--config other.json",
    "--coverage-threshold 5",
    "--v8-flags=--disallow-code-generation-from-strings",
  );
  const line = fc.array(fc.oneof({ arbitrary: cluster, weight: 2 }, long), {
    minLength: 1,
    maxLength: 2,
  });
  const known = [["-Au"], ["-Ru"], ["-Ac other.json"], ["-c other.json"], ["-R -- -A"]];
  for (const parts of [...known, ...await fc.sample(line, { ...SEEDED, numRuns: 25 })]) {
    await assertSameAsPlain(p, ["--no-check", ...parts.join(" ").split(" ")]);
  }
});

Deno.test("a recursion that fits in a plain run fits here, and an overflow is the tests' own RangeError", async () => {
  using p = project({
    "m.ts": `export const seen = { depth: 0 };
      export function count(n: number, a: boolean, b: string, c = 1, d = 2, e = 3): number {
        seen.depth++;
        return n === 0 ? 0 : 1 + count(n - 1, a, b);
      }`,
    "m_test.ts": `import { count, seen } from "./m.ts";
      Deno.test("t", () => {
        try { count(1e7, true, "x"); } catch (error) { console.log("SEEN", error instanceof RangeError); }
        console.log("DEPTH", seen.depth);
      });`,
  });
  const depths = async (...flags) => {
    const runs = await assertSameAsPlain(p, ["--no-check", ...flags], ["--infer", "m.ts"]);
    return [runs.plain, runs.observed].map(({ out }) => Number(/DEPTH (\d+)/.exec(out)[1]));
  };
  // Without the optimizer, depths repeat exactly.
  const [plain, observed] = await depths("--v8-flags=--jitless");
  assert.ok(observed >= plain * 1.3, `${observed} against ${plain}`);
  const [plainAtOwnSize, observedAtOwnSize] = await depths("--v8-flags=--jitless,--stack-size=900");
  assert.ok(Math.abs(observedAtOwnSize - plainAtOwnSize) < 20, "A probe enlarges the frame");
});

Deno.test("a probe runs no hook on Error, writes to no built-in, and keeps no argument alive", async () => {
  using p = project({
    "m.ts": `export function f(flag: boolean, o: { on?: boolean }) { return flag && o.on; }`,
    "m_test.ts": `import { f } from "./m.ts";
      let touches = 0;
      Error.prepareStackTrace = () => touches++;
      Object.defineProperty(Error, "stackTraceLimit", { get: () => 10, set: () => touches++ });
      for (const builtIn of [Error, Object, Object.prototype, Array.prototype, JSON, Map.prototype]) Object.freeze(builtIn);
      Deno.test("t", async () => {
        const held = new WeakRef({ on: true });
        f(true, held.deref());
        await new Promise((resolve) => setTimeout(resolve));
        gc();
        console.log("SEEN", touches, held.deref());
      });`,
  });
  const flags = ["--no-check", "--v8-flags=--expose-gc,--disallow-code-generation-from-strings"];
  const { observed } = await assertSameAsPlain(p, flags, ["--infer", "m.ts"]);
  assert.deepEqual(outcome(observed).seen, ["SEEN 0 undefined"]);
  assert.equal(JSON.parse(p.read(".specproof/coverage.json")).exercised[0].first_hit.test_line, 8);
});

Deno.test("observe() works where code may not be made from strings, and where Error is frozen", async () => {
  using p = project({
    "m_test.ts": `import { boolean, define, observe } from "@specproof/core";
      Object.freeze(Error);
      const f = (flag) => flag;
      const test = observe(define(f, { inputs: { flag: boolean() } }), f, (f) => [f(true), f(false)], { failOnMissing: true });
      Deno.test("t", test);`,
  });
  const { code, text } = await p.deno([
    "test",
    "--no-check",
    "--v8-flags=--disallow-code-generation-from-strings",
  ]);
  assert.equal(code, 0, text);
});

Deno.test("a coverage threshold fails the run exactly when it fails a plain one", async () => {
  const strict = { coverage: { thresholds: { lines: 100 } } };
  using p = project({
    ...FLAG,
    "deno.json": strict,
    "loose.json": {},
    "m.ts": `${FLAG["m.ts"]}export function unused() {\n  return 1;\n}\n`,
  });
  const failures = [];
  for (
    const flags of ["", "--coverage-threshold=1", "--no-config", "-c loose.json", "-c deno.json"]
  ) {
    const all = ["--no-check", "--clean", "--coverage", ...flags.split(" ").filter(Boolean)];
    failures.push(outcome((await assertSameAsPlain(p, all)).plain).failed);
  }
  assert.deepEqual(failures, [true, false, false, false, true]);
});

Deno.test("a module that is also imported as text or bytes is probed, and its text is not", async () => {
  using p = project({
    ...FLAG,
    "m.ts": `\uFEFF${FLAG["m.ts"]}// é`,
    "m_test.ts": `import text from "./m.ts" with { type: "text" }; import { f } from "./m.ts";
      import bytes from "./m.ts" with { type: "bytes" };
      console.log("SEEN", f(true), f(false), JSON.stringify(text), bytes.join());`,
  });
  const { observed } = await assertSameAsPlain(p, ["--no-check", "--unstable-raw-imports"]);
  assert.match(observed.out, /2 of 2 planned inputs exercised \(100%\)/);
});
