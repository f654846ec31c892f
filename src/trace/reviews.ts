// Compares the project with its lock, which holds the texts, links and files that were last reviewed.

import { changedWords } from "./changed_words.ts";
import {
  type Entity,
  type Link,
  nameOf,
  type Reviewed,
  type Revisioned,
  type TraceGraph,
} from "./graph.ts";
import { problem, type TraceProblem } from "./problems.ts";

/** Something that the lock holds, as it is now. */
export interface Reviewable extends Revisioned {
  section: "texts" | "links";
  /** The words of a requirement or obligation. For anything else, its links, with spaces between them. */
  text: string;
}

/** Stands in the lock for words that a damaged one no longer had. */
const LOST_TEXT = "(lost from a damaged lock)";

/** The claims in the names of a file's tests are kept under the file's path. */
export function reviewables(graph: TraceGraph): Reviewable[] {
  const ofEntities = [...graph.entities.values()].map((entity): Reviewable => {
    const { id, revision, source } = entity;
    return "text" in entity
      ? { id, revision, source, section: "texts", text: entity.text }
      : { id, revision, source, section: "links", text: linkWordsOf(entity).sort().join(" ") };
  });
  const ofTestFiles = [...Map.groupBy(graph.namedTests, ({ source }) => source.path)].map(
    ([path, tests]): Reviewable => {
      const claims = new Set(
        tests.flatMap(({ claims }) => claims.map((link) => linkWord("claims", link))),
      );
      return {
        id: path,
        revision: 1,
        source: tests[0].source,
        section: "links",
        text: [...claims].sort().join(" "),
      };
    },
  );
  return [...ofEntities, ...ofTestFiles];
}

function linkWordsOf(entity: Entity): string[] {
  if (entity.kind === "unit") return entity.realizes.map((link) => linkWord("realizes", link));
  if (entity.kind !== "test") return [];
  return [...entity.claims].flatMap(([oracle, links]) =>
    links.map((link) => linkWord(oracle, link))
  );
}

function linkWord(role: string, link: Link): string {
  return `${role}=${nameOf(link)}`;
}

/** `role` is an oracle's name, `realizes` or `claims`. A lock of the first release has no links, and disputes none. */
export function isLinkReviewed(
  { lock }: TraceGraph,
  ownerId: string,
  role: string,
  link: Link,
): boolean {
  return !lock.hasLinks ||
    (lock.links.get(ownerId)?.text.split(" ").includes(linkWord(role, link)) ?? false);
}

/** Whether the words of an obligation, and those of its requirement, are as they were last reviewed. */
export function areWordsReviewed(graph: TraceGraph, link: Link): boolean {
  const obligation = graph.follow(link, "obligation");
  return [obligation, graph.entities.get(obligation?.requirement ?? "")].every((entity) => {
    const reviewed = graph.lock.texts.get(entity?.id ?? "");
    return entity && "text" in entity && reviewed?.revision === entity.revision &&
      reviewed.text === entity.text;
  });
}

/** What the lock last had under an identifier, even if that was removed in between. */
export function lastReviewed(
  { lock }: TraceGraph,
  { id, revision, section }: Reviewable,
): Reviewed | undefined {
  const isLost = lock.damage === "loss" && section === "texts";
  const reviewed = lock[section].get(id) ?? lock.retired.get(id);
  return reviewed ?? (isLost ? { revision, text: LOST_TEXT } : undefined);
}

/** A change that `sync` does not save by itself. One that `isEditorial` can be saved on request. */
export function unrevisedChangeOf(
  graph: TraceGraph,
  current: Reviewable,
): { message: string; isEditorial: boolean } | undefined {
  const { id, revision, text, section } = current;
  const reviewed = lastReviewed(graph, current);
  if (!reviewed) return undefined;
  if (revision < reviewed.revision) {
    return {
      message: `${id} went back from revision ${reviewed.revision} to ${revision}.`,
      isEditorial: false,
    };
  }
  if (reviewed.text === LOST_TEXT && reviewed.revision === revision) {
    const message =
      `The reviewed words of ${id} were lost from the lock. Restore that from git, or review them.`;
    return { message, isEditorial: true };
  }
  const isSame = text === reviewed.text || text === reviewed.rivalText;
  if (section === "links" || revision > reviewed.revision || isSame) return undefined;
  return {
    message: `${id} changed at revision ${revision}: ${changedWords(reviewed.text, text)}`,
    isEditorial: true,
  };
}

/** Whether a file exists, and is as it was when it was last reviewed. */
export function isFileReviewed({ fingerprints, lock }: TraceGraph, path: string): boolean {
  return fingerprints.has(path) && lock.fingerprints.get(path) === fingerprints.get(path);
}

export function* reviewProblems(graph: TraceGraph): Generator<TraceProblem> {
  const current = reviewables(graph);
  for (const one of current) yield* unreviewedEntryProblems(graph, one);
  yield* unreviewedFileProblems(graph);
  yield* removalProblems(graph, current);
}

function* unreviewedEntryProblems(graph: TraceGraph, current: Reviewable): Generator<TraceProblem> {
  const { id, revision, source, section, text } = current;
  const change = unrevisedChangeOf(graph, current);
  const reviewed = graph.lock[section].get(id);
  if (change) {
    yield problem("text_changed", change.message, source, id);
  } else if (section === "texts" && reviewed?.revision !== revision) {
    yield problem("fingerprint_changed", `${nameOf(current)} has not been reviewed.`, source, id);
  } else if (section === "links" && graph.lock.hasLinks && (reviewed?.text ?? "") !== text) {
    const difference = changedWords(reviewed?.text ?? "", text).trim();
    const message = `The links of ${id} have not been reviewed: ${difference}`;
    yield problem("fingerprint_changed", message, source, id);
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
  { lock, fingerprints, profile }: TraceGraph,
  current: Reviewable[],
): Generator<TraceProblem> {
  const ids = new Set(current.map(({ id }) => id));
  const removedPaths = [...lock.fingerprints.keys()].filter((path) => !fingerprints.has(path));
  const linking = [...lock.links].filter(([, { text }]) => text !== "").map(([id]) => id);
  const removedIds = [...lock.texts.keys(), ...linking].filter((id) => !ids.has(id));
  for (const subject of [...removedPaths, ...removedIds]) {
    const message = `${subject} was reviewed, and is gone.`;
    yield problem("fingerprint_changed", message, { path: profile.lock, line: 1 });
  }
}
