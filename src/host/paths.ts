// Paths and URLs as text. Nothing here touches the disk.
import paths, { dirname, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const LONE_PERCENT = /%(?![0-9a-f]{2})/gi;

/** The URL that Deno gives a file. */
export function urlOf(path: string): string {
  // Node's function escapes these and Deno does not, which would make two modules of one file.
  return pathToFileURL(path).href.replace(/%(7E|5B|5D|7C)/g, decodeURIComponent);
}

/** The file behind a URL, without its query, or undefined when the URL is not a local one. */
export function pathOf(url: string): string | undefined {
  // Deno leaves a `%` that starts no escape as it is, and Node's function refuses that.
  return url.startsWith("file:") ? fileURLToPath(url.replace(LONE_PERCENT, "%25")) : undefined;
}

export function withForwardSlashes(path: string): string {
  return path.split(sep).join("/");
}

/** A path as documents show it: relative, with forward slashes. */
export function displayPath(root: string, path: string): string {
  return withForwardSlashes(relative(root, path));
}

/** A local URL as documents show its path. Any other URL stays as it is. */
export function displayUrl(root: string, url: string): string {
  const path = pathOf(url);
  return path === undefined ? url : displayPath(root, path);
}

/** Whether a path is the folder itself, or is below it. */
export function isInside(folder: string, path: string, system = paths): boolean {
  const between = system.relative(folder, path);
  const leavesFolder = between === ".." || between.startsWith(`..${system.sep}`);
  // Windows has no relative path to another drive or to a network share.
  return !leavesFolder && !system.isAbsolute(between);
}

/** A folder, then each of its parents. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** The ending of any JavaScript or TypeScript file. */
export const CODE_FILE = /\.[cm]?[jt]sx?$/;

/** The ending of a module in JavaScript or TypeScript. A declaration file has none. */
export const MODULE_ENDING = /(?<!\.d)\.([cm]?[jt]s|[jt]sx)$/;

export function isInNodeModules(path: string): boolean {
  return withForwardSlashes(path).includes("/node_modules/");
}

/** Whether a file is a module of the project's own, which is what a target must be in. */
export function isProjectModule(path: string): boolean {
  return MODULE_ENDING.test(path) && !isInNodeModules(path);
}
