// SpecProof's contracts for its own pure modules. `deno task self` gates on baseline.json.
import { boolean, define, exclude, oneOf } from "../../mod.ts";

const otherInputs = exclude("Drawn by the property tests");
const kinds = ["string", "integer", "number", "bigint", "boolean", "null", "undefined", "symbol"];
const samples = [...kinds, "date", "sized", "present"];
const outcome = () => oneOf(["returns", "matches", "throws"]);
const ordered = () => oneOf(["integer", "number", "date", "sized"]);
const effort = () => oneOf(["fast", "default", "max"], { default: "default" });

export default [
  define("../../src/contract/value.ts:fromTyped", { inputs: { "typed.kind": oneOf(kinds) } }),
  define("../../src/contract/value.ts:showValue", {
    inputs: { "typed.kind": oneOf([...samples, "partition", "category"]) },
  }),
  define("../../src/contract/sample.ts:buildSample", { inputs: { "sample.kind": oneOf(samples) } }),
  define("../../src/codegen/literal.ts:sampleCode", {
    inputs: { "sample.kind": oneOf(samples) },
    otherInputs,
  }),
  define("../../src/contract/outcome.ts:canAgree", {
    inputs: { "a.kind": outcome(), "b.kind": outcome() },
    combinations: { inputs: ["a.kind", "b.kind"], allAllowed: true },
  }),
  define("../../src/contract/domains/relation.ts:samplesInOrder", {
    inputs: {
      "left.sample.kind": ordered(),
      "right.sample.kind": ordered(),
      order: oneOf([0, 1, 2]),
    },
    combinations: { inputs: ["left.sample.kind", "right.sample.kind", "order"], allAllowed: true },
  }),
  define("../../src/covering/cover.ts:cover", {
    inputs: { "options.effort": effort() },
    otherInputs,
  }),
  define("../../src/plan/layout.ts:layOut", {
    inputs: {
      criterion: oneOf([
        "input-basics-v1",
        "pairwise-finite-v1",
        "pairwise-partitions-v1",
        "full-v1",
      ]),
      "contract.form.inferred": boolean({ default: false }),
    },
  }),
  define("../../src/suggest/cases.ts:cases", {
    inputs: {
      "options.strength": oneOf([undefined, 1, 2, 3, 4, 5, 6, "all"]),
      "options.effort": effort(),
    },
    otherInputs,
  }),
];
