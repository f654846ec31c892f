import { type Context, Hono } from "hono";
import { html } from "hono/html";
import type { Task } from "./db.ts";
import { type Env, projectIn, requireWriter, taskIn, valid } from "./guards.ts";
import { taskInput } from "./schemas.ts";

export const pages = new Hono<Env>();

const NOTICES = new Map([["created", "Task created"], ["saved", "Task saved"]]);

function taskForm(action: string, task: Partial<Task> = {}) {
  const option = (status: string) =>
    html`<option value="${status}" ${task.status === status ? "selected" : ""}>${status}</option>`;
  return html`
    <form method="post" action="${action}">
      <label>Title <input name="title" value="${task.title}"></label>
      <label>Priority <input name="priority" type="number" value="${task.priority}"></label>
      <label>Status <select name="status">${["open", "done"].map(option)}</select></label>
      <label>Due <input name="due" type="date" value="${task.due}"></label>
      <button>Save</button>
    </form>
  `;
}

async function submittedTask(c: Context<Env>) {
  const { title, priority, status, due } = await c.req.parseBody();
  return valid(taskInput, {
    title,
    priority: priority ? Number(priority) : undefined,
    status,
    due: due || undefined,
  });
}

pages.use(async (c, next) =>
  c.var.user ? await next() : c.redirect(`/login?next=${encodeURIComponent(c.req.path)}`)
);

pages.get("/", (c) => {
  const projects = c.var.queries.projectsOf(c.var.user);
  return c.html(
    html`${projects.map(({ id, name }) => html`<a href="/projects/${id}/tasks">${name}</a>`)}`,
  );
});

pages.get("/projects/:projectId/tasks", (c) => {
  const tasks = c.var.queries.tasksIn(projectIn(c, "projectId").id);
  return c.html(
    html`${
      tasks.map(({ id, title, author }) =>
        html`<p><a href="/tasks/${id}">${title}</a> by ${author}</p>`
      )
    }`,
  );
});

pages.get("/projects/:projectId/tasks/new", (c) => {
  const project = projectIn(c, "projectId");
  requireWriter(c);
  return c.html(taskForm(`/projects/${project.id}/tasks`));
});

pages.post("/projects/:projectId/tasks", async (c) => {
  const project = projectIn(c, "projectId");
  requireWriter(c);
  const task = c.var.queries.addTask(project.id, c.var.user.id, await submittedTask(c));
  return c.redirect(`/tasks/${task.id}?notice=created`, 303);
});

pages.get("/tasks/:id", (c) =>
  c.html(html`
    <p>${NOTICES.get(c.req.query("notice") ?? "")}</p>
    <h1>${taskIn(c).title}</h1>
  `));

pages.get("/tasks/:id/edit", (c) => {
  const task = taskIn(c);
  requireWriter(c);
  return c.html(taskForm(`/tasks/${task.id}`, task));
});

pages.post("/tasks/:id", async (c) => {
  const task = taskIn(c);
  requireWriter(c);
  c.var.queries.changeTask(task.id, await submittedTask(c));
  return c.redirect(`/tasks/${task.id}?notice=saved`, 303);
});

pages.post("/tasks/:id/delete", (c) => {
  const task = taskIn(c);
  requireWriter(c);
  c.var.queries.removeTask(task.id);
  return c.redirect(`/projects/${task.projectId}/tasks`, 303);
});
