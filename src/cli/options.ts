import { join } from "node:path";
import type { EngineOptions } from "../covering/cover.ts";
import { defaultReportPath } from "../host/cache.ts";
import { projectRoot } from "../host/config.ts";
import type { Criterion } from "../plan/criteria.ts";
import type { PlanOptions } from "../plan/plan.ts";
import type { RunnerName } from "../runners/choose_runner.ts";
import type { LoadOptions } from "../sources/loaded.ts";
import type { Invocation } from "./invocation.ts";

const SHORTEST_TIMEOUT_SECONDS = 0.1;
const LONGEST_TIMEOUT_SECONDS = 24 * 60 * 60;
const LARGEST_SEED = 2 ** 32 - 1;

/** The library's options for the flags that several commands share. */
export function sharedOptions(
  invocation: Invocation,
): LoadOptions & PlanOptions & EngineOptions & { runner?: RunnerName } {
  return {
    runner: invocation.text("runner") as RunnerName | undefined,
    files: invocation.operands,
    infer: invocation.list("infer"),
    exclude: invocation.list("exclude"),
    loadTimeout: invocation.number(
      "load-timeout",
      SHORTEST_TIMEOUT_SECONDS,
      LONGEST_TIMEOUT_SECONDS,
    ),
    criterion: invocation.text("criterion") as Criterion | undefined,
    effort: invocation.text("effort") as EngineOptions["effort"],
    seed: invocation.wholeNumber("seed", 0, LARGEST_SEED),
    maxRows: invocation.wholeNumber("max-rows", 1),
  };
}

/** The report that `specproof test` writes under the same flags and defaults. */
export async function savedReportPath(invocation: Invocation): Promise<string> {
  return invocation.text("report") ?? defaultReportPath(await projectRoot());
}

export async function baselinePath(invocation: Invocation): Promise<string> {
  return invocation.text("baseline") ?? join(await projectRoot(), "specproof-baseline.json");
}

/** The reports that the operands name, or else the saved one. */
export async function reportPathsToRead(invocation: Invocation): Promise<[string, ...string[]]> {
  if (invocation.operands.length === 0) return [await savedReportPath(invocation)];
  const [first, ...others] = invocation.operands;
  return [first, ...others];
}
