// The gate's checks that each test in the registry agrees with its suite, fixture and binding.

import { didYouMean } from "../diagnostics/nearest.ts";
import { type Fixture, nameOf, type TestSpecification, type TraceGraph } from "./graph.ts";
import { problem, type TraceProblem } from "./problems.ts";

export function* specificationProblems(graph: TraceGraph): Generator<TraceProblem> {
  const tests = graph.all("test");
  const suites = Object.keys(graph.profile.suites);
  // The first test that names each fixture, by the fixture's identifier.
  const firstTests = new Map<string, TestSpecification>();
  for (const test of tests) {
    yield* suiteProblems(test, suites);
    if (!test.fixture) continue;

    const earlier = firstTests.get(test.fixture.id);
    if (earlier) {
      const message = `${earlier.id} and ${test.id} both specify ${test.fixture.id}.`;
      yield problem("duplicate_identifier", message, test.source, test.fixture.id);
    } else {
      firstTests.set(test.fixture.id, test);
    }

    // A link that leads nowhere is reported with the other links.
    const fixture = graph.follow(test.fixture, "fixture");
    if (!fixture) continue;
    yield* needlessBindingProblems(test, fixture);
    yield* oracleProblems(test, fixture);
    yield* polarityProblems(graph, test, fixture);
  }
  yield* unboundFixtureProblems(graph, firstTests);
  yield* unusedBindingProblems(graph, tests);
}

function* suiteProblems(
  { id, source, suite }: TestSpecification,
  suites: string[],
): Generator<TraceProblem> {
  if (suites.includes(suite)) return;
  const hint = didYouMean(suite, suites);
  const message = `${id} names the suite ${suite}, which the profile lacks.${hint}`;
  yield problem("unknown_reference", message, source, id);
}

function* needlessBindingProblems(
  { id, source, binding }: TestSpecification,
  fixture: Fixture,
): Generator<TraceProblem> {
  if (binding && fixture.instrumentation === undefined) {
    const message = `${id} has a binding, and ${fixture.id} has no instrumentation.`;
    yield problem("binding_mismatch", message, source, id);
  }
}

/** A test must claim an obligation with each oracle of its fixture, and with no other name. */
function* oracleProblems(
  { id, source, claims }: TestSpecification,
  fixture: Fixture,
): Generator<TraceProblem> {
  const claimed = [...claims.keys()].filter((oracle) => claims.get(oracle)!.length > 0).sort();
  const oracles = [...fixture.oracles.keys()];
  if (JSON.stringify(claimed) === JSON.stringify(oracles.toSorted())) return;
  const claimedText = claimed.join(", ") || "nothing";
  const message = `${id} claims ${claimedText}, ` +
    `and the oracles of ${fixture.id} are ${oracles.join(", ")}.`;
  yield problem("oracle_mismatch", message, source, id);
}

/** A required observation can only show a "must", and a forbidden effect only a "must not". */
function* polarityProblems(
  graph: TraceGraph,
  { id, source, claims }: TestSpecification,
  fixture: Fixture,
): Generator<TraceProblem> {
  for (const [oracle, kind] of fixture.oracles) {
    const oracleForbids = kind === "forbidden effect";
    const mismatched = claims.get(oracle)?.find((link) => {
      const obligation = graph.follow(link, "obligation");
      return obligation !== undefined && obligation.forbids !== oracleForbids;
    });
    if (mismatched) {
      const message = `${id} claims ${nameOf(mismatched)} with ${oracle}, a ${kind}.`;
      yield problem("polarity_mismatch", message, source, id);
    }
  }
}

function* unboundFixtureProblems(
  graph: TraceGraph,
  firstTests: Map<string, TestSpecification>,
): Generator<TraceProblem> {
  for (const { id, instrumentation, source } of graph.all("fixture")) {
    if (instrumentation === undefined || firstTests.get(id)?.binding) continue;
    const message = `${id} is instrumented, and no test gives it a binding.`;
    yield problem("binding_mismatch", message, source, id, `scaffold binding ${id}`);
  }
}

function* unusedBindingProblems(
  graph: TraceGraph,
  tests: TestSpecification[],
): Generator<TraceProblem> {
  const used = new Set(tests.map((test) => test.binding?.id));
  for (const { id, source, path } of graph.all("binding")) {
    if (!used.has(id) && !graph.helperFiles.has(path)) {
      yield problem("binding_mismatch", `No test uses ${id}.`, source, id);
    }
  }
}
