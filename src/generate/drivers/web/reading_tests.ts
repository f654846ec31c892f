// The tests of routes that only read: lists, single records and the pages with forms.
import { literal } from "../../../codegen/literal.ts";
import { quote } from "../../../diagnostics/text.ts";
import { needsTie } from "../../access/grant.ts";
import type { SceneRow } from "../../access/scene.ts";
import { ownFields } from "../../records/model.ts";
import { RequestScene } from "../../web/request_scene.ts";
import type { JudgedActor, RouteTests } from "../../web/route_tests.ts";

const MARKUP = "<xmp>";
/** A test of a page stores up to this many rows, unless it is about their number. */
export const USUAL_ROW_COUNT = 3;
const ROW_COUNTS = { few: 2, many: 5 };

export function addReadingTests(tests: RouteTests): void {
  const { action } = tests.route;
  if (action === "new" || action === "edit") return addFormTests(tests);
  if (action !== "list" && action !== "show") return;
  if (!canTellApart(tests)) return;
  const addTest = action === "list" ? addListTest : addShowTest;
  for (const actor of tests.allowed) addTest(tests, actor);
  if (action === "list") addQueryCountTest(tests);
  if (tests.resource.format === "html") addEscapingTest(tests);
}

/** JSON has ids. A page has only text, so its rows need labels that differ. It adds a gap if they cannot have them. */
export function canTellApart(tests: RouteTests, count = USUAL_ROW_COUNT): boolean {
  const { resource: { format, label }, submissions } = tests;
  if (format === "json") return true;
  if (label !== undefined && submissions.labels(label, count).length === count) return true;
  tests.gap(
    `with ${count} records`,
    "No text was found by which a page tells them apart.",
    `Name a freer string field as label in ${tests.declaration}.`,
  );
  return false;
}

/** Gives each row a label of its own, and returns the statement which asserts that the reply lists just `shown`. */
export function listingAssertion(
  tests: RouteTests,
  request: RequestScene,
  reply: string,
  shown: SceneRow[],
  hidden: SceneRow[],
  all = [...shown, ...hidden],
): string {
  const { resource: { label, format }, submissions } = tests;
  const isByLabel = format === "html" && label !== undefined;
  if (isByLabel) {
    const labels = submissions.labels(label, Math.max(all.length, USUAL_ROW_COUNT));
    for (const [index, row] of all.entries()) row.values.set(label, labels[index]);
  }
  const parts = [
    ...shown.length > 0 ? [`shown: ${request.rowsCode(shown)}`] : [],
    ...hidden.length > 0 ? [`hidden: ${request.rowsCode(hidden)}`] : [],
    ...isByLabel ? [`by: ${quote(label)}`] : [],
  ];
  return `${request.support("assertListed")}(${reply}, { ${parts.join(", ")} });`;
}

/** Records that a list must lack: another account's under the same parent, and one of the account's own under another. */
export function addUnlisted(
  tests: RouteTests,
  { actor }: JudgedActor,
  request: RequestScene,
): SceneRow[] {
  const rows: SceneRow[] = [];
  // Judging adds parents to a scene, so it is done on one that is thrown away.
  const throwaway = new RequestScene(tests, actor);
  const isForeignDenied = tests.access.grants.some(needsTie) &&
    !throwaway.isAllowed(tests.access, throwaway.addSibling("foreign"));
  if (isForeignDenied) rows.push(request.addSibling("foreign"));
  if (tests.routeReferences.length > 0) {
    const unrelated = request.addUnderOtherParents("unrelated");
    request.relate(unrelated);
    rows.push(unrelated);
  }
  return rows;
}

function addListTest(tests: RouteTests, actor: JudgedActor): void {
  tests.test(`lists what ${actor.title} may see`, actor, (request) => {
    const reply = tests.file.variable("reply");
    const hidden = addUnlisted(tests, actor, request);
    return request.statements([
      `const ${reply} = ${request.sendCode()};`,
      listingAssertion(tests, request, reply, [request.subject], hidden),
    ]);
  });
}

function addShowTest(tests: RouteTests, actor: JudgedActor): void {
  tests.test(`shows the record to ${actor.title}`, actor, (request) => {
    const { resource: { format }, file } = tests;
    const reply = file.variable("reply");
    // A route that ignores the id shows the first record or the last.
    const { scene, subject } = request;
    const others = [request.addSibling("earlier"), request.addSibling("later")];
    scene.rows.splice(scene.rows.indexOf(others[0]), 1);
    scene.rows.unshift(others[0]);
    const send = `const ${reply} = ${request.sendCode()};`;
    if (format === "html") {
      return request.statements([
        send,
        listingAssertion(tests, request, reply, [subject], [], [subject, ...others]),
      ]);
    }
    return request.statements([
      send,
      `${request.support("assertShown")}(${reply}, ${request.nameOf(subject)});`,
    ]);
  });
}

