// Every relationship that the gate checks. It reads the graph, and changes nothing.

import { didYouMean } from "../diagnostics/nearest.ts";
import { type Binding, type Dependency, nameOf, type TraceGraph, type Unit } from "./graph.ts";
import { problem, type TraceProblem } from "./problems.ts";
import { isUpToDate, orphansOf, projectSuites, type SuiteFile } from "./projection.ts";
import { reviewProblems } from "./reviews.ts";
import { specificationProblems } from "./specifications.ts";

/** Finding the nearest name takes a pass over all of them, so only the first links get a hint. */
const MOST_HINTS = 20;

/** A caller that needs `suiteFiles` itself passes them in, so that they are built only once. */
export function validate(
  graph: TraceGraph,
  suiteFiles: Map<string, SuiteFile> = projectSuites(graph),
): TraceProblem[] {
  return [
    ...graph.problems,
    ...linkProblems(graph),
    ...specificationProblems(graph),
    ...ownershipProblems(graph),
    ...reviewProblems(graph),
    ...staleFileProblems(graph, suiteFiles),
    ...handwrittenTestProblems(graph),
  ];
}

/** Each link must name an entity of the right kind, at its current revision. */
function* linkProblems(graph: TraceGraph): Generator<TraceProblem> {
  let unknownCount = 0;
  for (const dependency of graph.dependencies) {
    const { from, to, kinds } = dependency;
    const entity = graph.entities.get(to.id);
    if (!entity || !kinds.includes(entity.kind) || entity.revision < to.revision) {
      const hint = unknownCount < MOST_HINTS ? nearestNameHint(graph, dependency) : "";
      unknownCount++;
      const wanted = kinds.join(" or ");
      const message = `${from} names ${nameOf(to)}, and there is no such ${wanted}.${hint}`;
      yield problem("unknown_reference", message, to.source, to.id);
    } else if (entity.revision > to.revision) {
      const message = `${from} names ${nameOf(to)}, which is now at revision ${entity.revision}.`;
      yield problem("superseded_reference", message, to.source, to.id);
    }
  }
}

function nearestNameHint(graph: TraceGraph, { to, kinds }: Dependency): string {
  const candidates = [...graph.entities.values()].filter(({ kind }) => kinds.includes(kind));
  return didYouMean(nameOf(to), candidates.map(nameOf));
}

/** The registry's statement that a unit or a binding owns a file. */
interface Ownership {
  owner: Unit | Binding;
  path: string;
}

/** Each source must belong to one unit, and each file in the folder of bindings to one binding. */
function* ownershipProblems(graph: TraceGraph): Generator<TraceProblem> {
  const ofUnits = graph.all("unit").flatMap((owner) =>
    owner.sources.map((path) => ({ owner, path }))
  );
  const ofBindings = graph.all("binding").map((owner) => ({ owner, path: owner.path }));
  yield* compareOwnersWithFiles(graph, "unit", ofUnits, graph.sourceFiles);
  yield* compareOwnersWithFiles(graph, "binding", ofBindings, graph.bindingFiles);
}

function* compareOwnersWithFiles(
  graph: TraceGraph,
  kind: "unit" | "binding",
  ownerships: Ownership[],
  files: string[],
): Generator<TraceProblem> {
  const ownershipsByPath = Map.groupBy(ownerships, ({ path }) => path);
  for (const path of files) {
    const owners = ownershipsByPath.get(path)?.map(({ owner }) => owner) ?? [];
    if (owners.length === 0 && !graph.helperFiles.has(path)) {
      const registry = { path: graph.profile.registry, line: 1 };
      const firstAction = kind === "unit" ? "scaffold unit" : undefined;
      yield problem("source_ownership", `No ${kind} owns ${path}.`, registry, path, firstAction);
    } else if (owners.length > 1) {
      const ids = owners.map(({ id }) => id).join(" and ");
      yield problem("source_ownership", `${ids} both own ${path}.`, owners[1].source, path);
    }
  }

  const existing = new Set(files);
  for (const [path, ownershipsOfPath] of ownershipsByPath) {
    if (existing.has(path)) continue;
    const { id, source } = ownershipsOfPath[0].owner;
    const message = kind === "unit"
      ? `${id} names ${path}, which matches no source of the project.`
      : `${id} names ${path}, which is no code in ${graph.profile.bindings}.`;
    yield problem("source_ownership", message, source, id);
  }
}

/** The generated files must be those that `trace generate` would write now. */
function* staleFileProblems(
  graph: TraceGraph,
  suiteFiles: Map<string, SuiteFile>,
): Generator<TraceProblem> {
  const stale = [...suiteFiles.values()].filter((file) => !isUpToDate(graph, file));
  const paths = [...stale.map(({ path }) => path), ...orphansOf(graph, suiteFiles)];
  for (const path of paths) {
    const message = `${path} is not what the registry and the fixtures give.`;
    yield problem("generated_stale", message, { path: graph.profile.registry, line: 1 });
  }
}

/** This covers the folder of generated tests. Sources and bindings are checked as they are read. */
function* handwrittenTestProblems(graph: TraceGraph): Generator<TraceProblem> {
  for (const source of graph.handwrittenAmongGenerated) {
    const message = `${source.path} declares a test, and was not generated.`;
    yield problem("handwritten_test", message, source, undefined, "scaffold fixture");
  }
}
