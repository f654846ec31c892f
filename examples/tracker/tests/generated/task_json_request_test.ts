// Written by specproof generate. Checksum 1f3911c716121d16

import { createProject } from "./project_factory.ts";
import { createTask } from "./task_factory.ts";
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

Deno.test('GET /api/projects/:projectId/tasks lists what the owner with role "member" may see', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const project2 = await createProject(app.store, { ownerId: account.id });
  const unrelatedTask = await createTask(app.store, { projectId: project2.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/projects/${project.id}/tasks`);
  assertListed(reply, { shown: [task], hidden: [unrelatedTask] });
});

Deno.test('GET /api/projects/:projectId/tasks lists what the owner with role "viewer" may see', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const project2 = await createProject(app.store, { ownerId: account.id });
  const unrelatedTask = await createTask(app.store, { projectId: project2.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/projects/${project.id}/tasks`);
  assertListed(reply, { shown: [task], hidden: [unrelatedTask] });
});

Deno.test('GET /api/projects/:projectId/tasks lists what the owner with role "admin" may see', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const project2 = await createProject(app.store, { ownerId: account.id });
  const unrelatedTask = await createTask(app.store, { projectId: project2.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/projects/${project.id}/tasks`);
  assertListed(reply, { shown: [task], hidden: [unrelatedTask] });
});

Deno.test('GET /api/projects/:projectId/tasks lists what a stranger with role "admin" may see', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store);
  const task = await createTask(app.store, { projectId: project.id });
  const unrelatedTask = await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/projects/${project.id}/tasks`);
  assertListed(reply, { shown: [task], hidden: [unrelatedTask] });
});

Deno.test("GET /api/projects/:projectId/tasks makes no more queries for 5 records than for 2", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const anotherTask = await createTask(app.store, { projectId: project.id });
  const visitor = await app.signIn(account);
  const few = await visitor.json("GET", `/api/projects/${project.id}/tasks`);
  assertListed(few, { shown: [task, anotherTask] });
  const anotherTask2 = await createTask(app.store, { projectId: project.id });
  const anotherTask3 = await createTask(app.store, { projectId: project.id });
  const anotherTask4 = await createTask(app.store, { projectId: project.id });
  const many = await visitor.json("GET", `/api/projects/${project.id}/tasks`);
  assertListed(many, { shown: [task, anotherTask, anotherTask2, anotherTask3, anotherTask4] });
  assertNoMoreQueries(many, few);
});

Deno.test('GET /api/projects/:projectId/tasks denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store);
  await createTask(app.store, { projectId: project.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/projects/${project.id}/tasks`);
  assertStatus(reply, 404);
});

Deno.test('GET /api/projects/:projectId/tasks denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store);
  await createTask(app.store, { projectId: project.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/projects/${project.id}/tasks`);
  assertStatus(reply, 404);
});

Deno.test("GET /api/projects/:projectId/tasks denies a guest", async () => {
  await using app = await openTestApp();
  const project = await createProject(app.store);
  await createTask(app.store, { projectId: project.id });
  const visitor = app.guest();
  const reply = await visitor.json("GET", `/api/projects/${project.id}/tasks`);
  assertStatus(reply, 401);
});

Deno.test('GET /api/tasks/:id shows the record to the owner with role "member"', async () => {
  await using app = await openTestApp();
  await createTask(app.store);
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/tasks/${task.id}`);
  assertShown(reply, task);
});

Deno.test('GET /api/tasks/:id shows the record to the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  await createTask(app.store);
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/tasks/${task.id}`);
  assertShown(reply, task);
});

Deno.test('GET /api/tasks/:id shows the record to the owner with role "admin"', async () => {
  await using app = await openTestApp();
  await createTask(app.store);
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/tasks/${task.id}`);
  assertShown(reply, task);
});

Deno.test('GET /api/tasks/:id shows the record to a stranger with role "admin"', async () => {
  await using app = await openTestApp();
  await createTask(app.store);
  const account = await createUser(app.store, { role: "admin" });
  const task = await createTask(app.store);
  await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/tasks/${task.id}`);
  assertShown(reply, task);
});

