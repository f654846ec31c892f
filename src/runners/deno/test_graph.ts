// Finds the test files and their imports while the tests start.

import { resolve } from "node:path";
import { Configs } from "../../host/config.ts";
import { statOf } from "../../host/files.ts";
import { ModuleGraph, type Resolution } from "../../host/module_graph.ts";
import { CODE_FILE, urlOf } from "../../host/paths.ts";
import { walk } from "../../host/walk.ts";
import type { DenoArgs } from "./deno_args.ts";
import { Reach } from "./reach.ts";

const TEST_FILE = /(^|[._])test\.[cm]?[jt]sx?$/;
const PRELOAD_FLAGS = ["--preload", "--import", "--require"];

export interface TestGraph {
  /** The URLs of the test files whose imports are all in the graph. */
  testFiles: string[];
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
    return { testFiles: hasPreload ? [] : testFiles, graph, reach: new Reach(graph) };
  } catch {
    return { testFiles: [], graph: ModuleGraph.EMPTY, reach: new Reach(ModuleGraph.EMPTY) };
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

/** The test files that are sure to load none of the target modules. */
export async function unrelatedTestFiles(
  { testFiles, reach }: TestGraph,
  targetPaths: string[],
): Promise<string[]> {
  const targets = new Set(targetPaths);
  const unrelated: string[] = [];
  for (const url of testFiles) {
    if (!await reach.canReach(url, targets)) unrelated.push(url);
  }
  return unrelated;
}
