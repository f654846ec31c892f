// Every way in which a call can go unseen.

import type { Code } from "../../diagnostics/codes.ts";
import { diagnostic } from "../../diagnostics/error.ts";
import { realPath } from "../../host/files.ts";
import { ModuleGraph, type Resolution } from "../../host/module_graph.ts";
import { displayUrl, isInNodeModules, isInside, pathOf, urlOf } from "../../host/paths.ts";
import type { ProcessLog } from "./process_logs.ts";
import type { BlindSpot, TargetModules } from "../runner.ts";
import { Reach } from "./reach.ts";

/** Code that ran where there are no probes. */
interface UnobservedCode {
  code: Code;
  /** The subject of a sentence. It must not hold anything that could be a secret. */
  subject: string;
  /** The URLs of its entry points, or "any" when they are not known. */
  entries: string[] | "any";
}

export async function findBlindSpots(
  logs: ProcessLog[],
  modules: TargetModules,
  resolution: Resolution,
): Promise<BlindSpot[]> {
  const { root } = resolution;
  const unobserved = [
    ...await workersOf(logs, root),
    ...await unobservedChildren(logs, root),
  ];
  const [reachedUnobserved, loadedPastHook] = await Promise.all([
    spotsOfUnobservedCode(unobserved, modules, resolution),
    modulesLoadedPastHook(logs, resolution),
  ]);
  const unprobed = new Set([...logs.flatMap((log) => log.unprobed), ...loadedPastHook]);
  return [
    ...logs.flatMap((log) => unfinishedFile(log, root) ?? []),
    ...[...unprobed].flatMap((url) => unprobedTarget(url, modules, root) ?? []),
    ...reachedUnobserved,
  ];
}

/** A child process may be killed or may exit. It has written each new kind of call by then. */
function unfinishedFile(log: ProcessLog, root: string): BlindSpot | undefined {
  if (log.state === "ended" || log.child !== undefined || isOfRunner(log)) {
    return undefined;
  }
  const path = log.testFile && displayUrl(root, log.testFile);
  const how = log.state === "exited" ? "ended the process" : "did not run to its end";
  const reason = diagnostic("test_file_unfinished", `${path ?? "A test file"} ${how}.`, { path });
  return { reason, modules: "all" };
}

/** Such a log has events, and none of them starts a test file. */
function isOfRunner({ testFile, unprobed, unfinishedFiles, unseenPools }: ProcessLog): boolean {
  return testFile === undefined &&
    unprobed.length + unfinishedFiles.length + unseenPools.length > 0;
}

/** Returns undefined if the module that was loaded without probes has no target. */
function unprobedTarget(url: string, modules: TargetModules, root: string): BlindSpot | undefined {
  const path = realPath(pathOf(url)!);
  const contracts = modules.get(path);
  if (!contracts) return undefined;
  const loadedAs = displayUrl(root, url);
  const message = `${contracts[0].target.module} was loaded without probes, as ${loadedAs}.`;
  return { reason: diagnostic("module_not_observed", message), modules: [path] };
}

/** The local modules that `require`, or a hook of the tests' own, may have loaded before we could. */
async function modulesLoadedPastHook(
  logs: ProcessLog[],
  resolution: Resolution,
): Promise<string[]> {
  const suspects = logs
    .map((log) => ({ log, entries: entriesPastHook(log, resolution.root) }))
    .filter(({ entries }) => entries.length > 0);
  if (suspects.length === 0) return [];
  const allEntries = new Set(suspects.flatMap(({ entries }) => entries));
  const graph = await ModuleGraph.of([...allEntries], resolution);
  return suspects.flatMap(({ log, entries }) => {
    const probed = new Set(log.probed.map(pathOf));
    return [...graph.reachedFrom(entries)].filter((url) => pathOf(url) && !probed.has(pathOf(url)));
  });
}

function entriesPastHook(log: ProcessLog, root: string): string[] {
  const required = log.required.filter((path) => isInside(root, path) && !isInNodeModules(path));
  return [...required.map(urlOf), ...log.hasOwnHooks ? [log.mainModule!] : []];
}

/** Deno has no preload for a Worker, and a script of ours in front would change its `location`. */
async function workersOf(logs: ProcessLog[], root: string): Promise<UnobservedCode[]> {
  const code = "worker_not_observed";
  const workers: UnobservedCode[] = [];
  for (const { mainModule, workers: urls } of logs) {
    for (const url of new Set(urls)) {
      if (url?.startsWith("file:")) {
        const subject = `The Worker ${displayUrl(root, url)}`;
        workers.push({ code, subject, entries: [new URL(url).href] });
        continue;
      }
      const subject = `A Worker that ${displayUrl(root, mainModule!)} starts`;
      if (url?.startsWith("data:")) {
        workers.push({ code, subject, entries: [new URL(url).href] });
        continue;
      }
      const { scriptsNamedIn } = await import("./named_scripts.ts");
      workers.push({ code, subject, entries: scriptsNamedIn(mainModule!) });
    }
  }
  return workers;
}

async function unobservedChildren(
  logs: ProcessLog[],
  root: string,
): Promise<UnobservedCode[]> {
  const observed = new Set(logs.flatMap((log) => log.child ?? []));
  const children = logs.flatMap(({ testFile, children }) =>
    children.filter(({ id }) => !observed.has(id!)).map((child) => ({ testFile, child }))
  );
  if (children.length === 0) return [];
  const { scriptsOfChild } = await import("./child_scripts.ts");
  return children.map(({ testFile, child }) => ({
    code: "child_not_observed",
    subject: `A program that ${displayUrl(root, testFile!)} starts`,
    entries: scriptsOfChild(child),
  }));
}

async function spotsOfUnobservedCode(
  unobserved: UnobservedCode[],
  modules: TargetModules,
  resolution: Resolution,
): Promise<BlindSpot[]> {
  const allEntries = new Set(unobserved.flatMap(({ entries }) => entries === "any" ? [] : entries));
  const graph = allEntries.size > 0
    ? await ModuleGraph.of([...allEntries], resolution)
    : ModuleGraph.EMPTY;
  const reach = new Reach(graph);
  const spots: BlindSpot[] = [];
  for (const { code, subject, entries } of unobserved) {
    const files = entries === "any" ? "any" : await reach.filesReachedFrom(entries);
    const reached = [...modules.keys()].filter((path) => files === "any" || files.has(path));
    if (reached.length === 0) continue;
    const [{ target }] = modules.get(reached[0])!;
    const others = reached.length > 1 ? " and other modules" : "";
    const message = `${subject} can reach ${target.module}${others}.`;
    spots.push({ reason: diagnostic(code, message), modules: reached });
  }
  return spots;
}
