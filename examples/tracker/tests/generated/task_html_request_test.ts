// Written by specproof generate. Checksum 03e90d17f7c15781

import { createProject } from "./project_factory.ts";
import { createTask } from "./task_factory.ts";
import { openTestApp } from "./test_app.ts";
import { createUser } from "./user_factory.ts";
import {
  assertCreated,
  assertEscaped,
  assertForm,
  assertListed,
  assertNoMoreQueries,
  assertRedirect,
  assertRemoved,
  assertStatus,
  assertUnchanged,
  assertUpdated,
} from "./web_support.ts";

Deno.test('GET /projects/:projectId/tasks lists what the owner with role "member" may see', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id, title: "Aardvark" });
  const project2 = await createProject(app.store, { ownerId: account.id });
  const unrelatedTask = await createTask(app.store, { projectId: project2.id, title: "Bison" });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks`);
  assertListed(reply, { shown: [task], hidden: [unrelatedTask], by: "title" });
});

Deno.test('GET /projects/:projectId/tasks lists what the owner with role "viewer" may see', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id, title: "Aardvark" });
  const project2 = await createProject(app.store, { ownerId: account.id });
  const unrelatedTask = await createTask(app.store, { projectId: project2.id, title: "Bison" });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks`);
  assertListed(reply, { shown: [task], hidden: [unrelatedTask], by: "title" });
});

Deno.test('GET /projects/:projectId/tasks lists what the owner with role "admin" may see', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id, title: "Aardvark" });
  const project2 = await createProject(app.store, { ownerId: account.id });
  const unrelatedTask = await createTask(app.store, { projectId: project2.id, title: "Bison" });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks`);
  assertListed(reply, { shown: [task], hidden: [unrelatedTask], by: "title" });
});

Deno.test('GET /projects/:projectId/tasks lists what a stranger with role "admin" may see', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store);
  const task = await createTask(app.store, { projectId: project.id, title: "Aardvark" });
  const unrelatedTask = await createTask(app.store, { title: "Bison" });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks`);
  assertListed(reply, { shown: [task], hidden: [unrelatedTask], by: "title" });
});

Deno.test("GET /projects/:projectId/tasks makes no more queries for 5 records than for 2", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id, title: "Aardvark" });
  const anotherTask = await createTask(app.store, { projectId: project.id, title: "Bison" });
  const visitor = await app.signIn(account);
  const few = await visitor.html("GET", `/projects/${project.id}/tasks`);
  assertListed(few, { shown: [task, anotherTask], by: "title" });
  const anotherTask2 = await createTask(app.store, { projectId: project.id, title: "Cheetah" });
  const anotherTask3 = await createTask(app.store, { projectId: project.id, title: "Dolphin" });
  const anotherTask4 = await createTask(app.store, { projectId: project.id, title: "Egret" });
  const many = await visitor.html("GET", `/projects/${project.id}/tasks`);
  assertListed(many, {
    shown: [task, anotherTask, anotherTask2, anotherTask3, anotherTask4],
    by: "title",
  });
  assertNoMoreQueries(many, few);
});

Deno.test("GET /projects/:projectId/tasks shows markup in a text as text", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  await createTask(app.store, { projectId: project.id, title: "<xmp>" });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks`);
  assertEscaped(reply, "<xmp>");
});

Deno.test('GET /projects/:projectId/tasks denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store);
  await createTask(app.store, { projectId: project.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks`);
  assertStatus(reply, 404);
});

Deno.test('GET /projects/:projectId/tasks denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store);
  await createTask(app.store, { projectId: project.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks`);
  assertStatus(reply, 404);
});

Deno.test("GET /projects/:projectId/tasks denies a guest", async () => {
  await using app = await openTestApp();
  const project = await createProject(app.store);
  await createTask(app.store, { projectId: project.id });
  const account = await createUser(app.store);
  const visitor = app.guest();
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks`);
  assertRedirect(reply, "/login");
  assertRedirect(await visitor.signIn(account, reply), `/projects/${project.id}/tasks`);
});

