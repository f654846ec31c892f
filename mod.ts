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
// Declaring contracts.
export { type Contract, type Declaration, define } from "./src/contract/define.ts";
export {
  boolean,
  exclude,
  type Input,
  matching,
  oneOf,
  optional,
  present,
  relation,
  union,
} from "./src/contract/inputs.ts";
export {
  array,
  bigint,
  date,
  integer,
  number,
  open,
  sized,
  string,
} from "./src/contract/range_inputs.ts";
export { inPartition, not } from "./src/contract/selectors.ts";
export { build, outside, type Rule } from "./src/contract/rule_builders.ts";
export type { ContractForm } from "./src/contract/form.ts";

// Checking and planning them.
export { check, type CheckResult, type Finding } from "./src/plan/check/check.ts";
export { plan, type PlanOptions, type PlanResult } from "./src/plan/plan.ts";
export type { Criterion } from "./src/plan/criteria.ts";
export type { ExcludedPair, Obligation } from "./src/plan/obligations.ts";
export type { TypedValue } from "./src/contract/value.ts";

// Observing tests, and closing their gaps.
export { observe, type ObserveOptions } from "./src/observe/observe.ts";
export type { CoverageReport, CoverageRow, TargetSummary } from "./src/evidence/report.ts";
export { suggest, type Suggestions, type SuggestOptions } from "./src/suggest/suggest.ts";
export type { Suggestion } from "./src/codegen/suggestions.ts";
export { cases, type CasesOptions } from "./src/suggest/cases.ts";
export type { Effort } from "./src/covering/cover.ts";

// Errors.
export { type Diagnostic, type Source, SpecProofError } from "./src/diagnostics/error.ts";
