// Tells our contract modules from other tools' by what they import, without running any.

import { basename, dirname } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { cacheFileFor, readCachedJson } from "../../host/cache.ts";
import { Configs } from "../../host/config.ts";
import { isUnchanged, readText, stampOf, writeAtomically } from "../../host/files.ts";
import { ModuleGraph, type Resolution } from "../../host/module_graph.ts";
import { pathOf, urlOf } from "../../host/paths.ts";
import type { ContractFile } from "../find_files.ts";

/**
 * The `stampOf` of each file that imports our package by its name. That follows from the file's
 * text alone, so it is kept between runs. Asking Deno would take a fifth of a short command.
 */
type KnownImporters = Record<string, string | undefined>;

/** Keeps the files that the user named, and those that import SpecProof, directly or not. */
export async function keepOwnModules(
  files: ContractFile[],
  resolution: Resolution,
): Promise<ContractFile[]> {
  const found = files.filter(({ isNamed }) => !isNamed).map(({ path }) => path);
  if (found.length === 0) return files;
  const foreign = await findForeignModules(found, resolution);
  return files.filter(({ path }) => !foreign.has(path));
}

async function findForeignModules(paths: string[], resolution: Resolution): Promise<Set<string>> {
  const cacheFile = cacheFileFor(resolution.root, "importers.json", resolution.root);
  const known = readCachedJson<KnownImporters>(cacheFile) ?? {};
  // The stamps are taken first, so that an edit made while Deno reads is noticed next time.
  const undecided = paths.filter((path) => !isUnchanged(path, known[path]))
    .map((path) => ({ path, url: urlOf(path), stamp: stampOf(path) }));
  if (undecided.length === 0) return new Set();

  // Deno would load text that is not UTF-8 with wrong characters. Reading it here refuses it.
  for (const { path } of undecided) readText(path);
  const graph = await ModuleGraph.of(undecided.map(({ url }) => url), resolution);
  if (graph.failure) {
    fail("contract_load_failed", `Deno cannot resolve the contracts' imports: ${graph.failure}`);
  }
  const foreign = new Set<string>();
  const configs = new Configs();
  for (const { path, url, stamp } of undecided) {
    if (importsPackageByName(url, graph)) known[path] = stamp;
    else if (!await importsSpecProof(url, graph, configs)) foreign.add(path);
  }
  writeAtomically(cacheFile, JSON.stringify(known));
  return foreign;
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
