// The commands that write. Each works on a broken graph, and none chooses a link or a revision.
import { join } from "node:path";
import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { compareText } from "../diagnostics/text.ts";
import { removeFile, writeAtomically } from "../host/files.ts";
import { nameOf } from "./graph.ts";
import { loadGraph, type TraceOptions } from "./load.ts";
import { GENERATED_MARK, orphansOf, projectSuites } from "./projection.ts";
import { silentChange, wordedEntities } from "./validate.ts";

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
  const suites = projectSuites(graph);
  const stale = [...suites.values()].filter(({ path, text }) =>
    graph.generatedFiles.get(path) !== text
  );
  const foreign = stale.find(({ path }) =>
    graph.generatedFiles.get(path)?.startsWith(GENERATED_MARK) === false
  );
  if (foreign) {
    fail("file_exists", `${foreign.path} exists, and was not generated.`, { path: foreign.path });
  }
  for (const { path, text } of stale) writeAtomically(join(graph.root, path), text);
  const removed = orphansOf(graph, suites);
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
  const { lock, profile } = graph;
  const editorial = options.editorial?.map((name) => name.split("@")[0]) ?? [];
  const withheld: string[] = [];
  const texts = wordedEntities(graph).map((entity): [string, string] => {
    const change = editorial.includes(entity.id) ? undefined : silentChange(graph, entity);
    if (change) withheld.push(change);
    const recorded = change ? { ...entity, ...lock.texts.get(entity.id) } : entity;
    return [nameOf(recorded), recorded.text];
  });
  const before = new Map([
    ...lock.fingerprints,
    ...[...lock.texts].map(([id, { revision, text }]) => [`${id}@${revision}`, text] as const),
  ]);
  const after = new Map([...graph.fingerprints, ...texts]);
  const changes = [...new Set([...before.keys(), ...after.keys()])].sort().filter((subject) =>
    before.get(subject) !== after.get(subject)
  )
    .map((subject) => ({
      subject,
      before: before.get(subject) ?? null,
      after: after.get(subject) ?? null,
    }));
  if (changes.length > 0 || graph.problems.some(({ owner }) => owner === profile.lock)) {
    const sorted = (entries: Iterable<[string, string]>): object =>
      Object.fromEntries([...entries].sort(([a], [b]) => compareText(a, b)));
    const content = {
      schema_version: 1,
      fingerprints: sorted(graph.fingerprints),
      texts: sorted(texts),
    };
    writeAtomically(join(graph.root, profile.lock), `${JSON.stringify(content, null, 2)}\n`);
  }
  const notice =
    "This records a review. A change of meaning still needs a higher revision, and its links moved to it.";
  return { ...documentHeader("trace_sync"), changes, withheld, notice };
}
