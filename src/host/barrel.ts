import { join } from "node:path";
import { cacheFolder, writeUnlessCurrent } from "./cache.ts";
import { urlOf } from "./paths.ts";

/**
 * The URL of a module that imports all the given ones, and exports them as `m0`, `m1` and so on.
 * It is named after its text, because Deno's own caches grow with every URL that they have not seen.
 */
export function barrelOf(urls: string[], root: string): string {
  const lines = urls.map((url, index) => `export * as m${index} from ${JSON.stringify(url)};\n`);
  const text = lines.join("");
  const path = join(cacheFolder(root), "barrels", `${quickHash(text)}.mjs`);
  writeUnlessCurrent(path, text);
  return urlOf(path);
}

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** FNV-1a. SHA-256 has to be awaited, and the child that needs the barrel would wait with it. */
function quickHash(text: string): string {
  let hash = FNV_OFFSET;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME);
  }
  return `${(hash >>> 0).toString(16)}-${text.length}`;
}
