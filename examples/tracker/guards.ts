// What the JSON routes and the pages both check before they act.
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ZodType } from "zod";
import type { Project, Task, User } from "./db.ts";
import type { Queries } from "./queries.ts";

export interface Env {
  Variables: { queries: Queries; user: User };
}

function found<Row>(row: Row | undefined): Row {
  if (row === undefined) throw new HTTPException(404);
  return row;
}

export function projectIn(c: Context<Env>, parameter: string): Project {
  return found(c.var.queries.projectOf(c.var.user, Number(c.req.param(parameter))));
}

export function taskIn(c: Context<Env>): Task {
  return found(c.var.queries.taskOf(c.var.user, Number(c.req.param("id"))));
}

export function requireWriter(c: Context<Env>): void {
  if (c.var.user.role === "viewer") throw new HTTPException(403);
}

export function valid<Value>(schema: ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (!result.success) throw new HTTPException(422, { message: result.error.message });
  return result.data;
}
