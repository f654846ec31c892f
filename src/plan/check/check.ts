import { compileContracts } from "../../contract/compile.ts";
import type { CompiledContract } from "../../contract/compiled.ts";
import type { ContractForm } from "../../contract/form.ts";
import type { TypedValue } from "../../contract/value.ts";
import { type DocumentHeader, header } from "../../diagnostics/document.ts";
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
    ...header("check"),
    contract_digest: await contractDigest(contracts),
    scope: scopeOf(contracts),
    findings: contracts.flatMap(findingsOf),
  };
}

export function findingsOf(contract: CompiledContract): Finding[] {
  const { id: target, inputs } = contract;
  const findings = inputs.flatMap(({ name, domain, source }) =>
    domain.flaws.map(({ code, problem, witness, partitions, source: other }): Finding => ({
      ...diagnostic(code, `Input ${quote(name)}: ${problem}.`),
      target,
      input: name,
      partitions,
      witness,
      sources: other ? [source, other] : [source],
    }))
  );
  // Levels mean nothing until every domain is sound.
  if (findings.length > 0) return findings;

  const constraints = new Constraints(contract);
  if (constraints.allows([], [])) {
    const isIdle = (column: number): boolean =>
      !inputs[column].domain.cells.some(({ level }) => constraints.allows([column], [level]));
    const idle = contract.conditional.filter(isIdle);
    if (idle.length === 0 && contract.table) return ruleFindings(contract);
    return idle.map((column) => ({
      ...diagnostic(
        "unsatisfiable_condition",
        `Input ${quote(inputs[column].name)} applies in no allowed call.`,
      ),
      target,
      input: inputs[column].name,
      witness: inputs[column].domain.cells[0].sample,
      sources: distinctSources([inputs[column], ...constraints.blame([column], [0])]),
    }));
  }
  const forbids = constraints.blame([], []);
  const involved = inputs.filter((_, column) =>
    forbids.some(({ terms }) => terms.some((term) => term.column === column))
  );
  const reasons = [...new Set(forbids.map((forbid) => quote(forbid.because)))].join(", ");
  return [{
    ...diagnostic("unsatisfiable_combinations", `No call is allowed by all of: ${reasons}.`),
    target,
    inputs: involved.map((input) => input.name),
    witness: Object.fromEntries(
      involved.map((
        { name, domain },
      ) => [name, domain.levels?.[0].value ?? domain.cells[0].sample]),
    ),
    sources: distinctSources(forbids),
  }];
}

/** Throws the first finding, for callers that have no place to list them. */
export function requireSound(contract: CompiledContract): void {
  const [finding] = findingsOf(contract);
  if (finding) throw new SpecProofError({ ...finding, source: finding.sources[0] });
}
