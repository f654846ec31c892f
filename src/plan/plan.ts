import { compileContracts } from "../contract/compile.ts";
import type { CompiledContract } from "../contract/compiled.ts";
import type { ContractForm } from "../contract/form.ts";
import { DEFAULT_MAX_ROWS } from "../covering/model.ts";
import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { withSeparators } from "../diagnostics/text.ts";
import { type Finding, findingsOf } from "./check/check.ts";
import { type Criterion, readCriterion } from "./criteria.ts";
import { contractDigest } from "./digest.ts";
import { countObligations, layOut } from "./layout.ts";
import { type ExcludedPair, type Obligation, planTarget, type TargetPlan } from "./obligations.ts";
import { type Scope, scopeOf } from "./scope.ts";

const MAX_PROJECT_ROWS = 400_000;

/** Options of every call that plans. */
export interface PlanOptions {
  /** Defaults to `input-basics-v1`, or to `full-v1` when a contract is inferred. */
  criterion?: Criterion;
  /** The most rows that one target may plan. Defaults to 10,000. */
  maxRows?: number;
}

/** The result of {@linkcode plan}. */
export interface PlanResult extends DocumentHeader<"plan"> {
  /** The SHA-256 of the contracts' meaning. */
  contract_digest: string;
  /** The criterion that was planned. */
  criterion: Criterion;
  /** The inputs that were analyzed. */
  scope: Scope;
  /** Flaws in the contracts. When there are any, nothing is planned. */
  findings: Finding[];
  /** What a suite should pass. */
  obligations: Obligation[];
  /** The combinations that no allowed call holds. */
  excluded_pairs: ExcludedPair[];
  /** The targets whose combinations group this criterion does not measure. */
  unmeasured_groups: string[];
}

/** A plan, with what the collector and the covering engine need of each target. */
export interface ProjectPlan {
  result: PlanResult;
  contracts: CompiledContract[];
  targets: TargetPlan[];
}

/**
 * Lists the values and combinations that a suite should pass. It names no expected result.
 *
 * @example
 * ```ts
 * import { define, integer, plan } from "@specproof/core";
 * import assert from "node:assert/strict";
 *
 * const age = integer(0, 120, { partitions: { minor: [0, 17], adult: [18, 120] } });
 * const { obligations } = await plan(define("./age.ts:isAdult", { inputs: { age } }));
 * assert.equal(obligations.length, 6); // 0, 1, 17, 18, 119 and 120
 * ```
 */
export async function plan(
  forms: ContractForm | readonly ContractForm[],
  options: PlanOptions = {},
): Promise<PlanResult> {
  return (await planProject(forms, options)).result;
}

/** As `plan`, but it also returns the compiled contracts and the plan of each target. */
export async function planProject(
  forms: ContractForm | readonly ContractForm[],
  options: PlanOptions,
): Promise<ProjectPlan> {
  const contracts = compileContracts(forms);
  const criterion = readCriterion(options.criterion ?? defaultCriterion(contracts));
  requireWithinLimits(contracts, criterion, options.maxRows ?? DEFAULT_MAX_ROWS);
  const findings = contracts.flatMap(findingsOf);
  const targets = findings.length > 0
    ? []
    : contracts.map((contract) => planTarget(layOut(contract, criterion)));
  const result: PlanResult = {
    ...documentHeader("plan"),
    contract_digest: await contractDigest(contracts),
    criterion,
    scope: scopeOf(contracts),
    findings,
    obligations: targets.flatMap(({ rows }) => rows.map((row) => row.obligation)),
    excluded_pairs: targets.flatMap((target) => target.excluded),
    unmeasured_groups: targetsWithUnmeasuredGroups(contracts, criterion),
  };
  return { result, contracts, targets };
}

function defaultCriterion(contracts: CompiledContract[]): Criterion {
  return contracts.some(({ form }) => form.inferred) ? "full-v1" : "input-basics-v1";
}

function targetsWithUnmeasuredGroups(
  contracts: CompiledContract[],
  criterion: Criterion,
): string[] {
  if (criterion !== "input-basics-v1") return [];
  return contracts.filter(({ groups }) => groups.length > 0).map((contract) => contract.id);
}

/** Fails, before any row is listed, if one target or the whole project would plan too many. */
export function requireWithinLimits(
  contracts: CompiledContract[],
  criterion: Criterion,
  maxRows: number,
): void {
  let total = 0;
  for (const contract of contracts) {
    const count = countObligations(contract, criterion);
    requireRowsAtMost(maxRows, count, contract);
    total += count;
  }
  requireRowsAtMost(Math.max(maxRows, MAX_PROJECT_ROWS), total);
}

/** Without a contract, the count is that of the whole project. */
function requireRowsAtMost(limit: number, count: number, contract?: CompiledContract): void {
  if (count <= limit) return;
  const subject = contract?.id ?? "The project";
  const shownLimit = withSeparators(limit);
  fail(
    "combination_limit_exceeded",
    `${subject} would plan ${withSeparators(count)} rows, and the limit is ${shownLimit}.`,
    {
      source: contract?.source,
      target: contract?.id,
      remedy: `Group fewer inputs, or raise the limit with --max-rows ${count}.`,
    },
  );
}
