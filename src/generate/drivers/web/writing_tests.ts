// The tests of routes that create, update and delete, when they are given valid input.
import { objectCode } from "../../../codegen/literal.ts";
import { quote } from "../../../diagnostics/text.ts";
import {
  type FieldModel,
  type FieldValues,
  normalizedValue,
  ownFields,
} from "../../records/model.ts";
import type { BodyCode, RequestScene } from "../../web/request_scene.ts";
import type { JudgedActor, RouteTests } from "../../web/route_tests.ts";
import { routeText } from "../../web/web_model.ts";

export function addWritingTests(tests: RouteTests): void {
  const { route: { action }, allowed } = tests;
  if (action === "delete") {
    for (const actor of allowed) addRemovalTest(tests, actor);
  }
  if (action !== "create" && action !== "update") return;
  for (const actor of allowed) {
    addStoringTest(
      tests,
      `stores what ${actor.title} sends`,
      actor,
      (request) => request.validValues(),
    );
  }
  addCompetingValuesTest(tests);
  if (action === "create") addCreateOnlyTests(tests);
  else if (tests.route.method === "PATCH" && tests.resource.format === "json") {
    addPartialUpdateTests(tests);
  }
}

function addRemovalTest(tests: RouteTests, actor: JudgedActor): void {
  tests.test(`removes the record for ${actor.title}`, actor, (request) => {
    if (request.subject !== request.account) request.relate(request.addSibling("another"));
    const reply = tests.file.variable("reply");
    const assertRemoved = request.support("assertRemoved");
    const subject = request.nameOf(request.subject);
    return request.statements([
      `const ${reply} = ${request.sendCode()};`,
      `${assertRemoved}(${reply}, ${recordCode(tests)}, ${subject});`,
      ...successAssertions(tests, request),
    ]);
  });
}

/** Such as `updatedAt`, which an update may change. Any other time that the server has set must stay. */
function isTimeOfLastChange(field: string, sets: Record<string, unknown>): boolean {
  return sets[field] === "now" && /updat|modif|chang|edit/i.test(field);
}

export function recordCode({ resource }: RouteTests): string {
  return quote(resource.factory.record.name);
}

/** `extra` is sent beside the values, and must have no effect. */
export function addStoringTest(
  tests: RouteTests,
  words: string,
  actor: JudgedActor,
  valuesOf: (request: RequestScene) => FieldValues,
  extra: (request: RequestScene) => BodyCode = () => new Map(),
): void {
  tests.test(words, actor, (request) => {
    const reply = tests.file.variable("reply");
    const values = valuesOf(request);
    if (tests.route.action === "update" && request.subject !== request.account) {
      request.addSibling("another");
    }
    const body = new Map([...request.bodyCode(values), ...extra(request)]);
    const steps = [
      `const ${reply} = ${request.sendCode(body)};`,
      ...storedAssertions(tests, request, values, reply),
      ...successAssertions(tests, request),
    ];
    return request.statements([...steps, ...signInAfterRegistration(tests, request, values)]);
  });
}

/** `changes` is the code of what holds the rows before and after: a reply, or the outcome of a browser's form. */
export function storedAssertions(
  tests: RouteTests,
  request: RequestScene,
  values: FieldValues,
  changes: string,
): string[] {
  const {
    resource: { factory, sets, redirects },
    route: { action },
    routeReferences,
    inputFields,
    file,
  } = tests;
  const isCreating = action === "create" || action === "new";
  const expected: BodyCode = new Map();
  const put = ({ name }: FieldModel, value: unknown): void => {
    expected.set(name, request.scene.valueCode(request.subject, name, file, value));
  };
  for (const field of inputFields) {
    const given = values.get(field.name);
    if (field.stored && given !== undefined) {
      expected.set(
        field.stored.as,
        `${request.support("derivedFrom")}(${factory.valueCode(field.name, given)})`,
      );
    } else if (given !== undefined) {
      put(field, normalizedValue(field, given));
    } else if (isCreating && field.default !== undefined) {
      put(field, field.default);
    }
  }
  if (!isCreating) {
    const free = Object.keys(sets).filter((name) => isTimeOfLastChange(name, sets));
    for (const name of free) expected.set(name, request.support("ANY_VALUE"));
    const assertUpdated = request.support("assertUpdated");
    const subject = request.nameOf(request.subject);
    const args = [changes, recordCode(tests), subject, objectCode([...expected])];
    return [`${assertUpdated}(${args.join(", ")});`];
  }
  for (const field of ownFields(factory.record).filter((one) => !inputFields.includes(one))) {
    if (routeReferences.includes(field)) {
      put(field, request.scene.parentOf(request.subject, field.name));
    } else if (field.name in sets) {
      // The only reference that the server can set is one to the account.
      put(field, field.references ? request.account : sets[field.name]);
    } else if (field.default !== undefined) {
      put(field, field.default);
    }
  }
  const args = [changes, recordCode(tests), objectCode([...expected])];
  const call = `${request.support("assertCreated")}(${args.join(", ")});`;
  const isIdNeeded = action === "create" && redirects.create?.includes(":id");
  return [isIdNeeded ? `const ${file.variable("created")} = ${call}` : call];
}

