// What a route does for a guest, a stranger and each role that it must deny.
import { quote } from "../../../diagnostics/text.ts";
import { needsTie, recordPathsOf } from "../../access/grant.ts";
import { resolvePath } from "../../access/scene.ts";
import type { BodyCode, RequestScene } from "../../web/request_scene.ts";
import type { JudgedActor, RouteTests } from "../../web/route_tests.ts";
import { canTellApart, listingAssertion } from "./reading_tests.ts";

const REDIRECTS = [302, 303, 307];

/** `query` is sent with each GET. */
export function addDenialTests(tests: RouteTests, query?: BodyCode): void {
  const { route: { action }, file } = tests;
  const reply = file.variable("reply");
  for (const actor of tests.actors.filter(({ verdict }) => verdict !== "allowed")) {
    if (actor.actor && dependsOnWhatIsSent(tests) && action === "new") continue;
    if (actor.actor && action === "list" && filtersRows(tests)) {
      if (!canTellApart(tests)) continue;
      tests.test(
        `lacks the record for ${actor.title}`,
        actor,
        (request) =>
          request.statements([
            `const ${reply} = ${request.sendCode(query)};`,
            listingAssertion(tests, request, reply, [], [request.subject]),
          ]),
      );
      continue;
    }
    tests.test(`denies ${actor.title}`, actor, (request) => {
      const body = action === "create" || action === "update"
        ? request.bodyCode(request.validValues())
        : query;
      const steps = [
        `const ${reply} = ${request.sendCode(body)};`,
        denialAssertion(tests, actor, request, reply),
      ];
      return request.statements([
        ...steps,
        ...tests.route.method === "GET"
          ? returnSteps(tests, actor, request)
          : [`${request.support("assertUnchanged")}(${reply});`],
      ]);
    });
  }
}

/** Whether some grant is about the record itself. If all are about a parent in the path, the whole page is denied. */
function filtersRows(
  { access, routeReferences, resource: { factory, place }, factories }: RouteTests,
): boolean {
  const isOfParent = (path: string): boolean =>
    routeReferences.includes(resolvePath(factory, path, place).references[0]);
  const refersToRecord = (member: string): boolean =>
    [...factories.values()].some(({ record }) =>
      record.name.toLowerCase() === member.toLowerCase() &&
      [...record.fields.values()].some(({ references }) => references === factory.record.name)
    );
  return access.grants.some((grant) => {
    const isMemberOfRecord = grant.member !== undefined &&
      (routeReferences.length === 0 || refersToRecord(grant.member));
    return isMemberOfRecord || !recordPathsOf(grant).every(isOfParent);
  });
}

/** True where only a value in the body ties the new record to an account. */
function dependsOnWhatIsSent({ route, routeReferences, access }: RouteTests): boolean {
  return (route.action === "create" || route.action === "new") && routeReferences.length === 0 &&
    access.grants.some(needsTie);
}

export function denialAssertion(
  tests: RouteTests,
  { verdict, actor }: JudgedActor,
  request: RequestScene,
  reply: string,
): string {
  const { app: { signIn }, resource: { format, statuses } } = tests;
  // Where guests may see some records, an app may as well hide the others as ask them to sign in.
  if (actor?.isGuest) {
    return request.statusAssertion(reply, [
      ...statuses.hidden,
      ...format === "html" ? REDIRECTS : statuses.guest,
    ]);
  }
  if (verdict === "guest" && format === "html" && typeof signIn === "object") {
    return `${request.support("assertRedirect")}(${reply}, ${quote(signIn.path)});`;
  }
  const isForeignId = verdict === "hidden" && dependsOnWhatIsSent(tests);
  return request.statusAssertion(
    reply,
    isForeignId ? statuses.foreign : statuses[verdict as "guest" | "forbidden" | "hidden"],
  );
}

/** A guest who then signs in is taken back. Whether that account may see the page is another matter. */
function returnSteps(
  { app: { signIn, account }, resource, file }: RouteTests,
  { verdict, actor }: JudgedActor,
  request: RequestScene,
): string[] {
  const returns = verdict === "guest" && !actor && resource.format === "html" &&
    typeof signIn === "object" &&
    signIn.format === "html" && signIn.returns;
  if (!returns) return [];
  const visitor = file.variable("visitor");
  const accountName = request.nameOf(request.scene.add(account!, "account"));
  const signingIn = `await ${visitor}.signIn(${accountName}, ${file.variable("reply")})`;
  return [`${request.support("assertRedirect")}(${signingIn}, ${request.pathCode()});`];
}
