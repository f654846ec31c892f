import type { EngineOptions } from "../covering/cover.ts";
import type { DocumentHeader } from "../diagnostics/document.ts";
import type { Diagnostic } from "../diagnostics/error.ts";
import type { Finding } from "../plan/check/check.ts";
import type { RunnerName } from "../runners/choose_runner.ts";
import type { LoadOptions } from "../sources/loaded.ts";
import type { CoverageGap, UnwrittenTarget } from "./context.ts";
import type { GeneratedFile } from "./output_folder.ts";
import type { Verification } from "./verify_run.ts";

/** Options of {@linkcode generate}. */
export interface GenerateOptions extends Omit<LoadOptions, "infer">, EngineOptions {
  /** The output folder. Defaults to `tests/generated` in the project root. */
  to?: string;
  /** Writes nothing, and reports each file that is out of date as a problem. */
  check?: boolean;
  /** Checks, and then runs the tests. */
  verify?: boolean;
  /** The runner to write tests for. Defaults to the project's own. */
  runner?: RunnerName;
  /** The runner's arguments in a verifying run. */
  args?: readonly string[];
  /** Creates each missing module, with targets that throw. */
  skeletons?: boolean;
}

/** The result of {@linkcode generate}. */
export interface Generation extends DocumentHeader<"generation"> {
  /** Flaws in the contracts. When there are any, nothing is generated. */
  findings: Finding[];
  /** Files that are out of date or edited, and tests that a verifying run did not expect. */
  problems: Diagnostic[];
  /** Each file, in the state in which it was found. */
  files: GeneratedFile[];
  /** The modules that were created as skeletons. */
  skeletons: string[];
  /** How many tests the files hold. */
  test_count: number;
  /** The tests that could not be generated. */
  coverage_to_complete: CoverageGap[];
  /** The targets that do not exist yet. */
  behavior_to_write: UnwrittenTarget[];
  /** Present after a verifying run. */
  verification?: Verification;
}

/**
 * Writes tests from the rules of contracts, records, state machines and policies. It never runs a
 * target to learn a result, and never replaces a file that has been edited.
 *
 * @example
 * ```ts
 * import { generate } from "@specproof/core/generate";
 * import assert from "node:assert/strict";
 *
 * const { problems } = await generate({ cwd: "examples/booking", check: true });
 * assert.deepEqual(problems, []);
 * ```
 */
export async function generate(options: GenerateOptions = {}): Promise<Generation> {
  // Contract files import this folder for its builders alone, so the rest is loaded on need.
  const { runGeneration } = await import("./run_generation.ts");
  return await runGeneration(options);
}
