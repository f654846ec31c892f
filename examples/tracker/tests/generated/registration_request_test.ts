// Written by specproof generate. Checksum 60a713976a1f20f5

import { openTestApp } from "./test_app.ts";
import { createUser } from "./user_factory.ts";
import {
  assertCreated,
  assertForm,
  assertStatus,
  assertUnchanged,
  derivedFrom,
} from "./web_support.ts";

Deno.test("GET /register shows the form to a guest", async () => {
  await using app = await openTestApp();
  const visitor = app.guest();
  const reply = await visitor.html("GET", "/register");
  assertForm(reply, ["email", "password"]);
});

Deno.test("POST /register stores what a guest sends", async () => {
  await using app = await openTestApp();
  const visitor = app.guest();
  const reply = await visitor.html("POST", "/register", {
    email: "aardvark@example.com",
    password: "Bison 2027",
  });
  assertCreated(reply, "User", {
    email: "aardvark@example.com",
    passwordHash: derivedFrom("Bison 2027"),
    role: "member",
  });
  assertStatus(await visitor.follow(reply), 200);
  await app.signIn({ email: "aardvark@example.com", password: "Bison 2027" });
});

Deno.test("POST /register ignores role in the body", async () => {
  await using app = await openTestApp();
  const visitor = app.guest();
  const reply = await visitor.html("POST", "/register", {
    email: "aardvark@example.com",
    password: "Bison 2027",
    role: "admin",
  });
  assertCreated(reply, "User", {
    email: "aardvark@example.com",
    passwordHash: derivedFrom("Bison 2027"),
    role: "member",
  });
  assertStatus(await visitor.follow(reply), 200);
  await app.signIn({ email: "aardvark@example.com", password: "Bison 2027" });
});

Deno.test("POST /register refuses email left out", async () => {
  await using app = await openTestApp();
  const visitor = app.guest();
  const reply = await visitor.html("POST", "/register", { password: "Bison 2027" });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /register refuses email not in its format", async () => {
  await using app = await openTestApp();
  const visitor = app.guest();
  const reply = await visitor.html("POST", "/register", {
    email: "adaxexample.com",
    password: "Bison 2027",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /register refuses password left out", async () => {
  await using app = await openTestApp();
  const visitor = app.guest();
  const reply = await visitor.html("POST", "/register", { email: "aardvark@example.com" });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /register refuses password of 7 characters", async () => {
  await using app = await openTestApp();
  const visitor = app.guest();
  const reply = await visitor.html("POST", "/register", {
    email: "aardvark@example.com",
    password: "aaaaaaa",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /register stores password of 8 characters", async () => {
  await using app = await openTestApp();
  const visitor = app.guest();
  const reply = await visitor.html("POST", "/register", {
    email: "aardvark@example.com",
    password: "aaaaaaaa",
  });
  assertCreated(reply, "User", {
    email: "aardvark@example.com",
    passwordHash: derivedFrom("aaaaaaaa"),
    role: "member",
  });
  assertStatus(await visitor.follow(reply), 200);
  await app.signIn({ email: "aardvark@example.com", password: "aaaaaaaa" });
});

Deno.test("POST /register refuses a duplicate email", async () => {
  await using app = await openTestApp();
  await createUser(app.store, { email: "aardvark@example.com" });
  const visitor = app.guest();
  const reply = await visitor.html("POST", "/register", {
    email: "aardvark@example.com",
    password: "Bison 2027",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /register refuses a duplicate email in another case", async () => {
  await using app = await openTestApp();
  await createUser(app.store, { email: "aardvark@example.com" });
  const visitor = app.guest();
  const reply = await visitor.html("POST", "/register", {
    email: "AARDVARK@EXAMPLE.COM",
    password: "Bison 2027",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});
