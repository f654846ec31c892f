// Tells our contract modules from other tools' by what they import, without running any.

import { basename, dirname } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { Configs } from "../../host/config.ts";
import { readText } from "../../host/files.ts";
import { ModuleGraph, type Resolution } from "../../host/module_graph.ts";
import { pathOf, urlOf } from "../../host/paths.ts";
import type { ContractFile } from "../find_files.ts";

/** Keeps the files that the user named, and those that import SpecProof, directly or not. */
export async function keepOwnModules(
  files: ContractFile[],
  resolution: Resolution,
): Promise<ContractFile[]> {
  const found = files.filter(({ isNamed }) => !isNamed);
  if (found.length === 0) return files;
  // Deno would load text that is not UTF-8 with wrong characters. Reading it here refuses it.
  for (const { path } of found) readText(path);
  const graph = await ModuleGraph.of(found.map(({ path }) => urlOf(path)), resolution);
  if (graph.failure) {
    fail("contract_load_failed", `Deno cannot resolve the contracts' imports: ${graph.failure}`);
  }
  const configs = new Configs();
  const own: ContractFile[] = [];
  for (const file of files) {
    if (file.isNamed || await importsSpecProof(urlOf(file.path), graph, configs)) own.push(file);
  }
  return own;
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
    for (const { specifier: written, code, type } of dependencies) {
      const resolved = code?.specifier ?? type?.specifier ?? written;
      if (written.startsWith("@specproof/") || await isSpecProof(resolved, configs)) return true;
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
