import { Hono } from "hono";
import { type Env, projectIn, requireWriter, taskIn, valid } from "./guards.ts";
import { projectInput, taskInput } from "./schemas.ts";

export const api = new Hono<Env>();

api.use(async (c, next) => c.var.user ? await next() : c.json({ error: "Sign in first" }, 401));

api.get("/projects", (c) => c.json(c.var.queries.projectsOf(c.var.user)));

api.get("/projects/:id", (c) => c.json(projectIn(c, "id")));

api.post("/projects", async (c) => {
  requireWriter(c);
  const { name } = valid(projectInput, await c.req.json());
  return c.json(c.var.queries.addProject(name, c.var.user.id), 201);
});

api.patch("/projects/:id", async (c) => {
  const project = projectIn(c, "id");
  requireWriter(c);
  const { name } = valid(projectInput, { ...project, ...await c.req.json<object>() });
  return c.json(c.var.queries.renameProject(project.id, name));
});

api.delete("/projects/:id", (c) => {
  const project = projectIn(c, "id");
  requireWriter(c);
  c.var.queries.removeProject(project.id);
  return c.body(null, 204);
});

api.get(
  "/projects/:projectId/tasks",
  (c) => c.json(c.var.queries.tasksIn(projectIn(c, "projectId").id)),
);

api.post("/projects/:projectId/tasks", async (c) => {
  const project = projectIn(c, "projectId");
  requireWriter(c);
  const values = valid(taskInput, await c.req.json());
  return c.json(c.var.queries.addTask(project.id, c.var.user.id, values), 201);
});

api.get("/tasks/:id", (c) => c.json(taskIn(c)));

api.patch("/tasks/:id", async (c) => {
  const task = taskIn(c);
  requireWriter(c);
  const values = valid(taskInput, {
    ...task,
    due: task.due ?? undefined,
    ...await c.req.json<object>(),
  });
  return c.json(c.var.queries.changeTask(task.id, values));
});

api.delete("/tasks/:id", (c) => {
  const task = taskIn(c);
  requireWriter(c);
  c.var.queries.removeTask(task.id);
  return c.body(null, 204);
});
