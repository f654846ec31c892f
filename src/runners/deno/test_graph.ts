// Finds the test files and their imports while the tests start, and from that the index of the run.

import { resolve } from "node:path";
import { Configs } from "../../host/config.ts";
import { statOf } from "../../host/files.ts";
import { ModuleGraph, type Resolution } from "../../host/module_graph.ts";
import { CODE_FILE, urlOf } from "../../host/paths.ts";
import { walk } from "../../host/walk.ts";
import type { Criterion } from "../../plan/criteria.ts";
import type { SuiteOptions } from "../runner.ts";
import { type RunIndex, withoutQueryOrFragment } from "./isolate/protocol.ts";
import { Reach } from "./reach.ts";

const TEST_FILE = /(^|[._])test\.[cm]?[jt]sx?$/;
const PRELOAD_FLAG = /^--(preload|import|require)(=|$)/;

export interface TestGraph {
  /** The URLs of the test files whose imports are all in the graph. */
  testFiles: string[];
  reach: Reach;
}

/** It does not throw. A test file that it misses merely gets the hook. */
export async function readTestGraph(
  { args, cwd }: SuiteOptions,
  resolution: Resolution,
): Promise<TestGraph> {
  try {
    const testFiles = (await likelyTestFiles(args, cwd)).map(urlOf);
    const reach = new Reach(await ModuleGraph.of(testFiles, resolution));
    // A preload of the user's runs in every isolate, and can load anything.
    const hasPreload = args.some((arg) => PRELOAD_FLAG.test(arg));
    return { testFiles: hasPreload ? [] : testFiles, reach };
  } catch {
    return { testFiles: [], reach: new Reach(ModuleGraph.EMPTY) };
  }
}

async function likelyTestFiles(args: readonly string[], cwd: string): Promise<string[]> {
  const named = args.filter((arg) => !arg.startsWith("-"))
    .map((arg) => resolve(cwd, arg))
    .filter((path) => statOf(path) !== undefined);
  const configs = new Configs();
  const files: string[][] = [];
  for (const path of named.length > 0 ? named : [cwd]) {
    files.push(statOf(path)?.isDirectory ? await walk(path, TEST_FILE, configs) : [path]);
  }
  return files.flat().filter((path) => CODE_FILE.test(path));
}

/** `paths` are the target modules, in the order of their lines in the plan. */
export async function indexRun(
  { testFiles, reach }: TestGraph,
  paths: string[],
  criterion: Criterion,
): Promise<RunIndex> {
  const lineOfPath = new Map(paths.map((path, line) => [path, line]));
  const lineOfUrl = new Map(paths.map((path, line) => [urlOf(path), line]));
  // A link gives a module a second URL.
  for (const [url, path] of reach.realPaths) {
    if (lineOfPath.has(path)) lineOfUrl.set(withoutQueryOrFragment(url), lineOfPath.get(path)!);
  }
  const targets = new Set(paths);
  const unrelated: string[] = [];
  for (const url of testFiles) {
    if (!await reach.canReach(url, targets)) unrelated.push(url);
  }
  return { criterion, modules: [...lineOfUrl], unrelated };
}
