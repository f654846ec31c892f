// Written by specproof generate. Checksum a6f4d0685e2534a2

import { createProject } from "./project_factory.ts";
import type { Store } from "./support.ts";
import { createUser } from "./user_factory.ts";

export interface Task {
  title: string;
  priority?: number;
  status?: "open" | "done";
  due?: string;
  projectId: number;
  authorId: number;
}

export function buildTask(overrides: Partial<Task> = {}): Task {
  return {
    title: "title",
    projectId: 1,
    authorId: 1,
    ...overrides,
  };
}

export async function createTask(
  store: Store,
  overrides: Partial<Task> = {},
): Promise<Task & { id: number }> {
  return await store.insert("Task", {
    priority: 3 as Task["priority"],
    status: "open" as Task["status"],
    ...buildTask({
      ...overrides,
      projectId: overrides.projectId ?? (await createProject(store)).id,
      authorId: overrides.authorId ?? (await createUser(store)).id,
    }),
  });
}
