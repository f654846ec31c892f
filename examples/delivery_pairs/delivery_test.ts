import assert from "node:assert/strict";
import { deliver } from "./delivery.ts";

Deno.test("each option works alone", () => {
  assert.deepEqual(deliver(), { days: 5, text: false });
  assert.deepEqual(deliver({ expedited: true }), { days: 1, text: false });
  assert.deepEqual(deliver({ notify: true }), { days: 5, text: true });
});