Deno.test('GET /api/tasks/:id denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const task = await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/tasks/${task.id}`);
  assertStatus(reply, 404);
});

Deno.test('GET /api/tasks/:id denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const task = await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("GET", `/api/tasks/${task.id}`);
  assertStatus(reply, 404);
});

Deno.test("GET /api/tasks/:id denies a guest", async () => {
  await using app = await openTestApp();
  const task = await createTask(app.store);
  const visitor = app.guest();
  const reply = await visitor.json("GET", `/api/tasks/${task.id}`);
  assertStatus(reply, 401);
});

Deno.test('POST /api/projects/:projectId/tasks stores what the owner with role "member" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertCreated(reply, "Task", {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  assertStatus(reply, 201);
});

Deno.test('POST /api/projects/:projectId/tasks stores what the owner with role "admin" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertCreated(reply, "Task", {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  assertStatus(reply, 201);
});

Deno.test('POST /api/projects/:projectId/tasks stores what a stranger with role "admin" sends', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertCreated(reply, "Task", {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  assertStatus(reply, 201);
});

Deno.test("POST /api/projects/:projectId/tasks ignores projectId, authorId in the body", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const rivalProject = await createProject(app.store);
  const rivalUser = await createUser(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: rivalProject.id,
    authorId: rivalUser.id,
  });
  assertCreated(reply, "Task", {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  assertStatus(reply, 201);
});

Deno.test("POST /api/projects/:projectId/tasks does without priority, status, due", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
  });
  assertCreated(reply, "Task", {
    title: "Aardvark",
    priority: 3,
    status: "open",
    projectId: project.id,
    authorId: account.id,
  });
  assertStatus(reply, 201);
});

Deno.test("POST /api/projects/:projectId/tasks refuses title left out", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /api/projects/:projectId/tasks refuses title of 0 characters", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /api/projects/:projectId/tasks refuses title of 81 characters", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "a".repeat(81),
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /api/projects/:projectId/tasks refuses priority with a fraction", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1.5,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /api/projects/:projectId/tasks refuses priority 0", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 0,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /api/projects/:projectId/tasks refuses priority 6", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 6,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /api/projects/:projectId/tasks refuses status not in its list", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "other",
    due: "2000-01-01",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("POST /api/projects/:projectId/tasks stores title of 1 character; priority 1", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "a",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertCreated(reply, "Task", {
    title: "a",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  assertStatus(reply, 201);
});

Deno.test("POST /api/projects/:projectId/tasks stores title of 80 characters; priority 5", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "a".repeat(80),
    priority: 5,
    status: "done",
    due: "2000-01-01",
  });
  assertCreated(reply, "Task", {
    title: "a".repeat(80),
    priority: 5,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  assertStatus(reply, 201);
});

Deno.test('POST /api/projects/:projectId/tasks denies the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 403);
  assertUnchanged(reply);
});

Deno.test('POST /api/projects/:projectId/tasks denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test('POST /api/projects/:projectId/tasks denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test("POST /api/projects/:projectId/tasks denies a guest", async () => {
  await using app = await openTestApp();
  const project = await createProject(app.store);
  const visitor = app.guest();
  const reply = await visitor.json("POST", `/api/projects/${project.id}/tasks`, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertStatus(reply, 401);
  assertUnchanged(reply);
});

Deno.test('PATCH /api/tasks/:id stores what the owner with role "member" sends', async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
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
  assertStatus(reply, 200);
});

Deno.test('PATCH /api/tasks/:id stores what the owner with role "admin" sends', async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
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
  assertStatus(reply, 200);
});

Deno.test('PATCH /api/tasks/:id stores what a stranger with role "admin" sends', async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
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
  assertStatus(reply, 200);
});

Deno.test("PATCH /api/tasks/:id ignores projectId, authorId in the body", async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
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
  assertStatus(reply, 200);
});

