// Written by specproof generate. Checksum f5fbb66eb2404dd9

import { openPage } from "./browser_support.ts";
import { createProject } from "./project_factory.ts";
import { createTask } from "./task_factory.ts";
import { openTestApp } from "./test_app.ts";
import { createUser } from "./user_factory.ts";
import { assertCreated, assertUpdated } from "./web_support.ts";

Deno.test("GET /projects/:projectId/tasks/new stores what is entered in a browser", async () => {
  await using app = await openTestApp();
  const account = await createUser(app.store, { role: "member" });
  const project = await createProject(app.store, { ownerId: account.id });
  await using page = await openPage(app, account);
  await page.visit(`/projects/${project.id}/tasks/new`);
  await page.assertLabels({ title: "Title", due: "Due" });
  const outcome = await page.submit({
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
  });
  assertCreated(outcome, "Task", {
    title: "Aardvark",
    priority: 1,
    status: "done",
    due: "2000-01-01",
    projectId: project.id,
    authorId: account.id,
  });
  await page.assertText("Task created");
});

Deno.test("GET /tasks/:id/edit stores what is entered in a browser", async () => {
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
  await using page = await openPage(app, account);
  await page.visit(`/tasks/${task.id}/edit`);
  await page.assertLabels({ title: "Title", due: "Due" });
  await page.assertFilledIn(task, ["title", "priority", "status", "due"]);
  const outcome = await page.submit({
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  assertUpdated(outcome, "Task", task, {
    title: "Iguana",
    priority: 2,
    status: "open",
    due: "2000-01-02",
  });
  await page.assertText("Task saved");
});
