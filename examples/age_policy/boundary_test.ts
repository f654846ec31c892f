import assert from "node:assert/strict";
import { isAdult } from "./age.ts";

Deno.test("a person of 18 is an adult", () => {
  assert.equal(isAdult(18), true);
});
