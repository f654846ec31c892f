import { join } from "node:path";
import { sha256 } from "../diagnostics/sha256.ts";
import { cacheFolder, writeUnlessCurrent } from "./cache.ts";
import { urlOf } from "./paths.ts";

/**
 * The URL of a module that imports all the given ones, and exports them as `m0`, `m1` and so on.
 * It is named after its text, because Deno's own caches grow with every URL that they have not seen.
 */
export async function barrelOf(urls: string[], root: string): Promise<string> {
  const lines = urls.map((url, index) => `export * as m${index} from ${JSON.stringify(url)};\n`);
  const text = lines.join("");
  const name = (await sha256(text)).slice(0, 16);
  const path = join(cacheFolder(root), "barrels", `${name}.mjs`);
  writeUnlessCurrent(path, text);
  return urlOf(path);
}
