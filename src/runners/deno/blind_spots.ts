// Every way in which a call under `deno test` can go unseen.

import { diagnostic } from "../../diagnostics/error.ts";
import { realPath } from "../../host/files.ts";
import { ModuleGraph, type Resolution } from "../../host/module_graph.ts";
import { displayUrl, isInNodeModules, isInside, pathOf, urlOf } from "../../host/paths.ts";
import type { BlindSpot, TargetModules } from "../runner.ts";
import type { Isolate } from "./isolates.ts";
import { Reach } from "./reach.ts";

export async function findBlindSpots(
  isolates: Isolate[],
  modules: TargetModules,
  resolution: Resolution,
): Promise<BlindSpot[]> {
  const { root } = resolution;
  const records = isolates.flatMap(({ record }) => record ?? []);
  const [workers, loadedPastHook] = await Promise.all([
    workerBlindSpots(records.flatMap((record) => record.workers), modules, resolution),
    modulesLoadedPastHook(isolates, resolution),
  ]);
  const unprobed = new Set([...records.flatMap((record) => record.unprobed), ...loadedPastHook]);
  return [
    ...isolates.flatMap((isolate) => unfinishedFile(isolate, root) ?? []),
    ...[...unprobed].flatMap((url) => unprobedTarget(url, modules, root) ?? []),
    ...workers,
  ];
}

function unfinishedFile({ url, record }: Isolate, root: string): BlindSpot | undefined {
  if (record && !record.exited) return undefined;
  const path = url && displayUrl(root, url);
  const how = record ? "ended the process" : "did not run to its end";
  const reason = diagnostic("test_file_unfinished", `${path ?? "A test file"} ${how}.`, { path });
  return { reason, modules: "all" };
}

/** Returns undefined if the module that was loaded without probes has no target. */
function unprobedTarget(url: string, modules: TargetModules, root: string): BlindSpot | undefined {
  const path = realPath(pathOf(url)!);
  const contracts = modules.get(path);
  if (!contracts) return undefined;
  const loadedAs = displayUrl(root, url) + new URL(url).search;
  const message = `${contracts[0].target.module} was loaded without probes, as ${loadedAs}.`;
  return { reason: diagnostic("module_not_observed", message), modules: [path] };
}

/** The local modules that `require`, or a hook of the tests' own, may have loaded before we could. */
async function modulesLoadedPastHook(
  isolates: Isolate[],
  resolution: Resolution,
): Promise<string[]> {
  const suspects = isolates
    .map((isolate) => ({ isolate, entries: entriesPastHook(isolate, resolution.root) }))
    .filter(({ entries }) => entries.length > 0);
  if (suspects.length === 0) return [];
  const allEntries = new Set(suspects.flatMap(({ entries }) => entries));
  const graph = await ModuleGraph.of([...allEntries], resolution);
  return suspects.flatMap(({ isolate, entries }) => {
    const probed = new Set(isolate.record!.probed.map(({ url }) => url));
    return [...graph.reachedFrom(entries)].filter((url) => pathOf(url) && !probed.has(url));
  });
}

function entriesPastHook({ url, record }: Isolate, root: string): string[] {
  if (!record) return [];
  const required = record.required.filter((path) => isInside(root, path) && !isInNodeModules(path));
  return [...required.map(urlOf), ...record.hasOwnHooks ? [url!] : []];
}

/** The preload does not run in a Worker. One whose code cannot be read may reach every target. */
async function workerBlindSpots(
  workers: (string | null)[],
  modules: TargetModules,
  resolution: Resolution,
): Promise<BlindSpot[]> {
  if (workers.length === 0) return [];
  const distinct = [...new Set(workers)];
  const reach = new Reach(await ModuleGraph.of(distinct.filter(isReadableUrl), resolution));
  const spots: BlindSpot[] = [];
  for (const url of distinct) {
    const reached: string[] = [];
    for (const path of modules.keys()) {
      const canReach = !isReadableUrl(url) ||
        await reach.canReach(new URL(url).href, new Set([path]));
      if (canReach) reached.push(path);
    }
    if (reached.length === 0) continue;
    const worker = isReadableUrl(url)
      ? `The Worker ${displayUrl(resolution.root, url).slice(0, 60)}`
      : "A Worker whose code is not a local file";
    const [{ target }] = modules.get(reached[0])!;
    const others = reached.length > 1 ? " and other modules" : "";
    const message = `${worker} can reach ${target.module}${others}.`;
    spots.push({ reason: diagnostic("worker_not_observed", message), modules: reached });
  }
  return spots;
}

function isReadableUrl(url: string | null): url is string {
  return url !== null && (url.startsWith("file:") || url.startsWith("data:"));
}
