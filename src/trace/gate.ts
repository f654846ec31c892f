import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { loadGraph, type TraceOptions } from "./load.ts";
import type { TraceProblem } from "./problems.ts";
import { validate } from "./validate.ts";

/** The result of {@linkcode traceGate}. */
export interface TraceGate extends DocumentHeader<"trace_gate"> {
  /** Empty when every relationship holds. */
  problems: TraceProblem[];
}

/**
 * Checks every relationship between requirements, fixtures, bindings, units and contracts. It
 * writes to none of them.
 *
 * @example
 * ```ts
 * import { traceGate } from "@specproof/core/trace";
 * import assert from "node:assert/strict";
 *
 * assert.deepEqual((await traceGate({ cwd: "examples/requirements" })).problems, []);
 * ```
 */
export async function traceGate(options: TraceOptions = {}): Promise<TraceGate> {
  return { ...documentHeader("trace_gate"), problems: validate(await loadGraph(options)) };
}
