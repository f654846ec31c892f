import { resolve } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { Configs } from "../../host/config.ts";
import { displayPath, nearestFile, realPath, statOf } from "../../host/files.ts";
import { globToRegExp } from "../../host/glob.ts";
import { walk } from "../../host/walk.ts";

export const SOURCE_FILE = /(?<!\.d)\.(m?[jt]s|[jt]sx)$/;
const NOT_PRODUCT =
  /(^|[/._])(test|bench|contract|spec)\.\w+$|(^|\/)(testdata|__tests__|fixtures)\//;

/** The modules that files, folders and globs name. Tests are left out, unless one is all that is named. */
export function modulesNamed(names: readonly string[], cwd: string): string[] {
  const configs = new Configs();
  const modules = names.flatMap((name) => {
    const path = resolve(cwd, name);
    const info = statOf(path);
    if (info?.isFile) {
      if (!SOURCE_FILE.test(path)) {
        fail("unsupported_target", `${name} is not an ES module in JavaScript or TypeScript.`, {
          path: name,
          remedy: "Name a source file.",
        });
      }
      return names.length > 1 && NOT_PRODUCT.test(displayPath(resolve(path, ".."), path))
        ? []
        : [path];
    }
    const glob = name.replaceAll("\\", "/");
    const base = info ? path : resolve(cwd, glob.replace(/[^/]*[*?[{].*/s, ""));
    if (!statOf(base)?.isDirectory) {
      fail("module_not_found", `There is no module ${name}.${nearestFile(path)}`, {
        path: name,
        remedy: "Correct the path.",
      });
    }
    const pattern = globToRegExp(info ? "**" : /[^/]*[*?[{].*/s.exec(glob)![0]);
    return walk(base, SOURCE_FILE, configs).filter((file) =>
      pattern.test(displayPath(base, file)) && !NOT_PRODUCT.test(displayPath(base, file))
    );
  });
  return [...new Set(modules.map(realPath))];
}
