import { app, record, resource, type ResourceDeclaration } from "@specproof/core/generate";
import { projectInput, taskInput, userInput } from "./schemas.ts";

export const User = record("User", {
  schema: userInput,
  fields: {
    email: { unique: { caseInsensitive: true } },
    password: { stored: { as: "passwordHash", by: "./db.ts:hashPassword" } },
    role: { values: ["member", "viewer", "admin"], default: "member" },
  },
});

export const Project = record("Project", {
  schema: projectInput,
  fields: { name: { unique: { scope: ["ownerId"] } }, ownerId: { references: "User" } },
});

export const Task = record("Task", {
  schema: taskInput,
  fields: {
    projectId: { references: "Project", onDelete: "cascade" },
    authorId: { references: "User" },
  },
});

export const tracker = app({
  store: "./testing.ts:openStore",
  open: "./app.ts:createApp",
  account: User,
  signIn: { path: "/login" },
  register: "/register",
  countsQueries: true,
  testedElsewhere: ["GET /"],
});

const through = (owner: string) => ({
  read: [{ owner }, { role: "admin" }],
  write: [{ owner, role: "member" }, { role: "admin" }],
});

export const projects = resource(Project, {
  path: "/api/projects",
  access: through("ownerId"),
  sets: { ownerId: "account" },
});

const tasks = (prefix: string): ResourceDeclaration => ({
  path: `${prefix}/projects/:projectId/tasks`,
  member: `${prefix}/tasks/:id`,
  access: through("project.ownerId"),
  sets: { authorId: "account" },
});

export const taskRoutes = resource(Task, tasks("/api"));

export const taskPages = resource(Task, {
  ...tasks(""),
  format: "html",
  redirects: { create: "/tasks/:id", delete: "/projects/:projectId/tasks" },
  messages: { create: "Task created", update: "Task saved" },
  labels: { title: "Title", due: "Due" },
});
