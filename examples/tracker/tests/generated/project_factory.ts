// Written by specproof generate. Checksum 78776e94604c1edd

import { sequence, type Store } from "./support.ts";
import { createUser } from "./user_factory.ts";

export interface Project {
  name: string;
  ownerId: number;
}

const nextName = sequence("Project.name", (n) => "name" + n);

export function buildProject(overrides: Partial<Project> = {}): Project {
  return {
    name: overrides.name ?? nextName(),
    ownerId: 1,
    ...overrides,
  };
}

export async function createProject(
  store: Store,
  overrides: Partial<Project> = {},
): Promise<Project & { id: number }> {
  return await store.insert(
    "Project",
    buildProject({
      ...overrides,
      ownerId: overrides.ownerId ?? (await createUser(store)).id,
    }),
  );
}
