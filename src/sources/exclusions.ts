// What `--exclude` leaves out.
import { resolve } from "node:path";
import { ancestors, displayPath, isInside } from "../host/paths.ts";
import { compileGlob } from "../host/patterns.ts";

/** `name` is that of a function in the module, where one is meant. */
export type Exclusions = (modulePath: string, name?: string) => boolean;

/** A pattern names a module, a folder or a target. A glob with no slash matches in any folder. */
export async function compileExclusions(
  patterns: readonly string[],
  cwd: string,
): Promise<Exclusions> {
  const tests = await Promise.all(patterns.map((pattern) => compileExclusion(pattern, cwd)));
  return (modulePath, name) => {
    if (tests.length === 0) return false;
    const paths = [
      ...ancestors(modulePath),
      ...name === undefined ? [] : [`${modulePath}:${name}`],
    ];
    return tests.some((matches) => paths.some(matches));
  };
}

async function compileExclusion(pattern: string, cwd: string): Promise<(path: string) => boolean> {
  const glob = pattern.replaceAll("\\", "/");
  const plainPath = resolve(cwd, pattern);
  const { base, matches } = await compileGlob(/^[^/]*[*?][^/]*$/.test(glob) ? `**/${glob}` : glob);
  const folder = resolve(cwd, base);
  return (path) =>
    path === plainPath ||
    (path !== folder && isInside(folder, path) && matches(displayPath(folder, path)));
}
