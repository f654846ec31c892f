// What all the tests of one route share: who is allowed, who is denied, and which fields it takes.
import { Reference } from "../../contract/data.ts";
import { placeText } from "../../diagnostics/error.ts";
import { type Actor, actorsOf, grantFor, guestsOf, MOST_ACTORS } from "../access/actors.ts";
import { needsTie, recordPathsOf } from "../access/grant.ts";
import { resolvePath, Scene } from "../access/scene.ts";
import type { RecordFactory } from "../records/factory.ts";
import { type FieldModel, ownFields } from "../records/model.ts";
import type { TestFile } from "../test_file.ts";
import { isServed } from "./listed_routes.ts";
import { referencesOfParameter, RequestScene } from "./request_scene.ts";
import type { Submissions } from "./submissions.ts";
import { openAppCode } from "./web_files.ts";
import {
  type AccessModel,
  type AppModel,
  parametersOfPath,
  type ResourceModel,
  routeText,
  type WebRoute,
} from "./web_model.ts";

export interface ResourceContext {
  app: AppModel;
  resource: ResourceModel;
  factories: Map<string, RecordFactory>;
  submissions: Submissions;
  file: TestFile;
}

export interface JudgedActor {
  /** It is undefined for a guest, unless a grant is public. */
  actor?: Actor;
  title: string;
  /** `hidden` when it may not even see the record, and so must not learn that there is one. */
  verdict: "allowed" | "guest" | "forbidden" | "hidden";
  because?: string;
}

export class RouteTests implements ResourceContext {
  readonly app: AppModel;
  readonly resource: ResourceModel;
  readonly factories: Map<string, RecordFactory>;
  readonly submissions: Submissions;
  readonly file: TestFile;
  readonly access: AccessModel;
  /** The record's own references that the path gives. */
  readonly routeReferences: FieldModel[];
  /** The fields that a body may set. */
  readonly inputFields: FieldModel[];
  /** The record's own fields on which access depends. */
  readonly decidingFields: string[];
  readonly actors: JudgedActor[];

  constructor(context: ResourceContext, readonly route: WebRoute) {
    this.app = context.app;
    this.resource = context.resource;
    this.factories = context.factories;
    this.submissions = context.submissions;
    this.file = context.file;
    const { factory, access, sets, routes, place, fields } = this.resource;
    this.access = access[route.action]!;
    const referencesIn = ({ path }: WebRoute): FieldModel[] =>
      parametersOfPath(path).filter((name) => name !== "id").flatMap((name) =>
        referencesOfParameter(name, context).slice(0, 1)
      );
    this.routeReferences = referencesIn(route);
    // A parent that the path gave when the record was made is not changed by a later body.
    const isCreating = route.action === "create" || route.action === "new";
    const fixed = isCreating ? this.routeReferences : routes.flatMap(referencesIn);
    this.inputFields = ownFields(factory.record).filter((field) =>
      !field.isSetByServer && !(field.name in sets) && !fixed.includes(field) &&
      (fields?.includes(field.name) ?? true)
    );
    this.decidingFields = this.access.grants.flatMap(recordPathsOf).flatMap((path) => {
      const { references, field } = resolvePath(factory, path, place);
      return (references[0] ?? field)?.name ?? [];
    });
    this.actors = this.#judgeActors();
  }

  get allowed(): JudgedActor[] {
    return this.actors.filter(({ verdict }) => verdict === "allowed");
  }

  get declaration(): string {
    return `the resource at ${placeText(this.resource.place.source)}`;
  }

  /** `words` follow the route in the test's name. */
  test(
    words: string,
    { actor, because }: JudgedActor,
    steps: (request: RequestScene) => string[],
    route = routeText(this.route),
  ): void {
    const reasons = [because, this.resource.because].filter((reason) => reason !== undefined);
    this.file.test(`${route} ${words}`, reasons, () => {
      this.waitForRoute(route);
      const { scope } = this.access;
      const isScopeUnwritten = scope instanceof Reference &&
        this.file.context.unwritten.has(scope.target);
      if (isScopeUnwritten && this.route.action === "list") this.file.waitsFor(scope.target, route);
      return steps(new RequestScene(this, actor));
    });
  }

  /** A test that needs a route which the app does not list may fail until it does. */
  waitForRoute(route: string): void {
    const { routes } = this.file.context;
    if (routes && "listed" in routes && !isServed(route, routes.listed)) this.file.waitsFor(route);
  }

  gap(words: string, limitation: string, nextStep: string): void {
    this.file.gap(`${routeText(this.route)} ${words}`, limitation, nextStep);
  }

  /** Whether a form may offer a reference's parents through a search, and not as a list of options. */
  isPickedBySearch(reference: FieldModel): boolean {
    return this.app.resources.some(({ search, factory }) =>
      search && factory === this.resource.factory.parentOf(reference)
    );
  }

  openCode(): string {
    return openAppCode(this.file);
  }

  #judgeActors(): JudgedActor[] {
    const { app, resource, access } = this;
    const guest: JudgedActor = { title: "a guest", verdict: access.isPublic ? "allowed" : "guest" };
    const setsAccount = this.route.action === "create" &&
      Object.values(resource.sets).includes("account");
    if (access.isPublic && !setsAccount) return [guest];
    const reading = resource.access.show ?? resource.access.list ?? access;
    const parties = {
      account: app.account!,
      record: resource.factory,
      scene: new Scene(this.factories, resource.place),
    };
    const isOwnProfile = resource.factory === app.account && !this.route.path.includes(":") &&
      !["list", "create", "new"].includes(this.route.action);
    const actors = actorsOf(isOwnProfile ? [] : [...access.grants, ...reading.grants], parties);
    if (actors.length > MOST_ACTORS) {
      this.gap(
        `for ${actors.length - MOST_ACTORS} kinds of account`,
        `Its grants tell apart more than ${MOST_ACTORS}.`,
        "Write those tests by hand.",
      );
    }
    const judged = actors.slice(0, MOST_ACTORS).map((actor): JudgedActor => {
      const request = new RequestScene(this, actor);
      const grant = grantFor(access.grants, request.account!, request.subject, request.scene);
      const isHidden = reading.grants.some(needsTie) && !request.isAllowed(reading);
      const denial = isHidden ? "hidden" : "forbidden";
      const verdict = grant ? "allowed" : denial;
      return { actor, title: actor.title, because: grant?.because, verdict };
    });
    if (access.isPublic) return judged;
    if (!access.grants.some(({ isPublic }) => isPublic)) return [...judged, guest];
    const guests = guestsOf(access.grants, parties).map((actor): JudgedActor => (
      {
        actor,
        title: actor.title,
        verdict: new RequestScene(this, actor).isAllowed(access) ? "allowed" : "guest",
      }
    ));
    return [...judged, ...guests];
  }
}
