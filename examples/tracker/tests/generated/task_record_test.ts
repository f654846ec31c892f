// Written by specproof generate. Checksum 95175a98d7347869

import assert from "node:assert/strict";
import { openStore as openStore2 } from "../../testing.ts";
import { createProject } from "./project_factory.ts";
import { openStore } from "./support.ts";
import { createTask } from "./task_factory.ts";

// Because: projectId has onDelete cascade
Deno.test("Task is deleted with the Project of its projectId", async () => {
  await using store = await openStore(openStore2);
  const project = await createProject(store);
  const otherProject = await createProject(store);
  const child = await createTask(store, { projectId: project.id });
  const bystander = await createTask(store, { projectId: otherProject.id });
  await store.delete("Project", project.id);
  assert.deepEqual(await store.has("Task", child.id), false);
  assert.deepEqual(await store.has("Project", project.id), false);
  assert.deepEqual(
    (await store.find("Task", bystander.id))?.["projectId"] ?? null,
    otherProject.id,
  );
  assert.deepEqual(await store.has("User", child["authorId"]), true);
});
