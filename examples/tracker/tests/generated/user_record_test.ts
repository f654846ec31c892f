// Written by specproof generate. Checksum b56f285efaedc1ab

import assert from "node:assert/strict";
import { openStore as openStore2 } from "../../testing.ts";
import { assertDuplicate, openStore } from "./support.ts";
import { createUser } from "./user_factory.ts";

// Because: email is unique
Deno.test("User refuses a second with the same email", async () => {
  await using store = await openStore(openStore2);
  await createUser(store, { email: "ada@example.com" });
  await assertDuplicate(() => createUser(store, { email: "ada@example.com" }), { field: "email" });
});

// Because: email is unique, whatever its case
Deno.test("User refuses a second with the same email in another case", async () => {
  await using store = await openStore(openStore2);
  await createUser(store, { email: "ada@example.com" });
  await assertDuplicate(() => createUser(store, { email: "ADA@EXAMPLE.COM" }), { field: "email" });
});

// Because: email is unique
Deno.test("User stores a second with another email", async () => {
  await using store = await openStore(openStore2);
  await createUser(store, { email: "ada@example.com" });
  assert.deepEqual(
    await store.has("User", (await createUser(store, { email: "ada@example.cob" })).id),
    true,
  );
});
