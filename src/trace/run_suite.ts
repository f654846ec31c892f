import { type DocumentHeader, documentHeader, formatDocument } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { stateFolder } from "../host/cache.ts";
import { removeFile, statOf, writeAtomically } from "../host/files.ts";
import { withJunit } from "../host/junit.ts";
import { DENO_RUNNER } from "../runners/deno/deno_runner.ts";
import { measureSuite } from "../runners/measure_suite.ts";
import type { FoundContracts } from "../runners/plan_run.ts";
import { findContracts } from "../sources/load.ts";
import {
  evidencePath,
  identityOf,
  isSameRun,
  readSuiteEvidence,
  type SuiteRecord,
} from "./evidence.ts";
import { nameOf, type TraceGraph } from "./graph.ts";
import { loadGraph, type TraceOptions } from "./load.ts";
import type { TraceProblem } from "./problems.ts";
import { projectSuites, type SuiteFile } from "./projection.ts";
import type { TestStatus } from "./status.ts";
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
  /** What the gate found. When there is any, nothing runs. */
  problems: TraceProblem[];
  /** Each suite that ran. `withheld` says why it left no record. */
  suites: { suite: string; withheld?: string; tests: Omit<TestStatus, "evidence">[] }[];
}

/**
 * Passes the gate, then runs suites. Each writes its evidence record only after a fresh, whole and
 * successful run.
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
  const result: TraceRun = {
    ...documentHeader("trace_test"),
    problems: validate(graph),
    suites: [],
  };
  if (result.problems.length > 0) return result;
  const files = projectSuites(graph);
  const runnable = [...files.keys()].filter((suite) =>
    options.ci || !graph.profile.suites[suite].ci
  );
  const refused = options.suites?.find((suite) => !runnable.includes(suite));
  if (refused !== undefined || runnable.length === 0) {
    const remedy = files.size > runnable.length
      ? "Add --ci for the suites that are reserved for CI."
      : "specproof trace status shows what is bound.";
    fail(
      "usage",
      refused
        ? `The suite ${refused} has no bound test, or may not run here.`
        : "No suite has a bound test that may run here.",
      { remedy },
    );
  }
  for (const suite of options.suites?.length ? options.suites : runnable) {
    if (!options.signal?.aborted) {
      result.suites.push(await runSuite(graph, suite, files.get(suite)!, options));
    }
  }
  return result;
}

async function runSuite(
  graph: TraceGraph,
  suite: string,
  file: SuiteFile,
  options: TraceTestOptions,
): Promise<TraceRun["suites"][number]> {
  // Taken before the run, so that nothing which changes later can pass for what ran.
  const record = await identityOf(graph, suite, file);
  const { root } = graph;
  const { signal, outputToStderr } = options;
  const findAll = (): Promise<FoundContracts> =>
    findContracts({ cwd: root, contractsOptional: true, signal });
  const { result: report, cases } = await withJunit(
    stateFolder(root),
    (flag) =>
      measureSuite(DENO_RUNNER, findAll, {
        cwd: root,
        criterion: "full-v1",
        report: evidencePath(graph, suite, "coverage.json"),
        args: [flag, `./${file.path}`, ...record.options],
        outputToStderr,
        signal,
      }),
  );
  const outcomes = new Map(cases.map(({ name, outcome }) => [name, outcome]));
  const names = file.tests.map(({ test }) => nameOf(test));
  const withheld = report.tests_passed === null
    ? report.errors[0]?.message ?? "it was stopped"
    : !report.tests_passed
    ? "its tests failed"
    : names.some((name) => outcomes.get(name) !== "passed") ||
        cases.some(({ outcome }) => outcome !== "passed")
    ? "some of its tests were filtered out or skipped"
    : await hasChanged(record, options)
    ? "its files changed during the run"
    : undefined;

  const path = evidencePath(graph, suite);
  const old = readSuiteEvidence(graph, suite);
  if (!withheld) writeAtomically(path, formatDocument(record));
  // The same code has now failed, so an earlier success must not stand.
  else if (report.tests_passed === false && old && isSameRun(old, record) && statOf(path)) {
    removeFile(path);
  }
  const tests = file.tests.map(({ fixture }, index) => {
    const hasRun = /^(passed|failed)$/.test(outcomes.get(names[index]) ?? "");
    return {
      fixture: nameOf(fixture),
      test: names[index],
      state: !withheld ? "passed" : hasRun ? "executed" : "executable",
    } as const;
  });
  return { suite, withheld, tests };
}

async function hasChanged(record: SuiteRecord, options: TraceOptions): Promise<boolean> {
  const graph = await loadGraph(options, false);
  const file = projectSuites(graph).get(record.suite);
  if (!file || graph.generatedFiles.get(file.path) !== file.text) return true;
  return JSON.stringify(await identityOf(graph, record.suite, file)) !== JSON.stringify(record);
}
