// Works out how far each fixture has come, from prose to the evidence of a run.

import { inScratchFolder } from "../host/cache.ts";
import { runQuietly } from "../host/child_process.ts";
import { flagOfLockCopy } from "../host/module_graph.ts";
import { currentEvidence, isStillCurrent, readSuiteEvidence } from "./evidence.ts";
import { type Fixture, nameOf, type TestSpecification, type TraceGraph } from "./graph.ts";
import { isUpToDate, type SuiteFile } from "./projection.ts";
import { areWordsReviewed, isFileReviewed, isLinkReviewed } from "./reviews.ts";

/** How far a fixture has come. It is derived from files, and never stored. */
export interface TestStatus {
  /** The fixture. */
  fixture: string;
  /** Its test specification, if it has one. */
  test?: string;
  /** Only `traceTest` says `executed`, of a test that it ran in a suite that did not pass. */
  state: "specified" | "instrumented" | "bound" | "executable" | "executed" | "passed";
  /** How its suite's evidence compares. `not_executed` is no failure. */
  evidence: "passed" | "superseded" | "not_executed";
}

/** What the generated files and the saved evidence say. */
interface SuiteFacts {
  /** The suites whose generated file is current, and compiles. */
  generatedSuites: Set<string>;
  /** The suites that have saved evidence, whether or not it still matches. */
  suitesWithEvidence: Set<string>;
  /** The names of the tests that saved evidence still matches. */
  passedTests: Set<string>;
}

/** The status of every fixture, in the order in which they were read. */
export async function testStatuses(
  graph: TraceGraph,
  suiteFiles: Map<string, SuiteFile>,
): Promise<TestStatus[]> {
  const facts = await readSuiteFacts(graph, suiteFiles);
  const testsByFixture = new Map<Fixture, TestSpecification>();
  for (const test of graph.all("test")) {
    const fixture = graph.follow(test.fixture, "fixture");
    if (fixture) testsByFixture.set(fixture, test);
  }
  return graph.all("fixture").map((fixture) => {
    const test = testsByFixture.get(fixture);
    return {
      fixture: nameOf(fixture),
      test: test && nameOf(test),
      state: stateOf(graph, fixture, test, facts),
      evidence: evidenceOf(graph, test, facts),
    };
  });
}

async function readSuiteFacts(
  graph: TraceGraph,
  suiteFiles: Map<string, SuiteFile>,
): Promise<SuiteFacts> {
  const facts: SuiteFacts = {
    generatedSuites: new Set(),
    suitesWithEvidence: new Set(),
    passedTests: new Set(),
  };
  for (const suite of Object.keys(graph.profile.suites)) {
    const file = suiteFiles.get(suite);
    const saved = readSuiteEvidence(graph, suite);
    if (saved) facts.suitesWithEvidence.add(suite);
    if (!file) continue;

    const current = await currentEvidence(graph, suite, file);
    const hasRun = saved !== undefined && isStillCurrent(saved, current, graph.root);
    if (isUpToDate(graph, file) && (hasRun || await compiles(graph, file, current.options))) {
      facts.generatedSuites.add(suite);
    }
    if (!hasRun) continue;
    for (const { test } of file.tests) {
      const name = nameOf(test);
      if (saved.tests[name] === current.tests[name] && areClaimsReviewed(graph, test)) {
        facts.passedTests.add(name);
      }
    }
  }
  return facts;
}

/** Asks Deno whether it would run the file. That runs none of the project's code. */
async function compiles(
  graph: TraceGraph,
  { path, tests }: SuiteFile,
  args: string[],
): Promise<boolean> {
  if (tests.some(({ binding }) => graph.unfinishedBindings.has(binding.path))) return false;
  const { root } = graph;
  const hasLockFlag = args.some((arg) => /^--(no-)?lock/.test(arg));
  const { success } = await inScratchFolder(
    root,
    (scratch) =>
      runQuietly([
        "test",
        "--no-run",
        ...hasLockFlag ? [] : [flagOfLockCopy(root, scratch)],
        `./${path}`,
        ...args,
      ], { cwd: root }),
  );
  return success;
}

function areClaimsReviewed(graph: TraceGraph, { id, claims }: TestSpecification): boolean {
  return [...claims].every(([oracle, links]) =>
    links.every((link) => isLinkReviewed(graph, id, oracle, link) && areWordsReviewed(graph, link))
  );
}

/** A fixture is in the last state whose condition it meets, along with all the earlier ones. */
function stateOf(
  graph: TraceGraph,
  fixture: Fixture,
  test: TestSpecification | undefined,
  facts: SuiteFacts,
): TestStatus["state"] {
  if (fixture.instrumentation === undefined) return "specified";
  if (!test || !isBound(graph, fixture, test)) return "instrumented";
  if (!facts.generatedSuites.has(test.suite) || !areClaimsReviewed(graph, test)) return "bound";
  return facts.passedTests.has(nameOf(test)) ? "passed" : "executable";
}

function isBound(graph: TraceGraph, fixture: Fixture, test: TestSpecification): boolean {
  const binding = graph.follow(test.binding, "binding");
  if (!binding) return false;
  return isFileReviewed(graph, binding.path) && isFileReviewed(graph, fixture.source.path);
}

function evidenceOf(
  graph: TraceGraph,
  test: TestSpecification | undefined,
  facts: SuiteFacts,
): TestStatus["evidence"] {
  if (!test) return "not_executed";
  if (facts.passedTests.has(nameOf(test))) return "passed";
  const hasBinding = graph.follow(test.binding, "binding") !== undefined;
  return hasBinding && facts.suitesWithEvidence.has(test.suite) ? "superseded" : "not_executed";
}
