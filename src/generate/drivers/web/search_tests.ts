// The JSON route behind a picker that searches. It lists what the resource's list does, narrowed by a text.
import { literal } from "../../../codegen/literal.ts";
import type { SceneRow } from "../../access/scene.ts";
import type { RequestScene } from "../../web/request_scene.ts";
import { RouteTests } from "../../web/route_tests.ts";
import { addDenialTests } from "./denial_tests.ts";
import { addUnlisted, listingAssertion, USUAL_ROW_COUNT } from "./reading_tests.ts";

export function addSearchTests(ofResource: RouteTests): void {
  const tests = new RouteTests({
    ...ofResource,
    resource: { ...ofResource.resource, format: "json" },
  }, ofResource.route);
  const { resource: { label, search, factory }, submissions, allowed: [actor], file } = tests;
  const { parameter, limit } = search!;
  const labels = label === undefined
    ? []
    : submissions.labels(label, Math.max(USUAL_ROW_COUNT, (limit ?? 0) + 1));
  if (!actor || labels.length < USUAL_ROW_COUNT) {
    return tests.gap(
      "with any text",
      "No account may search, or no text tells its records apart.",
      `Correct access or label in ${tests.declaration}.`,
    );
  }
  const reply = file.variable("reply");
  const searching = (request: RequestScene, text: string): string =>
    `const ${reply} = ${request.sendCode(new Map([[parameter, literal(text)]]))};`;
  const addOwnRow = (request: RequestScene, text: string): SceneRow => {
    const row = request.addSibling("another");
    request.relate(row);
    row.values.set(label!, text);
    return row;
  };
  const addMatchTest = (words: string, found: string, query: string): void =>
    tests.test(words, actor, (request) => {
      request.subject.values.set(label!, found);
      return request.statements([
        searching(request, query),
        listingAssertion(tests, request, reply, [request.subject], [addOwnRow(request, labels[1])]),
      ]);
    });

  tests.test(`finds only what ${actor.title} may see`, actor, (request) => {
    const hidden = addUnlisted(tests, actor, request);
    return request.statements([
      searching(request, ""),
      listingAssertion(tests, request, reply, [request.subject], hidden),
    ]);
  });
  addMatchTest("finds a part of a label, in any case", labels[0], labels[0].slice(1).toUpperCase());
  addMatchTest("ignores a NUL character", labels[0], `${labels[0]}\0`);
  const withWildcards = `${labels[0]}%_`;
  if (submissions.isValid(label!, withWildcards)) {
    addMatchTest("takes % and _ as they are", withWildcards, "%_");
  } else {
    const nextStep = "Write this test by hand, if it matters.";
    tests.gap("takes % and _ as they are", `No valid ${label} has them.`, nextStep);
  }
  if (limit !== undefined && (labels.length <= limit || factory.capacity <= limit)) {
    tests.gap(
      `stops at ${limit}`,
      `No ${limit + 1} distinct records were found.`,
      "Write this test by hand.",
    );
  } else if (limit !== undefined) {
    tests.test(`stops at ${limit} of ${limit + 1} records`, actor, (request) => {
      request.subject.values.set(label!, labels[0]);
      for (const text of labels.slice(1, limit + 1)) addOwnRow(request, text);
      return request.statements([
        searching(request, ""),
        file.equal(`${request.support("itemsOf")}(${reply}).length`, `${limit}`),
      ]);
    });
  }
  addDenialTests(tests, new Map([[parameter, literal("")]]));
}
