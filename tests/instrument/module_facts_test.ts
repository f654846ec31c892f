import assert from "node:assert/strict";
import { calledNames, hasHiddenLoad } from "../../src/instrument/module_facts.ts";
import { parseModule } from "../../src/instrument/parser.ts";
import { lineOfFirstTest } from "../../src/instrument/declared_tests.ts";
import { FLAG, project } from "../support/project.ts";

const HIDDEN_LOADS = [
  "await import(name);",
  "await import /* why */ (`./${name}.ts`);",
  "require('./a.js');",
  "const { createRequire: make } = module;",
  "const Start = globalThis['Worker'];",
  "(0, eval)(text);",
  "new Function(text);",
  "const s = '//'; await import(s);",
];
const MENTIONS = [
  "// starts no Worker, and calls no eval(x)",
  "const help = 'require(\"x\") or import(name)';",
  "await import('./fixed.ts');",
  "let callback: Function;",
  "const pattern = /import(x)/;",
];

Deno.test("only code can hide a load, and a comment or a string cannot", () => {
  for (const code of HIDDEN_LOADS) assert.ok(hasHiddenLoad(parseModule("m.ts", code)), code);
  for (const code of MENTIONS) assert.ok(!hasHiddenLoad(parseModule("m.ts", code)), code);
});

Deno.test("a test file gets the hook exactly when it may load a target", async () => {
  const file = (code, isHooked) =>
    `function never(name, text) { return async () => { ${code}\n}; }
    Deno.test("t", () => { if ("__specproof__" in globalThis !== ${isHooked}) throw new Error("wrong"); });`;
  using p = project({
    ...FLAG,
    "fixed.ts": "",
    ...Object.fromEntries(HIDDEN_LOADS.map((code, at) => [`h${at}_test.ts`, file(code, true)])),
    ...Object.fromEntries(MENTIONS.map((code, at) => [`n${at}_test.ts`, file(code, false)])),
  });
  const { code, text } = await p.test();
  assert.equal(code, 0, text);
});

Deno.test("a declared test is found whatever text surrounds it", () => {
  const lines = {
    "const quote = /\"/;\nDeno.test('a', () => {});": 2,
    "const a = `${`//`}`;\n\nglobalThis.Deno['test']('a', () => {});": 3,
    "const { test: it } = Deno;": 1,
    "export const a = <p>don't</p>;\nimport { it } from 'node:test';": 2,
    "const a = /Deno.test(x)/; // Deno.test": undefined,
    "const name = 'node:test'; pattern.test(name);": undefined,
  };
  for (const [code, line] of Object.entries(lines)) {
    assert.equal(
      lineOfFirstTest(parseModule("m.tsx", code), (specifier) => /test|bdd/.test(specifier)),
      line,
      code,
    );
  }
});

Deno.test("calls are listed in the order of the text", () => {
  const code = "await f.given_a<number>(g()).when_b(`${f.then_c()}`); // f.then_d()";
  assert.deepEqual(calledNames(parseModule("m.ts", code)), ["given_a", "g", "when_b", "then_c"]);
});
