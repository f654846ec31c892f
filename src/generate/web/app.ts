import { referenceForm, writeData } from "../../contract/data.ts";
import type { Callable } from "../../contract/define.ts";
import { callSite } from "../../diagnostics/call_site.ts";
import { isObject, readFields } from "../../diagnostics/fields.ts";
import type { RecordForm, WebForm } from "../../sources/loaded.ts";
import { requireDeclared } from "../records/read_field.ts";

/** The statuses of an app's answers, where they differ from the defaults. A list allows any of its members. */
export interface Statuses {
  /** For JSON. Defaults to 201. */
  created?: number | readonly number[];
  /** For JSON. Defaults to 200. */
  updated?: number | readonly number[];
  /** For JSON. Defaults to 204. */
  deleted?: number | readonly number[];
  /** Defaults to 422. */
  invalid?: number | readonly number[];
  /** Defaults to 409 for JSON, and to 422 for a form. */
  duplicate?: number | readonly number[];
  /** For JSON, when nobody is signed in. Defaults to 401. A page redirects to the sign-in form. */
  guest?: number | readonly number[];
  /** For an account that may see the record, and not do this. Defaults to 403. */
  forbidden?: number | readonly number[];
  /** For an account that may not even see the record. Defaults to 404. */
  hidden?: number | readonly number[];
  /** For another account's id in the body. Defaults to any of 403, 404 and 422. */
  foreign?: number | readonly number[];
}

/** A route that takes an account's credentials. */
export interface SignInRoute {
  /** It takes a POST. For a form, a GET shows it. */
  path: string;
  /** The account's fields that are sent, with the secret one last. Defaults to `email` and `password`. */
  fields?: readonly string[];
  /** Defaults to `html`. */
  format?: "html" | "json";
  /** The property of a JSON answer to send back as a bearer token. Cookies are always kept. */
  token?: string;
  /** False if a guest is not taken back to the page that was asked for. */
  returns?: boolean;
}

/** The argument of {@linkcode app}. */
export interface AppDeclaration {
  /** A function that opens an empty store, with `list(record)` beside the usual methods. */
  store: string | Callable;
  /**
   * A function that gets that store, and returns the app: a `fetch` handler, an object with `fetch` or
   * `listen`, or `{ url, close }` for a server on loopback.
   */
  open: string | Callable;
  /** The record of those who sign in. */
  account?: RecordForm | string;
  /** A route, or a function that gets an account and the store, and returns the headers to send. */
  signIn?: SignInRoute | string | Callable;
  /** The path at which a guest makes an account. */
  register?: string | { path: string; format?: "html" | "json"; sets?: Record<string, unknown> };
  /** The hidden field of a form that holds a token against forgery. */
  csrf?: string;
  /** True when the store has `queryCount()`, which gives the number of queries so far. */
  countsQueries?: boolean;
  /** Where conventions differ. */
  statuses?: Statuses;
  /** Routes such as `GET /` that are no gap, because other tests cover them. */
  testedElsewhere?: readonly string[];
}

const APP_KEYS = [
  "store",
  "open",
  "account",
  "signIn",
  "register",
  "csrf",
  "countsQueries",
  "statuses",
  "testedElsewhere",
];

/**
 * Declares how tests open a web app and sign in to it. Each {@linkcode resource} belongs to it.
 *
 * @example
 * ```ts
 * import { app } from "@specproof/core/generate";
 *
 * app({
 *   store: "./testing.ts:openStore",
 *   open: "./testing.ts:openApp",
 *   account: "User",
 *   signIn: { path: "/login" },
 * });
 * ```
 */
export function app(declaration: AppDeclaration): WebForm {
  const place = { label: "app", source: callSite(app) };
  const { store, open, signIn, ...others } = readFields(declaration, APP_KEYS, place);
  requireDeclared(store && open, place, "it needs store and open.");
  requireDeclared(
    Boolean(signIn) === Boolean(others.account),
    place,
    "account and signIn go together.",
  );
  const written = {
    ...others,
    store: referenceForm(store),
    open: referenceForm(open),
    signIn: !signIn || isObject(signIn) ? signIn : referenceForm(signIn),
  };
  return {
    kind: "app",
    schema_version: 1,
    declaration: writeData(written, place),
    source: place.source,
  };
}
