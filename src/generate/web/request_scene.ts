// One request of one actor to one route: the rows that it needs, its path, its body, and its code.
import { arrayCode, literal, objectCode } from "../../codegen/literal.ts";
import { camelCase } from "../../codegen/names.ts";
import { reject } from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import { type Actor, actorsOf, arrangeActor, grantFor, isOwnAccount } from "../access/actors.ts";
import { needsTie } from "../access/grant.ts";
import { referencesTo, Scene, SceneRow } from "../access/scene.ts";
import { type FieldModel, type FieldValues, ownFields } from "../records/model.ts";
import { referenceNamed } from "../records/parent_fields.ts";
import type { TestFile } from "../test_file.ts";
import type { RouteTests } from "./route_tests.ts";
import { type AccessModel, isMemberAction, parametersOfPath } from "./web_model.ts";
import { importWebSupport } from "./web_files.ts";

/** By name, the code of what is sent. */
export type BodyCode = Map<string, string>;

export class RequestScene {
  readonly scene: Scene;
  /** It is absent for a guest. */
  readonly account?: SceneRow;
  /** The record that the route lists, shows, changes or is to create. */
  readonly subject: SceneRow;
  readonly #tests: RouteTests;
  readonly #actor?: Actor;

  /** `actor` is undefined for a guest. */
  constructor(tests: RouteTests, actor: Actor | undefined) {
    const { app, resource, route } = tests;
    this.#tests = tests;
    this.#actor = actor;
    this.scene = new Scene(tests.factories, resource.place);
    this.account = actor && !actor.isGuest ? this.scene.add(app.account!, "account") : undefined;
    const isProfile = isMemberAction(route.action) && resource.factory === app.account &&
      !route.path.includes(":id");
    this.subject = this.account && (isProfile || isOwnAccount(actor!))
      ? this.account
      : this.scene.add(resource.factory);
    if (route.action === "create" || route.action === "new") {
      this.subject.timing = "sent";
      for (const [field, value] of Object.entries(resource.sets)) {
        if (value === "account" && this.account) this.subject.values.set(field, this.account);
      }
    }
    this.relate(this.subject);
  }

