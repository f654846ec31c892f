// A small task tracker, with JSON routes under /api and pages with forms.
import { Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { html } from "hono/html";
import { HTTPException } from "hono/http-exception";
import type { DatabaseSync } from "node:sqlite";
import { api } from "./api.ts";
import { hashPassword } from "./db.ts";
import { type Env, valid } from "./guards.ts";
import { pages } from "./pages.ts";
import { Queries } from "./queries.ts";
import { userInput } from "./schemas.ts";

function credentialsForm(action: string, next = "/") {
  return html`
    <form method="post" action="${action}">
      <input type="hidden" name="next" value="${next}">
      <label>Email <input name="email" type="email"></label>
      <label>Password <input name="password" type="password"></label>
      <button>Continue</button>
    </form>
  `;
}

export function createApp({ db }: { db: DatabaseSync }): Hono<Env> {
  const queries = new Queries(db);
  const sessions = new Map<string | undefined, number>();
  const app = new Hono<Env>();

  app.use(async (c, next) => {
    const userId = sessions.get(getCookie(c, "session"));
    c.set("queries", queries);
    if (userId !== undefined) c.set("user", queries.userWithId(userId)!);
    await next();
  });

  app.onError((error, c) => {
    if (error instanceof HTTPException) return error.getResponse();
    if (!error.message.includes("UNIQUE")) return c.text("Something went wrong", 500);
    return c.text("That is taken", c.req.path.startsWith("/api/") ? 409 : 422);
  });

  app.get("/login", (c) => c.html(credentialsForm("/login", c.req.query("next"))));

  app.post("/login", async (c) => {
    const { email, password, next } = await c.req.parseBody();
    const user = queries.userWithEmail(`${email}`);
    if (user?.passwordHash !== hashPassword(`${password}`)) {
      return c.html(credentialsForm("/login"), 401);
    }
    const session = crypto.randomUUID();
    sessions.set(session, user.id);
    setCookie(c, "session", session, { httpOnly: true, sameSite: "Lax" });
    return c.redirect(/^\/\w/.test(`${next}`) ? `${next}` : "/", 303);
  });

  app.get("/register", (c) => c.html(credentialsForm("/register")));

  app.post("/register", async (c) => {
    const { email, password } = valid(userInput, await c.req.parseBody());
    queries.addUser(email, hashPassword(password));
    return c.redirect("/login", 303);
  });

  return app.route("/api", api).route("/", pages);
}
