// What create and update do with input at the edge of the rules: invalid values, duplicates, another
// account's ids, and files.
import { quote } from "../../../diagnostics/text.ts";
import { needsTie } from "../../access/grant.ts";
import { SceneRow } from "../../access/scene.ts";
import type { RuleExample } from "../../records/examples.ts";
import type { FieldValues } from "../../records/model.ts";
import { inOtherCase } from "../../records/stored_pairs.ts";
import type { BodyCode, RequestScene } from "../../web/request_scene.ts";
import type { RouteTests } from "../../web/route_tests.ts";
import { routeText } from "../../web/web_model.ts";
import { addStoringTest, recordCode } from "./writing_tests.ts";

const FORGERY_STATUSES = [400, 403, 419, 422];
const BOUND_KINDS = ["minLength", "maxLength", "min", "max", "comparison"];

export function addInputTests(tests: RouteTests): void {
  const { app: { csrf }, resource: { format }, route: { action, method } } = tests;
  if (csrf && format === "html" && method !== "GET") {
    addRefusalTest(tests, `refuses a wrong ${csrf}`, FORGERY_STATUSES, (request) => {
      const body: BodyCode = action === "delete"
        ? new Map()
        : request.bodyCode(request.validValues());
      body.set(csrf, quote("forged"));
      return body;
    });
  }
  if (action !== "create" && action !== "update") return;
  addRuleTests(tests);
  for (const tuple of tests.resource.factory.record.uniques) addDuplicateTests(tests, tuple);
  addForeignIdTests(tests);
  addUploadTests(tests);
}

function addRefusalTest(
  tests: RouteTests,
  words: string,
  statuses: number[],
  bodyOf: (request: RequestScene) => BodyCode,
): void {
  tests.test(words, tests.allowed[0], (request) => {
    const reply = tests.file.variable("reply");
    const send = `const ${reply} = ${request.sendCode(bodyOf(request))};`;
    return request.statements([
      send,
      request.statusAssertion(reply, statuses),
      `${request.support("assertUnchanged")}(${reply});`,
    ]);
  });
}

function withExamples(request: RequestScene, examples: RuleExample[]): FieldValues {
  const values = request.validValues();
  for (const [name, value] of examples.flatMap((example) => [...example.values!])) {
    // A reference is a number in an example, and a stored row here.
    if (!(values.get(name) instanceof SceneRow) || typeof value !== "number") {
      values.set(name, value);
    }
  }
  return request.withParentValues(values);
}

function addRuleTests(tests: RouteTests): void {
  const {
    resource: { factory, format, statuses },
    route,
    inputFields,
    submissions,
    decidingFields,
    file,
  } = tests;
  const isPartial = route.action === "update" && route.method === "PATCH";
  const canBeSent = ({ rule, values }: RuleExample): boolean => {
    const value = values!.get(rule.field);
    if (decidingFields.includes(rule.field) || (value === undefined && isPartial)) return false;
    if (format === "json") return true;
    // A form has no null, and says false, null or no items by sending nothing.
    const { type, nullable } = factory.record.fields.get(rule.field)!;
    const isAbsenceAValue = type === "boolean" || type === "array" || nullable;
    return value !== null && !(rule.kind === "required" && isAbsenceAValue);
  };
  const examples = submissions.examples(inputFields).filter(canBeSent);
  const breaches = [
    ...Map.groupBy(examples.filter(({ isValid }) => !isValid), ({ rule }) => rule).values(),
  ].map(([first]) => first);
  for (const example of breaches) {
    addRefusalTest(tests, `refuses ${example.label}`, statuses.invalid, (request) => {
      file.waitsForValidation(factory.record, example.rule.field, routeText(route));
      return request.bodyCode(withExamples(request, [example]));
    });
  }

  if (route.action !== "create") return;
  // Examples of different clusters cannot disturb each other, so they share requests.
  const atBounds = examples.filter(({ isValid, rule, values }) =>
    isValid && BOUND_KINDS.includes(rule.kind!) &&
    (format === "json" || `${values!.get(rule.field)}` !== "")
  );
  const byCluster = factory.finder.clusters.map((cluster) =>
    atBounds.filter(({ rule }) => cluster.includes(rule.field))
  );
  for (let turn = 0; byCluster.some(({ length }) => length > turn); turn++) {
    const shared = byCluster.flatMap((own) => own[turn] ?? []);
    addStoringTest(
      tests,
      `stores ${shared.map(({ label }) => label).join("; ")}`,
      tests.allowed[0],
      (request) => withExamples(request, shared),
    );
  }
}

