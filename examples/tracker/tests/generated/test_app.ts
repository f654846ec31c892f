// Written by specproof generate. Checksum 70ba0375b896ba2f

import { createApp } from "../../app.ts";
import { openStore } from "../../testing.ts";
import { openApp as openWebApp, type TestApp } from "./web_support.ts";

/** Opens the app on an empty store. */
export function openTestApp(): Promise<TestApp> {
  return openWebApp({
    store: openStore,
    open: createApp,
    records: {
      Project: ["name", "ownerId"],
      Task: ["title", "priority", "status", "due", "projectId", "authorId"],
      User: ["email", "passwordHash", "role"],
    },
    secrets: ["passwordHash"],
    account: "User",
    signIn: { path: "/login", fields: ["email", "password"], format: "html" },
  });
}
