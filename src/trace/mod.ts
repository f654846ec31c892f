/**
 * The specification engine, which keeps requirements, fixtures, bindings, implementation units and
 * contracts in step. It enforces relationships, and decides no meaning.
 *
 * @module
 */
export type { CitedInputs } from "./cited_inputs.ts";
export type { SuiteRecord } from "./evidence.ts";
export { type TraceGate, traceGate } from "./gate.ts";
export { traceInit } from "./init.ts";
export { traceInspect, type TraceInspection } from "./inspect.ts";
export type { TraceOptions } from "./load.ts";
export type { TraceProblem } from "./problems.ts";
export type { NamedTestStatus } from "./named_evidence.ts";
export type { NamedTestsRun } from "./run_named_tests.ts";
export type { NamedTestsProfile, Profile, SuiteProfile } from "./profile.ts";
export { type TraceFiles, traceGenerate, type TraceSync, traceSync } from "./repair.ts";
export { type TraceRun, traceTest, type TraceTestOptions } from "./run_suite.ts";
export { type TraceScaffold, traceScaffold } from "./scaffold.ts";
export {
  type ObligationStatus,
  type RequirementStatus,
  type TraceStatus,
  traceStatus,
} from "./status.ts";
export type { TestStatus } from "./test_status.ts";
export { traceHtml } from "./html.ts";
