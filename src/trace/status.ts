import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { type CitedInputs, citedInputs, savedReports } from "./cited_inputs.ts";
import { nameOf, type Requirement, type RequirementClause, type TraceGraph } from "./graph.ts";
import { loadGraph, type TraceOptions } from "./load.ts";
import { type NamedTestStatus, namedTestStatuses } from "./named_evidence.ts";
import { projectSuites } from "./projection.ts";
import { isLinkReviewed } from "./reviews.ts";
import { type TestStatus, testStatuses } from "./test_status.ts";
import { validate } from "./validate.ts";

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
  /** The ordinary and generated tests that claim it by name. */
  named_tests: NamedTestStatus[];
  /** `passed` when a test that claims it has current evidence. */
  evidence: TestStatus["evidence"];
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
  /** `passed` when each obligation has passed, and `superseded` when one has only stale evidence. */
  evidence: TestStatus["evidence"];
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
  /** The files of each fixture and unit, by its `id@revision`. */
  paths: Record<string, string[]>;
}

/**
 * The evidence for each requirement. It answers for a broken graph too. Cited inputs are looked up
 * in `reports`, or else in the saved ones, among which `report` names that of `specproof test`.
 *
 * @example
 * ```ts
 * import { traceStatus } from "@specproof/core/trace";
 *
 * console.log((await traceStatus({ cwd: "examples/requirements" })).next);
 * ```
 */
export async function traceStatus(
  options: TraceOptions & { reports?: CoverageReport[]; report?: string } = {},
): Promise<TraceStatus> {
  const graph = await loadGraph(options);
  const suiteFiles = projectSuites(graph);
  const [tests, namedTests, inputs] = await Promise.all([
    testStatuses(graph, suiteFiles),
    namedTestStatuses(graph),
    citedInputs(graph, options.reports ?? savedReports(graph, options.report)),
  ]);
  const evidence: EvidenceByObligation = {
    fixtures: claimingFixtures(graph, tests),
    namedTests: claimingNamedTests(namedTests),
    units: realizingUnits(graph),
    realized: reviewedRealizations(graph),
    inputs,
  };
  const requirements = graph.all("requirement").map((requirement) =>
    requirementStatus(requirement, evidence)
  );
  const counts = { done: 0, partial: 0, missing: 0 };
  for (const { progress } of requirements) counts[progress]++;
  return {
    ...documentHeader("trace_status"),
    counts,
    next: requirements.find(({ progress }) => progress !== "done")?.id ?? null,
    problem_count: validate(graph, suiteFiles).length,
    requirements,
    tests,
    paths: Object.fromEntries([
      ...graph.all("fixture").map((fixture) => [nameOf(fixture), [fixture.source.path]]),
      ...graph.all("unit").map((unit) => [nameOf(unit), unit.sources]),
    ]),
  };
}

/** The keys are `id@revision`, so a link to an old revision is no evidence. */
interface EvidenceByObligation {
  fixtures: Map<string, Set<TestStatus>>;
  namedTests: Map<string, Set<NamedTestStatus>>;
  units: Map<string, Set<string>>;
  /** The obligations that need no further unit. */
  realized: Set<string>;
  inputs: Map<string, CitedInputs[]>;
}

function claimingFixtures(graph: TraceGraph, statuses: TestStatus[]): Map<string, Set<TestStatus>> {
  const statusesByTest = new Map(statuses.map((status) => [status.test, status]));
  const fixtures = new Map<string, Set<TestStatus>>();
  for (const test of graph.all("test")) {
    const status = statusesByTest.get(nameOf(test));
    if (!status) continue;
    for (const links of test.claims.values()) {
      for (const link of links) addToGroup(fixtures, nameOf(link), status);
    }
  }
  return fixtures;
}

function realizingUnits(graph: TraceGraph): Map<string, Set<string>> {
  const units = new Map<string, Set<string>>();
  for (const unit of graph.all("unit")) {
    for (const link of unit.realizes) addToGroup(units, nameOf(link), nameOf(unit));
  }
  return units;
}

function claimingNamedTests(statuses: NamedTestStatus[]): Map<string, Set<NamedTestStatus>> {
  const tests = new Map<string, Set<NamedTestStatus>>();
  for (const status of statuses) {
    for (const name of status.claims) addToGroup(tests, name, status);
  }
  return tests;
}

/** A project that starts from its existing tests has no units yet, and needs none until it names a folder. */
function reviewedRealizations(graph: TraceGraph): Set<string> {
  const { namedTests, implementation } = graph.profile;
  if (namedTests && implementation.length === 0) {
    return new Set(graph.all("obligation").map(nameOf));
  }
  return new Set(
    graph.all("unit").flatMap(({ id, realizes }) =>
      realizes.filter((link) => isLinkReviewed(graph, id, "realizes", link)).map(nameOf)
    ),
  );
}

function addToGroup<Item>(groups: Map<string, Set<Item>>, key: string, item: Item): void {
  const group = groups.get(key);
  if (group) group.add(item);
  else groups.set(key, new Set([item]));
}

function requirementStatus(
  requirement: Requirement,
  evidence: EvidenceByObligation,
): RequirementStatus {
  const obligations = requirement.obligations.map((obligation) =>
    obligationStatus(obligation, evidence)
  );
  return {
    id: nameOf(requirement),
    title: requirement.title,
    anchor: requirement.anchor,
    progress: progressOf(obligations, evidence.realized),
    evidence: evidenceOfAll(obligations),
    obligations,
  };
}

function evidenceOfAll(obligations: ObligationStatus[]): TestStatus["evidence"] {
  const states = obligations.map(({ evidence }) => evidence);
  if (states.length > 0 && states.every((state) => state === "passed")) return "passed";
  return states.includes("superseded") ? "superseded" : "not_executed";
}

function evidenceOfAny(tests: { evidence: TestStatus["evidence"] }[]): TestStatus["evidence"] {
  const states = tests.map(({ evidence }) => evidence);
  if (states.includes("passed")) return "passed";
  return states.includes("superseded") ? "superseded" : "not_executed";
}

function progressOf(
  obligations: ObligationStatus[],
  realized: Set<string>,
): RequirementStatus["progress"] {
  // This comes first, so that a requirement without obligations is not done.
  if (obligations.every(hasNoEvidence)) return "missing";
  return obligations.every(({ id, state }) => state === "executable" && realized.has(id))
    ? "done"
    : "partial";
}

function hasNoEvidence({ state, realized_by }: ObligationStatus): boolean {
  return state === "unclaimed" && realized_by.length === 0;
}

function obligationStatus(
  obligation: RequirementClause,
  evidence: EvidenceByObligation,
): ObligationStatus {
  const name = nameOf(obligation);
  const fixtures = Array.from(evidence.fixtures.get(name) ?? []);
  const named_tests = Array.from(evidence.namedTests.get(name) ?? []);
  return {
    id: name,
    text: obligation.text,
    state: obligationState([...fixtures, ...named_tests]),
    fixtures,
    named_tests,
    evidence: evidenceOfAny([...fixtures, ...named_tests]),
    realized_by: Array.from(evidence.units.get(name) ?? []),
    inputs: evidence.inputs.get(name) ?? [],
  };
}

function obligationState(tests: { state: string }[]): ObligationStatus["state"] {
  if (tests.length === 0) return "unclaimed";
  const canRun = tests.some(({ state }) => state === "executable" || state === "passed");
  return canRun ? "executable" : "claimed";
}
