// Compares the project with its lock, which holds the texts and files that were last reviewed.

import { changedWords } from "./changed_words.ts";
import { nameOf, type Requirement, type RequirementClause, type TraceGraph } from "./graph.ts";
import { problem, type TraceProblem } from "./problems.ts";

/** The entities whose words the lock records. */
export function entitiesWithText(graph: TraceGraph): (Requirement | RequirementClause)[] {
  return [...graph.all("requirement"), ...graph.all("obligation")];
}

/** Says how a text has changed without a higher revision. Returns undefined if it has not. */
export function describeUnrevisedChange(
  graph: TraceGraph,
  { id, revision, text }: Requirement | RequirementClause,
): string | undefined {
  const reviewed = graph.lock.texts.get(id);
  if (!reviewed) return undefined;
  if (revision < reviewed.revision) {
    return `${id} went back from revision ${reviewed.revision} to ${revision}.`;
  }
  if (revision === reviewed.revision && text !== reviewed.text) {
    return `${id} changed at revision ${revision}: ${changedWords(reviewed.text, text)}`;
  }
  return undefined;
}

/** Whether a file exists, and is as it was when it was last reviewed. */
export function isFileReviewed({ fingerprints, lock }: TraceGraph, path: string): boolean {
  return fingerprints.has(path) && lock.fingerprints.get(path) === fingerprints.get(path);
}

export function* reviewProblems(graph: TraceGraph): Generator<TraceProblem> {
  yield* unreviewedTextProblems(graph);
  yield* unreviewedFileProblems(graph);
  yield* removalProblems(graph);
}

function* unreviewedTextProblems(graph: TraceGraph): Generator<TraceProblem> {
  for (const entity of entitiesWithText(graph)) {
    const { id, revision, source } = entity;
    const change = describeUnrevisedChange(graph, entity);
    if (change) {
      yield problem("text_changed", change, source, id);
    } else if (graph.lock.texts.get(id)?.revision !== revision) {
      yield problem("fingerprint_changed", `${nameOf(entity)} has not been reviewed.`, source, id);
    }
  }
}

function* unreviewedFileProblems(graph: TraceGraph): Generator<TraceProblem> {
  const unreviewed = [...graph.fingerprints.keys()].filter((path) => !isFileReviewed(graph, path));
  for (const path of unreviewed.sort()) {
    const message = graph.lock.fingerprints.has(path)
      ? `${path} has changed since it was reviewed.`
      : `${path} has not been reviewed.`;
    yield problem("fingerprint_changed", message, { path, line: 1 }, path);
  }
}

function* removalProblems(
  { lock, fingerprints, entities, profile }: TraceGraph,
): Generator<TraceProblem> {
  const removedPaths = [...lock.fingerprints.keys()].filter((path) => !fingerprints.has(path));
  const removedIds = [...lock.texts.keys()].filter((id) => !entities.has(id));
  for (const subject of [...removedPaths, ...removedIds]) {
    const message = `${subject} was reviewed, and is gone.`;
    yield problem("fingerprint_changed", message, { path: profile.lock, line: 1 });
  }
}
