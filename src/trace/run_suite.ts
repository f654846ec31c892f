import { type DocumentHeader, documentHeader, formatDocument } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { quote } from "../diagnostics/text.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { stateFolder } from "../host/cache.ts";
import { removeFile, writeAtomically } from "../host/files.ts";
import { type TestCase, withJunit } from "../host/junit.ts";
import { DENO_RUNNER } from "../runners/deno/deno_runner.ts";
import { measureSuite } from "../runners/measure_suite.ts";
import type { FoundContracts } from "../runners/plan_run.ts";
import { findContracts } from "../sources/load.ts";
import {
  currentEvidence,
  isStillCurrent,
  readSuiteEvidence,
  suiteEvidencePath,
  type SuiteRecord,
  suiteReportPath,
} from "./evidence.ts";
import { nameOf, type TraceGraph } from "./graph.ts";
import { loadGraph, type TraceOptions } from "./load.ts";
import { filesLoadedBy, settledAfterRun } from "./loaded_files.ts";
import type { TraceProblem } from "./problems.ts";
import {
  isUpToDate,
  projectSuites,
  RESERVED_SUITE_ARGUMENT,
  type SuiteFile,
} from "./projection.ts";
import { type NamedTestsRun, runNamedTests } from "./run_named_tests.ts";
import type { TestStatus } from "./test_status.ts";
import { validate } from "./validate.ts";

/** Options of {@linkcode traceTest}. */
export interface TraceTestOptions extends TraceOptions {
  /** Defaults to every suite that may run here. */
  suites?: readonly string[];
  /** Lets the suites that are reserved for CI run too. */
  ci?: boolean;
  /** Sends the tests' standard output to standard error. */
  outputToStderr?: boolean;
  /** Stops the run. */
  signal?: AbortSignal;
}

/** The result of {@linkcode traceTest}. */
export interface TraceRun extends DocumentHeader<"trace_test"> {
  /** What the gate found. With any, no run leaves evidence, and only unreviewed changes let tests run at all. */
  problems: TraceProblem[];
  /** Each suite that ran. `withheld` says why it left no evidence. */
  suites: { suite: string; withheld?: string; tests: Omit<TestStatus, "evidence">[] }[];
  /** The run of the tests that name obligations, if there are any and no suite was asked for. */
  named_tests?: NamedTestsRun;
}

/** The problems that work in progress has before `sync`. They do not make a run meaningless. */
const PROBLEMS_BEFORE_REVIEW = ["fingerprint_changed", "text_changed", "source_ownership"];

/**
 * Runs suites, and the tests that name obligations. Each saves its evidence only if the gate
 * passes, and only after a fresh, whole and successful run.
 *
 * @example
 * ```ts
 * import { traceTest } from "@specproof/core/trace";
 *
 * console.log((await traceTest({ cwd: "examples/requirements" })).suites);
 * ```
 */
export async function traceTest(options: TraceTestOptions = {}): Promise<TraceRun> {
  const graph = await loadGraph(options);
  const suiteFiles = projectSuites(graph);
  const problems = validate(graph, suiteFiles);
  const result: TraceRun = { ...documentHeader("trace_test"), problems, suites: [] };
  if (problems.some(({ code }) => !PROBLEMS_BEFORE_REVIEW.includes(code))) return result;

  const refusal = problems.length > 0 ? "the gate does not pass yet" : undefined;
  for (const suite of suitesToRun(graph, [...suiteFiles.keys()], options)) {
    if (options.signal?.aborted) break;
    result.suites.push(await runSuite(graph, suite, suiteFiles.get(suite)!, refusal, options));
  }
  if (graph.namedTests.length > 0 && !options.suites?.length && !options.signal?.aborted) {
    result.named_tests = await runNamedTests(graph, refusal, options.signal);
  }
  return result;
}

/**
 * The suites that were asked for, or else all that may run here. Fails if a requested suite may not
 * run here, or if there is none to run.
 */
function suitesToRun(
  graph: TraceGraph,
  boundSuites: string[],
  { suites: requested = [], ci }: TraceTestOptions,
): readonly string[] {
  const runnable = boundSuites.filter((suite) => ci || !graph.profile.suites[suite].ci);
  const refused = requested.find((suite) => !runnable.includes(suite));
  if (refused === undefined && runnable.length + graph.namedTests.length > 0) {
    return requested.length > 0 ? requested : runnable;
  }
  const message = refused
    ? `The suite ${refused} has no bound test, or may not run here.`
    : "No suite has a bound test that may run here, and no test names an obligation.";
  const remedy = boundSuites.length > runnable.length
    ? "Add --ci for the suites that are reserved for CI."
    : "specproof trace status shows what is bound.";
  fail("usage", message, { remedy });
}

