// The commands that write. Each works on a broken graph, and none chooses a link or a revision.

import { join } from "node:path";
import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { removeFile, writeAtomically } from "../host/files.ts";
import { emptyLock, type Lock, type TraceGraph, withoutRevision } from "./graph.ts";
import { loadGraph, type TraceOptions } from "./load.ts";
import { isUpToDate, orphansOf, projectSuites } from "./projection.ts";
import { entriesOfLock, lockText } from "./lock.ts";
import { lastReviewed, reviewables, unrevisedChangeOf } from "./reviews.ts";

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
  const graph = await loadGraph(options, { withContracts: false });
  const suiteFiles = projectSuites(graph);
  const stale = [...suiteFiles.values()].filter((file) => !isUpToDate(graph, file));
  // Every file is checked before any is written, so that a refusal changes nothing.
  for (const { path } of stale) {
    if (graph.generatedFiles.has(path) && !graph.isSuiteFile(path)) {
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
  /** Each fingerprint, text or list of links that was accepted. Null stands for none. */
  changes: { subject: string; before: string | null; after: string | null }[];
  /** Texts that changed without a new revision, and so were not accepted. */
  withheld: string[];
  /** What a sync does not mean. */
  notice: string;
}

/**
 * Saves the current files and texts as reviewed. It never advances a revision. A text
 * that changed at its old revision is saved only if `editorial` names it.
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
  const graph = await loadGraph(options, { withContracts: false });
  const { lock, withheld } = lockToSave(graph, options.editorial?.map(withoutRevision) ?? []);
  const changes = changesBetween(graph.lock, lock);
  if (changes.length > 0 || graph.lock.damage || !graph.lock.hasLinks) {
    writeAtomically(join(graph.root, graph.profile.lock), lockText(lock));
  }
  const notice =
    "This saves a review. A change of meaning still needs a higher revision, and its links moved to it.";
  return { ...documentHeader("trace_sync"), changes, withheld, notice };
}

/** Where a change is withheld, the lock keeps what was last reviewed. */
function lockToSave(
  graph: TraceGraph,
  editorialIds: string[],
): { lock: Lock; withheld: string[] } {
  const lock = { ...emptyLock(), fingerprints: graph.fingerprints };
  const withheld: string[] = [];
  for (const current of reviewables(graph)) {
    const { id, revision, text, section } = current;
    const change = unrevisedChangeOf(graph, current);
    if (change && !(change.isEditorial && editorialIds.includes(id))) {
      withheld.push(change.message);
      const reviewed = lastReviewed(graph, current)!;
      lock[section].set(id, { revision: reviewed.revision, text: reviewed.text });
    } else if (text !== "" || revision > 1 || section === "texts") {
      lock[section].set(id, { revision, text });
    }
  }
  const { retired, texts, links } = graph.lock;
  const raisedLinks = [...links].filter(([, { revision }]) => revision > 1);
  for (const [id, reviewed] of [...retired, ...texts, ...raisedLinks]) {
    if (!lock.texts.has(id) && !lock.links.has(id)) lock.retired.set(id, reviewed);
  }
  return { lock, withheld };
}

function changesBetween(earlier: Lock, later: Lock): TraceSync["changes"] {
  const comparedEntries = (lock: Lock): Map<string, string> => {
    const { fingerprints, texts, links } = entriesOfLock(lock);
    // A lock of the first release has no links, and gaining them is no change.
    return new Map([...fingerprints, ...texts, ...earlier.hasLinks ? links : []]);
  };
  const before = comparedEntries(earlier);
  const after = comparedEntries(later);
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
