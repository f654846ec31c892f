// Turns the files, folders and globs that `--infer` takes into a list of modules.

import { basename, resolve } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { Configs } from "../../host/config.ts";
import { isFile, nearestFile, realPath, statOf } from "../../host/files.ts";
import { displayPath, MODULE_ENDING } from "../../host/paths.ts";
import { compileGlob } from "../../host/patterns.ts";
import { walk } from "../../host/walk.ts";

const SUPPORTING_FILE =
  /(^|[/._])(tests?|bench|contract|spec|test[_-]?(utils?|helpers?|common|deps))\.\w+$/;
const SUPPORTING_FOLDER = /(^|\/)(testdata|tests?|__tests__|__mocks__|fixtures)\//;

/**
 * By convention, only the project itself calls such a module. Its lines are planned through the
 * functions that hand inputs to it, and whatever another module re-exports from it is a target.
 */
const INTERNAL_PATH = /(^|\/)_/;

/** Returns real paths. Tests and their data are left out, unless one file is all that is named. */
export async function modulesNamed(names: readonly string[], cwd: string): Promise<string[]> {
  const configs = new Configs();
  const modules: string[][] = [];
  for (const name of names) {
    const path = resolve(cwd, name);
    if (!isFile(path)) {
      modules.push(await modulesMatching(name, cwd, configs));
    } else if (!MODULE_ENDING.test(path)) {
      fail("unsupported_target", `${name} is not a module in JavaScript or TypeScript.`, {
        path: name,
        remedy: "Name a source file.",
      });
    } else if (names.length === 1 || isProductCode(basename(path))) {
      // A shell that expands `src/*.ts` names the tests too.
      modules.push([path]);
    }
  }
  return [...new Set(modules.flat().map(realPath))];
}

async function modulesMatching(
  folderOrGlob: string,
  cwd: string,
  configs: Configs,
): Promise<string[]> {
  const path = resolve(cwd, folderOrGlob);
  const { base, matches } = statOf(path)
    ? { base: path, matches: () => true }
    : await compileGlob(folderOrGlob.replaceAll("\\", "/"));
  const folder = resolve(cwd, base);
  if (!statOf(folder)?.isDirectory) {
    fail("module_not_found", `There is no module ${folderOrGlob}.${nearestFile(path)}`, {
      path: folderOrGlob,
      remedy: "Correct the path.",
    });
  }
  return (await walk(folder, MODULE_ENDING, configs)).filter((file) => {
    const relativePath = displayPath(folder, file);
    return matches(relativePath) && isProductCode(relativePath) &&
      !INTERNAL_PATH.test(relativePath);
  });
}

function isProductCode(relativePath: string): boolean {
  return !SUPPORTING_FILE.test(relativePath) && !SUPPORTING_FOLDER.test(relativePath);
}
