// Some Workers do not say which script they run. The test that starts one then has to name it.

import { dirname, resolve } from "node:path";
import { isReadableFile, readSource } from "../../host/files.ts";
import { CODE_FILE, pathOf, urlOf } from "../../host/paths.ts";
import { stringsOutsideImports } from "../../instrument/module_facts.ts";
import { tryParseModule } from "../../instrument/parser.ts";
import type { ChildScripts } from "./child_scripts.ts";

/**
 * The scripts that a module names other than by importing them. The answer is "any" if it names
 * none, or if some text ends like a script and is no file, as a part of a computed path does.
 */
export function scriptsNamedIn(moduleUrl: string): ChildScripts {
  const path = pathOf(moduleUrl);
  const parsed = path && isReadableFile(path) && tryParseModule(path, readSource(path));
  if (!parsed) return "any";
  const scripts = stringsOutsideImports(parsed)
    .filter((text) => /^\.{1,2}\/|^\.\w+$/.test(text) && CODE_FILE.test(text))
    .map((text) => resolve(dirname(path), text));
  return scripts.length > 0 && scripts.every(isReadableFile) ? scripts.map(urlOf) : "any";
}
