// Every way in which a call can go unseen.

import type { Code } from "../../diagnostics/codes.ts";
import { diagnostic } from "../../diagnostics/error.ts";
import { realPath } from "../../host/files.ts";
import { ModuleGraph, type Resolution } from "../../host/module_graph.ts";
import { displayUrl, isInNodeModules, isInside, pathOf, urlOf } from "../../host/paths.ts";
import type { ProcessRecord } from "./records.ts";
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
  records: ProcessRecord[],
  modules: TargetModules,
  resolution: Resolution,
): Promise<BlindSpot[]> {
  const { root } = resolution;
  const unobserved = [
    ...await workersOf(records, root),
    ...await unobservedChildren(records, root),
  ];
  const [reachedUnobserved, loadedPastHook] = await Promise.all([
    spotsOfUnobservedCode(unobserved, modules, resolution),
    modulesLoadedPastHook(records, resolution),
  ]);
  const unprobed = new Set([...records.flatMap((record) => record.unprobed), ...loadedPastHook]);
  return [
    ...records.flatMap((record) => unfinishedFile(record, root) ?? []),
    ...[...unprobed].flatMap((url) => unprobedTarget(url, modules, root) ?? []),
    ...reachedUnobserved,
  ];
}

/** A child process may be killed or may exit. It has written each new kind of call by then. */
function unfinishedFile(record: ProcessRecord, root: string): BlindSpot | undefined {
  if (record.state === "ended" || record.child !== undefined || isOfRunner(record)) {
    return undefined;
  }
  const path = record.testFile && displayUrl(root, record.testFile);
  const how = record.state === "exited" ? "ended the process" : "did not run to its end";
  const reason = diagnostic("test_file_unfinished", `${path ?? "A test file"} ${how}.`, { path });
  return { reason, modules: "all" };
}

/** Such a record has events, and none of them starts a test file. */
function isOfRunner({ testFile, unprobed, unfinishedFiles, unseenPools }: ProcessRecord): boolean {
  return testFile === undefined &&
    unprobed.length + unfinishedFiles.length + unseenPools.length > 0;
}

/** Returns undefined if the module that was loaded without probes has no target. */
function unprobedTarget(url: string, modules: TargetModules, root: string): BlindSpot | undefined {
  const path = realPath(pathOf(url)!);
  const contracts = modules.get(path);
  if (!contracts) return undefined;
  const message = `${contracts[0].target.module} was loaded without probes, as ${
    displayUrl(root, url)
  }.`;
  return { reason: diagnostic("module_not_observed", message), modules: [path] };
}

/** The local modules that `require`, or a hook of the tests' own, may have loaded before we could. */
async function modulesLoadedPastHook(
  records: ProcessRecord[],
  resolution: Resolution,
): Promise<string[]> {
  const suspects = records
    .map((record) => ({ record, entries: entriesPastHook(record, resolution.root) }))
    .filter(({ entries }) => entries.length > 0);
  if (suspects.length === 0) return [];
  const allEntries = new Set(suspects.flatMap(({ entries }) => entries));
  const graph = await ModuleGraph.of([...allEntries], resolution);
  return suspects.flatMap(({ record, entries }) => {
    const probed = new Set(record.probed.map(pathOf));
    return [...graph.reachedFrom(entries)].filter((url) => pathOf(url) && !probed.has(pathOf(url)));
  });
}

function entriesPastHook(record: ProcessRecord, root: string): string[] {
  const required = record.required.filter((path) => isInside(root, path) && !isInNodeModules(path));
  return [...required.map(urlOf), ...record.hasOwnHooks ? [record.mainModule!] : []];
}

/** Deno has no preload for a Worker, and a script of ours in front would change its `location`. */
async function workersOf(records: ProcessRecord[], root: string): Promise<UnobservedCode[]> {
  const code = "worker_not_observed";
  const workers: UnobservedCode[] = [];
  for (const { mainModule, workers: urls } of records) {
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
  records: ProcessRecord[],
  root: string,
): Promise<UnobservedCode[]> {
  const observed = new Set(records.flatMap((record) => record.child ?? []));
  const children = records.flatMap(({ testFile, children }) =>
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
