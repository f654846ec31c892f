// Has Deno resolve every import, and writes the result in the file names that the compiler uses.

import { inScratchFolder } from "../../host/cache.ts";
import {
  type DenoInfo,
  denoInfo,
  flagOfLockCopy,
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

export interface ResolvedImports extends Pick<TypesRequest, "imports" | "aliases" | "selfTypes"> {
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
    modules.map((module) => [module.specifier, module.typesDependency?.dependency.specifier]),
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
    selfTypes: Object.fromEntries(
      onDisk.filter(({ typesDependency }) => typesDependency)
        .map(({ specifier }) => [fileNames.get(specifier), fileBehind(specifier)]),
    ),
    localPaths: modules.flatMap(({ specifier }) => pathOf(specifier) ?? []),
    isRepeatable: failure === undefined &&
      !modules.some(({ specifier, error }) => error && /^(https?|jsr):/.test(specifier)),
  };
}

function fileNameOf({ specifier, local, mediaType = "" }: ModuleInfo): string {
  const path = pathOf(specifier) ?? local + (ENDING_OF_MEDIA_TYPE[mediaType] ?? ".js");
  return withForwardSlashes(path);
}

function infoWithLockedVersions(paths: string[], { root, flags }: Resolution): Promise<DenoInfo> {
  return inScratchFolder(
    root,
    (scratch) =>
      denoInfo(paths.map(urlOf), {
        root,
        flags: [flagOfLockCopy(root, scratch), "--no-npm", ...flags],
      }),
  );
}