Deno.test('GET /tasks/:id shows the record to the owner with role "member"', async () => {
  await using app = await openTestApp();
  await createTask(app.store, { title: "Bison" });
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id, title: "Aardvark" });
  await createTask(app.store, { title: "Cheetah" });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}`);
  assertListed(reply, { shown: [task], by: "title" });
});

Deno.test('GET /tasks/:id shows the record to the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  await createTask(app.store, { title: "Bison" });
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id, title: "Aardvark" });
  await createTask(app.store, { title: "Cheetah" });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}`);
  assertListed(reply, { shown: [task], by: "title" });
});

Deno.test('GET /tasks/:id shows the record to the owner with role "admin"', async () => {
  await using app = await openTestApp();
  await createTask(app.store, { title: "Bison" });
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id, title: "Aardvark" });
  await createTask(app.store, { title: "Cheetah" });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}`);
  assertListed(reply, { shown: [task], by: "title" });
});

Deno.test('GET /tasks/:id shows the record to a stranger with role "admin"', async () => {
  await using app = await openTestApp();
  await createTask(app.store, { title: "Bison" });
  const account = await createUser(app.store, { role: "admin" });
  const task = await createTask(app.store, { title: "Aardvark" });
  await createTask(app.store, { title: "Cheetah" });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}`);
  assertListed(reply, { shown: [task], by: "title" });
});

Deno.test("GET /tasks/:id shows markup in a text as text", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id, title: "<xmp>" });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}`);
  assertEscaped(reply, "<xmp>");
});

Deno.test('GET /tasks/:id denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const task = await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}`);
  assertStatus(reply, 404);
});

Deno.test('GET /tasks/:id denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const task = await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}`);
  assertStatus(reply, 404);
});

Deno.test("GET /tasks/:id denies a guest", async () => {
  await using app = await openTestApp();
  const task = await createTask(app.store);
  const account = await createUser(app.store);
  const visitor = app.guest();
  const reply = await visitor.html("GET", `/tasks/${task.id}`);
  assertRedirect(reply, "/login");
  assertRedirect(await visitor.signIn(account, reply), `/tasks/${task.id}`);
});

Deno.test('GET /projects/:projectId/tasks/new shows the form to the owner with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks/new`);
  assertForm(reply, ["title", "priority", "status", "due"]);
});

Deno.test('GET /projects/:projectId/tasks/new shows the form to the owner with role "admin"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks/new`);
  assertForm(reply, ["title", "priority", "status", "due"]);
});

Deno.test('GET /projects/:projectId/tasks/new shows the form to a stranger with role "admin"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks/new`);
  assertForm(reply, ["title", "priority", "status", "due"]);
});

Deno.test('GET /projects/:projectId/tasks/new denies the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks/new`);
  assertStatus(reply, 403);
});

Deno.test('GET /projects/:projectId/tasks/new denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks/new`);
  assertStatus(reply, 404);
});

Deno.test('GET /projects/:projectId/tasks/new denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks/new`);
  assertStatus(reply, 404);
});

Deno.test("GET /projects/:projectId/tasks/new denies a guest", async () => {
  await using app = await openTestApp();
  const project = await createProject(app.store);
  const account = await createUser(app.store);
  const visitor = app.guest();
  const reply = await visitor.html("GET", `/projects/${project.id}/tasks/new`);
  assertRedirect(reply, "/login");
  assertRedirect(await visitor.signIn(account, reply), `/projects/${project.id}/tasks/new`);
});

Deno.test('POST /projects/:projectId/tasks stores what the owner with role "member" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const created = assertCreated(reply, "Task", {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  assertRedirect(reply, `/tasks/${created.id}`);
});

