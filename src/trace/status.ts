import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { type CitedInputs, citedInputs } from "./cited_inputs.ts";
import { identityOf, isSameRun, readSuiteEvidence } from "./evidence.ts";
import { type Link, nameOf, type RequirementClause, type TraceGraph } from "./graph.ts";
import { loadGraph, type TraceOptions } from "./load.ts";
import { projectSuites } from "./projection.ts";
import { validate } from "./validate.ts";

/** How far a fixture has come. It is derived from files, and never stored. */
export interface TestStatus {
  /** The fixture. */
  fixture: string;
  /** Its test specification, if it has one. */
  test?: string;
  /** Only `traceTest` says `executed`, of a test that it ran in a suite that did not pass. */
  state: "specified" | "instrumented" | "bound" | "executable" | "executed" | "passed";
  /** How its suite's record compares. `not_executed` is no failure. */
  evidence: "passed" | "superseded" | "not_executed";
}

/** The evidence for one obligation. */
export interface ObligationStatus {
  /** As `id@revision`. */
  id: string;
  /** Its words. */
  text: string;
  /** `claimed` means that a test claims it, and none that does can run. */
  state: "unclaimed" | "claimed" | "executable";
  /** The fixtures that claim it. */
  fixtures: TestStatus[];
  /** The units that realize it. */
  realized_by: string[];
  /** The planned inputs of the contracts that cite it. */
  inputs: CitedInputs[];
}

/** The evidence for one requirement. */
export interface RequirementStatus {
  /** As `id@revision`. */
  id: string;
  /** Its heading. */
  title: string;
  /** As `document#anchor`. */
  anchor: string;
  /** `done` when each obligation is executable and realized. That is evidence, and not sufficiency. */
  progress: "done" | "partial" | "missing";
  /** Its obligations. */
  obligations: ObligationStatus[];
}

/** The result of {@linkcode traceStatus}. */
export interface TraceStatus extends DocumentHeader<"trace_status"> {
  /** How many requirements are at each stage. */
  counts: { done: number; partial: number; missing: number };
  /** The first that is not done. */
  next: string | null;
  /** How many problems the gate would report. */
  problem_count: number;
  /** In the order of their documents. */
  requirements: RequirementStatus[];
  /** Every fixture. */
  tests: TestStatus[];
}

/**
 * The evidence for each requirement. It answers for a broken graph too.
 *
 * @example
 * ```ts
 * import { traceStatus } from "@specproof/core/trace";
 *
 * console.log((await traceStatus({ cwd: "examples/requirements" })).next);
 * ```
 */
export async function traceStatus(
  options: TraceOptions & { reports?: CoverageReport[] } = {},
): Promise<TraceStatus> {
  const graph = await loadGraph(options);
  const [tests, inputs] = await Promise.all([
    testStatuses(graph),
    citedInputs(graph, options.reports),
  ]);
  const byObligation = <Item>(pairs: (readonly [Link, Item])[]): (name: string) => Item[] => {
    const groups = Map.groupBy(pairs, ([link]) => nameOf(link));
    return (name) => [...new Set(groups.get(name)?.map(([, item]) => item))];
  };
  const statusOf = new Map(tests.map((status) => [status.test, status]));
  const claims = byObligation(
    graph.all("test").filter((test) => statusOf.has(nameOf(test)))
      .flatMap((test) =>
        [...test.claims.values()].flat().map((link) => [link, statusOf.get(nameOf(test))!] as const)
      ),
  );
  const units = byObligation(
    graph.all("unit").flatMap((unit) => unit.realizes.map((link) => [link, nameOf(unit)] as const)),
  );
  const describe = (obligation: RequirementClause): ObligationStatus => {
    const id = nameOf(obligation);
    const fixtures = claims(id);
    const state = fixtures.some(({ state }) => /^(executable|passed)$/.test(state))
      ? "executable"
      : fixtures.length > 0
      ? "claimed"
      : "unclaimed";
    return {
      id,
      text: obligation.text,
      state,
      fixtures,
      realized_by: units(id),
      inputs: inputs.get(id) ?? [],
    };
  };
  const counts = { done: 0, partial: 0, missing: 0 };
  const requirements = graph.all("requirement").map((requirement): RequirementStatus => {
    const obligations = requirement.obligations.map(describe);
    const isBegun = obligations.some(({ state, realized_by }) =>
      state !== "unclaimed" || realized_by.length > 0
    );
    const progress = !isBegun
      ? "missing"
      : obligations.every(({ state, realized_by }) =>
          state === "executable" && realized_by.length > 0
        )
      ? "done"
      : "partial";
    counts[progress]++;
    return {
      id: nameOf(requirement),
      title: requirement.title,
      anchor: requirement.anchor,
      progress,
      obligations,
    };
  });
  const next = requirements.find(({ progress }) => progress !== "done")?.id ?? null;
  return {
    ...documentHeader("trace_status"),
    counts,
    next,
    problem_count: validate(graph).length,
    requirements,
    tests,
  };
}

async function testStatuses(graph: TraceGraph): Promise<TestStatus[]> {
  const suites = projectSuites(graph);
  const [generated, passed, recorded] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const suite of Object.keys(graph.profile.suites)) {
    const [file, record] = [suites.get(suite), readSuiteEvidence(graph, suite)];
    if (record) recorded.add(suite);
    if (!file) continue;
    if (graph.generatedFiles.get(file.path) === file.text) generated.add(suite);
    const now = record && await identityOf(graph, suite, file);
    if (now && isSameRun(now, record)) {
      for (const name in now.tests) if (now.tests[name] === record.tests[name]) passed.add(name);
    }
  }
  const specifications = new Map(
    graph.all("test").map((test) => [graph.follow(test.fixture, "fixture"), test]),
  );
  const isReviewed = (path: string): boolean =>
    graph.fingerprints.has(path) &&
    graph.lock.fingerprints.get(path) === graph.fingerprints.get(path);
  return graph.all("fixture").map((fixture): TestStatus => {
    const test = specifications.get(fixture);
    const binding = graph.follow(test?.binding, "binding");
    const evidence = test && passed.has(nameOf(test))
      ? "passed"
      : test && binding && recorded.has(test.suite)
      ? "superseded"
      : "not_executed";
    const isBound = binding && isReviewed(binding.path) && isReviewed(fixture.source.path);
    const running = evidence === "passed" ? "passed" : "executable";
    const state = fixture.code === undefined
      ? "specified"
      : !isBound
      ? "instrumented"
      : generated.has(test!.suite)
      ? running
      : "bound";
    return { fixture: nameOf(fixture), test: test && nameOf(test), state, evidence };
  });
}
