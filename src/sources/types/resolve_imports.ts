// Has Deno resolve every import, and writes the result in the file names that the compiler uses.

import { join } from "node:path";
import { inScratchFolder } from "../../host/cache.ts";
import { isFile, readTextLeniently, writeText } from "../../host/files.ts";
import {
  type DenoInfo,
  denoInfo,
  type ModuleInfo,
  type Resolution,
} from "../../host/module_graph.ts";
import { pathOf, urlOf, withForwardSlashes } from "../../host/paths.ts";
import type { TypesRequest } from "./protocol.ts";

/** The compiler tells a file's language by its ending, and Deno's cached files have none. */
const ENDING_OF_MEDIA_TYPE: Record<string, string> = {
  TypeScript: ".ts",
  Mts: ".mts",
  TSX: ".tsx",
  Dts: ".d.ts",
  Dmts: ".d.mts",
  JSX: ".jsx",
  Json: ".json",
};
const MOST_REDIRECTS = 10;

export interface ResolvedImports extends Pick<TypesRequest, "imports" | "aliases"> {
  /** Every local path that an import led to, whether or not a file is there. */
  localPaths: string[];
  /** False when a remote module could not be had. No file will change when it can. */
  isRepeatable: boolean;
}

export async function resolveImports(
  entryPaths: string[],
  resolution: Resolution,
): Promise<ResolvedImports> {
  const { modules, redirects, failure } = await infoWithLockedVersions(entryPaths, resolution);
  const onDisk = modules.filter(({ local }) => local);
  const fileNames = new Map(onDisk.map((module) => [module.specifier, fileNameOf(module)]));
  const declarations = new Map(
    modules.map((
      { specifier, typesDependency },
    ) => [specifier, typesDependency?.dependency.specifier]),
  );

  /** Follows redirects, and goes from a JavaScript module to its declaration file. */
  function fileBehind(start = ""): string | undefined {
    let url = start;
    for (let count = 0; count < MOST_REDIRECTS; count++) {
      const next = redirects[url] ?? declarations.get(url);
      if (!next) break;
      url = next;
    }
    return fileNames.get(url);
  }

  const imports = onDisk.map(({ specifier, dependencies = [] }) => {
    const resolved = dependencies.map((one) => [
      one.specifier,
      fileBehind(one.type?.specifier ?? one.code?.specifier),
    ]);
    return [fileNames.get(specifier), Object.fromEntries(resolved)];
  });
  const remote = onDisk.filter(({ specifier }) => !pathOf(specifier));
  return {
    imports: Object.fromEntries(imports),
    aliases: Object.fromEntries(remote.map((module) => [fileNameOf(module), module.local!])),
    localPaths: modules.flatMap(({ specifier }) => pathOf(specifier) ?? []),
    isRepeatable: failure === undefined &&
      !modules.some(({ specifier, error }) => error && /^(https?|jsr):/.test(specifier)),
  };
}

function fileNameOf({ specifier, local, mediaType = "" }: ModuleInfo): string {
  const path = pathOf(specifier) ?? local + (ENDING_OF_MEDIA_TYPE[mediaType] ?? ".js");
  return withForwardSlashes(path);
}

/** A copy of the lock file gives the project's versions, and leaves its own untouched. */
function infoWithLockedVersions(paths: string[], { root, flags }: Resolution): Promise<DenoInfo> {
  return inScratchFolder(root, (scratch) => {
    const lock = join(root, "deno.lock");
    const copy = join(scratch, "deno.lock");
    if (isFile(lock)) writeText(copy, readTextLeniently(lock));
    return denoInfo(paths.map(urlOf), { root, flags: [`--lock=${copy}`, "--no-npm", ...flags] });
  });
}
