import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { type CitedInputs, citedInputs } from "./cited_inputs.ts";
import { nameOf, type Requirement, type RequirementClause, type TraceGraph } from "./graph.ts";
import { loadGraph, type TraceOptions } from "./load.ts";
import { projectSuites } from "./projection.ts";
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
  /** The files of each fixture and unit, by its `id@revision`. */
  paths: Record<string, string[]>;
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
  const suiteFiles = projectSuites(graph);
  const [tests, inputs] = await Promise.all([
    testStatuses(graph, suiteFiles),
    citedInputs(graph, options.reports),
  ]);
  const evidence: EvidenceByObligation = {
    fixtures: claimingFixtures(graph, tests),
    units: realizingUnits(graph),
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
  units: Map<string, Set<string>>;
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
    progress: progressOf(obligations),
    obligations,
  };
}

function progressOf(obligations: ObligationStatus[]): RequirementStatus["progress"] {
  // This comes first, so that a requirement without obligations is not done.
  if (obligations.every(hasNoEvidence)) return "missing";
  return obligations.every(isExecutableAndRealized) ? "done" : "partial";
}

function hasNoEvidence({ state, realized_by }: ObligationStatus): boolean {
  return state === "unclaimed" && realized_by.length === 0;
}

function isExecutableAndRealized({ state, realized_by }: ObligationStatus): boolean {
  return state === "executable" && realized_by.length > 0;
}

function obligationStatus(
  obligation: RequirementClause,
  evidence: EvidenceByObligation,
): ObligationStatus {
  const name = nameOf(obligation);
  const fixtures = Array.from(evidence.fixtures.get(name) ?? []);
  return {
    id: name,
    text: obligation.text,
    state: obligationState(fixtures),
    fixtures,
    realized_by: Array.from(evidence.units.get(name) ?? []),
    inputs: evidence.inputs.get(name) ?? [],
  };
}

function obligationState(fixtures: TestStatus[]): ObligationStatus["state"] {
  if (fixtures.length === 0) return "unclaimed";
  const canRun = fixtures.some(({ state }) => state === "executable" || state === "passed");
  return canRun ? "executable" : "claimed";
}
