import { join, sep } from "node:path";
import { type Configs, isReadableFile, stringsOf } from "./config.ts";
import { ancestors, withPath } from "./files.ts";
import { globToRegExp } from "./glob.ts";

interface IgnoreRule {
  /** The length of the folder that the pattern is relative to. */
  skip: number;
  pattern: RegExp;
  foldersOnly: boolean;
  keeps: boolean;
}

/**
 * The files below a folder whose names match, sorted. It skips dot-folders, node_modules, links to
 * folders, and what .gitignore or the `exclude` of deno.json leaves out.
 */
export function walk(start: string, name: RegExp, configs: Configs): string[] {
  const root = configs.rootOf(start, start);
  const above = ancestors(start).slice(1).filter((folder) => folder.length >= root.length)
    .reverse();
  const found: string[] = [];
  const visit = (folder: string, inherited: IgnoreRule[]): void => {
    const entries = withPath(folder, "list", () => [...Deno.readDirSync(folder)]);
    const hasRules = entries.some((entry) => /^(\.gitignore|deno\.jsonc?)$/.test(entry.name));
    const rules = hasRules ? [...inherited, ...rulesOf(folder, configs)] : inherited;
    for (const entry of entries) {
      const isWanted = entry.isDirectory
        ? !/^(\.|node_modules$)/.test(entry.name)
        : name.test(entry.name);
      const path = folder.endsWith(sep) ? folder + entry.name : folder + sep + entry.name;
      if (!isWanted || isIgnored(path, entry.isDirectory, rules)) continue;
      if (entry.isDirectory) visit(path, rules);
      else if (entry.isFile || isReadableFile(path)) found.push(path);
    }
  };
  visit(start, above.flatMap((folder) => rulesOf(folder, configs)));
  return found.sort();
}

function isIgnored(path: string, isFolder: boolean, rules: IgnoreRule[]): boolean {
  const slashed = path.split(sep).join("/");
  const last = rules.findLast((rule) =>
    (isFolder || !rule.foldersOnly) && rule.pattern.test(slashed.slice(rule.skip))
  );
  return last?.keeps === false;
}

function rulesOf(folder: string, configs: Configs): IgnoreRule[] {
  const path = join(folder, ".gitignore");
  const gitLines = isReadableFile(path) ? Deno.readTextFileSync(path).split("\n") : [];
  // In .gitignore, a pattern with no slash inside it applies at any depth.
  const ignored = gitLines.map((line) => line.trim()).filter((line) =>
    line && !line.startsWith("#")
  )
    .map((line) => /\/./.test(line) ? line.replace(/^(!?)\//, "$1") : line.replace(/^!?/, "$&**/"));
  const fields = configs.in(folder)?.fields;
  const excluded = [...stringsOf(fields?.exclude), ...fields?.vendor ? ["vendor"] : []];
  return [...ignored, ...excluded].map((line) => ({
    skip: join(folder, sep).length,
    pattern: globToRegExp(line.replace(/^!/, "")),
    foldersOnly: line.endsWith("/"),
    keeps: line.startsWith("!"),
  }));
}
