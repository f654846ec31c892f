// Gives each target module its probes. A module is parsed once for its content, and the result is
// kept in the cache folder.

import { dirname, join } from "node:path";
import type { CompiledContract } from "../../contract/compiled.ts";
import { fail } from "../../diagnostics/error.ts";
import { sha256 } from "../../diagnostics/sha256.ts";
import { cacheFileFor, readCachedJson } from "../../host/cache.ts";
import { childModulePath } from "../../host/child_modules.ts";
import { runOwnProgram } from "../../host/child_process.ts";
import { Configs } from "../../host/config.ts";
import { findDeno } from "../../host/deno.ts";
import {
  isFile,
  readTextLeniently,
  removeFile,
  stampOf,
  writeAtomically,
} from "../../host/files.ts";
import type { Resolution } from "../../host/module_graph.ts";
import { urlOf } from "../../host/paths.ts";
import type { InstrumentRequest, ProbedModule } from "./instrumenter.ts";
import type { SuiteResult, TargetModules } from "../runner.ts";

interface CachedModule {
  /** A hash of all that the result depends on. */
  key: string;
  module: ProbedModule;
}

/** Deno's hook is given a module after it has been transpiled. Node's runners get it as it is written. */
export type ModuleReading = "transpiled" | "as written";

export function matchesOf(
  probed: Map<string, ProbedModule>,
  modules: TargetModules,
): SuiteResult["matches"] {
  return new Map(
    [...probed].flatMap(([path, { matches }]) =>
      modules.get(path)!.map(({ id }, position) => [id, matches[position]])
    ),
  );
}

/** By path. A module that cannot be read or transpiled is left out, and so loads without probes. */
export async function probedModules(
  modules: TargetModules,
  resolution: Resolution,
  reading: ModuleReading,
): Promise<Map<string, ProbedModule>> {
  const { root } = resolution;
  const keys = await cacheKeys(modules, resolution, reading);
  const probed = new Map<string, ProbedModule>();
  for (const [path, key] of keys) {
    const cached = readCachedJson<CachedModule>(cacheFileOf(path, root));
    if (cached?.key === key) probed.set(path, cached.module);
  }

  const stale = [...keys.keys()].filter((path) => !probed.has(path));
  for (const [path, module] of await instrumentAll(stale, modules, resolution, reading)) {
    const cached: CachedModule = { key: keys.get(path)!, module };
    writeAtomically(cacheFileOf(path, root), JSON.stringify(cached));
    probed.set(path, module);
  }
  return probed;
}

/** For a module whose text turned out to differ from the cached one, by a cause that no key covers. */
export function forgetProbedModule(path: string, root: string): void {
  const file = cacheFileOf(path, root);
  if (isFile(file)) removeFile(file);
}

function cacheFileOf(path: string, root: string): string {
  return cacheFileFor(path, "probed.json", root);
}

async function cacheKeys(
  modules: TargetModules,
  { root, flags }: Resolution,
  reading: ModuleReading,
): Promise<Map<string, string>> {
  // The instrumenter's path has a hash of its code in it.
  const tools = [await childModulePath("instrumenter", root), findDeno().version, flags, reading];
  const namedFiles = flags.map((flag) => stampOf(flag.slice(flag.indexOf("=") + 1)));
  const configs = new Configs();
  const settingsByFolder = new Map<string, unknown>();
  const keys = new Map<string, string>();
  for (const [path, contracts] of modules) {
    const folder = dirname(path);
    if (!settingsByFolder.has(folder)) {
      settingsByFolder.set(folder, await compilerSettings(folder, configs));
    }
    const settings = [tools, namedFiles, settingsByFolder.get(folder), contracts.map(formOf)];
    try {
      // One at a time, since each pending hash holds a copy of its text.
      keys.set(path, await sha256(JSON.stringify(settings) + readTextLeniently(path)));
    } catch {
      // inspect_targets.ts reports a module that cannot be read.
    }
  }
  return keys;
}

async function compilerSettings(folder: string, configs: Configs): Promise<unknown> {
  return (await configs.for(folder)).map((config) => [
    config.fields.compilerOptions,
    stampOf(join(config.folder, "tsconfig.json")),
  ]);
}

function formOf({ form }: CompiledContract): CompiledContract["form"] {
  return form;
}

async function instrumentAll(
  paths: string[],
  modules: TargetModules,
  resolution: Resolution,
  reading: ModuleReading,
): Promise<[string, ProbedModule][]> {
  if (paths.length === 0) return [];
  const { root } = resolution;
  const requests = reading === "transpiled"
    ? requestsFor(paths, modules, resolution)
    : Promise.resolve(requestsAsWritten(paths, modules));
  // The parser loads while Deno transpiles.
  const { success, stdout, stderr } = await runOwnProgram(
    await childModulePath("instrumenter", root),
    { cwd: root, input: requests.then((byPath) => JSON.stringify([...byPath.values()])) },
  );
  if (!success) fail("internal_error", `The targets could not be probed: ${stderr.trim()}`);
  const results: ProbedModule[] = JSON.parse(stdout);
  return [...(await requests).keys()].map((path, position) => [path, results[position]]);
}

function requestsAsWritten(
  paths: string[],
  modules: TargetModules,
): Map<string, InstrumentRequest> {
  return new Map(paths.map((path) => {
    const code = readTextLeniently(path).replace(/^\uFEFF/, "");
    return [path, {
      url: urlOf(path),
      code,
      isTranspiled: false,
      isAsWritten: true,
      contracts: modules.get(path)!.map(formOf),
    }];
  }));
}

async function requestsFor(
  paths: string[],
  modules: TargetModules,
  resolution: Resolution,
): Promise<Map<string, InstrumentRequest>> {
  const { plainModules } = await import("../deno/plain_modules.ts");
  const requests = new Map<string, InstrumentRequest>();
  for (const [position, plain] of (await plainModules(paths, resolution)).entries()) {
    const path = paths[position];
    if (plain) {
      requests.set(path, { ...plain, url: urlOf(path), contracts: modules.get(path)!.map(formOf) });
    }
  }
  return requests;
}
