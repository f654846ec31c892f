import assert from "node:assert/strict";
import { isAdult } from "./age.ts";

Deno.test("children are not adults", () => {
  for (const age of [0, 1, 17]) assert.equal(isAdult(age), false);
});

Deno.test("the very old are adults", () => {
  for (const age of [119, 120]) assert.equal(isAdult(age), true);
});
