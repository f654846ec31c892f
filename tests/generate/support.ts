import assert from "node:assert/strict";
import { contract } from "../support/project.ts";

/** A contract module that also has the builders of `./generate`. Its line 2 is `code`. */
export const declaring = (code) =>
  `import { policy, record, stateMachine } from "@specproof/core/generate"; ${contract(code)}`;

/** Generates, and asserts that the output is formatted, lints, type-checks and verifies. */
export async function generateClean(p, ...flags) {
  const made = await p.json("generate", ...flags);
  assert.equal(made.code, 0, made.text);
  for (const args of [["fmt", "--check"], ["lint"]]) {
    const { code, text } = await p.deno([...args, "tests/generated"]);
    assert.equal(code, 0, text);
  }
  const verified = await p.json("generate", "--verify");
  assert.equal(verified.code, 0, verified.text);
  return verified.json;
}

export const gapsOf = (result) =>
  result.coverage_to_complete.map(({ behavior, limitation }) => `${behavior}: ${limitation}`);
