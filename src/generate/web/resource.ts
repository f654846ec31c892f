import { writeData } from "../../contract/data.ts";
import type { Contract } from "../../contract/define.ts";
import { callSite } from "../../diagnostics/call_site.ts";
import {
  type Fields,
  isObject,
  type Place,
  readEntries,
  readFields,
} from "../../diagnostics/fields.ts";
import type { RecordForm, WebForm } from "../../sources/loaded.ts";
import {
  type Grant,
  grantsOfPolicy,
  POLICY_TERMS,
  type PolicyTerms,
  readGrant,
} from "../access/grant.ts";
import { readChoice, requireDeclared } from "../records/read_field.ts";
import type { FieldValue } from "../records/record.ts";
import type { Statuses } from "./app.ts";
import { type AccessModel, ACTIONS } from "./web_model.ts";

/** What a route does. `new` and `edit` are the pages with forms. */
export type Action = "list" | "show" | "new" | "create" | "edit" | "update" | "delete";

/** Who may do something: anyone, any account, those with one of some grants, or those whom a {@linkcode policy} permits. */
export type Access =
  | "public"
  | "signedIn"
  | Grant
  | readonly Grant[]
  // deno-lint-ignore no-explicit-any
  | Contract<any>
  // deno-lint-ignore no-explicit-any
  | readonly [policy: Contract<any>, inputs: Record<string, FieldValue>];

/** A file that a form sends. */
export interface Upload {
  /** The stored column that is empty until there is a file. Defaults to the name of the control. */
  storedIn?: string;
  /** True when a file that is no image is refused. */
  image?: boolean;
  /** True when every create needs one. */
  required?: boolean;
  /** The checkbox with which an update removes it. */
  remove?: string;
}

/** The second argument of {@linkcode resource}. */
export interface ResourceDeclaration {
  /** Where records are listed and created, such as `/projects/:projectId/tasks`. Give several for several parents. */
  path: string | readonly string[];
  /** Where one record is. Defaults to the first path and `/:id`. */
  member?: string;
  /** Defaults to `json`. */
  format?: "json" | "html";
  /** Defaults to all that the format has. */
  actions?: readonly Action[];
  /** A route where it is not the conventional one, such as `update: "PUT /tasks/:id"`. */
  routes?: { [Name in Action]?: string };
  /** Who may do each action. `read` and `write` stand for several, and one access alone for all. */
  access: Access | { [Name in Action | "read" | "write"]?: Access };
  /** The only fields that its routes take. Defaults to all that the server does not set. */
  fields?: readonly string[];
  /** What the server sets on create: `"account"` for the signed-in account's id, `"now"`, or a value. */
  sets?: Record<string, FieldValue | null>;
  /** By reference, who may choose a parent. Another account's is refused. */
  scoped?: Record<string, Access>;
  /** The text by which a page shows a record. Defaults to the first string field. */
  label?: string;
  /** Other pages that list the records, such as that of a parent. */
  listedOn?: readonly string[];
  /** A JSON route that finds records by their label, as a picker does. */
  search?: { path: string; parameter?: string; limit?: number };
  /** By the name of the control. */
  uploads?: Record<string, Upload>;
  /** Where each form leads. Without one, it must lead to a page that answers 200. */
  redirects?: { create?: string; update?: string; delete?: string };
  /** What the page says after each form. */
  messages?: { create?: string; update?: string };
  /** The label of each control. Without one, any label will do. */
  labels?: Record<string, string>;
  /** Where they differ from the app's. */
  statuses?: Statuses;
  /** The requirement. */
  because?: string;
  /** The obligations that its tests claim, as `id@revision`. */
  cites?: string | string[];
}

const RESOURCE_KEYS = [
  "path",
  "member",
  "format",
  "actions",
  "routes",
  "access",
  "fields",
  "sets",
  "scoped",
  "label",
  "listedOn",
  "search",
  "uploads",
  "redirects",
  "messages",
  "labels",
  "statuses",
  "because",
  "cites",
];
/** A policy is asked about what a form does, and not about the page that shows it. */
const ACTION_OF_FORM: Partial<Record<Action, Action>> = { new: "create", edit: "update" };
/** For each action, the keys of `access` that can speak of it. The first that is there wins. */
const ACCESS_KEYS: Record<Action, string[]> = {
  list: ["list", "read"],
  show: ["show", "read"],
  new: ["new", "create", "write"],
  create: ["create", "write"],
  edit: ["edit", "update", "write"],
  update: ["update", "write"],
  delete: ["delete", "write"],
};

/**
 * Declares the routes by which the {@linkcode app} lists, shows and changes one kind of record.
 *
 * @example
 * ```ts
 * import { resource } from "@specproof/core/generate";
 *
 * resource("Task", {
 *   path: "/api/projects/:projectId/tasks",
 *   member: "/api/tasks/:id",
 *   access: [{ owner: "project.ownerId" }, { role: "admin" }],
 *   sets: { authorId: "account" },
 * });
 * ```
 */
export function resource(record: RecordForm | string, declaration: ResourceDeclaration): WebForm {
  const name = isObject(record) ? record.name : record;
  const place = { label: `resource ${name}`, source: callSite(resource) };
  const { access, scoped = {}, ...others } = readFields(declaration, RESOURCE_KEYS, place);
  requireDeclared(access !== undefined, place, 'it must say who has access, if only "public".');
  const written = {
    ...others,
    record: name,
    access: accessByAction(access, place),
    scoped: Object.fromEntries(
      readEntries(scoped, "scoped", place)
        .map(([field, given]) => [field, readAccess(given, "show", place)]),
    ),
  };
  return {
    kind: "resource",
    schema_version: 1,
    declaration: writeData(written, place),
    source: place.source,
  };
}

function accessByAction(access: unknown, place: Place): Fields {
  const keys = [...ACTIONS, "read", "write"];
  const isByAction = isObject(access) && !(POLICY_TERMS in access) &&
    Object.keys(access).some((key) => keys.includes(key));
  const given = isByAction ? readFields(access, keys, place) : { read: access, write: access };
  return Object.fromEntries(ACTIONS.flatMap((action) => {
    const key = ACCESS_KEYS[action].find((one) => given[one] !== undefined);
    const asked = ACTION_OF_FORM[action] ?? action;
    return key ? [[action, readAccess(given[key], asked, place)]] : [];
  }));
}

/** A policy with an input named `action` is asked about the action itself, unless the author fixes it. */
function readAccess(given: unknown, action: string, place: Place): AccessModel {
  if (typeof given === "string") {
    const isPublic = readChoice(given, ["public", "signedIn"], "an access", place) === "public";
    return { isPublic, grants: [readGrant({}, place)] };
  }
  const [first, fixed] = [given].flat();
  const terms: PolicyTerms | undefined = Object(first)[POLICY_TERMS];
  if (!terms) {
    return {
      isPublic: false,
      grants: [given].flat().map((grant) => readGrant(grant, place)),
    };
  }
  const scope = (first as Contract).scope as { call: unknown } | undefined;
  return {
    isPublic: false,
    grants: grantsOfPolicy(terms, { action, ...fixed as Fields }, place),
    scope: scope?.call,
  };
}
