import type { CoverageReport } from "../evidence/report.ts";
import { workingFolder } from "../host/files.ts";
import type { PlanOptions } from "../plan/plan.ts";
import { runnerFor, type RunnerOptions } from "../runners/choose_runner.ts";
import { measureSuite } from "../runners/measure_suite.ts";
import { findContracts } from "../sources/load.ts";
import type { LoadOptions } from "../sources/loaded.ts";

/** Options of {@linkcode runTests}. */
export interface TestOptions extends LoadOptions, PlanOptions, RunnerOptions {}

/**
 * Runs an unchanged suite with its own runner, and writes and returns the report of what it passed to
 * each target. Problems go into the report. It throws only when the report cannot be written, or the runner is not one that can be observed.
 *
 * @example
 * ```ts
 * import { runTests } from "@specproof/core/project";
 *
 * const report = await runTests({ cwd: "examples/age_policy", args: ["age_test.ts"] });
 * console.log(report.missing.map((row) => row.id));
 * ```
 */
export async function runTests(options: TestOptions = {}): Promise<CoverageReport> {
  const runner = await runnerFor(workingFolder(options.cwd), options.runner);
  return await measureSuite(runner, () => findContracts(options), options);
}
