// A wrong password signs nobody in. That shows on a page which a guest is denied.
import { objectCode } from "../../../codegen/literal.ts";
import { placeText } from "../../../diagnostics/error.ts";
import type { TestFile } from "../../test_file.ts";
import { RouteTests } from "../../web/route_tests.ts";
import type { AppModel } from "../../web/web_model.ts";
import { denialAssertion } from "./denial_tests.ts";

export function addSignInTests(
  { signIn, account, place }: AppModel,
  routes: RouteTests[],
  file: TestFile,
): void {
  if (signIn === undefined) return;
  const behavior = "A wrong password signs nobody in";
  if (typeof signIn === "string") {
    return file.gap(
      behavior,
      "Tests sign in through a function, and not a route.",
      `Give signIn a path at ${placeText(place.source)}, or write this test by hand.`,
    );
  }
  const guarded = routes.find(({ route, access }) =>
    route.method === "GET" && !access.isPublic && !access.grants.some(({ isPublic }) => isPublic)
  );
  if (!guarded) {
    return file.gap(
      behavior,
      "No declared page is denied to a guest.",
      "Declare one, or write this test by hand.",
    );
  }
  const tests = new RouteTests({ ...guarded, file }, guarded.route);
  const guest = tests.actors.find(({ verdict }) => verdict === "guest")!;
  const secret = signIn.fields.at(-1)!;
  const [visitor, reply] = ["visitor", "reply"].map((name) => file.variable(name));
  const wrongSecrets = [
    {
      words: "a wrong",
      codeFor: (row: string) => "`${" + `${row}[${JSON.stringify(secret)}]` + "}x`",
    },
    { words: "an empty", codeFor: () => '""' },
  ];
  for (const { words, codeFor } of wrongSecrets) {
    tests.test(`signs nobody in with ${words} ${secret}`, guest, (request) => {
      const name = request.nameOf(request.scene.add(account!, "account"));
      return request.statements([
        `await ${visitor}.signIn(${objectCode([[secret, codeFor(name)]], name)});`,
        `const ${reply} = ${request.sendCode()};`,
        denialAssertion(tests, guest, request, reply),
      ]);
    }, `POST ${signIn.path}`);
  }
}
