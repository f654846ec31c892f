// The test files of an app: for each resource, one of requests and, where it has forms, one for a browser.
import { claimName, snakeCase } from "../../codegen/names.ts";
import { placeText } from "../../diagnostics/error.ts";
import type { GenerationContext } from "../context.ts";
import { addBrowserTests } from "../drivers/web/browser_tests.ts";
import { addDenialTests } from "../drivers/web/denial_tests.ts";
import { addInputTests } from "../drivers/web/input_tests.ts";
import { addReadingTests } from "../drivers/web/reading_tests.ts";
import { addSearchTests } from "../drivers/web/search_tests.ts";
import { addSignInTests } from "../drivers/web/sign_in_tests.ts";
import { addWritingTests } from "../drivers/web/writing_tests.ts";
import type { RecordFactory } from "../records/factory.ts";
import { TestFile } from "../test_file.ts";
import { isMiddleware, routeKey } from "./listed_routes.ts";
import { RouteTests } from "./route_tests.ts";
import { Submissions } from "./submissions.ts";
import { APP_FILE } from "./web_files.ts";
import { type AppModel, type ResourceModel, routeText } from "./web_model.ts";

export function webTestFiles(
  app: AppModel,
  factories: Map<string, RecordFactory>,
  context: GenerationContext,
): TestFile[] {
  const files: TestFile[] = [];
  const newFile = (stem: string, kind: string, resource?: ResourceModel): TestFile => {
    const name = claimName(
      new Set(files.map((file) => file.name)),
      `${stem}_${kind}_test.ts`,
      (count) => `${stem}_${count}_${kind}_test.ts`,
    );
    files.push(new TestFile(context, name, (resource ?? app).place.source, resource?.cites));
    return files.at(-1)!;
  };
  const submissionsOf = new Map(
    [...factories.values()].map((factory) => [factory, new Submissions(factory)]),
  );
  const signInFile = newFile("sign_in", "request");
  const tested: RouteTests[] = [];
  for (const resource of app.resources) {
    const { factory, format, routes } = resource;
    const stem = resource.isRegistration
      ? "registration"
      : `${snakeCase(factory.record.name)}_${format}`;
    const shared = { app, resource, factories, submissions: submissionsOf.get(factory)! };
    const file = newFile(stem, "request", resource);
    const obstacle = factory.storageObstacle ?? app.account?.storageObstacle;
    if (obstacle) {
      file.gap(
        `Every route of ${factory.record.name}`,
        obstacle.reason,
        "Correct the record, or write these tests by hand.",
      );
      continue;
    }
    for (const route of routes) {
      const tests = new RouteTests({ ...shared, file }, route);
      tested.push(tests);
      if (tests.allowed.length === 0) {
        tests.gap(
          "for an allowed account",
          "No grant can be met.",
          `Correct access in ${tests.declaration}.`,
        );
      } else {
        addReadingTests(tests);
        addWritingTests(tests);
        addInputTests(tests);
      }
      addDenialTests(tests);
    }
    if (resource.search) {
      addSearchTests(
        new RouteTests({ ...shared, file }, {
          action: "list",
          method: "GET",
          path: resource.search.path,
        }),
      );
    }
    const forms = routes.filter(({ action }) => action === "new" || action === "edit");
    if (forms.length === 0) continue;
    const browserFile = newFile(stem, "browser", resource);
    for (const route of forms) {
      addBrowserTests(new RouteTests({ ...shared, file: browserFile }, route));
    }
  }
  addSignInTests(app, tested, signInFile);
  addRouteGaps(app, context);
  return files;
}

function addRouteGaps(
  { resources, signIn, testedElsewhere, place }: AppModel,
  { routes, gaps, folder }: GenerationContext,
): void {
  const path = `${folder}/${APP_FILE}`;
  if (!routes) return;
  if ("failure" in routes) {
    gaps.push({
      behavior: "Routes that no resource declares",
      path,
      limitation: routes.failure,
      next_step: 'Give what open returns a property routes, with entries such as "GET /tasks".',
    });
    return;
  }
  const declared = new Set([
    ...resources.flatMap((resource) => resource.routes.map(routeText)),
    ...resources.flatMap(({ search }) => search ? [`GET ${search.path}`] : []),
    ...typeof signIn === "object" ? [`GET ${signIn.path}`, `POST ${signIn.path}`] : [],
    ...testedElsewhere,
  ].map(routeKey));
  for (const route of new Set(routes.listed)) {
    if (isMiddleware(route) || declared.has(routeKey(route))) continue;
    const next_step = "Declare a resource for it, or test it by hand and add it to " +
      `testedElsewhere at ${placeText(place.source)}.`;
    gaps.push({
      behavior: route,
      path,
      limitation: "The app lists this route, and nothing declares it.",
      next_step,
    });
  }
}