function addEscapingTest(tests: RouteTests): void {
  const { resource: { factory }, submissions, allowed: [actor], file } = tests;
  const fields = ownFields(factory.record).filter(({ name, type, stored }) =>
    type === "string" && !stored && submissions.isValid(name, MARKUP)
  );
  if (fields.length === 0) return;
  tests.test("shows markup in a text as text", actor, (request) => {
    for (const { name } of fields) request.subject.values.set(name, MARKUP);
    const reply = file.variable("reply");
    return request.statements([
      `const ${reply} = ${request.sendCode()};`,
      `${request.support("assertEscaped")}(${reply}, ${quote(MARKUP)});`,
    ]);
  });
}

function addQueryCountTest(tests: RouteTests): void {
  const { app, resource: { factory }, allowed: [actor], file } = tests;
  const words = `makes no more queries for ${ROW_COUNTS.many} records than for ${ROW_COUNTS.few}`;
  if (!app.countsQueries) {
    return tests.gap(
      words,
      "Nothing counts queries.",
      "Give the store queryCount(), and the app countsQueries: true.",
    );
  }
  const isOneToOne = factory.record.uniques.some((tuple) =>
    tuple.every((name) => factory.record.fields.get(name)!.references)
  );
  const isOwnAccount = new RequestScene(tests, actor.actor).subject.words === "account";
  if (factory.capacity <= ROW_COUNTS.many || isOneToOne || isOwnAccount) {
    return tests.gap(
      words,
      `One account cannot be given ${ROW_COUNTS.many} such records.`,
      "Write this test by hand.",
    );
  }
  if (!canTellApart(tests, ROW_COUNTS.many)) return;
  tests.test(words, actor, (request) => {
    const rows = [
      request.subject,
      ...Array.from({ length: ROW_COUNTS.many - 1 }, () => request.addSibling("another")),
    ];
    for (const [index, row] of rows.entries()) {
      request.relate(row);
      // A query for each row often fetches a parent, so every row has each parent that it can have.
      for (const { name, references, optional, nullable } of ownFields(factory.record)) {
        if (references && (optional || nullable) && references !== factory.record.name) {
          request.scene.parentOf(row, name);
        }
      }
      if (index >= ROW_COUNTS.few) request.scene.postpone(row);
    }
    const [few, many] = ["few", "many"].map((name) => file.variable(name));
    const steps = [
      `const ${few} = ${request.sendCode()};`,
      listingAssertion(tests, request, few, rows.slice(0, ROW_COUNTS.few), [], rows),
    ];
    const later = [
      `const ${many} = ${request.sendCode()};`,
      listingAssertion(tests, request, many, rows, []),
      `${request.support("assertNoMoreQueries")}(${many}, ${few});`,
    ];
    return request.statements(steps, { later });
  });
}

function addFormTests(tests: RouteTests): void {
  const { resource: { scoped, factory }, file, inputFields, allowed } = tests;
  const controlNames = literal(inputFields.map(({ name }) => name));
  const reply = file.variable("reply");
  for (const actor of allowed) {
    tests.test(
      `shows the form to ${actor.title}`,
      actor,
      (request) =>
        request.statements([
          `const ${reply} = ${request.sendCode()};`,
          `${request.support("assertForm")}(${reply}, ${controlNames});`,
        ]),
    );
  }
  for (const field of inputFields.filter(({ name }) => scoped[name]?.grants.every(needsTie))) {
    // A picker that searches has no options until someone types, and its search has tests of its own.
    if (tests.isPickedBySearch(field)) continue;
    tests.test(
      `offers no other account's ${field.references} for ${field.name}`,
      allowed[0],
      (request) => {
        const own = request.choosableParent(field, `own ${field.references}`);
        const foreign = request.scene.add(factory.parentOf(field), `foreign ${field.references}`);
        const options = `{ offered: ${request.nameOf(own)}, withheld: ${request.nameOf(foreign)} }`;
        return request.statements([
          `const ${reply} = ${request.sendCode()};`,
          `${request.support("assertOptions")}(${reply}, ${quote(field.name)}, ${options});`,
        ]);
      },
    );
  }
}
