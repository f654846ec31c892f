// The commands that write. Each works on a broken graph, and none chooses a link or a revision.

import { join } from "node:path";
import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { compareText } from "../diagnostics/text.ts";
import { removeFile, writeAtomically } from "../host/files.ts";
import { nameOf, type TraceGraph, withoutRevision } from "./graph.ts";
import { loadGraph, type TraceOptions } from "./load.ts";
import { isGenerated, isUpToDate, orphansOf, projectSuites } from "./projection.ts";
import { formatLock } from "./registry.ts";
import { describeUnrevisedChange, entitiesWithText } from "./reviews.ts";

/** The result of a command that writes files. */
export interface TraceFiles extends DocumentHeader<"trace_files"> {
  /** The files that were written. */
  written: string[];
  /** The generated files that no suite has any longer. */
  removed: string[];
}

/**
 * Writes one file of ordinary tests for each suite that has a bound fixture.
 *
 * @example
 * ```ts
 * import { traceGenerate } from "@specproof/core/trace";
 *
 * console.log((await traceGenerate({ cwd: "examples/requirements" })).written);
 * ```
 */
export async function traceGenerate(options: TraceOptions = {}): Promise<TraceFiles> {
  const graph = await loadGraph(options, false);
  const suiteFiles = projectSuites(graph);
  const stale = [...suiteFiles.values()].filter((file) => !isUpToDate(graph, file));
  // Every file is checked before any is written, so that a refusal changes nothing.
  for (const { path } of stale) {
    const existing = graph.generatedFiles.get(path);
    if (existing !== undefined && !isGenerated(existing)) {
      fail("file_exists", `${path} exists, and was not generated.`, { path });
    }
  }
  for (const { path, text } of stale) writeAtomically(join(graph.root, path), text);
  const removed = orphansOf(graph, suiteFiles);
  for (const path of removed) removeFile(join(graph.root, path));
  return { ...documentHeader("trace_files"), written: stale.map(({ path }) => path), removed };
}

/** The result of {@linkcode traceSync}. */
export interface TraceSync extends DocumentHeader<"trace_sync"> {
  /** Each fingerprint or text that was recorded. Null stands for none. */
  changes: { subject: string; before: string | null; after: string | null }[];
  /** Texts that changed without a new revision, and so were not recorded. */
  withheld: string[];
  /** What a sync does not mean. */
  notice: string;
}

/**
 * Records that the current files and texts have been reviewed. It never advances a revision. A text
 * that changed at its old revision is recorded only if `editorial` names it.
 *
 * @example
 * ```ts
 * import { traceSync } from "@specproof/core/trace";
 *
 * console.log((await traceSync({ cwd: "examples/requirements" })).changes);
 * ```
 */
export async function traceSync(
  options: TraceOptions & { editorial?: readonly string[] } = {},
): Promise<TraceSync> {
  const graph = await loadGraph(options, false);
  const editorialIds = options.editorial?.map(withoutRevision) ?? [];
  const { texts, withheld } = textsToRecord(graph, editorialIds);
  const changes = changesToLock(graph, texts);
  const isLockDamaged = graph.problems.some(({ owner }) => owner === graph.profile.lock);
  if (changes.length > 0 || isLockDamaged) writeLock(graph, texts);
  const notice =
    "This records a review. A change of meaning still needs a higher revision, and its links moved to it.";
  return { ...documentHeader("trace_sync"), changes, withheld, notice };
}

/** `texts` is keyed by `id@revision`. Where a change is withheld, it keeps what was last reviewed. */
function textsToRecord(
  graph: TraceGraph,
  editorialIds: string[],
): { texts: Map<string, string>; withheld: string[] } {
  const texts = new Map<string, string>();
  const withheld: string[] = [];
  for (const entity of entitiesWithText(graph)) {
    const change = describeUnrevisedChange(graph, entity);
    if (change && !editorialIds.includes(entity.id)) {
      withheld.push(change);
      const reviewed = graph.lock.texts.get(entity.id)!;
      texts.set(`${entity.id}@${reviewed.revision}`, reviewed.text);
    } else {
      texts.set(nameOf(entity), entity.text);
    }
  }
  return { texts, withheld };
}

/** How the current fingerprints and `texts` differ from those in the lock. */
function changesToLock(
  { lock, fingerprints }: TraceGraph,
  texts: Map<string, string>,
): TraceSync["changes"] {
  const before = new Map(lock.fingerprints);
  for (const [id, { revision, text }] of lock.texts) before.set(`${id}@${revision}`, text);
  const after = new Map([...fingerprints, ...texts]);
  const subjects = new Set([...before.keys(), ...after.keys()]);
  return [...subjects]
    .filter((subject) => before.get(subject) !== after.get(subject))
    .sort()
    .map((subject) => ({
      subject,
      before: before.get(subject) ?? null,
      after: after.get(subject) ?? null,
    }));
}

function writeLock({ root, profile, fingerprints }: TraceGraph, texts: Map<string, string>): void {
  const lock = {
    schema_version: 1,
    fingerprints: sortedByKey(fingerprints),
    texts: sortedByKey(texts),
  };
  writeAtomically(join(root, profile.lock), formatLock(lock));
}

function sortedByKey(map: Map<string, string>): Record<string, string> {
  return Object.fromEntries([...map].sort(([a], [b]) => compareText(a, b)));
}
