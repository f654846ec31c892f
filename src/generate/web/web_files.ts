// The files that request tests and browser tests share: the helpers, and the one that opens the app.
import { Imports } from "../../codegen/imports.ts";
import { literal, objectCode } from "../../codegen/literal.ts";
import type { Draft } from "../derive.ts";
import { targetOf } from "../inspect_targets.ts";
import type { RecordFactory } from "../records/factory.ts";
import { ownFields } from "../records/model.ts";
import type { TestFile } from "../test_file.ts";
import type { AppModel } from "./web_model.ts";

export const APP_FILE = "test_app.ts";
export const WEB_SUPPORT_FILE = "web_support.ts";
export const BROWSER_SUPPORT_FILE = "browser_support.ts";

export function importWebSupport({ imports }: TestFile, helper: string): string {
  return imports.value(`./${WEB_SUPPORT_FILE}`, helper);
}

export function openAppCode({ imports }: TestFile): string {
  return `${imports.value(`./${APP_FILE}`, "openTestApp")}()`;
}

export function printAppModule(
  app: AppModel,
  factories: RecordFactory[],
  specifierOf: (module: string) => string,
): Draft {
  const imports = new Imports();
  const name = imports.claim("openTestApp");
  const exported = (id: string): string => {
    const { module, owner, name } = targetOf(id);
    return imports.value(specifierOf(module), owner, owner === "default" ? "opener" : owner) +
      name.slice(owner.length);
  };
  const stored = factories.filter(({ record }) => (record.store ?? app.store) === app.store);
  const columnsOf = ({ record }: RecordFactory): string[] =>
    ownFields(record).map((field) => field.stored?.as ?? field.name);
  const secrets = stored.flatMap(({ record }) =>
    ownFields(record).flatMap((field) => field.stored?.as ?? [])
  );
  const settings: [string, string | undefined][] = [
    ["store", exported(app.store)],
    ["open", exported(app.open)],
    [
      "records",
      literal(
        Object.fromEntries(stored.map((factory) => [factory.record.name, columnsOf(factory)])),
      ),
    ],
    ["secrets", secrets.length > 0 ? literal(secrets) : undefined],
    ["account", app.account && literal(app.account.record.name)],
    [
      "signIn",
      typeof app.signIn === "object"
        ? literal({
          path: app.signIn.path,
          fields: app.signIn.fields,
          format: app.signIn.format,
          ...app.signIn.token && { token: app.signIn.token },
        })
        : app.signIn && exported(app.signIn),
    ],
    ["csrf", app.csrf && literal(app.csrf)],
  ];
  const open = imports.value(`./${WEB_SUPPORT_FILE}`, "openApp", "openWebApp");
  const type = imports.type(`./${WEB_SUPPORT_FILE}`, "TestApp");
  const given = settings.filter((entry): entry is [string, string] => entry[1] !== undefined);
  const lines = [
    ...imports.lines,
    "",
    "/** Opens the app on an empty store. */",
    `export function ${name}(): Promise<${type}> {`,
    `return ${open}(${objectCode(given)});`,
    "}",
  ];
  return { imports, text: lines.join("\n") };
}
