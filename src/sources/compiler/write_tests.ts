// Writes a test file for a person to take over.

import { dirname, join, resolve } from "node:path";
import {
  DENO_DIALECT,
  DENO_STD_DIALECT,
  type Dialect,
  nodeDialect,
  styledFileName,
} from "../../codegen/dialect.ts";
import { moduleSpecifier } from "../../codegen/names.ts";
import { fail } from "../../diagnostics/error.ts";
import { absolutePath, createFile, createFolder, linkStatOf, realPath } from "../../host/files.ts";
import { formatFiles } from "../../host/format.ts";
import { canImportFrom } from "../../host/module_graph.ts";
import { dependenciesOf, nearestFileNamed, nearestManifest } from "../../host/node.ts";
import { displayPath } from "../../host/paths.ts";
import { restyled } from "./restyle.ts";

/** `specifierOf` turns a path from the project root into what the file must import. */
export type TestPrinter = (dialect: Dialect, specifierOf: (path: string) => string) => string;

export async function dialectOfFolder(
  folder: string,
  runner: "deno" | "vitest" | "jest" | "node",
  root: string,
): Promise<Dialect> {
  if (runner === "deno") {
    return await canImportFrom(folder, "@std/assert") ? DENO_STD_DIALECT : DENO_DIALECT;
  }
  const [manifest, tsconfig] = await Promise.all([
    nearestManifest(root),
    nearestFileNamed(root, "tsconfig.json"),
  ]);
  // Vitest and Node take TypeScript as it is. Jest needs a transform, which a JavaScript project lacks.
  const hasTypeScript = tsconfig !== undefined ||
    Object.keys(manifest ? dependenciesOf(manifest) : {}).some((name) =>
      /typescript|ts-jest|swc/.test(name)
    );
  const isModule = manifest?.fields.type === "module";
  const language = hasTypeScript || runner === "vitest" || (runner === "node" && isModule)
    ? "ts"
    : "js";
  return nodeDialect(runner, {
    language,
    importEnding: runner === "node"
      ? ".ts"
      : importEndingFor(tsconfig?.fields.compilerOptions, isModule),
    usesRequire: language === "js" && !isModule,
  });
}

/** Where TypeScript resolves as Node does, an ES module must import a `.ts` file as `.js`. */
function importEndingFor(compilerOptions: unknown, isModule: boolean): ".js" | "" {
  const { module = "", moduleResolution = module } = Object(compilerOptions);
  return isModule && /^node(1\d|2\d|next)/i.test(moduleResolution) ? ".js" : "";
}

/** A test file that is about to be written. */
export interface NewTestFile {
  path: string;
  dialect: Dialect;
}

/** Someone may have put work into the file, so it is never replaced. `name` is as Deno would have it. */
export async function newTestFile(
  folder: string,
  name: string,
  runner: Parameters<typeof dialectOfFolder>[1],
  root: string,
): Promise<NewTestFile> {
  const dialect = await dialectOfFolder(realPath(absolutePath(folder)), runner, root);
  const path = join(folder, styledFileName(name, dialect));
  if (linkStatOf(path)) {
    fail("file_exists", `${path} exists already.`, {
      path,
      remedy: "Rename or remove it, or name another folder.",
    });
  }
  return { path, dialect };
}

/** Returns its path. */
export async function writeTestFile(
  { path, dialect }: NewTestFile,
  root: string,
  print: TestPrinter,
): Promise<string> {
  createFolder(dirname(path));
  const folder = realPath(absolutePath(dirname(path)));
  const code = await restyled(
    print(dialect, (module) => moduleSpecifier(displayPath(folder, resolve(root, module)))),
    dialect,
  );
  createFile(path, (await formatFiles(new Map([[path, code]]), folder)).get(path)!);
  return path;
}
