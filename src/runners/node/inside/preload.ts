// Runs first in every Node process and Worker of a run: the runner's own, and those that tests start.
import process from "node:process";
import { pathToFileURL } from "node:url";
import { isMainThread, threadId } from "node:worker_threads";
import { openPlanInNode, realPathInNode, watchChildrenInNode } from "../../../host/inside_node.ts";
import { adaptToJest } from "./jest.ts";
import { correctLineCoverage } from "./line_coverage.ts";
import { probeNativeModules } from "./native_modules.ts";
import { type NodePreloadOptions, Observer, TEST_FILE_VARIABLE } from "./observer.ts";
import { adaptToVitest } from "./vitest.ts";

/** Another runtime takes no notice of NODE_OPTIONS. */
const OTHER_RUNTIME = /(^|[\s/\\])(deno|bunx?)(\.exe)?(\s|$)/;

export function startPreload(options: NodePreloadOptions): void {
  const plan = openPlanInNode(options.planPath);
  if (!plan) return;
  const observer = new Observer(options, plan);
  const parentFile = process.env[TEST_FILE_VARIABLE];
  if (parentFile) {
    observer.beginFile(parentFile, globalThis, `${process.pid}:${threadId}`);
    process.on("exit", () => observer.writeTotals());
    watchNativeCode(observer);
  } else if (options.runner === "vitest") {
    adaptToVitest(observer, () => watchNativeCode(observer));
  } else if (options.runner === "jest") {
    adaptToJest(observer, () => watchChildren(observer));
  } else if (isMainThread) {
    adaptToNodeTest(observer);
  }
}

function watchNativeCode(
  observer: Observer,
  onLocalModule: (url: string) => void = () => {},
): void {
  probeNativeModules(observer, onLocalModule);
  watchChildren(observer);
}

/** A child gets the preload through its environment. One that will not is reported, since its calls go unseen. */
function watchChildren(observer: Observer): void {
  watchChildrenInNode(({ nodeOptions, ...child }) => {
    const isObserved = nodeOptions.includes("specproof_preload") &&
      !OTHER_RUNTIME.test([child.program, ...child.args].join(" "));
    if (!isObserved) observer.report({ type: "child", child });
  });
  process.on("worker", (worker) => {
    // It has an ID, so it counts as unseen only if it leaves no record.
    observer.report({
      type: "child",
      child: {
        program: "node",
        args: [],
        folders: [process.cwd()],
        id: `${process.pid}:${worker.threadId}`,
      },
    });
  });
}

/** Each test file has a process of its own, unless isolation is off. Then the first module stands for them all. */
function adaptToNodeTest(observer: Observer): void {
  const hasFlag = (flag: RegExp): boolean => flag.test(process.execArgv.join(" "));
  if (process.env.NODE_TEST_CONTEXT) {
    observer.beginFile(pathToFileURL(realPathInNode(process.argv[1])).href, globalThis);
  } else if (!hasFlag(/-test-isolation[ =]none/)) {
    // This is the runner's own process, which runs no test and only reads its children's coverage.
    correctLineCoverage(observer);
    return;
  }

  const noteModule = (url: string): void => {
    if (!observer.isInTestFile) observer.beginFile(url, globalThis);
    // The values that a helper of the tests spells out may be shown, so the command must know of it.
    observer.report({ type: "probed", url });
  };
  watchNativeCode(observer, noteModule);
  // A test that calls `process.exit` skips `beforeExit`. So does a forced exit, which is a proper end.
  let hasEnded = hasFlag(/--test-force-exit/);
  process.on("beforeExit", () => {
    hasEnded = true;
  });
  process.on("exit", () => {
    observer.writeTotals();
    observer.report({ type: hasEnded ? "end" : "exit" });
  });
}
