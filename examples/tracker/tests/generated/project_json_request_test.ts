// Written by specproof generate. Checksum 1cd155579dc18f94

import { createProject } from "./project_factory.ts";
import { openTestApp } from "./test_app.ts";
import { createUser } from "./user_factory.ts";
import {
  assertCreated,
  assertListed,
  assertNoMoreQueries,
  assertRemoved,
  assertShown,
  assertStatus,
  assertUnchanged,
  assertUpdated,
} from "./web_support.ts";

Deno.test('GET /api/projects lists what the owner with role "member" may see', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const foreignProject = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", "/api/projects");
  assertListed(reply, { shown: [project], hidden: [foreignProject] });
});

Deno.test('GET /api/projects lists what the owner with role "viewer" may see', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const foreignProject = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", "/api/projects");
  assertListed(reply, { shown: [project], hidden: [foreignProject] });
});

Deno.test('GET /api/projects lists what the owner with role "admin" may see', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", "/api/projects");
  assertListed(reply, { shown: [project] });
});

Deno.test('GET /api/projects lists what a stranger with role "admin" may see', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", "/api/projects");
  assertListed(reply, { shown: [project] });
});

Deno.test("GET /api/projects makes no more queries for 5 records than for 2", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const anotherProject = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const few = await visitor.json("GET", "/api/projects");
  assertListed(few, { shown: [project, anotherProject] });
  const anotherProject2 = await createProject(app.store, { ownerId: account.id });
  const anotherProject3 = await createProject(app.store, { ownerId: account.id });
  const anotherProject4 = await createProject(app.store, { ownerId: account.id });
  const many = await visitor.json("GET", "/api/projects");
  assertListed(many, {
    shown: [project, anotherProject, anotherProject2, anotherProject3, anotherProject4],
  });
  assertNoMoreQueries(many, few);
});

Deno.test('GET /api/projects lacks the record for a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", "/api/projects");
  assertListed(reply, { hidden: [project] });
});

Deno.test('GET /api/projects lacks the record for a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", "/api/projects");
  assertListed(reply, { hidden: [project] });
});

Deno.test("GET /api/projects denies a guest", async () => {
  await using app = await openTestApp();
  await createProject(app.store);
  const visitor = app.guest();
  const reply = await visitor.json("GET", "/api/projects");
  assertStatus(reply, 401);
});

Deno.test('GET /api/projects/:id shows the record to the owner with role "member"', async () => {
  await using app = await openTestApp();
  await createProject(app.store);
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/projects/${project.id}`);
  assertShown(reply, project);
});

Deno.test('GET /api/projects/:id shows the record to the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  await createProject(app.store);
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/projects/${project.id}`);
  assertShown(reply, project);
});

Deno.test('GET /api/projects/:id shows the record to the owner with role "admin"', async () => {
  await using app = await openTestApp();
  await createProject(app.store);
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/projects/${project.id}`);
  assertShown(reply, project);
});

Deno.test('GET /api/projects/:id shows the record to a stranger with role "admin"', async () => {
  await using app = await openTestApp();
  await createProject(app.store);
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store);
  await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/projects/${project.id}`);
  assertShown(reply, project);
});

Deno.test('GET /api/projects/:id denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/projects/${project.id}`);
  assertStatus(reply, 404);
});

Deno.test('GET /api/projects/:id denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/projects/${project.id}`);
  assertStatus(reply, 404);
});

Deno.test("GET /api/projects/:id denies a guest", async () => {
  await using app = await openTestApp();
  const project = await createProject(app.store);
  const visitor = app.guest();
  const reply = await visitor.json("GET", `/api/projects/${project.id}`);
  assertStatus(reply, 401);
});

Deno.test('POST /api/projects stores what the owner with role "member" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", { name: "Aardvark" });
  assertCreated(reply, "Project", { name: "Aardvark", ownerId: account.id });
  assertStatus(reply, 201);
});

Deno.test('POST /api/projects stores what the owner with role "admin" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", { name: "Aardvark" });
  assertCreated(reply, "Project", { name: "Aardvark", ownerId: account.id });
  assertStatus(reply, 201);
});

Deno.test('POST /api/projects stores what a stranger with role "member" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", { name: "Aardvark" });
  assertCreated(reply, "Project", { name: "Aardvark", ownerId: account.id });
  assertStatus(reply, 201);
});

Deno.test('POST /api/projects stores what a stranger with role "admin" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", { name: "Aardvark" });
  assertCreated(reply, "Project", { name: "Aardvark", ownerId: account.id });
  assertStatus(reply, 201);
});

Deno.test("POST /api/projects ignores ownerId in the body", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const rivalUser = await createUser(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", {
    name: "Aardvark",
    ownerId: rivalUser.id,
  });
  assertCreated(reply, "Project", { name: "Aardvark", ownerId: account.id });
  assertStatus(reply, 201);
});

Deno.test("POST /api/projects refuses name left out", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", {});
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /api/projects refuses name of 0 characters", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", { name: "" });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /api/projects refuses name of 41 characters", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", { name: "a".repeat(41) });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /api/projects stores name of 1 character", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", { name: "a" });
  assertCreated(reply, "Project", { name: "a", ownerId: account.id });
  assertStatus(reply, 201);
});

