// Written by specproof generate. Checksum dd4dd42902050a2c

import assert from "node:assert/strict";
import { openStore as openStore2 } from "../../testing.ts";
import { createProject } from "./project_factory.ts";
import { assertDuplicate, openStore } from "./support.ts";
import { createUser } from "./user_factory.ts";

// Because: name is unique for each ownerId
Deno.test("Project refuses a second with the same name and ownerId", async () => {
  await using store = await openStore(openStore2);
  const owner = await createUser(store);
  await createProject(store, { name: "name", ownerId: owner.id });
  await assertDuplicate(() => createProject(store, { name: "name", ownerId: owner.id }), {
    field: "name",
    scope: ["ownerId"],
  });
});

// Because: name is unique for each ownerId
Deno.test("Project stores a second with another name and the same ownerId", async () => {
  await using store = await openStore(openStore2);
  const owner = await createUser(store);
  await createProject(store, { name: "name", ownerId: owner.id });
  assert.deepEqual(
    await store.has(
      "Project",
      (await createProject(store, { name: "text", ownerId: owner.id })).id,
    ),
    true,
  );
});

// Because: name is unique for each ownerId
Deno.test("Project stores a second with another ownerId and the same name", async () => {
  await using store = await openStore(openStore2);
  const owner = await createUser(store);
  const otherOwner = await createUser(store);
  await createProject(store, { name: "name", ownerId: owner.id });
  assert.deepEqual(
    await store.has(
      "Project",
      (await createProject(store, { name: "name", ownerId: otherOwner.id })).id,
    ),
    true,
  );
});