function addDuplicateTests(tests: RouteTests, tuple: string[]): void {
  const { resource: { factory, statuses }, inputFields } = tests;
  const [unique] = tuple;
  if (!inputFields.some(({ name }) => name === unique)) return;
  const withTwin = (request: RequestScene): FieldValues => {
    const values = request.validValues();
    const twin = request.addSibling("twin");
    for (const name of tuple) {
      const isReference = factory.record.fields.get(name)!.references !== undefined;
      const ofSubject = (): unknown =>
        isReference ? request.scene.parentOf(request.subject, name) : request.subject.valueOf(name);
      twin.values.set(name, values.get(name) ?? ofSubject());
    }
    return values;
  };
  addRefusalTest(
    tests,
    `refuses a duplicate ${unique}`,
    statuses.duplicate,
    (request) => request.bodyCode(withTwin(request)),
  );
  if (!factory.record.caseInsensitive.includes(unique)) return;
  addRefusalTest(
    tests,
    `refuses a duplicate ${unique} in another case`,
    statuses.duplicate,
    (request) => {
      const values = withTwin(request);
      const taken = values.get(unique);
      values.set(unique, inOtherCase(taken) ?? taken);
      return request.bodyCode(values);
    },
  );
}

function addForeignIdTests(tests: RouteTests): void {
  const { resource: { factory, scoped, statuses }, inputFields } = tests;
  for (const field of inputFields.filter(({ name }) => scoped[name]?.grants.some(needsTie))) {
    addRefusalTest(
      tests,
      `refuses another account's ${field.references} as ${field.name}`,
      statuses.foreign,
      (request) => {
        const values = request.validValues();
        const foreign = request.scene.add(factory.parentOf(field), `foreign ${field.references}`);
        values.set(field.name, foreign);
        return request.bodyCode(values);
      },
    );
  }
}

function addUploadTests(tests: RouteTests): void {
  const { resource: { uploads, statuses }, route: { action }, allowed: [actor], file } = tests;
  const [reply, removal] = ["reply", "removal"].map((name) => file.variable(name));
  for (const [name, { storedIn = name, image, required, remove }] of Object.entries(uploads)) {
    const bodyWith = (request: RequestScene, maker: string): BodyCode =>
      request.bodyCode(request.validValues()).set(name, `${request.support(maker)}()`);
    const attached = (request: RequestScene, changes: string, isAttached: boolean): string => {
      const assertAttached = request.support("assertAttached");
      const args = [changes, recordCode(tests), `{ ${quote(storedIn)}: ${isAttached} }`];
      if (action === "update") args.push(request.nameOf(request.subject));
      return `${assertAttached}(${args.join(", ")});`;
    };
    const removes = remove !== undefined && action === "update";
    tests.test(
      `stores a file as ${name}${removes ? `, and removes it for ${remove}` : ""}`,
      actor,
      (request) => {
        const body = bodyWith(request, "imageFile");
        const steps = [
          `const ${reply} = ${request.sendCode(body)};`,
          attached(request, reply, true),
        ];
        if (!removes) return request.statements(steps);
        body.delete(name);
        body.set(remove, "true");
        return request.statements([
          ...steps,
          `const ${removal} = ${request.sendCode(body)};`,
          attached(request, removal, false),
        ]);
      },
    );
    if (image) {
      addRefusalTest(
        tests,
        `refuses a text file as ${name}`,
        statuses.invalid,
        (request) => bodyWith(request, "textFile"),
      );
    }
    if (!required || action !== "create") continue;
    addRefusalTest(tests, `refuses ${name} left out`, statuses.invalid, (request) => {
      const body = request.bodyCode(request.validValues());
      body.delete(name);
      return body;
    });
  }
}