Deno.test('POST /projects/:projectId/tasks stores what the owner with role "admin" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const created = assertCreated(reply, "Task", {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  assertRedirect(reply, `/tasks/${created.id}`);
});

Deno.test('POST /projects/:projectId/tasks stores what a stranger with role "admin" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const created = assertCreated(reply, "Task", {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  assertRedirect(reply, `/tasks/${created.id}`);
});

Deno.test("POST /projects/:projectId/tasks ignores projectId, authorId in the body", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const rivalProject = await createProject(app.store);
  const rivalUser = await createUser(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: rivalProject.id,
    authorId: rivalUser.id,
  });
  const created = assertCreated(reply, "Task", {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  assertRedirect(reply, `/tasks/${created.id}`);
});

Deno.test("POST /projects/:projectId/tasks does without priority, status, due", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, { title: "Aardvark" });
  const created = assertCreated(reply, "Task", {
    title: "Aardvark",
    priority: 3,
    status: "open",
    projectId: project.id,
    authorId: account.id,
  });
  assertRedirect(reply, `/tasks/${created.id}`);
});

Deno.test("POST /projects/:projectId/tasks refuses title left out", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /projects/:projectId/tasks refuses title of 0 characters", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /projects/:projectId/tasks refuses title of 81 characters", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "a".repeat(81),
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /projects/:projectId/tasks refuses priority with a fraction", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1.5,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /projects/:projectId/tasks refuses priority 0", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 0,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /projects/:projectId/tasks refuses priority 6", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 6,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /projects/:projectId/tasks refuses status not in its list", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "other",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /projects/:projectId/tasks stores title of 1 character; priority 1", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "a",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const created = assertCreated(reply, "Task", {
    title: "a",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  assertRedirect(reply, `/tasks/${created.id}`);
});

Deno.test("POST /projects/:projectId/tasks stores title of 80 characters; priority 5", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "a".repeat(80),
    priority: 5,
    status: "done",
    due: "2000-01-01",
  });
  const created = assertCreated(reply, "Task", {
    title: "a".repeat(80),
    priority: 5,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  assertRedirect(reply, `/tasks/${created.id}`);
});

Deno.test('POST /projects/:projectId/tasks denies the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 403);
  assertUnchanged(reply);
});

Deno.test('POST /projects/:projectId/tasks denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test('POST /projects/:projectId/tasks denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test("POST /projects/:projectId/tasks denies a guest", async () => {
  await using app = await openTestApp();
  const project = await createProject(app.store);
  const visitor = app.guest();
  const reply = await visitor.html("POST", `/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertRedirect(reply, "/login");
  assertUnchanged(reply);
});

Deno.test('GET /tasks/:id/edit shows the form to the owner with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}/edit`);
  assertForm(reply, ["title", "priority", "status", "due"]);
});

Deno.test('GET /tasks/:id/edit shows the form to the owner with role "admin"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}/edit`);
  assertForm(reply, ["title", "priority", "status", "due"]);
});

Deno.test('GET /tasks/:id/edit shows the form to a stranger with role "admin"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const task = await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}/edit`);
  assertForm(reply, ["title", "priority", "status", "due"]);
});

Deno.test('GET /tasks/:id/edit denies the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}/edit`);
  assertStatus(reply, 403);
});

Deno.test('GET /tasks/:id/edit denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const task = await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}/edit`);
  assertStatus(reply, 404);
});

Deno.test('GET /tasks/:id/edit denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const task = await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("GET", `/tasks/${task.id}/edit`);
  assertStatus(reply, 404);
});

Deno.test("GET /tasks/:id/edit denies a guest", async () => {
  await using app = await openTestApp();
  const task = await createTask(app.store);
  const account = await createUser(app.store);
  const visitor = app.guest();
  const reply = await visitor.html("GET", `/tasks/${task.id}/edit`);
  assertRedirect(reply, "/login");
  assertRedirect(await visitor.signIn(account, reply), `/tasks/${task.id}/edit`);
});

