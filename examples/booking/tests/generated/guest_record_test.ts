// Written by specproof generate. Checksum c60b4c515b2efa91

import assert from "node:assert/strict";
import { openHotel } from "../../src/store.ts";
import { validateGuest } from "../../src/validate.ts";
import { buildGuest, createGuest } from "./guest_factory.ts";
import { assertAccepts, assertDuplicate, assertRefuses, normalized, openStore } from "./support.ts";

Deno.test("Guest accepts its factory's sample", async () => {
  await assertAccepts(validateGuest, buildGuest());
});

// Because: email is a valid email
// Because: age is at most 120
Deno.test("Guest accepts email in its format; age 120", async () => {
  await assertAccepts(validateGuest, { ...buildGuest(), email: "ada@example.com", age: 120 });
});

// Because: name has at least 2 characters
// Because: age is optional
Deno.test("Guest accepts name of 2 characters; age left out", async () => {
  await assertAccepts(validateGuest, { ...buildGuest(), name: "aa" });
});

// Because: name has at most 40 characters
// Because: age is optional
// Because: age is at least 18
Deno.test("Guest accepts name of 40 characters; age present; age 18", async () => {
  await assertAccepts(validateGuest, { ...buildGuest(), name: "a".repeat(40), age: 18 });
});

// Because: name is required
Deno.test("Guest rejects name left out", async () => {
  await assertRefuses(validateGuest, { ...buildGuest(), name: undefined }, { field: "name" });
});

// Because: name is required
Deno.test("Guest rejects name null", async () => {
  await assertRefuses(validateGuest, { ...buildGuest(), name: null }, { field: "name" });
});

// Because: name has at least 2 characters
Deno.test("Guest rejects name of 1 character", async () => {
  await assertRefuses(validateGuest, { ...buildGuest(), name: "a" }, { field: "name" });
});

// Because: name has at least 2 characters
Deno.test("Guest rejects name of only spaces", async () => {
  await assertRefuses(validateGuest, { ...buildGuest(), name: "  " }, { field: "name" });
});

// Because: name has at most 40 characters
Deno.test("Guest rejects name of 41 characters", async () => {
  await assertRefuses(validateGuest, { ...buildGuest(), name: "a".repeat(41) }, { field: "name" });
});

// Because: name is none of "admin"
Deno.test('Guest rejects name "admin"', async () => {
  await assertRefuses(validateGuest, { ...buildGuest(), name: "admin" }, { field: "name" });
});

// Because: email is required
Deno.test("Guest rejects email left out", async () => {
  await assertRefuses(validateGuest, { ...buildGuest(), email: undefined }, { field: "email" });
});

// Because: email is required
Deno.test("Guest rejects email null", async () => {
  await assertRefuses(validateGuest, { ...buildGuest(), email: null }, { field: "email" });
});

// Because: email is a valid email
Deno.test("Guest rejects email not in its format", async () => {
  await assertRefuses(validateGuest, { ...buildGuest(), email: "adaxexample.com" }, {
    field: "email",
  });
});

// Because: age is a whole number
Deno.test("Guest rejects age with a fraction", async () => {
  await assertRefuses(validateGuest, { ...buildGuest(), age: 18.5 }, { field: "age" });
});

// Because: age is at least 18
Deno.test("Guest rejects age 17", async () => {
  await assertRefuses(validateGuest, { ...buildGuest(), age: 17 }, { field: "age" });
});

// Because: age is at most 120
Deno.test("Guest rejects age 121", async () => {
  await assertRefuses(validateGuest, { ...buildGuest(), age: 121 }, { field: "age" });
});

// Because: name is normalized by trim
Deno.test("Guest normalizes name by trim", async () => {
  assert.deepEqual(
    await normalized(validateGuest, { ...buildGuest(), name: " name " }, "name"),
    "name",
  );
});

// Because: email is normalized by lowercase
Deno.test("Guest normalizes email by lowercase", async () => {
  assert.deepEqual(
    await normalized(validateGuest, { ...buildGuest(), email: "ADA@EXAMPLE.COM" }, "email"),
    "ada@example.com",
  );
});

// Because: email is unique
Deno.test("Guest refuses a second with the same email", async () => {
  await using store = await openStore(openHotel);
  await createGuest(store, { email: "ada@example.com" });
  await assertDuplicate(() => createGuest(store, { email: "ada@example.com" }), { field: "email" });
});

// Because: email is unique
Deno.test("Guest stores a second with another email", async () => {
  await using store = await openStore(openHotel);
  await createGuest(store, { email: "ada@example.com" });
  assert.deepEqual(
    await store.has("Guest", (await createGuest(store, { email: "ada@example.cob" })).id),
    true,
  );
});
