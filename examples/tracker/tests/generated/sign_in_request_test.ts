// Written by specproof generate. Checksum 99ecfd61c1d966b1

import { createProject } from "./project_factory.ts";
import { openTestApp } from "./test_app.ts";
import { createUser } from "./user_factory.ts";
import { assertStatus } from "./web_support.ts";

Deno.test("POST /login signs nobody in with a wrong password", async () => {
  await using app = await openTestApp();
  await createProject(app.store);
  const account = await createUser(app.store);
  const visitor = app.guest();
  await visitor.signIn({ ...account, password: `${account["password"]}x` });
  const reply = await visitor.json("GET", "/api/projects");
  assertStatus(reply, 401);
});

Deno.test("POST /login signs nobody in with an empty password", async () => {
  await using app = await openTestApp();
  await createProject(app.store);
  const account = await createUser(app.store);
  const visitor = app.guest();
  await visitor.signIn({ ...account, password: "" });
  const reply = await visitor.json("GET", "/api/projects");
  assertStatus(reply, 401);
});
