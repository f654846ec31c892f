// Every relationship that the gate checks. It reads the graph, and changes nothing.
import { didYouMean } from "../diagnostics/nearest.ts";
import { changedWords } from "./changed_words.ts";
import { lineOfTest } from "./code_text.ts";
import { nameOf, type Requirement, type RequirementClause, type TraceGraph } from "./graph.ts";
import { problem, type TraceProblem } from "./problems.ts";
import { GENERATED_MARK, orphansOf, projectSuites } from "./projection.ts";

/** Finding the nearest name takes a pass over all of them. */
const MOST_HINTS = 20;

export function validate(graph: TraceGraph): TraceProblem[] {
  return [
    ...graph.problems,
    ...links(graph),
    ...tests(graph),
    ...ownership(graph),
    ...reviews(graph),
    ...projections(graph),
  ];
}

function* links({ dependencies, entities }: TraceGraph): Generator<TraceProblem> {
  let hints = 0;
  for (const { from, to, kinds } of dependencies) {
    const entity = entities.get(to.id);
    if (!entity || !kinds.includes(entity.kind) || entity.revision < to.revision) {
      const hint = hints++ < MOST_HINTS
        ? didYouMean(
          nameOf(to),
          [...entities.values()].filter(({ kind }) => kinds.includes(kind)).map(nameOf),
        )
        : "";
      yield problem(
        "unknown_reference",
        `${from} names ${nameOf(to)}, and there is no such ${kinds.join(" or ")}.${hint}`,
        to.source,
        to.id,
      );
    } else if (entity.revision > to.revision) {
      yield problem(
        "superseded_reference",
        `${from} names ${nameOf(to)}, which is now at revision ${entity.revision}.`,
        to.source,
        to.id,
      );
    }
  }
}

function* tests(graph: TraceGraph): Generator<TraceProblem> {
  const specifications = graph.all("test");
  const byFixture = Map.groupBy(specifications, (test) => test.fixture?.id);
  for (const test of specifications) {
    const { id, source, claims, suite } = test;
    const suites = Object.keys(graph.profile.suites);
    if (!suites.includes(suite)) {
      yield problem(
        "unknown_reference",
        `${id} names the suite ${suite}, which the profile lacks.${didYouMean(suite, suites)}`,
        source,
        id,
      );
    }
    const [first] = byFixture.get(test.fixture?.id)!;
    if (test.fixture && first !== test) {
      yield problem(
        "duplicate_identifier",
        `${first.id} and ${id} both specify ${test.fixture.id}.`,
        source,
        test.fixture.id,
      );
    }
    const fixture = graph.follow(test.fixture, "fixture");
    if (!fixture) continue;
    if (test.binding && fixture.code === undefined) {
      yield problem(
        "binding_mismatch",
        `${id} has a binding, and ${fixture.id} has no instrumentation.`,
        source,
        id,
      );
    }
    const claimed = [...claims].filter(([, obligations]) => obligations.length > 0).map((
      [oracle],
    ) => oracle);
    if (`${claimed.sort()}` !== `${[...fixture.oracles.keys()].sort()}`) {
      yield problem(
        "oracle_mismatch",
        `${id} claims ${claimed.join(", ") || "nothing"}, and the oracles of ${fixture.id} are ${
          [...fixture.oracles.keys()].join(", ")
        }.`,
        source,
        id,
      );
    }
    for (const [oracle, forbids] of fixture.oracles) {
      const opposed = claims.get(oracle)?.find((link) =>
        graph.follow(link, "obligation")?.forbids === !forbids
      );
      if (opposed) {
        yield problem(
          "polarity_mismatch",
          `${id} claims ${nameOf(opposed)} with ${oracle}, a ${
            forbids ? "forbidden effect" : "required observation"
          }.`,
          source,
          id,
        );
      }
    }
  }
  for (const { id, code, source } of graph.all("fixture")) {
    if (code === undefined || byFixture.get(id)?.[0].binding) continue;
    yield problem(
      "binding_mismatch",
      `${id} is instrumented, and no test gives it a binding.`,
      source,
      id,
      `scaffold binding ${id}`,
    );
  }
  const used = new Set(specifications.map((test) => test.binding?.id));
  for (const { id, source } of graph.all("binding")) {
    if (!used.has(id)) yield problem("binding_mismatch", `No test uses ${id}.`, source, id);
  }
}

