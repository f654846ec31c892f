// Validates the declarations of an app and its resources, and fills in the conventions.
import { readReferences } from "../../contract/citations.ts";
import { Factory, readData, Reference } from "../../contract/data.ts";
import { placeText } from "../../diagnostics/error.ts";
import {
  type Fields,
  type Place,
  readEntries,
  readFields,
  readList,
  reject,
} from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import type { WebForm } from "../../sources/loaded.ts";
import { readGrant } from "../access/grant.ts";
import { factoryNamed } from "../access/scene.ts";
import type { RecordFactory } from "../records/factory.ts";
import { ownFields } from "../records/model.ts";
import { readChoice, requireDeclared } from "../records/read_field.ts";
import type { Action } from "./resource.ts";
import { ACTIONS, type AppModel, type ResourceModel, type WebRoute } from "./web_model.ts";

type Factories = Map<string, RecordFactory>;

const DEFAULT_STATUSES = {
  created: 201,
  updated: 200,
  deleted: 204,
  invalid: 422,
  duplicate: 409,
  guest: 401,
  forbidden: 403,
  hidden: 404,
  foreign: [403, 404, 422],
};
const UPLOAD_KEYS = ["storedIn", "image", "required", "remove"];
const ROUTE = /^(?:(GET|POST|PUT|PATCH|DELETE) +)?(\/\S*)$/;

/** Returns undefined where nothing of the web is declared. */
export function compileApp(forms: WebForm[], factories: Factories): AppModel | undefined {
  if (forms.length === 0) return undefined;
  const [form, second] = forms.filter(({ kind }) => kind === "app");
  if (!form) {
    reject(
      { label: "resource", source: forms[0].source },
      "invalid_declaration",
      "no contract file exports an app.",
      "Export app({ store, open }).",
    );
  }
  const place = { label: "app", source: form.source };
  if (second) {
    reject(
      { ...place, source: second.source },
      "invalid_declaration",
      `another is declared at ${placeText(form.source)}.`,
      "Generate for one app at a time.",
    );
  }
  const given = readData(form.declaration, place) as Fields;
  const account = given.account === undefined ? undefined : factoryNamed(
    given.account instanceof Factory ? given.account.record : `${given.account}`,
    factories,
    place,
  );
  const resources = forms.filter(({ kind }) => kind === "resource").map(
    ({ declaration, source }) => {
      const own = { label: `resource ${(declaration as Fields).record}`, source };
      return readResource(readData(declaration, own) as Fields, given.statuses, {
        account,
        factories,
        place: own,
      });
    },
  );
  if (given.register !== undefined) {
    requireDeclared(account, place, "register needs an account.");
    const declared = registrationOf(given.register, account, place);
    resources.push({
      ...readResource(declared, given.statuses, { account, factories, place }),
      isRegistration: true,
    });
  }
  return {
    place,
    store: (given.store as Reference).target,
    open: (given.open as Reference).target,
    account,
    signIn: account && readSignIn(given.signIn, account, place),
    csrf: given.csrf as string | undefined,
    countsQueries: given.countsQueries === true,
    testedElsewhere: readList(given.testedElsewhere ?? [], "testedElsewhere", place).map(String),
    resources,
  };
}

function readSignIn(declared: unknown, account: RecordFactory, place: Place): AppModel["signIn"] {
  if (declared instanceof Reference) return declared.target;
  const { path, fields = ["email", "password"], format = "html", token, returns = true } =
    readFields(declared, ["path", "fields", "format", "token", "returns"], place);
  return {
    path: readPath(path, place),
    fields: readList(fields, "fields", place).map((name) => readFieldName(name, account, place)),
    format: readFormat(format, place),
    token: token as string | undefined,
    returns: returns === true,
  };
}

/** To register is to create an account, as anyone may. */
function registrationOf(declared: unknown, account: RecordFactory, place: Place): Fields {
  const { path, format = "html", sets } = typeof declared === "string"
    ? { path: declared } as Fields
    : readFields(declared, ["path", "format", "sets"], place);
  const everyone = { isPublic: true, grants: [readGrant({}, place)] };
  const actions = format === "html" ? ["new", "create"] : ["create"];
  return {
    record: account.record.name,
    path,
    format,
    sets,
    actions,
    routes: format === "html" ? { new: path } : {},
    access: { new: everyone, create: everyone },
    scoped: {},
  };
}

