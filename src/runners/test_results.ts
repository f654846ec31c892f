// Runs some test files under any runner, without observing them, and reads the result of each test.
import { inScratchFolder } from "../host/cache.ts";
import { type ProcessOutput, runQuietly } from "../host/child_process.ts";
import { type TestCase, withJunit } from "../host/junit.ts";
import type { RunnerChoice } from "./choose_runner.ts";

export interface TestResults extends ProcessOutput {
  cases: TestCase[];
}

/** `paths` are relative to the root, and `args` are further arguments for the runner. */
export async function resultsOfTestFiles(
  paths: string[],
  root: string,
  runner: RunnerChoice,
  { args = [], signal }: { args?: readonly string[]; signal?: AbortSignal },
): Promise<TestResults> {
  if (runner.name !== "deno") {
    const { nodeTestResults } = await import("./node/test_results.ts");
    return await nodeTestResults(runner, [...args, ...paths], root, signal);
  }
  const runDeno = (junitFlag: string): Promise<ProcessOutput> =>
    runQuietly(["test", junitFlag, ...paths.map((path) => `./${path}`), ...args], {
      cwd: root,
      signal,
    });
  const { result, cases } = await inScratchFolder(root, (scratch) => withJunit(scratch, runDeno));
  signal?.throwIfAborted();
  return { ...result, cases };
}