function* ownership(graph: TraceGraph): Generator<TraceProblem> {
  const registry = { path: graph.profile.registry, line: 1 };
  const sides = [
    {
      noun: "unit",
      files: graph.sourceFiles,
      owned: graph.all("unit").flatMap((owner) => owner.sources.map((path) => ({ owner, path }))),
    },
    {
      noun: "binding",
      files: graph.bindingFiles,
      owned: graph.all("binding").map((owner) => ({ owner, path: owner.path })),
    },
  ];
  for (const { noun, files, owned } of sides) {
    const owners = Map.groupBy(
      owned as { owner: { id: string; source: typeof registry }; path: string }[],
      ({ path }) => path,
    );
    for (const path of files) {
      const ids = owners.get(path)?.map(({ owner }) => owner.id) ?? [];
      const message = ids.length === 0
        ? `No ${noun} owns ${path}.`
        : `${ids.join(" and ")} both own ${path}.`;
      if (ids.length !== 1) {
        yield problem(
          "source_ownership",
          message,
          owners.get(path)?.[1].owner.source ?? registry,
          path,
          noun === "unit" && ids.length === 0 ? "scaffold unit" : undefined,
        );
      }
      owners.delete(path);
    }
    for (const [path, [{ owner }]] of owners) {
      yield problem(
        "source_ownership",
        `${owner.id} names ${path}, which is no source in the profile's folders for a ${noun}.`,
        owner.source,
        owner.id,
      );
    }
  }
}

export function wordedEntities(graph: TraceGraph): (Requirement | RequirementClause)[] {
  return [...graph.all("requirement"), ...graph.all("obligation")];
}

/** Says how a text has changed without a higher revision, if it has. */
export function silentChange(
  graph: TraceGraph,
  { id, revision, text }: Requirement | RequirementClause,
): string | undefined {
  const reviewed = graph.lock.texts.get(id);
  if (reviewed && revision < reviewed.revision) {
    return `${id} went back from revision ${reviewed.revision} to ${revision}.`;
  }
  if (reviewed?.revision === revision && reviewed.text !== text) {
    return `${id} changed at revision ${revision}: ${changedWords(reviewed.text, text)}`;
  }
}

function* reviews(graph: TraceGraph): Generator<TraceProblem> {
  const { lock, fingerprints, profile } = graph;
  for (const entity of wordedEntities(graph)) {
    const { id, revision, source } = entity;
    const change = silentChange(graph, entity);
    if (change) yield problem("text_changed", change, source, id);
    else if (lock.texts.get(id)?.revision !== revision) {
      yield problem("fingerprint_changed", `${nameOf(entity)} has not been reviewed.`, source, id);
    }
  }
  for (const path of [...fingerprints.keys()].sort()) {
    if (lock.fingerprints.get(path) === fingerprints.get(path)) continue;
    const state = lock.fingerprints.has(path)
      ? "has changed since it was reviewed"
      : "has not been reviewed";
    yield problem("fingerprint_changed", `${path} ${state}.`, { path, line: 1 }, path);
  }
  const gone = [
    ...[...lock.fingerprints.keys()].filter((path) => !fingerprints.has(path)),
    ...[...lock.texts.keys()].filter((id) => !graph.entities.has(id)),
  ];
  for (const name of gone) {
    yield problem("fingerprint_changed", `${name} was reviewed, and is gone.`, {
      path: profile.lock,
      line: 1,
    });
  }
}

function* projections(graph: TraceGraph): Generator<TraceProblem> {
  const suites = projectSuites(graph);
  const stale = [...suites.values()].filter(({ path, text }) =>
    graph.generatedFiles.get(path) !== text
  ).map(({ path }) => path);
  for (const path of [...stale, ...orphansOf(graph, suites)]) {
    yield problem("generated_stale", `${path} is not what the registry and the fixtures give.`, {
      path: graph.profile.registry,
      line: 1,
    });
  }
  for (const [path, text] of graph.generatedFiles) {
    const line = text.startsWith(GENERATED_MARK) ? undefined : lineOfTest(path, text);
    if (line) {
      yield problem(
        "handwritten_test",
        `${path} declares a test, and was not generated.`,
        { path, line },
        undefined,
        "scaffold fixture",
      );
    }
  }
}
