// What the generated request tests share: the app under test, its visitors, and assertions on replies.
import { deepStrictEqual as assertEquals } from "node:assert/strict";
import { assertHas, isSameValue, openStore, type Store } from "./support.ts";

// deno-lint-ignore no-explicit-any
type Untyped = any;
type Row = Record<string, Untyped>;
type Values = Record<string, unknown>;

interface SignInRoute {
  path: string;
  fields: string[];
  format: string;
  token?: string;
}

interface AppSettings {
  store(): unknown;
  open(store: Untyped): unknown;
  /** The declared columns of each record. */
  records: Record<string, string[]>;
  /** The columns, such as a password's hash, whose values no reply may hold. */
  secrets?: string[];
  account?: string;
  signIn?: SignInRoute | ((account: Untyped, store: Untyped) => unknown);
  csrf?: string;
}

/** The stored rows of each record, around something that a test did. */
export interface Changes {
  /** What that was, for a message. */
  summary: string;
  before: Record<string, Row[]>;
  after: Record<string, Row[]>;
  settings: AppSettings;
}

export interface Reply extends Changes {
  status: number;
  url: URL;
  location?: URL;
  text: string;
  queryCount: number;
}

export interface TestApp extends AsyncDisposable {
  store: Store;
  settings: AppSettings;
  /** Where it listens. It is absent for an app that is only a handler. */
  url?: string;
  fetch(request: Request): Promise<Response>;
  rows(): Promise<Changes["before"]>;
  guest(): Visitor;
  signIn(account: Row): Promise<Visitor>;
}

const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const MOST_REDIRECTS = 10;
/** A shorter value could be on a page by chance. */
const SHORTEST_SECRET = 16;
const LONGEST_EXCERPT = 200;

export async function openApp(settings: AppSettings): Promise<TestApp> {
  const store = await openStore(settings.store);
  const { url, handle, close } = await connectTo(await settings.open(store.own));
  const app: TestApp = {
    store,
    settings,
    url,
    fetch: async (request) => await handle(request),
    rows: async () =>
      Object.fromEntries(
        await Promise.all(
          Object.keys(settings.records).map(async (
            record,
          ) => [record, (await store.list(record)).map((row) => ({ ...row }))]),
        ),
      ),
    guest: () => new Visitor(app),
    async signIn(account) {
      const visitor = new Visitor(app);
      const reply = await visitor.signIn(account);
      if (reply && reply.status >= 400) throw new Error(`Signing in failed: ${reply.summary}`);
      return visitor;
    },
    async [Symbol.asyncDispose]() {
      await close();
      await store[Symbol.asyncDispose]();
    },
  };
  return app;
}

async function connectTo(
  opened: Untyped,
): Promise<{ url?: string; handle(request: Request): Untyped; close(): unknown }> {
  if (opened.fetch) {
    return {
      handle: (request) => opened.fetch(request),
      close: () => opened.close?.(),
    };
  }
  // This is Oak's way to take one request.
  if (opened.handle && opened.addEventListener) {
    return { handle: (request) => opened.handle(request), close: () => {} };
  }
  if (opened.listen) {
    const server: Untyped = await new Promise((resolve) => {
      const started = opened.listen(0, "127.0.0.1", () => queueMicrotask(() => resolve(started)));
    });
    return connectTo({
      url: `http://127.0.0.1:${server.address().port}`,
      close: () => closeServer(server),
    });
  }
  if (typeof opened === "function") return { handle: opened, close: () => {} };
  const url = new URL(opened.url ?? opened);
  if (!LOOPBACK_HOST.test(url.hostname)) {
    throw new Error(
      `These tests write and delete, so the app must be on loopback, and not at ${url.host}.`,
    );
  }
  return { url: url.origin, handle: (request) => fetch(request), close: () => opened.close?.() };
}

export function closeServer(server: Untyped): Promise<unknown> {
  return new Promise((resolve) => {
    server.close(resolve);
    server.closeAllConnections();
  });
}

