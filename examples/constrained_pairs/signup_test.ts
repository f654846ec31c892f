import assert from "node:assert/strict";
import { register } from "./signup.ts";

Deno.test("mails only on request", () => {
  assert.equal(register(12, "personal").mails, 0);
  assert.equal(register(40, "business", { notify: true }).mails, 1);
});

Deno.test("refuses a minor's business account", () => {
  assert.throws(() => register(17, "business"), RangeError);
});
