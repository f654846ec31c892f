// Runs the files whose tests name obligations, under the project's own runner.

import { formatDocument } from "../diagnostics/document.ts";
import { stateFolder } from "../host/cache.ts";
import { Configs } from "../host/config.ts";
import { isFile, removeFile, writeAtomically } from "../host/files.ts";
import type { TestCase } from "../host/junit.ts";
import { printError } from "../host/terminal.ts";
import { chooseRunner } from "../runners/choose_runner.ts";
import { resultsOfTestFiles } from "../runners/test_results.ts";
import { type NamedTest, nameOf, type TraceGraph } from "./graph.ts";
import { filesLoadedBy, settledAfterRun } from "./loaded_files.ts";
import {
  identityOfTest,
  namedEvidencePath,
  type NamedTestsEvidence,
  optionsText,
  toolchainOf,
} from "./named_evidence.ts";

/** What came of running the named tests. */
export interface NamedTestsRun {
  /** How many of them ran and passed. */
  passed: number;
  /** The names of those that did not run, or not wholly. They earn nothing. */
  not_run: string[];
  /** Why the run left no evidence. */
  withheld?: string;
}

/** The flags of a `deno test` task without which its tests would not run as they do there. */
const NEEDED_FLAG =
  /^(-[ARWNESP]+\b|--(allow-|deny-|unstable|no-check|permission-set|env-file|preload=|config=|import-map=))/;
/** The places in the name of `test.each` that the runner fills in. */
const PLACEHOLDER = /%[sdifjop#$]|\$[\w.]+/;

/** `refusal` says why no evidence may be saved, whatever the tests do. */
export async function runNamedTests(
  graph: TraceGraph,
  refusal: string | undefined,
  signal?: AbortSignal,
): Promise<NamedTestsRun> {
  const { root, profile, namedTests } = graph;
  const runner = await chooseRunner(root, profile.namedTests?.runner);
  const isDeno = runner.name === "deno";
  const args = profile.namedTests?.args ?? (isDeno ? await flagsOfTestTask(root) : []);
  const paths = [...new Set(namedTests.map(({ source }) => source.path))];
  const before = await filesLoadedBy(graph, paths, isDeno ? args : undefined);
  const { success, cases, stdout, stderr } = await resultsOfTestFiles(paths, root, runner, {
    args,
    signal,
  });
  const passed = namedTests.filter((test) => hasPassed(test, cases));
  const run = {
    passed: passed.length,
    not_run: success
      ? namedTests.filter((test) => !passed.includes(test)).map(({ title }) => title)
      : [],
  };
  if (!success) {
    const failures = cases.filter(({ outcome }) => outcome === "failed");
    printError(
      [
        stdout,
        stderr,
        ...isDeno ? [] : failures.map(({ fullName, message }) => `${fullName}: ${message}`),
      ].join("\n").trim(),
    );
    if (isFile(namedEvidencePath(graph))) removeFile(namedEvidencePath(graph));
    return { ...run, withheld: "its tests failed" };
  }
  const loaded = settledAfterRun(before, root);
  if (refusal || !loaded) {
    return { ...run, withheld: refusal ?? "its files changed during the run" };
  }
  if (passed.length === 0) return { ...run, withheld: "its tests were filtered out or skipped" };
  const evidence: NamedTestsEvidence = {
    schema_version: 1,
    kind: "named_evidence",
    runner: runner.name,
    toolchain: await toolchainOf(runner.name),
    options: optionsText(graph),
    loaded,
    passed: Object.fromEntries(passed.map((test) => identityOfTest(graph, test))),
  };
  // This makes the folder, with the file that keeps it out of git.
  stateFolder(root);
  writeAtomically(namedEvidencePath(graph), formatDocument(evidence));
  return run;
}

/** A group, or a name that is filled in, stands for several results. There must be one, and all must pass. */
function hasPassed({ pieces, claims, isSkipped }: NamedTest, cases: TestCase[]): boolean {
  const fixedParts = [
    ...pieces.flatMap((piece) => piece.split(PLACEHOLDER)),
    ...claims.map(nameOf),
  ];
  const own = cases.filter(({ fullName }) =>
    fixedParts.every((part) => fullName.includes(part.trim()))
  );
  return !isSkipped && own.length > 0 && own.every(({ outcome }) => outcome === "passed");
}

async function flagsOfTestTask(root: string): Promise<string[]> {
  const [config] = await new Configs().for(root);
  const task = Object(config?.fields.tasks).test;
  const [, words = ""] = /\bdeno test\b([^&|;]*)/.exec(task?.command ?? task ?? "") ?? [];
  return words.split(/\s+/).filter((word) => NEEDED_FLAG.test(word));
}
