// The files that a run of some tests can have read. Its evidence stands only while all are unchanged.

import { join, resolve } from "node:path";
import { cacheFolder } from "../host/cache.ts";
import { Configs } from "../host/config.ts";
import { isReadableFile, readBytes } from "../host/files.ts";
import { ModuleGraph } from "../host/module_graph.ts";
import { CODE_FILE, displayPath, isInNodeModules, isInside, pathOf, urlOf } from "../host/paths.ts";
import { DenoArgs } from "../runners/deno/deno_args.ts";
import { resolutionFlagsOf } from "../runners/deno/launch.ts";
import type { TraceGraph } from "./graph.ts";
import type { Profile } from "./profile.ts";
import {
  fingerprintOfBytes,
  isBelow,
  MARKDOWN_FILE,
  ProjectFiles,
  README_FILE,
} from "./project_files.ts";

/** By path from the root, a fingerprint, or `absent` for a file whose arrival would change the run. */
export type LoadedFiles = Record<string, string>;

const SETTINGS_FILES = ["deno.json", "deno.jsonc", "deno.lock", "package.json", "tsconfig.json"];
/** With one of these, Deno lets tests read files, and import by a name that they compute. */
const READING_FLAG = /^(-[a-zA-Z]*[ARP]|--allow-(all|read|run|ffi)|--permission-set)/;
const TEST_DATA_FOLDER = /(^|\/)_*(tests?|specs?|test_?data|fixtures?|snapshots?)_*\//i;
const DATA_FLAG = /^--(?:config|import-map|env-file|preload|require|lock)=(.+)/s;

/**
 * Tests with no permission to read can load only their module graph. Any others may read any file, so
 * the whole project counts for them, apart from its prose. `denoArgs` is absent under Node.
 */
export async function filesLoadedBy(
  { root, profile }: TraceGraph,
  testPaths: string[],
  denoArgs?: readonly string[],
): Promise<LoadedFiles> {
  const configs = await new Configs().for(root);
  const flags = denoArgs ? resolutionFlagsOf(DenoArgs.parse(denoArgs), root) : [];
  const modules = denoArgs &&
    await ModuleGraph.of(testPaths.map((path) => urlOf(join(root, path))), { root, flags });
  const isGraphExact = modules && modules.failure === undefined &&
    !denoArgs.some((arg) => READING_FLAG.test(arg));
  const others = isGraphExact ? [] : await (await ProjectFiles.open(root)).list([""]);
  const settings = [root, ...configs.map(({ folder }) => folder)].flatMap((folder) =>
    SETTINGS_FILES.map((name) => join(folder, name))
  );
  const importMaps = configs.flatMap(({ folder, fields }) =>
    typeof fields.importMap === "string" ? resolve(folder, fields.importMap) : []
  );
  const namedByFlags = [...flags, ...denoArgs ?? []].flatMap((flag) =>
    DATA_FLAG.exec(flag)?.[1] ?? []
  );
  const imported = (modules?.urls ?? []).flatMap((url) => pathOf(url) ?? [])
    .filter((path) => !isInNodeModules(path) && !isInside(cacheFolder(root), path));
  const readable = others.filter((path) =>
    !isProse(path, profile) && path !== profile.lock && path !== profile.registry
  );
  const paths = [...settings, ...importMaps, ...namedByFlags, ...imported, ...readable];
  const names = [...new Set(paths.map((path) => displayPath(root, resolve(root, path))))].sort();
  return Object.fromEntries(names.map((name) => [name, stateOf(root, name)]));
}

/** Markdown is prose, unless it lies where tests keep their data. Requirements and fixtures have reviews of their own. */
function isProse(path: string, { requirements, fixtures }: Profile): boolean {
  if (!MARKDOWN_FILE.test(path)) return false;
  const isReviewed = [...requirements, fixtures].some((folder) => isBelow(folder, path));
  return isReviewed || !TEST_DATA_FOLDER.test(path) || README_FILE.test(path);
}

function stateOf(root: string, name: string): string {
  const path = resolve(root, name);
  return isReadableFile(path) ? fingerprintOfBytes(readBytes(path)) : "absent";
}

export function changedAmong(loaded: LoadedFiles, root: string): string[] {
  return Object.keys(loaded).filter((name) => stateOf(root, name) !== loaded[name]);
}

/**
 * What a finished run can have read. A file that is no code and that changed meanwhile is the run's own
 * output, such as a lock file or a log. Returns undefined if code changed.
 */
export function settledAfterRun(before: LoadedFiles, root: string): LoadedFiles | undefined {
  const changed = changedAmong(before, root);
  if (changed.some((name) => CODE_FILE.test(name) || /\.jsonc?$/.test(name))) return undefined;
  return { ...before, ...Object.fromEntries(changed.map((name) => [name, stateOf(root, name)])) };
}
