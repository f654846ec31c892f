import assert from "node:assert/strict";
import balance, { Account, fee, label } from "./account.ts";

Deno.test("every kind of target is seen", async () => {
  assert.equal(Account.open(true).close(false), false);
  assert.equal(label(true), "Acct");
  assert.equal(fee(true), 9);
  assert.equal(await balance(true), 90);
});