/** One client, with its own cookies. It follows no redirect unless it is told to. */
export class Visitor {
  readonly cookies: Map<string, string> = new Map();
  headers: Headers = new Headers();
  readonly #app: TestApp;
  #csrfToken?: string;

  constructor(app: TestApp) {
    this.#app = app;
  }

  /** For a GET, the values are the query. */
  json(method: string, path: string, values?: Values): Promise<Reply> {
    const headers = { accept: "application/json" };
    if (method === "GET" || !values) {
      return this.#send(method, values ? `${path}?${formOf(values)}` : path, headers);
    }
    if (hasFile(values)) return this.#send(method, path, headers, formOf(values));
    return this.#send(
      method,
      path,
      { ...headers, "content-type": "application/json" },
      JSON.stringify(values),
    );
  }

  /** Sends the values as a browser sends a form. */
  async html(method: string, path: string, values: Values = {}): Promise<Reply> {
    const headers = { accept: "text/html" };
    if (method === "GET") return await this.#send(method, path, headers);
    const { csrf, signIn } = this.#app.settings;
    if (csrf && !this.#csrfToken && typeof signIn === "object") await this.html("GET", signIn.path);
    return await this.#send(
      method,
      path,
      headers,
      formOf(csrf ? { [csrf]: this.#csrfToken, ...values } : values),
    );
  }

  /** The page that a redirect leads to. */
  async follow(reply: Reply): Promise<Reply> {
    check(reply.location !== undefined, "a redirect", reply);
    let page = reply;
    for (let count = 0; page.location && count < MOST_REDIRECTS; count++) {
      page = await this.html("GET", page.location.href);
    }
    return page;
  }

  /** With `denial`, it fills in the form that this redirect leads to. A function that signs in gives no reply. */
  async signIn(account: Row, denial?: Reply): Promise<Reply> {
    const { signIn } = this.#app.settings;
    if (typeof signIn === "function") {
      this.headers = new Headers(await signIn(account, this.#app.store.own) as HeadersInit);
      return undefined!;
    }
    const { path, fields, format, token } = signIn!;
    const credentials = Object.fromEntries(fields.map((field) => [field, account[field]]));
    if (format === "json") {
      const reply = await this.json("POST", path, credentials);
      if (token && reply.status < 300) {
        this.headers.set("authorization", `Bearer ${JSON.parse(reply.text)[token]}`);
      }
      return reply;
    }
    const page = denial && await this.follow(denial);
    const form = page &&
      formsIn(page.text).find(({ controls }) =>
        controls.some(({ name }) => name === fields.at(-1))
      );
    const hidden = form?.controls.filter(({ type }) => type === "hidden").map((
      { name, value },
    ) => [name, value]) ?? [];
    const reply = await this.html(
      "POST",
      page ? new URL(form?.action ?? "", page.url).href : path,
      { ...Object.fromEntries(hidden), ...credentials },
    );
    // A new session has a new token.
    this.#csrfToken = undefined;
    return reply;
  }

  async #send(
    method: string,
    path: string,
    own: Record<string, string>,
    body?: BodyInit,
  ): Promise<Reply> {
    const app = this.#app;
    const url = new URL(path, app.url ?? "http://localhost");
    if (url.origin !== new URL(app.url ?? "http://localhost").origin) {
      throw new Error(`A redirect leaves the app, for ${url.origin}.`);
    }
    const headers = new Headers({
      ...own,
      "origin": url.origin,
      "sec-fetch-site": "same-origin",
      ...Object.fromEntries(this.headers),
    });
    if (this.cookies.size > 0) {
      headers.set(
        "cookie",
        [...this.cookies].map((pair) => pair.join("=")).join("; "),
      );
    }
    const before = await app.rows();
    const queriesBefore = await app.store.own.queryCount?.();
    const response = await app.fetch(
      new Request(url, { method, headers, body, redirect: "manual" }),
    );
    const text = await response.text();
    const queryCount = await app.store.own.queryCount?.() - queriesBefore;
    this.#remember(response, text);
    const { status } = response;
    const target = status >= 300 && status < 400 ? response.headers.get("location") : null;
    const summary = `${method} ${url.pathname} answered ${status} ${
      target ?? text.replace(/\s+/g, " ").slice(0, LONGEST_EXCERPT)
    }`;
    const location = target === null ? undefined : new URL(target, url);
    const reply = {
      summary,
      before,
      after: await app.rows(),
      settings: app.settings,
      status,
      url,
      location,
      text,
      queryCount,
    };
    for (const column of app.settings.secrets ?? []) {
      const values = Object.values(reply.after).flat().map((row) => row[column]).filter((value) =>
        typeof value === "string" && value.length >= SHORTEST_SECRET
      );
      check(!values.some((value) => text.includes(value)), `no ${column} in the reply`, reply);
    }
    return reply;
  }

  #remember(response: Response, text: string): void {
    for (const cookie of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]*)=([^;]*)/.exec(cookie) ?? [];
      if (value === "" || /max-age=(0|-)/i.test(cookie)) this.cookies.delete(name);
      else this.cookies.set(name, value);
    }
    const { csrf } = this.#app.settings;
    if (csrf) {
      this.#csrfToken = formsIn(text).flatMap(({ controls }) =>
        controls
      ).find(({ name }) => name === csrf)?.value ?? this.#csrfToken;
    }
  }
}

