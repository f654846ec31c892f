import { dirname, resolve } from "node:path";
import { isObject } from "../diagnostics/fields.ts";
import { type Configs, isReadableFile } from "../host/config.ts";
import { readText } from "../host/files.ts";
import { parseLocatedJson } from "../host/json.ts";
import { pathOf } from "../host/urls.ts";
import { walk } from "../host/walk.ts";

export const CONTRACT_FILE = /\.contract\.(m?[jt]s|[jt]sx|jsonc?)$/;
const IMPORT =
  /(?:^|;)\s*(?:import|export)\b[^"'`;]*?\bfrom\s*["']([^"'\n]+)["']|\bimport\(\s*["']([^"'\n]+)["']/gm;
const OUR_JSON = /specproof|"target"\s*:\s*"[^"]*\.\w+:|"kind"\s*:\s*"(values|integer|excluded)"/i;

/** The contract files below a folder. Other tools use the same ending, and theirs are not run. */
export function discoverContracts(folder: string, configs: Configs): string[] {
  const isOurs = (path: string): boolean =>
    /\.jsonc?$/.test(path) ? OUR_JSON.test(readText(path)) : importsSpecProof(path, configs);
  return walk(folder, CONTRACT_FILE, configs).filter(isOurs);
}

/** Follows local imports, since a project may import the builders through a module of its own. */
function importsSpecProof(start: string, configs: Configs): boolean {
  const files = new Set([start]);
  for (const file of files) {
    const text = file === start ? readText(file) : Deno.readTextFileSync(file);
    for (
      const [, declared, dynamic] of text.replace(/^\s*\/\*[^]*?\*\/|^\s*\/\/.*/gm, "").matchAll(
        IMPORT,
      )
    ) {
      const written = declared ?? dynamic;
      if (written.startsWith("@specproof/")) return true;
      const [specifier, base] = throughImportMap(written, dirname(file), configs);
      const path = /^[./]/.test(specifier) ? resolve(base, specifier) : pathOf(specifier);
      if (path === undefined && /specproof/i.test(specifier)) return true;
      if (path === undefined || !isReadableFile(path)) continue;
      if (path.endsWith("mod.ts") && configs.in(dirname(path))?.fields.name === "@specproof/core") {
        return true;
      }
      files.add(path);
    }
  }
  return false;
}

/** A specifier after the import map, with the folder that it is then relative to. */
export function throughImportMap(
  specifier: string,
  folder: string,
  configs: Configs,
): [string, string] {
  if (specifier.startsWith(".")) return [specifier, folder];
  for (const { fields, folder: home } of configs.for(folder)) {
    const mapFile = typeof fields.importMap === "string" ? resolve(home, fields.importMap) : "";
    const isSeparate = mapFile !== "" && isReadableFile(mapFile);
    const map = isSeparate ? parseLocatedJson(readText(mapFile), mapFile).value : fields;
    for (
      const [key, value] of Object.entries(
        isObject(map) && isObject(map.imports) ? map.imports : {},
      )
    ) {
      if (key !== specifier && !(key.endsWith("/") && specifier.startsWith(key))) continue;
      return [value + specifier.slice(key.length), isSeparate ? dirname(mapFile) : home];
    }
  }
  return [specifier, folder];
}
