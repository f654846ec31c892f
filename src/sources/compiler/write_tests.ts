// Writes a test file for a person to take over.

import { join, resolve } from "node:path";
import { DENO_DIALECT, DENO_STD_DIALECT, type Dialect } from "../../codegen/dialect.ts";
import { moduleSpecifier } from "../../codegen/names.ts";
import { fail } from "../../diagnostics/error.ts";
import { absolutePath, createFile, createFolder, linkStatOf, realPath } from "../../host/files.ts";
import { formatFiles } from "../../host/format.ts";
import { canImportFrom } from "../../host/module_graph.ts";
import { displayPath } from "../../host/paths.ts";

/** `specifierOf` turns a path from the project root into what the file must import. */
export type TestPrinter = (dialect: Dialect, specifierOf: (path: string) => string) => string;

export async function dialectOfFolder(folder: string): Promise<Dialect> {
  return await canImportFrom(folder, "@std/assert") ? DENO_STD_DIALECT : DENO_DIALECT;
}

/** Someone may have put work into the file, so it is never replaced. Returns its path. */
export function requireNewTestFile(folder: string, name: string): string {
  const path = join(folder, name);
  if (linkStatOf(path)) {
    fail("file_exists", `${path} exists already.`, {
      path,
      remedy: "Rename or remove it, or name another folder.",
    });
  }
  return path;
}

export async function writeTestFile(
  givenFolder: string,
  name: string,
  root: string,
  print: TestPrinter,
): Promise<string> {
  const path = requireNewTestFile(givenFolder, name);
  createFolder(givenFolder);
  const folder = realPath(absolutePath(givenFolder));
  const code = print(
    await dialectOfFolder(folder),
    (module) => moduleSpecifier(displayPath(folder, resolve(root, module))),
  );
  createFile(path, (await formatFiles(new Map([[name, code]]), folder)).get(name)!);
  return path;
}
