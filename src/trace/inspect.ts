import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { fail, type Source } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { type Entity, nameOf, type TraceGraph } from "./graph.ts";
import { loadGraph, type TraceOptions } from "./load.ts";

/** The result of {@linkcode traceInspect}. */
export interface TraceInspection extends DocumentHeader<"trace_inspect"> {
  /** What was asked about. */
  subject: string;
  /** What is declared under that identifier or path, with where. */
  owners: { id: string; kind: string; source: Source }[];
  /** What they link to. */
  depends_on: string[];
  /** What links to them, and at which revision. */
  dependents: { from: string; names: string; source: Source }[];
}

/**
 * The owner and the dependents of an identifier or a file.
 *
 * @example
 * ```ts
 * import { traceInspect } from "@specproof/core/trace";
 *
 * console.log((await traceInspect("AGE.ADULT", { cwd: "examples/requirements" })).dependents);
 * ```
 */
export async function traceInspect(
  subject: string,
  options: TraceOptions = {},
): Promise<TraceInspection> {
  const graph = await loadGraph(options);
  // Only a final `@revision` is dropped, since a path may have an @ elsewhere.
  const id = subject.replace(/@\d+$/, "");
  const owners = [...graph.entities.values()].filter((entity) =>
    entity.id === id || filesOf(entity).includes(subject)
  );
  const dependents = dependentsOf(graph, id, owners);
  const isKnown = owners.length > 0 || dependents.length > 0 || graph.fingerprints.has(subject) ||
    graph.namedTests.some(({ source }) => source.path === subject);
  if (!isKnown) {
    const hint = didYouMean(id, graph.entities.keys());
    fail("usage", `Nothing declares or names ${subject}.${hint}`, {
      remedy: "specproof trace status lists the identifiers.",
    });
  }
  return {
    ...documentHeader("trace_inspect"),
    subject,
    owners: owners.map((owner) => ({ id: nameOf(owner), kind: owner.kind, source: owner.source })),
    depends_on: dependenciesOf(graph, owners),
    dependents,
  };
}

/** The files that a unit or a binding owns, or the file that declares any other entity. */
function filesOf(entity: Entity): string[] {
  if (entity.kind === "unit") return entity.sources;
  if (entity.kind === "binding") return [entity.path];
  return [entity.source.path];
}

/** The links to the owners and to their obligations, and to `id` even if nothing declares it. */
function dependentsOf(
  graph: TraceGraph,
  id: string,
  owners: Entity[],
): TraceInspection["dependents"] {
  const ids = new Set([id]);
  for (const owner of owners) {
    ids.add(owner.id);
    if (owner.kind !== "requirement") continue;
    for (const obligation of owner.obligations) ids.add(obligation.id);
  }
  return graph.dependencies
    .filter(({ to }) => ids.has(to.id))
    .map(({ from, to }) => ({ from, names: nameOf(to), source: to.source }));
}

/** The requirement or anchor that each owner is under, and then what the owners link to. */
function dependenciesOf(graph: TraceGraph, owners: Entity[]): string[] {
  const dependencies = new Set<string>();
  for (const owner of owners) {
    if (owner.kind === "obligation") dependencies.add(owner.requirement);
    if (owner.kind === "requirement") dependencies.add(owner.anchor);
  }
  const ownerNames = new Set(owners.map(nameOf));
  for (const { from, to } of graph.dependencies) {
    if (ownerNames.has(from)) dependencies.add(nameOf(to));
  }
  return [...dependencies];
}
