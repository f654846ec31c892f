import { fileURLToPath, pathToFileURL } from "node:url";
import { displayPath } from "./files.ts";

/** The URL that Deno gives a file. */
export function urlOf(path: string): string {
  return pathToFileURL(path).href;
}

/** The file behind a URL, without its query, or undefined when the URL is not a local one. */
export function pathOf(url: string): string | undefined {
  return url.startsWith("file:") ? fileURLToPath(url) : undefined;
}

export function displayUrl(root: string, url: string): string {
  const path = pathOf(url);
  return path === undefined ? url : displayPath(root, path);
}