  get #file(): TestFile {
    return this.#tests.file;
  }

  /** Ties another record to the account, as the subject is tied. */
  relate(row: SceneRow): void {
    if (this.#actor) arrangeActor(this.#actor, this.account!, row, this.scene);
  }

  isAllowed({ isPublic, grants }: AccessModel, row = this.subject): boolean {
    return isPublic || grantFor(grants, this.account, row, this.scene) !== undefined;
  }

  /** Another record of the subject's kind, which the route's path leads to too. */
  addSibling(words: string): SceneRow {
    const row = this.addUnderOtherParents(words);
    for (const { name } of this.#tests.routeReferences) {
      row.values.set(name, this.scene.parentOf(this.subject, name));
    }
    return row;
  }

  /** Another record of the subject's kind, with parents of its own. */
  addUnderOtherParents(words: string): SceneRow {
    const { factory } = this.subject;
    return this.scene.add(factory, `${words} ${factory.record.name}`);
  }

  /** A parent for a reference in the body. Where the reference is scoped, it is one that the account may choose. */
  choosableParent(field: FieldModel, words: string): SceneRow {
    const parent = this.scene.add(this.subject.factory.parentOf(field), words);
    const grants = this.#tests.resource.scoped[field.name]?.grants.filter(needsTie);
    if (!grants?.length || !this.account) return parent;
    const parties = { account: this.account.factory, record: parent.factory, scene: this.scene };
    const fits = ({ settings }: Actor): boolean =>
      settings.every(({ part, path, value }) => grants[0][part][path]?.includes(value) ?? true);
    const actor = actorsOf([grants[0]], parties).find(fits)!;
    arrangeActor(
      { ...actor, settings: actor.settings.filter(({ part }) => part !== "account") },
      this.account,
      parent,
      this.scene,
    );
    return parent;
  }

  /** Valid values for every field that the route takes. The subject of an update is given other ones. */
  validValues(): FieldValues {
    const { submissions, inputFields, route, decidingFields } = this.#tests;
    const { subject, scene } = this;
    const isUpdate = route.action === "update" || route.action === "edit";
    const deciding = new Map(subject.values);
    if (isUpdate) {
      subject.assign(
        new Map([...submissions.full(inputFields, 0)].filter(([name]) => !deciding.has(name))),
        scene,
      );
    }
    const values = new Map(submissions.full(inputFields, isUpdate ? 1 : 0));
    for (const field of inputFields) {
      const isDeciding = deciding.has(field.name) || decidingFields.includes(field.name);
      if (field.references) {
        values.set(
          field.name,
          isDeciding ? scene.parentOf(subject, field.name) : this.#parentToSend(field, isUpdate),
        );
      } else if (isDeciding) {
        // Access depends on what is stored, so an update is free to send another value.
        const current = subject.valueOf(field.name);
        const others = subject.factory.finder.ordinaryValues(field.name).filter((value) =>
          value !== current && submissions.isValid(field.name, value)
        );
        const mayChange = isUpdate && subject.factory.finder.isIndependent(field.name);
        values.set(field.name, mayChange ? others[0] ?? current : current);
      }
    }
    return this.withParentValues(values);
  }

  #parentToSend(field: FieldModel, isUpdate: boolean): SceneRow | null | undefined {
    const { subject } = this;
    const isScoped = field.name in this.#tests.resource.scoped;
    // Whether an admin chooses among its own parents or among the owner's is something that nobody has said.
    const isUnclear = isUpdate && isScoped && !this.#actor?.tie &&
      this.#tests.access.grants.some(needsTie);
    if (isUnclear && (field.nullable || field.optional)) return field.nullable ? null : undefined;
    const current = this.choosableParent(
      field,
      `${isUpdate ? "current" : "chosen"} ${field.references}`,
    );
    subject.values.set(field.name, current);
    return isUpdate && !isUnclear
      ? this.choosableParent(field, `chosen ${field.references}`)
      : current;
  }

  /** Puts the values that a comparison wants of a parent on that parent. */
  withParentValues(values: FieldValues): FieldValues {
    for (const [name, value] of values) {
      const { through } = this.subject.factory.record.fields.get(name)!;
      if (!through) continue;
      const sent = values.get(through.reference);
      const parent = sent instanceof SceneRow
        ? sent
        : this.scene.parentOf(this.subject, through.reference);
      parent.values.set(through.field, value);
    }
    return values;
  }

  valuesCode(values: FieldValues): BodyCode {
    const body: BodyCode = new Map();
    for (const { name } of this.#tests.inputFields) {
      const value = values.get(name);
      if (value === undefined) continue;
      body.set(name, this.scene.valueCode(this.subject, name, this.#file, value));
    }
    return body;
  }

  /** The values, and a file for each upload that a create cannot do without. */
  bodyCode(values: FieldValues): BodyCode {
    const { resource: { uploads }, route } = this.#tests;
    const required = Object.entries(uploads).filter(([, upload]) =>
      upload.required && route.action === "create"
    );
    return new Map([
      ...this.valuesCode(values),
      ...required.map(([name]): [string, string] => [name, `${this.support("imageFile")}()`]),
    ]);
  }

  nameOf(row: SceneRow): string {
    return this.scene.nameOf(row, this.#file);
  }

  support(helper: string): string {
    return importWebSupport(this.#file, helper);
  }

  /** `idCode` stands for `:id` where the subject is only being made. */
  pathCode(path = this.#tests.route.path, idCode?: string): string {
    if (parametersOfPath(path).length === 0) return quote(path);
    const codeOf = (name: string): string => {
      if (name === "id") return idCode ?? `${this.nameOf(this.subject)}.id`;
      let row = this.subject;
      for (const reference of referencesOfParameter(name, this.#tests)) {
        row = this.scene.parentOf(row, reference.name);
      }
      return `${this.nameOf(row)}.id`;
    };
    return `\`${path.replace(/:(\w+)/g, (_, name) => `\${${codeOf(name)}}`)}\``;
  }

  /** An expression that sends a request as the actor, and gives the reply. */
  sendCode(
    body?: BodyCode,
    { method, path } = { method: this.#tests.route.method, path: this.pathCode() },
  ): string {
    const args = [quote(method), path, ...body ? [objectCode([...body])] : []];
    const visitor = this.#file.variable("visitor");
    return `await ${visitor}.${this.#tests.resource.format}(${args.join(", ")})`;
  }

  statusAssertion(reply: string, statuses: number[]): string {
    const wanted = literal(statuses.length === 1 ? statuses[0] : statuses);
    return `${this.support("assertStatus")}(${reply}, ${wanted});`;
  }

  rowsCode(rows: SceneRow[]): string {
    return arrayCode(rows.map((row) => this.nameOf(row)));
  }

  /** The whole body of a test. `later` are the steps after the rows whose timing is `later` have been stored. */
  statements(
    steps: string[],
    { later = [], opensVisitor = true }: { later?: string[]; opensVisitor?: boolean } = {},
  ): string[] {
    const file = this.#file;
    const [app, visitor] = ["app", "visitor"].map((name) => file.variable(name));
    const arrival = this.account
      ? `await ${app}.signIn(${this.nameOf(this.account)})`
      : `${app}.guest()`;
    const stored = this.scene.statements(file, `${app}.store`);
    return [
      `await using ${app} = await ${this.#tests.openCode()};`,
      ...stored.before,
      ...opensVisitor ? [`const ${visitor} = ${arrival};`] : [],
      ...steps,
      ...stored.later,
      ...later,
    ];
  }
}

/** The references that lead from a resource's record to the one that a parameter such as `:projectId` names. */
export function referencesOfParameter(
  name: string,
  { resource: { factory, place }, factories }: Pick<RouteTests, "resource" | "factories">,
): FieldModel[] {
  const own = referenceNamed(name, factory.record.fields);
  if (own) return [own];
  const ancestor = [...factories.values()].find(({ record }) =>
    [camelCase(record.name), `${camelCase(record.name)}Id`].includes(camelCase(name))
  );
  const references = ancestor && referencesTo(factory, ancestor);
  if (references) return references;
  const known = ownFields(factory.record).filter((field) => field.references).map((field) =>
    `:${field.name}`
  );
  reject(
    place,
    "invalid_declaration",
    `a path has :${name}, which is no reference of ${factory.record.name}.`,
    `Use ${[":id", ...known].join(" or ")}.`,
  );
}
