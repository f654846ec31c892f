import assert from "node:assert/strict";
import { stripTypeScriptTypes } from "node:module";
import { compileContract } from "../../src/contract/compile.ts";
import { instrument } from "../../src/instrument/probes.ts";
import { FLAG } from "../support/project.ts";

const contractsOf = (names) =>
  names.map((name) => compileContract({ ...FLAG["m.contract.json"], target: `m:${name}` }));

/** Runs a script with a probe global of its own, and returns what the probes passed. */
function entriesOf(script) {
  const entries = [];
  const probeGlobal = { enterOf: (_, target) => (...roots) => entries.push([target, ...roots]) };
  new Function("__specproof__", "module", script)(probeGlobal, {});
  return entries;
}

Deno.test("probes TypeScript as it is written, and adds no line before its end", () => {
  const source = `const f = <T,>(flag: T): T => flag as T;
    class A { run(this: A, flag?: boolean): void { "use strict"; } }
    f(true); new A().run(false);`;
  const { text, matches } = instrument("m.ts", source, contractsOf(["f", "A#run"]));
  assert.deepEqual(matches.map(({ error }) => error), [undefined, undefined]);
  assert.equal(text.split("\n")[2], source.split("\n")[2]);
  assert.deepEqual(entriesOf(stripTypeScriptTypes(text)), [[0, true], [1, false]]);
});

Deno.test("finds what CommonJS exports, in each way that it is written", () => {
  const source = `module.exports = function (flag) {};
    module.exports.a = module.exports.b = (flag) => flag;
    module.exports(1); module.exports.b(2);`;
  const { text, hasModuleSyntax } = instrument("m.js", source, contractsOf(["default", "a"]));
  assert.deepEqual([hasModuleSyntax, entriesOf(text)], [false, [[0, 1], [1, 2]]]);
});

Deno.test("probes each of 2,000 functions, with empty statements between them", () => {
  const names = Array.from({ length: 2000 }, (_, index) => `f${index}`);
  const source = names.map((name) => `function ${name}(flag) {};;${name}(true);`).join("\n");
  assert.equal(entriesOf(instrument("m.js", source, contractsOf(names)).text).length, 2000);
});
