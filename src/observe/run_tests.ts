import type { CoverageReport } from "../evidence/report.ts";
import type { PlanOptions } from "../plan/plan.ts";
import { DENO_RUNNER } from "../runners/deno/deno_runner.ts";
import { measureSuite } from "../runners/measure_suite.ts";
import { findContracts } from "../sources/load.ts";
import type { LoadOptions } from "../sources/loaded.ts";

/** Options of {@linkcode runTests}. */
export interface TestOptions extends LoadOptions, PlanOptions {
  /** The arguments of `deno test`. */
  args?: readonly string[];
  /** Where the report goes. Defaults to `.specproof/coverage.json` in the project root. */
  report?: string;
  /** Sends the tests' standard output to standard error. */
  outputToStderr?: boolean;
}

/**
 * Runs an unchanged suite with `deno test`, and writes and returns the report of what it passed to
 * each target. Problems go into the report. It throws only when the report cannot be written.
 *
 * @example
 * ```ts
 * import { runTests } from "@specproof/core/project";
 *
 * const report = await runTests({ cwd: "examples/age_policy", args: ["age_test.ts"] });
 * console.log(report.missing.map((row) => row.id));
 * ```
 */
export function runTests(options: TestOptions = {}): Promise<CoverageReport> {
  return measureSuite(DENO_RUNNER, () => findContracts(options), options);
}