export function successAssertions(
  { resource, route, file }: RouteTests,
  request: RequestScene,
): string[] {
  const action = route.action as "create" | "update" | "delete";
  const reply = file.variable("reply");
  if (resource.format === "json") {
    const { created, updated, deleted } = resource.statuses;
    const statuses = { create: created, update: updated, delete: deleted };
    return [request.statusAssertion(reply, statuses[action])];
  }
  const place = resource.redirects[action];
  if (place === undefined) {
    return [request.statusAssertion(`await ${file.variable("visitor")}.follow(${reply})`, [200])];
  }
  const path = request.pathCode(
    place,
    action === "create" ? `${file.variable("created")}.id` : undefined,
  );
  return [`${request.support("assertRedirect")}(${reply}, ${path});`];
}

function signInAfterRegistration(
  { app: { signIn }, resource, file }: RouteTests,
  request: RequestScene,
  values: FieldValues,
): string[] {
  if (!resource.isRegistration || typeof signIn !== "object") return [];
  const credentials = [...request.valuesCode(values)].filter(([name]) =>
    signIn.fields.includes(name)
  );
  return [`await ${file.variable("app")}.signIn(${objectCode(credentials)});`];
}

function addCompetingValuesTest(tests: RouteTests): void {
  const { resource: { factory, sets }, inputFields, allowed: [actor], route, submissions } = tests;
  // Of a field that the server sets to nobody knows what, only an update can show that the body was ignored.
  const isKnown = (field: FieldModel): boolean =>
    route.action === "update" || field.name in sets || field.default !== undefined ||
    tests.routeReferences.includes(field);
  const guarded = ownFields(factory.record).filter((field) => !inputFields.includes(field));
  for (const { name } of guarded.filter((field) => !isKnown(field))) {
    tests.gap(
      `sets ${name}`,
      "Nothing says what the server sets it to.",
      `Give it a default, or add it to sets in ${tests.declaration}.`,
    );
  }
  const fields = guarded.filter((field) =>
    isKnown(field) && (route.action === "create" || !isTimeOfLastChange(field.name, sets))
  );
  if (fields.length === 0) return;
  addStoringTest(
    tests,
    `ignores ${fields.map(({ name }) => name).join(", ")} in the body`,
    actor,
    (request) => request.validValues(),
    (request) =>
      new Map(fields.flatMap((field): [string, string][] => {
        const current = route.action === "create"
          ? sets[field.name] ?? field.default
          : request.subject.valueOf(field.name);
        const rival = field.references
          ? request.scene.add(factory.parentOf(field), `rival ${field.references}`)
          : factory.finder.ordinaryValues(field.name).findLast((value) =>
            value !== current && submissions.isValid(field.name, value)
          );
        return rival === undefined
          ? []
          : [[field.name, request.scene.valueCode(request.subject, field.name, tests.file, rival)]];
      })),
  );
}

function addCreateOnlyTests(tests: RouteTests): void {
  const { resource: { factory, format }, inputFields, allowed: [actor] } = tests;
  const omitted = inputFields.filter(({ name, optional }) =>
    optional && factory.finder.base.get(name) === undefined && !tests.decidingFields.includes(name)
  );
  // A form sends nothing for a box that is not checked, so that says false and not "left out".
  const leftOut = omitted.filter(({ type, name }) =>
    (format === "json" || type !== "boolean") &&
    factory.finder.isIndependent(name)
  );
  if (leftOut.length > 0) {
    addStoringTest(
      tests,
      `does without ${leftOut.map(({ name }) => name).join(", ")}`,
      actor,
      (request) => {
        const values = request.validValues();
        for (const { name } of leftOut) values.delete(name);
        return values;
      },
    );
  }
  for (const field of ownFields(factory.record)) {
    if (field.counter) addParentCounterTest(tests, field);
  }
}

/** Creating raises the parent's counter. Where the account may delete too, deleting lowers it again. */
function addParentCounterTest(tests: RouteTests, field: FieldModel): void {
  const { resource: { routes, access }, allowed: [actor], file } = tests;
  const deletion = routes.find(({ action }) => action === "delete");
  tests.test(`keeps ${field.references}.${field.counter} in step`, actor, (request) => {
    const [reply, created, removal] = ["reply", "created", "removal"].map((name) =>
      file.variable(name)
    );
    const body = request.bodyCode(request.validValues());
    const parent = request.nameOf(request.scene.parentOf(request.subject, field.name));
    const counted = (changes: string, difference: number): string => {
      const differences = `{ ${quote(field.counter!)}: ${difference} }`;
      const args = [changes, quote(field.references!), parent, differences];
      return `${request.support("assertCounted")}(${args.join(", ")});`;
    };
    const steps = [`const ${reply} = ${request.sendCode(body)};`, counted(reply, 1)];
    if (!deletion || !request.isAllowed(access.delete!)) return request.statements(steps);
    tests.waitForRoute(routeText(deletion));
    const assertCreated = request.support("assertCreated");
    const path = request.pathCode(deletion.path, `${created}.id`);
    return request.statements([
      ...steps,
      `const ${created} = ${assertCreated}(${reply}, ${recordCode(tests)}, {});`,
      `const ${removal} = ${request.sendCode(undefined, { method: deletion.method, path })};`,
      counted(removal, -1),
    ]);
  });
}

/** Two fields are enough for each field to be left out once. */
function addPartialUpdateTests(tests: RouteTests): void {
  const { finder } = tests.resource.factory;
  const alone = tests.inputFields.filter(({ name }) =>
    finder.isIndependent(name) && !tests.decidingFields.includes(name)
  );
  if (tests.inputFields.length < 2) return;
  for (const { name } of alone.slice(0, 2)) {
    addStoringTest(
      tests,
      `leaves the rest when only ${name} is sent`,
      tests.allowed[0],
      (request) => new Map([[name, request.validValues().get(name)]]),
    );
  }
}