Deno.test("POST /api/projects stores name of 40 characters", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", { name: "a".repeat(40) });
  assertCreated(reply, "Project", { name: "a".repeat(40), ownerId: account.id });
  assertStatus(reply, 201);
});

Deno.test("POST /api/projects refuses a duplicate name", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  await createProject(app.store, { name: "Aardvark", ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", { name: "Aardvark" });
  assertStatus(reply, 409);
  assertUnchanged(reply);
});

Deno.test('POST /api/projects denies the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", { name: "Aardvark" });
  assertStatus(reply, 403);
  assertUnchanged(reply);
});

Deno.test('POST /api/projects denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", "/api/projects", { name: "Aardvark" });
  assertStatus(reply, 403);
  assertUnchanged(reply);
});

Deno.test("POST /api/projects denies a guest", async () => {
  await using app = await openTestApp();
  const visitor = app.guest();
  const reply = await visitor.json("POST", "/api/projects", { name: "Aardvark" });
  assertStatus(reply, 401);
  assertUnchanged(reply);
});

Deno.test('PATCH /api/projects/:id stores what the owner with role "member" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id, name: "Aardvark" });
  await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/projects/${project.id}`, { name: "Iguana" });
  assertUpdated(reply, "Project", project, { name: "Iguana" });
  assertStatus(reply, 200);
});

Deno.test('PATCH /api/projects/:id stores what the owner with role "admin" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id, name: "Aardvark" });
  await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/projects/${project.id}`, { name: "Iguana" });
  assertUpdated(reply, "Project", project, { name: "Iguana" });
  assertStatus(reply, 200);
});

Deno.test('PATCH /api/projects/:id stores what a stranger with role "admin" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { name: "Aardvark" });
  await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/projects/${project.id}`, { name: "Iguana" });
  assertUpdated(reply, "Project", project, { name: "Iguana" });
  assertStatus(reply, 200);
});

Deno.test("PATCH /api/projects/:id ignores ownerId in the body", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id, name: "Aardvark" });
  await createProject(app.store);
  const rivalUser = await createUser(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/projects/${project.id}`, {
    name: "Iguana",
    ownerId: rivalUser.id,
  });
  assertUpdated(reply, "Project", project, { name: "Iguana" });
  assertStatus(reply, 200);
});

Deno.test("PATCH /api/projects/:id refuses name null", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id, name: "Aardvark" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/projects/${project.id}`, { name: null });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("PATCH /api/projects/:id refuses name of 0 characters", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id, name: "Aardvark" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/projects/${project.id}`, { name: "" });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("PATCH /api/projects/:id refuses name of 41 characters", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id, name: "Aardvark" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/projects/${project.id}`, {
    name: "a".repeat(41),
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("PATCH /api/projects/:id refuses a duplicate name", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id, name: "Aardvark" });
  await createProject(app.store, { name: "Iguana", ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/projects/${project.id}`, { name: "Iguana" });
  assertStatus(reply, 409);
  assertUnchanged(reply);
});

Deno.test('PATCH /api/projects/:id denies the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id, name: "Aardvark" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/projects/${project.id}`, { name: "Iguana" });
  assertStatus(reply, 403);
  assertUnchanged(reply);
});

Deno.test('PATCH /api/projects/:id denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { name: "Aardvark" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/projects/${project.id}`, { name: "Iguana" });
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test('PATCH /api/projects/:id denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { name: "Aardvark" });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/projects/${project.id}`, { name: "Iguana" });
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test("PATCH /api/projects/:id denies a guest", async () => {
  await using app = await openTestApp();
  const project = await createProject(app.store, { name: "Aardvark" });
  const visitor = app.guest();
  const reply = await visitor.json("PATCH", `/api/projects/${project.id}`, { name: "Iguana" });
  assertStatus(reply, 401);
  assertUnchanged(reply);
});

Deno.test('DELETE /api/projects/:id removes the record for the owner with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("DELETE", `/api/projects/${project.id}`);
  assertRemoved(reply, "Project", project);
  assertStatus(reply, 204);
});

Deno.test('DELETE /api/projects/:id removes the record for the owner with role "admin"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("DELETE", `/api/projects/${project.id}`);
  assertRemoved(reply, "Project", project);
  assertStatus(reply, 204);
});

Deno.test('DELETE /api/projects/:id removes the record for a stranger with role "admin"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store);
  await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("DELETE", `/api/projects/${project.id}`);
  assertRemoved(reply, "Project", project);
  assertStatus(reply, 204);
});

Deno.test('DELETE /api/projects/:id denies the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("DELETE", `/api/projects/${project.id}`);
  assertStatus(reply, 403);
  assertUnchanged(reply);
});

Deno.test('DELETE /api/projects/:id denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("DELETE", `/api/projects/${project.id}`);
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test('DELETE /api/projects/:id denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("DELETE", `/api/projects/${project.id}`);
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test("DELETE /api/projects/:id denies a guest", async () => {
  await using app = await openTestApp();
  const project = await createProject(app.store);
  const visitor = app.guest();
  const reply = await visitor.json("DELETE", `/api/projects/${project.id}`);
  assertStatus(reply, 401);
  assertUnchanged(reply);
});
