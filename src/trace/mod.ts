/**
 * The specification engine, which keeps requirements, fixtures, bindings, implementation units and
 * contracts in step. It enforces relationships, and decides no meaning.
 *
 * @module
 */
export type { CitedInputs } from "./cited_inputs.ts";
export type { SuiteRecord } from "./evidence.ts";
export * from "./gate.ts";
export type { TraceOptions } from "./load.ts";
export type { TraceProblem } from "./problems.ts";
export type { Profile, SuiteProfile } from "./profile.ts";
export * from "./repair.ts";
export * from "./run_suite.ts";
export * from "./scaffold.ts";
export * from "./status.ts";
export { traceHtml } from "./text.ts";
