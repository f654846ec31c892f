import type { EngineOptions } from "../covering/cover.ts";
import { defaultReportPath } from "../host/cache.ts";
import { projectRoot } from "../host/config.ts";
import type { Criterion } from "../plan/criteria.ts";
import type { PlanOptions } from "../plan/plan.ts";
import type { LoadOptions } from "../sources/loaded.ts";
import type { Invocation } from "./invocation.ts";

/** The library's options for the flags that several commands share. */
export function sharedOptions(invocation: Invocation): LoadOptions & PlanOptions & EngineOptions {
  return {
    files: invocation.operands,
    infer: invocation.list("infer"),
    loadTimeout: invocation.number("load-timeout", 0.1, 86_400, false),
    criterion: invocation.text("criterion") as Criterion | undefined,
    effort: invocation.text("effort") as EngineOptions["effort"],
    seed: invocation.number("seed", 0, 2 ** 32 - 1),
    maxRows: invocation.number("max-rows", 1),
  };
}

/** The report that `specproof test` writes under the same flags and defaults. */
export async function savedReportPath(invocation: Invocation): Promise<string> {
  return invocation.text("report") ?? defaultReportPath(await projectRoot());
}
