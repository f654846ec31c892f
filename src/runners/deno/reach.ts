import { resolve } from "node:path";
import { Configs } from "../../host/config.ts";
import { statOf } from "../../host/files.ts";
import { ModuleGraph } from "../../host/module_graph.ts";
import { urlOf } from "../../host/urls.ts";
import { walk } from "../../host/walk.ts";
import type { RunIndex } from "./isolate/protocol.ts";
import type { TestProcess } from "./test_process.ts";

const TEST_FILE = /(^|[._])test\.[cm]?[jt]sx?$/;

export interface TestGraph {
  testFiles: string[];
  graph: ModuleGraph;
}

/** The likely test files and their imports. A file that this misses merely gets the hook. */
export async function readTestGraph(
  args: readonly string[],
  cwd: string,
  tests: TestProcess,
): Promise<TestGraph> {
  const named = args.filter((arg) => !arg.startsWith("-")).map((arg) => resolve(cwd, arg)).filter((
    path,
  ) => statOf(path));
  const configs = new Configs();
  const testFiles = (named.length > 0 ? named : [cwd])
    .flatMap((path) => statOf(path)!.isDirectory ? walk(path, TEST_FILE, configs) : [path])
    .filter((path) => /\.[cm]?[jt]sx?$/.test(path)).map(urlOf);
  const graph = await ModuleGraph.of(testFiles, tests.deno, tests.resolutionFlags, tests.folder);
  // A preload of the user's runs in every isolate, and can load anything.
  const hasPreload = args.some((arg) => /^--(preload|import|require)(=|$)/.test(arg));
  return { testFiles: hasPreload ? [] : testFiles, graph };
}

/** Which URLs are target modules, and which test files can do without the costly hook. */
export function indexRun(
  { testFiles, graph }: TestGraph,
  paths: string[],
): Omit<RunIndex, "criterion"> {
  const lineOf = new Map(paths.map((path, line) => [path, line]));
  const aliases = [...graph.realPaths].filter(([, path]) => lineOf.has(path))
    .map(([url, path]): [string, number] => [url.replace(/[?#].*/s, ""), lineOf.get(path)!]);
  const targets = new Set(paths);
  return {
    modules: [...new Map([...paths.map((path, line) => [urlOf(path), line] as const), ...aliases])],
    unrelated: testFiles.filter((url) => !graph.canReach(url, targets)),
  };
}
