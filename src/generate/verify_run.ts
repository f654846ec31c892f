// Runs the generated tests. Exactly those of unwritten targets must fail, and for that reason.

import { type Diagnostic, diagnostic } from "../diagnostics/error.ts";
import { quote } from "../diagnostics/text.ts";
import type { TestCase } from "../host/junit.ts";
import type { RunnerChoice } from "../runners/choose_runner.ts";
import { resultsOfTestFiles, type TestResults } from "../runners/test_results.ts";
import { targetOf, unwrittenMessage } from "./inspect_targets.ts";
import type { GeneratedTest, TestFile } from "./test_file.ts";

/** What a verifying run saw. */
export interface Verification {
  /** The tests that passed, as they should. */
  passed: number;
  /** Those that failed on a target which is listed as unwritten, as they should. */
  expected_failures: number;
}

interface RunOptions {
  /** Further arguments for the runner. */
  args?: readonly string[];
  signal?: AbortSignal;
}

/** The count of a `Verification` that a test adds to, or else what is wrong with its result. */
type Verdict = { counted: keyof Verification } | { problem: Diagnostic };

const LONGEST_FAILURE_MESSAGE = 200;
/** A line with a type error, or with any error of Deno's but the one that ends a failing run. */
const ERROR_LINE = /^(TS\d+ |error: (?!Test failed)).*/m;

export async function verifyRun(
  files: TestFile[],
  root: string,
  runner: RunnerChoice,
  options: RunOptions,
): Promise<{ verification: Verification; problems: Diagnostic[] }> {
  const verification: Verification = { passed: 0, expected_failures: 0 };
  if (files.length === 0) return { verification, problems: [] };
  const run = await resultsOfTestFiles(files.map(({ path }) => path), root, runner, options);
  if (run.cases.length === 0) {
    return { verification, problems: [unexpectedFailure(`No test ran. ${firstErrorLine(run)}`)] };
  }

  const problems: Diagnostic[] = [];
  const casesByName = new Map(run.cases.map((testCase) => [testCase.name, testCase]));
  for (const { path, tests } of files) {
    for (const test of tests) {
      const verdict = judgeTest(test, casesByName.get(test.name), path);
      if ("problem" in verdict) problems.push(verdict.problem);
      else verification[verdict.counted]++;
    }
  }
  problems.push(...finishedBehaviors(files, casesByName));
  if (problems.length === 0 && failedElsewhere(run, verification)) {
    const message = `The run failed outside the generated tests. ${firstErrorLine(run)}`;
    problems.push(unexpectedFailure(message));
  }
  return { verification, problems };
}

/** `result` is undefined for a test that the run did not report. */
function judgeTest(test: GeneratedTest, result: TestCase | undefined, path: string): Verdict {
  const { unwrittenTargets } = test;
  const name = quote(test.name);
  if (!result || result.outcome === "skipped") {
    const message = `${name} did not run, and a verifying run needs every test.`;
    return { problem: unexpectedFailure(message, path) };
  }
  if (result.outcome === "passed") {
    if (unwrittenTargets.length === 0) return { counted: "passed" };
    const message = `${name} passed, and ${unwrittenTargets.join(", ")} is listed as unwritten.`;
    return { problem: diagnostic("unexpected_pass", message, { path }) };
  }
  const failure = result.message.replace(/\s+/g, " ").slice(0, LONGEST_FAILURE_MESSAGE);
  const isExpected = unwrittenTargets.map(targetOf).map(unwrittenMessage)
    .some((message) => failure === message || failure.endsWith(`Error: ${message}`));
  if (isExpected || test.awaitedBehaviors.length > 0) return { counted: "expected_failures" };
  return { problem: unexpectedFailure(`${name} failed: ${failure}`, path) };
}

/** A behavior is still to be written only while one of the tests that wait for it fails. */
function finishedBehaviors(files: TestFile[], casesByName: Map<string, TestCase>): Diagnostic[] {
  const tests = files.flatMap((file) => file.tests);
  const failing = tests.filter(({ name }) => casesByName.get(name)?.outcome !== "passed");
  const stillAwaited = new Set(
    failing.flatMap((test) => [...test.awaitedBehaviors, ...test.unwrittenTargets]),
  );
  const awaited = new Set(tests.flatMap((test) => test.awaitedBehaviors));
  return [...awaited].filter((behavior) => !stillAwaited.has(behavior)).map((behavior) =>
    diagnostic(
      "unexpected_pass",
      `${behavior} is listed as unwritten, and all of its tests pass.`,
      { remedy: "Remove its toWrite, and run specproof generate." },
    )
  );
}

/** Whether the run shows a failure that none of the generated tests accounts for. */
function failedElsewhere(
  { success, stdout, cases }: TestResults,
  verification: Verification,
): boolean {
  if (stdout.includes("(uncaught error)")) return true;
  const failedCount = cases.filter(({ outcome }) => outcome === "failed").length;
  return failedCount === 0 ? !success : failedCount > verification.expected_failures;
}

/** Empty if the output has no such line. */
function firstErrorLine({ stdout, stderr }: TestResults): string {
  return ERROR_LINE.exec(stderr + stdout)?.[0] ?? "";
}

function unexpectedFailure(message: string, path?: string): Diagnostic {
  return diagnostic("unexpected_failure", message, { path });
}