function hasFile(values: Values): boolean {
  return Object.values(values).some((value) => value instanceof File);
}

/** What a control holds for a value. A time is in UTC. */
export function controlText(value: unknown): string {
  return value instanceof Date
    ? value.toJSON().replace(/(:00)?(\.000)?Z$/, "")
    : String(value ?? "");
}

function formOf(values: Values): URLSearchParams | FormData {
  const form = hasFile(values) ? new FormData() : new URLSearchParams();
  for (const [name, given] of Object.entries(values)) {
    // A box that is not checked sends nothing.
    for (const value of [given].flat().filter((one) => one !== false && one !== undefined)) {
      form.append(
        name,
        (value instanceof File ? value : value === true ? "on" : controlText(value)) as string,
      );
    }
  }
  return form;
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function decoded(html: string): string {
  return html.replace(
    /&(?:#(x[\da-f]+|\d+)|(\w+));/gi,
    (entity, code, name) =>
      code ? String.fromCodePoint(Number(`0${code}`)) : ENTITIES[name] ?? entity,
  );
}

function attributesOf(tag: string): Record<string, string> {
  const matches = [...tag.matchAll(/([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/g)];
  return Object.fromEntries(
    matches.map(([, name, ...values]) => [name.toLowerCase(), decoded(values.join(""))]),
  );
}

/** It reads no more of a page than tags and their attributes. The browser tests see the rest. */
function formsIn(html: string): { action?: string; controls: Record<string, string>[] }[] {
  return [...html.matchAll(/(<form\b[^>]*>)(.*?)<\/form>/gis)].map(([, tag, inside]) => ({
    action: attributesOf(tag).action,
    controls: (inside.match(/<(input|select|textarea)\b[^>]*>/gi) ?? []).map(attributesOf),
  }));
}

/** A PNG of one pixel. */
export function imageFile(): File {
  const bytes = Uint8Array.from(
    atob(
      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==",
    ),
    (character) => character.charCodeAt(0),
  );
  return new File([bytes], "picture.png", { type: "image/png" });
}

export function textFile(): File {
  return new File(["This is no picture."], "notes.txt", { type: "text/plain" });
}

function check(isMet: boolean, wanted: string, { summary }: Changes): void {
  if (!isMet) throw new Error(`Expected ${wanted}. ${summary}`);
}

export function assertStatus(reply: Reply, wanted: number | number[]): void {
  check([wanted].flat().includes(reply.status), `status ${[wanted].flat().join(" or ")}`, reply);
}

export function assertRedirect(reply: Reply, path: string): void {
  check(
    reply.location?.pathname === new URL(path, reply.url).pathname,
    `a redirect to ${path}`,
    reply,
  );
}

/** The array that a JSON reply is, or else the first one among its properties. */
export function itemsOf(reply: Reply): Row[] {
  assertStatus(reply, 200);
  const body = JSON.parse(reply.text);
  const items = Array.isArray(body) ? body : Object.values(body ?? {}).find(Array.isArray);
  check(items !== undefined, "a list", reply);
  return items!;
}

/** JSON is searched by id, and a page by the text of the field `by`. */
export function assertListed(
  reply: Reply,
  { shown = [], hidden = [], by }: { shown?: Row[]; hidden?: Row[]; by?: string },
): void {
  assertStatus(reply, 200);
  const has = (row: Row): boolean =>
    by
      ? decoded(reply.text).includes(row[by])
      : itemsOf(reply).some(({ id }) => `${id}` === `${row.id}`);
  for (const row of shown) check(has(row), `the record ${row[by ?? "id"]}`, reply);
  for (const row of hidden) check(!has(row), `no record ${row[by ?? "id"]}`, reply);
}

/** The reply is the row, or has it as a property. Whichever fields it gives must be right. */
export function assertShown(reply: Reply, row: Row): void {
  assertStatus(reply, 200);
  const body = JSON.parse(reply.text);
  const shown = [body, ...Object.values(body ?? {})].find((one) => `${one?.id}` === `${row.id}`);
  check(shown !== undefined, `the record ${row.id}`, reply);
  const agrees = (field: string): boolean =>
    isSameValue(shown[field], row[field]) || isSameValue(row[field], shown[field]) ||
    isSameValue(shown[field], new Date(row[field]));
  for (const field of Object.keys(row)) {
    check(!(field in shown) || agrees(field), `${field} to be ${row[field]}`, reply);
  }
}

export function assertEscaped(reply: Reply, markup: string): void {
  assertStatus(reply, 200);
  check(!reply.text.includes(markup), `${markup} to be escaped`, reply);
}

export function assertForm(reply: Reply, names: string[]): void {
  assertStatus(reply, 200);
  const controls = formsIn(reply.text).flatMap((form) => form.controls);
  for (const name of names) {
    check(controls.some((control) => control.name === name), `a control named ${name}`, reply);
  }
}

export function assertOptions(
  reply: Reply,
  name: string,
  { offered, withheld }: { offered: Row; withheld: Row },
): void {
  const select = [...reply.text.matchAll(/(<select\b[^>]*>)(.*?)<\/select>/gis)].find(([, tag]) =>
    attributesOf(tag).name === name
  );
  const values = (select?.[2].match(/<option\b[^>]*>/gi) ?? []).map((tag) =>
    attributesOf(tag).value
  );
  check(
    values.includes(`${offered.id}`) && !values.includes(`${withheld.id}`),
    `${name} to offer ${offered.id} and not ${withheld.id}`,
    reply,
  );
}

export function assertNoMoreQueries(many: Reply, few: Reply): void {
  check(few.queryCount > 0, "the store's queryCount() to count the app's queries", few);
  check(
    many.queryCount <= few.queryCount,
    `at most ${few.queryCount} queries, and not ${many.queryCount}`,
    many,
  );
}

/** An account may have a column such as the time of its last visit, so only its declared ones count. */
function rowsBeside(
  { settings }: Changes,
  rows: Changes["before"],
  record: string,
  ignoredId?: unknown,
): Row[] {
  const kept = rows[record].filter(({ id }) => id !== ignoredId);
  if (record !== settings.account) return kept;
  return kept.map((row) =>
    Object.fromEntries(["id", ...settings.records[record]].map((field) => [field, row[field]]))
  );
}

export function assertUnchanged(changes: Changes): void {
  for (const record of Object.keys(changes.before)) assertOthersUnchanged(changes, record);
}

function assertOthersUnchanged(changes: Changes, record: string, id?: unknown): void {
  assertEquals(
    rowsBeside(changes, changes.after, record, id),
    rowsBeside(changes, changes.before, record, id),
  );
}

class DerivedValue {
  readonly given: unknown;

  constructor(given: unknown) {
    this.given = given;
  }
}

/** Stands for a stored value that is new, and that does not hold what was given, as a hash does not. */
export function derivedFrom(given: unknown): unknown {
  return new DerivedValue(given);
}

export const ANY_VALUE: symbol = Symbol("any value");

function assertValues(changes: Changes, row: Row, expected: Values, earlier?: Row): void {
  const plain = Object.entries(expected).filter(([field, value]) => {
    if (!(value instanceof DerivedValue)) return value !== ANY_VALUE;
    check(row[field] && row[field] !== earlier?.[field], `a new ${field}`, changes);
    check(
      !`${row[field]}`.includes(`${value.given}`),
      `${field} not to hold what was sent`,
      changes,
    );
    return false;
  });
  assertHas(row, Object.fromEntries(plain));
}

function addedRow(changes: Changes, record: string): Row {
  const added = changes.after[record].filter(({ id }) =>
    changes.before[record].every((row) => row.id !== id)
  );
  check(added.length === 1, `one new ${record}, and not ${added.length}`, changes);
  return added[0];
}

function versionsOf(changes: Changes, record: string, { id }: Row): [before: Row, after: Row] {
  const [before, after] = [changes.before, changes.after].map((rows) =>
    rows[record].find((row) => row.id === id)
  );
  check(after !== undefined, `the ${record} to be still there`, changes);
  return [before!, after!];
}

/** Returns the new row. */
export function assertCreated(changes: Changes, record: string, expected: Values): Row {
  const row = addedRow(changes, record);
  assertValues(changes, row, expected);
  assertOthersUnchanged(changes, record, row.id);
  return row;
}

/** The row has the expected values. Its other declared fields, and all other rows, are as they were. */
export function assertUpdated(changes: Changes, record: string, row: Row, expected: Values): void {
  const [before, after] = versionsOf(changes, record, row);
  check(
    Object.keys(expected).length === 0 || (changes as Reply).status === undefined ||
      (changes as Reply).status < 400,
    "the update to be taken",
    changes,
  );
  assertValues(changes, after, expected, before);
  const rest = changes.settings.records[record].filter((field) => !(field in expected));
  assertEquals(
    rest.map((field) => [field, after[field]]),
    rest.map((field) => [field, before[field]]),
  );
  assertOthersUnchanged(changes, record, row.id);
}

export function assertRemoved(changes: Changes, record: string, { id }: Row): void {
  check(changes.after[record].every((row) => row.id !== id), `the ${record} to be gone`, changes);
  assertOthersUnchanged(changes, record, id);
}

/** `differences` says by how much each counter of the row has changed. */
export function assertCounted(
  changes: Changes,
  record: string,
  row: Row,
  differences: Record<string, number>,
): void {
  const [before, after] = versionsOf(changes, record, row);
  assertEquals(
    Object.fromEntries(
      Object.keys(differences).map((field) => [field, after[field] - before[field]]),
    ),
    differences,
  );
}

/** Without `row`, it is the new record that has the file, or lacks it. */
export function assertAttached(
  changes: Changes,
  record: string,
  columns: Record<string, boolean>,
  row?: Row,
): void {
  const stored = row ? versionsOf(changes, record, row)[1] : addedRow(changes, record);
  for (const [column, isAttached] of Object.entries(columns)) {
    check(
      Boolean(stored[column]) === isAttached,
      `${isAttached ? "a" : "no"} file in ${column}`,
      changes,
    );
  }
}