function readResource(
  given: Fields,
  appStatuses: unknown,
  { account, factories, place }: { account?: RecordFactory; factories: Factories; place: Place },
): ResourceModel {
  const factory = factoryNamed(`${given.record}`, factories, place);
  const format = readFormat(given.format ?? "json", place);
  const routes = readRoutes(given, format, place);
  const access = given.access as ResourceModel["access"];
  for (const { action } of routes) {
    const note = action === "list" && given.listedOn ? ", which listedOn needs too" : "";
    requireDeclared(access[action], place, `access does not say who may ${action}${note}.`);
    requireDeclared(
      access[action].isPublic || account,
      place,
      "only a public resource can do without the app's account and signIn.",
    );
  }
  const byField = <Value>(key: string): Record<string, Value> =>
    Object.fromEntries(
      readEntries(given[key] ?? {}, key, place)
        .map(([name, value]) => [readFieldName(name, factory, place), value as Value]),
    );
  const scoped = byField<ResourceModel["scoped"][string]>("scoped");
  for (const name of Object.keys(scoped)) {
    requireDeclared(
      factory.record.fields.get(name)!.references,
      place,
      `${name} is no reference, so it cannot be scoped.`,
    );
  }
  const sets = byField<string>("sets");
  for (const [name, value] of Object.entries(sets)) {
    const { references } = factory.record.fields.get(name)!;
    requireDeclared(
      !references || (value === "account" && references === account?.record.name),
      place,
      `the server can set ${name} only to "account", as a reference to the app's account.`,
    );
  }
  const statuses = [
    { ...DEFAULT_STATUSES, ...format === "html" && { duplicate: 422 } },
    appStatuses ?? {},
    given.statuses ?? {},
  ]
    .flatMap((layer) => Object.entries(readFields(layer, Object.keys(DEFAULT_STATUSES), place)));
  const search = given.search === undefined
    ? undefined
    : readFields(given.search, ["path", "parameter", "limit"], place);
  requireDeclared(!search || access.list, place, "search needs access to say who may list.");
  return {
    place,
    factory,
    format,
    routes,
    access,
    sets,
    scoped,
    fields: given.fields === undefined
      ? undefined
      : readList(given.fields, "fields", place).map((name) => readFieldName(name, factory, place)),
    label: given.label === undefined
      ? defaultLabelOf(factory)
      : readFieldName(given.label, factory, place),
    search: search &&
      {
        path: readPath(search.path, place),
        parameter: `${search.parameter ?? "q"}`,
        limit: search.limit as number | undefined,
      },
    uploads: Object.fromEntries(
      readEntries(given.uploads ?? {}, "uploads", place)
        .map(([name, upload]) => [name, readFields(upload, UPLOAD_KEYS, place)]),
    ),
    redirects: readFields(given.redirects ?? {}, ["create", "update", "delete"], place),
    messages: readFields(given.messages ?? {}, ["create", "update"], place),
    labels: byField<string>("labels"),
    statuses: Object.fromEntries(
      statuses.map(([name, status]) => [name, [status].flat()]),
    ) as ResourceModel["statuses"],
    because: given.because as string | undefined,
    cites: readReferences(given.cites, place),
    isRegistration: false,
  };
}

function defaultLabelOf({ record }: RecordFactory): string | undefined {
  const texts = ownFields(record).filter(({ type, stored, isSetByServer }) =>
    type === "string" && !stored && !isSetByServer
  );
  return (texts.find(({ optional, nullable }) => !optional && !nullable) ?? texts[0])?.name;
}

function readRoutes(given: Fields, format: ResourceModel["format"], place: Place): WebRoute[] {
  const collections = [given.path].flat().map((path) => readPath(path, place));
  const member = readPath(given.member ?? `${collections[0]?.replace(/\/$/, "")}/:id`, place);
  const offered = ACTIONS.filter((action) =>
    format === "html" || (action !== "new" && action !== "edit")
  );
  const actions = readList(given.actions ?? offered, "actions", place).map((name) =>
    readChoice(name, offered, `an action for ${format}`, place) as Action
  );
  const otherLists = readList(given.listedOn ?? [], "listedOn", place).map((path) =>
    readPath(path, place)
  );
  const conventional: Record<Action, [method: string, paths: string[]]> = {
    list: ["GET", collections],
    show: ["GET", [member]],
    new: ["GET", collections.map((path) => `${path}/new`)],
    create: ["POST", collections],
    edit: ["GET", [`${member}/edit`]],
    update: [format === "html" ? "POST" : "PATCH", [member]],
    delete: format === "html" ? ["POST", [`${member}/delete`]] : ["DELETE", [member]],
  };
  const own = readFields(given.routes ?? {}, actions, place);
  const routes = actions.flatMap((action) => {
    const [method, paths] = conventional[action];
    if (own[action] === undefined) return paths.map((path) => ({ action, method, path }));
    const match = ROUTE.exec(`${own[action]}`);
    requireDeclared(
      match,
      place,
      `${quote(`${own[action]}`)} is no route such as "PUT /tasks/:id".`,
    );
    return [{ action, method: match[1] ?? method, path: match[2] }];
  });
  return [
    ...routes,
    ...otherLists.map((path): WebRoute => ({ action: "list", method: "GET", path })),
  ];
}

function readPath(path: unknown, place: Place): string {
  requireDeclared(
    typeof path === "string" && /^\/(?!\/)[^\s`\\$]*$/.test(path),
    place,
    `${quote(`${path}`)} is no path such as "/tasks".`,
  );
  return path;
}

function readFormat(format: unknown, place: Place): "html" | "json" {
  return readChoice(format, ["html", "json"], "a format", place) as "html" | "json";
}

function readFieldName(name: unknown, { record }: RecordFactory, place: Place): string {
  return readChoice(
    name,
    ownFields(record).map((field) => field.name),
    `a field of ${record.name}`,
    place,
  );
}
