// Fills in each form in a real browser, as a person would.
import { literal, objectCode } from "../../../codegen/literal.ts";
import { quote } from "../../../diagnostics/text.ts";
import type { JudgedActor, RouteTests } from "../../web/route_tests.ts";
import { BROWSER_SUPPORT_FILE } from "../../web/web_files.ts";
import { routeText } from "../../web/web_model.ts";
import { storedAssertions } from "./writing_tests.ts";

export function addBrowserTests(tests: RouteTests): void {
  const { allowed: [actor], inputFields } = tests;
  const words = "stores what is entered in a browser";
  if (!actor) return;
  if (inputFields.length === 0) {
    return tests.gap(
      words,
      "The form has nothing to fill in.",
      "If its button matters, write this test by hand.",
    );
  }
  const searched = inputFields.find((field) => field.references && tests.isPickedBySearch(field));
  if (searched) {
    return tests.gap(
      words,
      `${searched.name} may be a picker that searches, and each works in its own way.`,
      "Write this test by hand.",
    );
  }

  // Where access depends on a value, such as that of a checkbox, the form must show each one rightly.
  const valuesOf = ({ actor: one }: JudgedActor): string =>
    JSON.stringify(one?.settings.filter(({ part }) => part === "record"));
  const withSameTie = tests.allowed.filter((other) => other.actor?.tie === actor.actor?.tie);
  const actors = [...Map.groupBy(withSameTie, valuesOf).values()].map(([first]) => first);
  for (const one of actors) {
    addFormTest(tests, actors.length > 1 ? `${words} by ${one.title}` : words, one);
  }
}

function addFormTest(tests: RouteTests, words: string, actor: JudgedActor): void {
  const { resource, route, inputFields, file } = tests;
  const action = route.action === "new" ? "create" : "update";
  tests.test(words, actor, (request) => {
    for (const other of resource.routes.filter((one) => one.action === action)) {
      tests.waitForRoute(routeText(other));
    }
    const [page, outcome] = ["page", "outcome"].map((name) => file.variable(name));
    const values = request.validValues();
    const body = request.valuesCode(values);
    for (const [name, { required }] of Object.entries(resource.uploads)) {
      if (required && action === "create") body.set(name, `${request.support("imageFile")}()`);
    }
    const open = file.imports.value(`./${BROWSER_SUPPORT_FILE}`, "openPage");
    const shown = inputFields.filter(({ stored }) => !stored).map(({ name }) => name);
    const labels = Object.keys(resource.labels).length > 0
      ? [`await ${page}.assertLabels(${literal(resource.labels)});`]
      : [];
    const message = resource.messages[action];
    const openArguments = [file.variable("app")];
    if (request.account) openArguments.push(request.nameOf(request.account));
    return request.statements([
      `await using ${page} = await ${open}(${openArguments.join(", ")});`,
      `await ${page}.visit(${request.pathCode()});`,
      ...labels,
      ...action === "update"
        ? [`await ${page}.assertFilledIn(${request.nameOf(request.subject)}, ${literal(shown)});`]
        : [],
      `const ${outcome} = await ${page}.submit(${objectCode([...body])});`,
      ...storedAssertions(tests, request, values, outcome),
      ...message === undefined ? [] : [`await ${page}.assertText(${quote(message)});`],
    ], { opensVisitor: false });
  });
}
