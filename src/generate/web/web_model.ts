// An app and its resources, after their declarations have been read.
import type { Place } from "../../diagnostics/fields.ts";
import type { GrantModel } from "../access/grant.ts";
import type { RecordFactory } from "../records/factory.ts";
import type { SignInRoute, Statuses } from "./app.ts";
import type { Action, ResourceDeclaration, Upload } from "./resource.ts";

export const ACTIONS: Action[] = ["list", "show", "new", "create", "edit", "update", "delete"];

export interface AccessModel {
  isPublic: boolean;
  /** Where any account is allowed, this is one grant that asks for nothing. */
  grants: GrantModel[];
  /** A reference to the scope of the policy that the grants came from. */
  scope?: unknown;
}

export interface WebRoute {
  action: Action;
  method: string;
  /** With parameters such as `:id`. */
  path: string;
}

export interface AppModel {
  place: Place;
  /** As `path:name`. */
  store: string;
  open: string;
  account?: RecordFactory;
  /** A route with its defaults filled in, or a function as `path:name`. */
  signIn?: Required<Omit<SignInRoute, "token">> & Pick<SignInRoute, "token"> | string;
  csrf?: string;
  countsQueries: boolean;
  testedElsewhere: string[];
  resources: ResourceModel[];
}

export interface ResourceModel
  extends
    Required<Pick<ResourceDeclaration, "format" | "sets" | "redirects" | "messages" | "labels">> {
  place: Place;
  factory: RecordFactory;
  /** An action has several where the record has several parents. */
  routes: WebRoute[];
  access: Partial<Record<Action, AccessModel>>;
  scoped: Record<string, AccessModel>;
  label?: string;
  /** The only fields that its routes take, where the author has named them. */
  fields?: string[];
  search?: { path: string; parameter: string; limit?: number };
  uploads: Record<string, Upload>;
  statuses: Record<keyof Statuses, number[]>;
  because?: string;
  /** The obligations that its tests claim. */
  cites?: string[];
  /** True for the route at which a guest makes an account. */
  isRegistration: boolean;
}

export function routeText({ method, path }: Omit<WebRoute, "action">): string {
  return `${method} ${path}`;
}

export function parametersOfPath(path: string): string[] {
  return [...path.matchAll(/:(\w+)/g)].map(([, name]) => name);
}

export function isMemberAction(action: Action): boolean {
  return ["show", "edit", "update", "delete"].includes(action);
}