/** What came of running a suite's generated file. */
interface SuiteOutcome {
  report: CoverageReport;
  /** Every test that Deno reported. */
  cases: TestCase[];
  /** Their outcomes, by the test's name. */
  outcomes: Map<string, TestCase["outcome"]>;
}

async function runSuite(
  graph: TraceGraph,
  suite: string,
  file: SuiteFile,
  refusal: string | undefined,
  options: TraceTestOptions,
): Promise<TraceRun["suites"][number]> {
  // The evidence is made before the run, so that a later change cannot pass for what ran.
  const evidence = await currentEvidence(graph, suite, file);
  const loadedBefore = await filesLoadedBy(graph, [file.path], evidence.options);
  const run = await runGeneratedFile(graph, file, evidence, options);

  const loaded = settledAfterRun(loadedBefore, graph.root);
  const hasChanged = loaded === undefined || await hasChangedSince(evidence, options);
  const withheld = reasonToWithhold(run, file) ??
    (hasChanged ? "its files changed during the run" : refusal);
  if (!withheld) {
    writeAtomically(suiteEvidencePath(graph, suite), formatDocument({ ...evidence, loaded }));
  } else if (run.report.tests_passed === false) {
    removeDisprovedEvidence(graph, evidence);
  }

  const tests = file.tests.map(({ test, fixture }): Omit<TestStatus, "evidence"> => ({
    fixture: nameOf(fixture),
    test: nameOf(test),
    state: withheld ? stateWithoutEvidence(run.outcomes.get(nameOf(test))) : "passed",
  }));
  return { suite, withheld, tests };
}

/** Runs the file as `specproof test` would, so that the run also shows which inputs it exercised. */
async function runGeneratedFile(
  graph: TraceGraph,
  file: SuiteFile,
  evidence: SuiteRecord,
  { signal, outputToStderr }: TraceTestOptions,
): Promise<SuiteOutcome> {
  const separator = evidence.options.includes("--") ? [] : ["--"];
  const reservedArgs = graph.profile.suites[evidence.suite].ci
    ? [...separator, RESERVED_SUITE_ARGUMENT]
    : [];
  const findAllContracts = (): Promise<FoundContracts> =>
    findContracts({ cwd: graph.root, contractsOptional: true, signal });
  const measure = (junitFlag: string): Promise<CoverageReport> =>
    measureSuite(DENO_RUNNER, findAllContracts, {
      cwd: graph.root,
      criterion: "full-v1",
      report: suiteReportPath(graph, evidence.suite),
      args: [junitFlag, `./${file.path}`, ...evidence.options, ...reservedArgs],
      outputToStderr,
      signal,
    });
  const { result: report, cases } = await withJunit(stateFolder(graph.root), measure);
  return { report, cases, outcomes: new Map(cases.map(({ name, outcome }) => [name, outcome])) };
}

/** Says why a run may leave no evidence. Returns undefined if it was whole and successful. */
function reasonToWithhold(
  { report, cases, outcomes }: SuiteOutcome,
  file: SuiteFile,
): string | undefined {
  if (report.tests_passed === null) return report.errors[0]?.message ?? "it was stopped";
  if (!report.tests_passed) return "its tests failed";
  const allReported = file.tests.every(({ test }) => outcomes.has(nameOf(test)));
  const allPassed = cases.every(({ outcome }) => outcome === "passed");
  if (!allReported || !allPassed) return "some of its tests were filtered out or skipped";
  const names = new Set(file.tests.map(({ test }) => nameOf(test)));
  const stranger = cases.find(({ name }) => !names.has(name));
  return stranger && `it ran ${quote(stranger.name)}, which comes from no fixture`;
}

/** Reads the project again, to see whether the evidence still describes it. */
async function hasChangedSince(evidence: SuiteRecord, options: TraceOptions): Promise<boolean> {
  const graph = await loadGraph(options, { withContracts: false });
  const file = projectSuites(graph).get(evidence.suite);
  if (!file || !isUpToDate(graph, file)) return true;
  const current = await currentEvidence(graph, evidence.suite, file);
  return JSON.stringify(current) !== JSON.stringify(evidence);
}

/** When the same tests and code have now failed, earlier evidence of success must not stand. */
function removeDisprovedEvidence(graph: TraceGraph, failed: SuiteRecord): void {
  const saved = readSuiteEvidence(graph, failed.suite);
  if (saved && isStillCurrent(saved, failed, graph.root)) {
    removeFile(suiteEvidencePath(graph, failed.suite));
  }
}

function stateWithoutEvidence(outcome: TestCase["outcome"] | undefined): TestStatus["state"] {
  return outcome === "passed" || outcome === "failed" ? "executed" : "executable";
}
