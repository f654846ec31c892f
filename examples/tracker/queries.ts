// Every query of the app. Owners see their projects and the tasks in them, and admins see all.
import type { DatabaseSync, SQLInputValue } from "node:sqlite";
import type { Project, Task, User } from "./db.ts";

type TaskValues = Pick<Task, "title" | "priority" | "status"> & { due?: string | null };

export class Queries {
  readonly #db: DatabaseSync;

  constructor(db: DatabaseSync) {
    this.#db = db;
  }

  userWithId(id: number): User | undefined {
    return this.#rows<User>("SELECT * FROM users WHERE id = ?", id)[0];
  }

  userWithEmail(email: string): User | undefined {
    return this.#rows<User>("SELECT * FROM users WHERE email = ?", email)[0];
  }

  addUser(email: string, passwordHash: string): void {
    this.#rows("INSERT INTO users (email, passwordHash) VALUES (?, ?)", email, passwordHash);
  }

  projectsOf({ id, role }: User): Project[] {
    return this.#rows("SELECT * FROM projects WHERE ownerId = ? OR ? = 'admin'", id, role);
  }

  projectOf(user: User, id: number): Project | undefined {
    return this.projectsOf(user).find((project) => project.id === id);
  }

  addProject(name: string, ownerId: number): Project {
    return this.#rows<Project>(
      "INSERT INTO projects (name, ownerId) VALUES (?, ?) RETURNING *",
      name,
      ownerId,
    )[0];
  }

  renameProject(id: number, name: string): Project {
    return this.#rows<Project>(
      "UPDATE projects SET name = ? WHERE id = ? RETURNING *",
      name,
      id,
    )[0];
  }

  removeProject(id: number): void {
    this.#rows("DELETE FROM projects WHERE id = ?", id);
  }

  tasksIn(projectId: number): (Task & { author: string })[] {
    const select = "SELECT tasks.*, email AS author FROM tasks JOIN users ON users.id = authorId";
    return this.#rows(`${select} WHERE projectId = ?`, projectId);
  }

  taskOf(user: User, id: number): Task | undefined {
    const [task] = this.#rows<Task>("SELECT * FROM tasks WHERE id = ?", id);
    return task && this.projectOf(user, task.projectId) ? task : undefined;
  }

  addTask(projectId: number, authorId: number, values: TaskValues): Task {
    const { title, priority, status, due = null } = values;
    const insert = "INSERT INTO tasks VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING *";
    return this.#rows<Task>(insert, projectId, authorId, title, priority, status, due)[0];
  }

  changeTask(id: number, { title, priority, status, due = null }: TaskValues): Task {
    const update = "UPDATE tasks SET title = ?, priority = ?, status = ?, due = ? WHERE id = ?";
    return this.#rows<Task>(`${update} RETURNING *`, title, priority, status, due, id)[0];
  }

  removeTask(id: number): void {
    this.#rows("DELETE FROM tasks WHERE id = ?", id);
  }

  #rows<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#db.prepare(sql).all(...values) as Row[];
  }
}