Deno.test('POST /tasks/:id stores what the owner with role "member" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, {
    projectId: project.id,
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertUpdated(reply, "Task", task, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(await visitor.follow(reply), 200);
});

Deno.test('POST /tasks/:id stores what the owner with role "admin" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, {
    projectId: project.id,
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertUpdated(reply, "Task", task, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(await visitor.follow(reply), 200);
});

Deno.test('POST /tasks/:id stores what a stranger with role "admin" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const task = await createTask(app.store, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertUpdated(reply, "Task", task, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(await visitor.follow(reply), 200);
});

Deno.test("POST /tasks/:id ignores projectId, authorId in the body", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, {
    projectId: project.id,
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  await createTask(app.store);
  const rivalProject = await createProject(app.store);
  const rivalUser = await createUser(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
    projectId: rivalProject.id,
    authorId: rivalUser.id,
  });
  assertUpdated(reply, "Task", task, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(await visitor.follow(reply), 200);
});

Deno.test("POST /tasks/:id refuses title left out", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, {
    projectId: project.id,
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /tasks/:id refuses title of 0 characters", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, {
    projectId: project.id,
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /tasks/:id refuses title of 81 characters", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, {
    projectId: project.id,
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "a".repeat(81),
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /tasks/:id refuses priority with a fraction", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, {
    projectId: project.id,
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "Iguana",
    priority: 1.5,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /tasks/:id refuses priority 0", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, {
    projectId: project.id,
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "Iguana",
    priority: 0,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /tasks/:id refuses priority 6", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, {
    projectId: project.id,
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "Iguana",
    priority: 6,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /tasks/:id refuses status not in its list", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, {
    projectId: project.id,
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "other",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test('POST /tasks/:id denies the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, {
    projectId: project.id,
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 403);
  assertUnchanged(reply);
});

Deno.test('POST /tasks/:id denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const task = await createTask(app.store, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test('POST /tasks/:id denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const task = await createTask(app.store, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test("POST /tasks/:id denies a guest", async () => {
  await using app = await openTestApp();
  const task = await createTask(app.store, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = app.guest();
  const reply = await visitor.html("POST", `/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertRedirect(reply, "/login");
  assertUnchanged(reply);
});

Deno.test('POST /tasks/:id/delete removes the record for the owner with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const project2 = await createProject(app.store, { ownerId: account.id });
  await createTask(app.store, { projectId: project2.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}/delete`);
  assertRemoved(reply, "Task", task);
  assertRedirect(reply, `/projects/${project.id}/tasks`);
});

Deno.test('POST /tasks/:id/delete removes the record for the owner with role "admin"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const project2 = await createProject(app.store, { ownerId: account.id });
  await createTask(app.store, { projectId: project2.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}/delete`);
  assertRemoved(reply, "Task", task);
  assertRedirect(reply, `/projects/${project.id}/tasks`);
});

Deno.test('POST /tasks/:id/delete removes the record for a stranger with role "admin"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store);
  const task = await createTask(app.store, { projectId: project.id });
  await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}/delete`);
  assertRemoved(reply, "Task", task);
  assertRedirect(reply, `/projects/${project.id}/tasks`);
});

Deno.test('POST /tasks/:id/delete denies the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}/delete`);
  assertStatus(reply, 403);
  assertUnchanged(reply);
});

Deno.test('POST /tasks/:id/delete denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const task = await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}/delete`);
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test('POST /tasks/:id/delete denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const task = await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.html("POST", `/tasks/${task.id}/delete`);
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test("POST /tasks/:id/delete denies a guest", async () => {
  await using app = await openTestApp();
  const task = await createTask(app.store);
  const visitor = app.guest();
  const reply = await visitor.html("POST", `/tasks/${task.id}/delete`);
  assertRedirect(reply, "/login");
  assertUnchanged(reply);
});
