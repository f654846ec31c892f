// Tells our contract modules from other tools' by what they import, without running any.

import { basename, dirname } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { sha256 } from "../../diagnostics/sha256.ts";
import { cacheFileFor, readCachedJson } from "../../host/cache.ts";
import { Configs } from "../../host/config.ts";
import { readText, writeAtomically } from "../../host/files.ts";
import { ModuleGraph, type Resolution } from "../../host/module_graph.ts";
import { pathOf, urlOf } from "../../host/paths.ts";
import type { ContractFile } from "../find_files.ts";

/**
 * What is kept between runs, because asking Deno takes a fifth of a short command. That a file
 * imports our package by its name follows from its text alone, whatever the configuration says.
 */
interface CachedImporters {
  /** A hash of the paths and texts of all the files that were found. */
  digest: string;
  /** The files that import our package by its name. */
  paths: string[];
}

/** Keeps the files that the user named, and those that import SpecProof, directly or not. */
export async function keepOwnModules(
  files: ContractFile[],
  resolution: Resolution,
): Promise<ContractFile[]> {
  const found = files.filter(({ isNamed }) => !isNamed).map(({ path }) => path);
  if (found.length === 0) return files;
  const ownPaths = await findOwnPaths(found, resolution);
  return files.filter(({ path, isNamed }) => isNamed || ownPaths.has(path));
}

async function findOwnPaths(paths: string[], resolution: Resolution): Promise<Set<string>> {
  // Reading also refuses text that is not UTF-8, which Deno would load with wrong characters.
  const digest = await sha256(JSON.stringify(paths.map((path) => [path, readText(path)])));
  const cacheFile = cacheFileFor(resolution.root, "importers.json", resolution.root);
  const cached = readCachedJson<CachedImporters>(cacheFile);
  const isCacheCurrent = cached?.digest === digest;
  const ownPaths = new Set(isCacheCurrent ? cached.paths : []);
  const undecided = paths.filter((path) => !ownPaths.has(path));
  if (undecided.length === 0) return ownPaths;

  const graph = await ModuleGraph.of(undecided.map(urlOf), resolution);
  if (graph.failure) {
    fail("contract_load_failed", `Deno cannot resolve the contracts' imports: ${graph.failure}`);
  }
  if (!isCacheCurrent) {
    const importers = undecided.filter((path) => importsPackageByName(urlOf(path), graph));
    writeAtomically(cacheFile, JSON.stringify({ digest, paths: importers }));
  }
  const configs = new Configs();
  for (const path of undecided) {
    if (await importsSpecProof(urlOf(path), graph, configs)) ownPaths.add(path);
  }
  return ownPaths;
}

const PACKAGE_NAME = /^(jsr:)?@specproof\//;

function importsPackageByName(url: string, graph: ModuleGraph): boolean {
  const dependencies = graph.module(url)?.dependencies ?? [];
  return dependencies.some(({ specifier }) => PACKAGE_NAME.test(specifier));
}

/** Follows local imports, since a project may import the builders through a module of its own. */
async function importsSpecProof(
  start: string,
  graph: ModuleGraph,
  configs: Configs,
): Promise<boolean> {
  const reached = new Set([start]);
  for (const url of reached) {
    const { error, dependencies = [] } = graph.module(url) ?? {};
    // Its imports are not known. Loading it is safe, since nothing runs, and it reports the error.
    if (error?.startsWith("SyntaxError")) return true;
    if (importsPackageByName(url, graph)) return true;
    for (const { specifier: written, code, type } of dependencies) {
      const resolved = code?.specifier ?? type?.specifier ?? written;
      if (await isSpecProof(resolved, configs)) return true;
      if (pathOf(resolved)) reached.add(resolved);
    }
  }
  return false;
}

/** True for our package from a registry, and for the entry point of a checkout. */
async function isSpecProof(url: string, configs: Configs): Promise<boolean> {
  const path = pathOf(url);
  if (path === undefined) return url.toLowerCase().includes("specproof");
  if (basename(path) !== "mod.ts") return false;
  return (await configs.in(dirname(path)))?.fields.name === "@specproof/core";
}
