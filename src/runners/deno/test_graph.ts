// Finds the test files and their imports while the tests start.

import { resolve } from "node:path";
import { Configs } from "../../host/config.ts";
import { statOf } from "../../host/files.ts";
import { ModuleGraph, type Resolution } from "../../host/module_graph.ts";
import { CODE_FILE, urlOf } from "../../host/paths.ts";
import { walk } from "../../host/walk.ts";
import type { PlanHead } from "../probing/protocol.ts";
import type { TargetModules } from "../runner.ts";
import type { DenoArgs } from "./deno_args.ts";
import { Reach } from "../probing/reach.ts";

const TEST_FILE = /(^|[._])test\.[cm]?[jt]sx?$/;
const PRELOAD_FLAGS = ["--preload", "--import", "--require"];

export interface TestGraph {
  /** By URL, the real paths of all that a test file loads, where its imports show them all. */
  loadedFiles: Map<string, Set<string>>;
  graph: ModuleGraph;
  reach: Reach;
}

/** It does not throw. A test file that it misses merely gets the hook. */
export async function readTestGraph(
  args: DenoArgs,
  cwd: string,
  resolution: Resolution,
): Promise<TestGraph> {
  try {
    const testFiles = (await likelyTestFiles(args, cwd)).map(urlOf);
    const graph = await ModuleGraph.of(testFiles, resolution);
    // A preload of the user's runs in every isolate, and can load anything.
    const hasPreload = PRELOAD_FLAGS.some((flag) => args.has(flag));
    const reach = new Reach(graph);
    const loadedFiles: TestGraph["loadedFiles"] = new Map();
    for (const url of hasPreload ? [] : testFiles) {
      const files = await reach.filesReachedFrom([url]);
      if (files !== "any") loadedFiles.set(url, files);
    }
    return { loadedFiles, graph, reach };
  } catch {
    return {
      loadedFiles: new Map(),
      graph: ModuleGraph.EMPTY,
      reach: new Reach(ModuleGraph.EMPTY),
    };
  }
}

async function likelyTestFiles(args: DenoArgs, cwd: string): Promise<string[]> {
  const named = args.operands
    .map((arg) => resolve(cwd, arg))
    .filter((path) => statOf(path) !== undefined);
  const configs = new Configs();
  const files: string[][] = [];
  for (const path of named.length > 0 ? named : [cwd]) {
    files.push(statOf(path)?.isDirectory ? await walk(path, TEST_FILE, configs) : [path]);
  }
  return files.flat().filter((path) => CODE_FILE.test(path));
}

/** For each test file whose loads are all known, whether a target module is among them. */
export function plainTestFiles(
  { loadedFiles }: TestGraph,
  modules: TargetModules,
): PlanHead["plainTestFiles"] {
  const hasTarget = (files: Set<string>): boolean => [...files].some((path) => modules.has(path));
  return Object.fromEntries([...loadedFiles].map(([url, files]) => [url, hasTarget(files)]));
}
