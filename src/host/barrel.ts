import { join } from "node:path";
import { shortHash } from "../diagnostics/short_hash.ts";
import { cacheFolder, writeUnlessCurrent } from "./cache.ts";
import { urlOf } from "./paths.ts";

/**
 * The URL of a module that imports all the given ones, and exports them as `m0`, `m1` and so on.
 * It is named after its text, because Deno's own caches grow with every URL that they have not seen.
 */
export function barrelOf(urls: string[], root: string): string {
  const lines = urls.map((url, index) => `export * as m${index} from ${JSON.stringify(url)};\n`);
  const text = lines.join("");
  // SHA-256 has to be awaited, and the child that needs the barrel would wait with it.
  const path = join(cacheFolder(root), "barrels", `${shortHash(text)}-${text.length}.mjs`);
  writeUnlessCurrent(path, text);
  return urlOf(path);
}
