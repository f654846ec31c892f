// Paths and URLs as text. Nothing here touches the disk.
import { dirname, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** The URL that Deno gives a file. */
export function urlOf(path: string): string {
  return pathToFileURL(path).href;
}

/** The file behind a URL, without its query, or undefined when the URL is not a local one. */
export function pathOf(url: string): string | undefined {
  return url.startsWith("file:") ? fileURLToPath(url) : undefined;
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
export function isInside(folder: string, path: string): boolean {
  const shown = displayPath(folder, path);
  const leavesFolder = shown === ".." || shown.startsWith("../");
  const isOnAnotherDrive = /^[A-Za-z]:\//.test(shown);
  return !leavesFolder && !isOnAnotherDrive;
}

/** A folder, then each of its parents. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** The ending of any JavaScript or TypeScript file. */
export const CODE_FILE = /\.[cm]?[jt]sx?$/;

/** The ending of an ES module in JavaScript or TypeScript. A declaration file has none. */
export const MODULE_ENDING = /(?<!\.d)\.(m?[jt]s|[jt]sx)$/;

export function isInNodeModules(path: string): boolean {
  return withForwardSlashes(path).includes("/node_modules/");
}

/** Whether a file is an ES module of the project's own, which is what a target must be in. */
export function isProjectModule(path: string): boolean {
  return MODULE_ENDING.test(path) && !isInNodeModules(path);
}