Deno.test("PATCH /api/tasks/:id leaves the rest when only title is sent", async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, { title: "Iguana" });
  assertUpdated(reply, "Task", task, { title: "Iguana" });
  assertStatus(reply, 200);
});

Deno.test("PATCH /api/tasks/:id leaves the rest when only priority is sent", async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, { priority: 2 });
  assertUpdated(reply, "Task", task, { priority: 2 });
  assertStatus(reply, 200);
});

Deno.test("PATCH /api/tasks/:id refuses title null", async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
    title: null,
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("PATCH /api/tasks/:id refuses title of 0 characters", async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
    title: "",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("PATCH /api/tasks/:id refuses title of 81 characters", async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
    title: "a".repeat(81),
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("PATCH /api/tasks/:id refuses priority with a fraction", async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
    title: "Iguana",
    priority: 1.5,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("PATCH /api/tasks/:id refuses priority 0", async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
    title: "Iguana",
    priority: 0,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("PATCH /api/tasks/:id refuses priority 6", async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
    title: "Iguana",
    priority: 6,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test("PATCH /api/tasks/:id refuses status not in its list", async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "other",
    due: "2000-01-02",
  });
  assertStatus(reply, 422);
  assertUnchanged(reply);
});

Deno.test('PATCH /api/tasks/:id denies the owner with role "viewer"', async () => {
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
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 403);
  assertUnchanged(reply);
});

Deno.test('PATCH /api/tasks/:id denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const task = await createTask(app.store, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test('PATCH /api/tasks/:id denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const task = await createTask(app.store, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test("PATCH /api/tasks/:id denies a guest", async () => {
  await using app = await openTestApp();
  const task = await createTask(app.store, {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  const visitor = app.guest();
  const reply = await visitor.json("PATCH", `/api/tasks/${task.id}`, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertStatus(reply, 401);
  assertUnchanged(reply);
});

Deno.test('DELETE /api/tasks/:id removes the record for the owner with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const project2 = await createProject(app.store, { ownerId: account.id });
  await createTask(app.store, { projectId: project2.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("DELETE", `/api/tasks/${task.id}`);
  assertRemoved(reply, "Task", task);
  assertStatus(reply, 204);
});

Deno.test('DELETE /api/tasks/:id removes the record for the owner with role "admin"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const project2 = await createProject(app.store, { ownerId: account.id });
  await createTask(app.store, { projectId: project2.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("DELETE", `/api/tasks/${task.id}`);
  assertRemoved(reply, "Task", task);
  assertStatus(reply, 204);
});

Deno.test('DELETE /api/tasks/:id removes the record for a stranger with role "admin"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "admin" });
  const task = await createTask(app.store);
  await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("DELETE", `/api/tasks/${task.id}`);
  assertRemoved(reply, "Task", task);
  assertStatus(reply, 204);
});

Deno.test('DELETE /api/tasks/:id denies the owner with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const project = await createProject(app.store, { ownerId: account.id });
  const task = await createTask(app.store, { projectId: project.id });
  const visitor = await app.signIn(account);
  const reply = await visitor.json("DELETE", `/api/tasks/${task.id}`);
  assertStatus(reply, 403);
  assertUnchanged(reply);
});

Deno.test('DELETE /api/tasks/:id denies a stranger with role "member"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const task = await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("DELETE", `/api/tasks/${task.id}`);
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test('DELETE /api/tasks/:id denies a stranger with role "viewer"', async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "viewer" });
  const task = await createTask(app.store);
  const visitor = await app.signIn(account);
  const reply = await visitor.json("DELETE", `/api/tasks/${task.id}`);
  assertStatus(reply, 404);
  assertUnchanged(reply);
});

Deno.test("DELETE /api/tasks/:id denies a guest", async () => {
  await using app = await openTestApp();
  const task = await createTask(app.store);
  const visitor = app.guest();
  const reply = await visitor.json("DELETE", `/api/tasks/${task.id}`);
  assertStatus(reply, 401);
  assertUnchanged(reply);
});
