/**
 * Line coverage says which code ran. SpecProof says which inputs the tests never tried.
 *
 * This module declares, checks and plans contracts, and observes single tests. It needs no
 * permission. `@specproof/core/project` has the calls that read files and run suites.
 *
 * @example
 * ```ts
 * import { define, integer } from "@specproof/core";
 *
 * export default define("./age.ts:isAdult", {
 *   inputs: { age: integer(0, 120, { partitions: { minor: [0, 17], adult: [18, 120] } }) },
 * });
 * ```
 *
 * @module
 */
export { check, type CheckResult, type Finding } from "./src/plan/check/check.ts";
export type { InputScope, Scope } from "./src/plan/scope.ts";
export { observe, type ObserveOptions } from "./src/observe/observe.ts";
export * from "./src/contract/define.ts";
export type * from "./src/contract/form.ts";
export * from "./src/contract/range_inputs.ts";
export {
  build,
  type Built,
  type Expected,
  type Justification,
  type Outside,
  outside,
  type Rule,
  type Thrown,
} from "./src/contract/rule_forms.ts";
export type { Sample } from "./src/contract/sample.ts";
export {
  boolean,
  exclude,
  type Excluded,
  type Input,
  type InputOptions,
  matching,
  oneOf,
  optional,
  type PartitionOf,
  type PartitionOptions,
  present,
  relation,
  union,
  type ValueOf,
} from "./src/contract/inputs.ts";
export {
  type Choice,
  type InPartition,
  inPartition,
  type Not,
  not,
  type Selector,
} from "./src/contract/selectors.ts";
export type { ExactValue, PartitionValue, Primitive, TypedValue } from "./src/contract/value.ts";
export { type Diagnostic, type Source, SpecProofError } from "./src/diagnostics/error.ts";
export type { DocumentHeader } from "./src/diagnostics/document.ts";
export type { Criterion } from "./src/plan/criteria.ts";
export type { ExcludedPair, Obligation } from "./src/plan/obligations.ts";
export { plan, type PlanOptions, type PlanResult } from "./src/plan/plan.ts";
export { cases, type CasesOptions } from "./src/suggest/cases.ts";
export type { Effort, EngineOptions } from "./src/covering/cover.ts";
export { suggest, type Suggestions, type SuggestOptions } from "./src/suggest/suggest.ts";
export type { FirstHit } from "./src/evidence/evidence.ts";
export type { Rejected } from "./src/plan/tally.ts";
export type { Parameter } from "./src/contract/signature.ts";
export type * from "./src/evidence/report.ts";
export type { Suggestion } from "./src/codegen/suggestions.ts";
