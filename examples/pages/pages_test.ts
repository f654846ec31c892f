import assert from "node:assert/strict";
import { initials, paginate } from "./pages.ts";

Deno.test("the last page holds what is left", () => {
  assert.deepEqual(paginate(["a", "b", "c"], 2), [["a", "b"], ["c"]]);
});

Deno.test("initials are the first letter of each word", () => {
  assert.equal(initials("Ada Lovelace"), "AL");
});
