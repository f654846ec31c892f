import { compileContracts } from "../../contract/compile.ts";
import type { CompiledContract } from "../../contract/compiled.ts";
import type { ContractForm } from "../../contract/form.ts";
import type { TypedValue } from "../../contract/value.ts";
import { type DocumentHeader, documentHeader } from "../../diagnostics/document.ts";
import { diagnostic, type Source, SpecProofError } from "../../diagnostics/error.ts";
import { quote } from "../../diagnostics/text.ts";
import { contractDigest } from "../digest.ts";
import { Constraints, distinctSources } from "../encoding/constraints.ts";
import { type Scope, scopeOf } from "../scope.ts";
import { ruleFindings } from "./rule_findings.ts";

/** A flaw in the meaning of a well-formed contract. */
export interface Finding {
  /** A stable code. */
  code: string;
  /** What is wrong. */
  message: string;
  /** What to do about it. */
  remedy: string;
  /** The target. */
  target: string;
  /** The input, where the flaw is in one. */
  input?: string;
  /** The inputs, where the flaw is in how they combine. */
  inputs?: string[];
  /** The partitions concerned. */
  partitions?: string[];
  /** A value, the inclusive ends of a range, or an assignment that shows the flaw. */
  witness: TypedValue | TypedValue[] | Record<string, TypedValue>;
  /** The declarations concerned. */
  sources: Source[];
}

/** The result of {@linkcode check}. */
export interface CheckResult extends DocumentHeader<"check"> {
  /** The SHA-256 of the contracts' meaning. */
  contract_digest: string;
  /** The inputs that were analyzed. */
  scope: Scope;
  /** Empty when the contracts are sound. */
  findings: Finding[];
}

/**
 * Finds gaps, overlaps, empty domains, partitions outside their domain, forbids that leave no
 * allowed call, and rules that conflict, never apply or leave a case out.
 * A malformed contract throws a `SpecProofError`.
 *
 * @example
 * ```ts
 * import { check, define, integer } from "@specproof/core";
 * import assert from "node:assert/strict";
 *
 * const age = integer(0, 120, { partitions: { minor: [0, 17] }, allowGaps: false });
 * const { findings } = await check(define("./age.ts:isAdult", { inputs: { age } }));
 * assert.equal(findings[0].code, "partition_gap");
 * ```
 */
export async function check(forms: ContractForm | readonly ContractForm[]): Promise<CheckResult> {
  const contracts = compileContracts(forms);
  return {
    ...documentHeader("check"),
    contract_digest: await contractDigest(contracts),
    scope: scopeOf(contracts),
    findings: contracts.flatMap(findingsOf),
  };
}

/**
 * Checks in stages, and stops at the first that finds a flaw, since each relies on those before.
 */
export function findingsOf(contract: CompiledContract): Finding[] {
  const ofDomains = domainFindings(contract);
  if (ofDomains.length > 0) return ofDomains;

  const constraints = new Constraints(contract);
  const allowsAnyCall = constraints.allows([], []);
  if (!allowsAnyCall) return [noAllowedCallFinding(contract, constraints)];

  const ofConditions = conditionFindings(contract, constraints);
  if (ofConditions.length > 0) return ofConditions;

  return contract.table ? ruleFindings(contract) : [];
}

function domainFindings({ id: target, inputs }: CompiledContract): Finding[] {
  return inputs.flatMap(({ name, domain, source }) =>
    domain.flaws.map((flaw): Finding => ({
      ...diagnostic(flaw.code, `Input ${quote(name)}: ${flaw.problem}.`),
      target,
      input: name,
      partitions: flaw.partitions,
      witness: flaw.witness,
      sources: flaw.source ? [source, flaw.source] : [source],
    }))
  );
}

function noAllowedCallFinding(
  { id: target, inputs }: CompiledContract,
  constraints: Constraints,
): Finding {
  const forbids = constraints.blame([], []);
  const columns = new Set(forbids.flatMap(({ terms }) => terms.map((term) => term.column)));
  const involved = inputs.filter((_, column) => columns.has(column));
  const reasons = [...new Set(forbids.map((forbid) => quote(forbid.because)))].join(", ");
  // Every call is forbidden, so the first value of each input shows the flaw as well as any.
  const firstValues = involved.map(({ name, domain }) => {
    return [name, domain.levels?.[0].value ?? domain.cells[0].sample];
  });
  return {
    ...diagnostic("unsatisfiable_combinations", `No call is allowed by all of: ${reasons}.`),
    target,
    inputs: involved.map((input) => input.name),
    witness: Object.fromEntries(firstValues),
    sources: distinctSources(forbids),
  };
}

/** The conditional inputs whose condition holds in no allowed call. */
function conditionFindings(
  { id: target, inputs, conditional }: CompiledContract,
  constraints: Constraints,
): Finding[] {
  const canApply = (column: number): boolean =>
    inputs[column].domain.cells.some(({ level }) => constraints.allows([column], [level]));
  return conditional.filter((column) => !canApply(column)).map((column) => {
    const input = inputs[column];
    const message = `Input ${quote(input.name)} applies in no allowed call.`;
    return {
      ...diagnostic("unsatisfiable_condition", message),
      target,
      input: input.name,
      witness: input.domain.cells[0].sample,
      sources: distinctSources([input, ...constraints.blame([column], [0])]),
    };
  });
}

/** Throws the first finding, for callers that have no place to list them. */
export function requireSound(contract: CompiledContract): void {
  const [finding] = findingsOf(contract);
  if (finding) throw new SpecProofError({ ...finding, source: finding.sources[0] });
}
