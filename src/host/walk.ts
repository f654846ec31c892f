import { join } from "node:path";
import { type Configs, stringsOf } from "./config.ts";
import { isReadableFile, listFolder } from "./files.ts";
import { GitIgnores } from "./gitignore.ts";
import { ancestors, isInside } from "./paths.ts";
import { PathPatterns } from "./patterns.ts";

/** What keeps the entries of one folder out of a walk. */
interface Filters {
  git: GitIgnores;
  /** The `exclude` list of each deno.json at or above the folder, the outermost first. */
  excludes: PathPatterns[];
  /** True in an excluded folder, which is entered only because a negated pattern starts below it. */
  isInExcludedFolder: boolean;
}

/**
 * The files below a folder whose names match, sorted. It skips dot-folders, node_modules, links to
 * folders, and what .gitignore or the `exclude` of deno.json leaves out.
 */
export async function walk(start: string, fileName: RegExp, configs: Configs): Promise<string[]> {
  const root = await configs.rootOf(start);
  const found: string[] = [];

  async function visit(folder: string, inherited: Filters): Promise<void> {
    const entries = listFolder(folder);
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    const hasConfig = has("deno.json") || has("deno.jsonc");
    const ownExcludes = hasConfig ? await excludesIn(folder, configs) : [];
    const filters = {
      git: await inherited.git.enter(folder, root, has),
      excludes: [...inherited.excludes, ...ownExcludes],
      isInExcludedFolder: folder !== start && isExcluded(inherited, folder, true),
    };
    for (const entry of entries) {
      const path = join(folder, entry.name);
      if (entry.isDirectory) {
        if (isSearchedFolder(entry.name) && keepsFolder(filters, path)) await visit(path, filters);
      } else if (fileName.test(entry.name) && keepsFile(filters, path)) {
        if (entry.isFile || isReadableFile(path)) found.push(path);
      }
    }
  }

  const excludes = await excludesAbove(start, root, configs);
  await visit(start, {
    git: await GitIgnores.above(start, root),
    excludes,
    isInExcludedFolder: false,
  });
  return found.sort();
}

function isSearchedFolder(name: string): boolean {
  return !name.startsWith(".") && name !== "node_modules";
}

function keepsFile(filters: Filters, path: string): boolean {
  return !isExcluded(filters, path, false) && !filters.git.ignores(path, false);
}

function keepsFolder(filters: Filters, path: string): boolean {
  if (filters.git.ignores(path, true)) return false;
  return !isExcluded(filters, path, true) ||
    filters.excludes.some((list) => list.mayIncludeBelow(path));
}

/** Of the lists that speak of the path, the innermost decides. */
function isExcluded(
  { excludes, isInExcludedFolder }: Filters,
  path: string,
  isFolder: boolean,
): boolean {
  const verdict = excludes.map((list) => list.verdictOn(path, isFolder)).findLast(Boolean);
  return verdict === undefined ? isInExcludedFolder : verdict === "excluded";
}

/** The lists above `start`. The user named that folder, so what excludes all of it does not count. */
async function excludesAbove(
  start: string,
  root: string,
  configs: Configs,
): Promise<PathPatterns[]> {
  const folders = ancestors(start).slice(1).filter((folder) => isInside(root, folder)).reverse();
  const lists = await Promise.all(folders.map((folder) => excludesIn(folder, configs)));
  return lists.flat().map((list) => list.withoutExclusionsOf(start));
}

async function excludesIn(folder: string, configs: Configs): Promise<PathPatterns[]> {
  const fields = (await configs.in(folder))?.fields ?? {};
  const patterns = [...stringsOf(fields.exclude), ...fields.vendor ? ["vendor"] : []];
  return patterns.length > 0 ? [await PathPatterns.compile(patterns, folder)] : [];
}
