// The first and the last step of a run: the facts that it starts with, and its report.

import type { CompiledContract } from "../contract/compiled.ts";
import { type Parameter, unnamedParameters } from "../contract/signature.ts";
import { assembleReport, type ReportFacts } from "../evidence/assemble.ts";
import { coverageOf } from "../evidence/coverage.ts";
import { Evidence } from "../evidence/evidence.ts";
import type { CoverageReport, RunScope } from "../evidence/report.ts";
import { displayUrl } from "../host/paths.ts";
import { readCriterion } from "../plan/criteria.ts";
import type { InputScope } from "../plan/scope.ts";
import type { GatheredEvidence } from "./gather_evidence.ts";
import type { RunPlan } from "./plan_run.ts";
import type { Runner, SuiteResult } from "./runner.ts";

export function startingFacts(runner: Runner, args: readonly string[], cwd: string): ReportFacts {
  return {
    run_id: crypto.randomUUID(),
    fingerprints: {},
    tests_passed: null,
    contract_digest: null,
    criterion: readCriterion(),
    errors: [],
    incomplete_reasons: [],
    findings: [],
    unmeasured_groups: [],
    contracts: [],
    excluded_pairs: [],
    scope: {
      completeness_scope: "analyzed_inputs",
      input_scope: [],
      targets: [],
      declaration_sources: { specifications: [] },
      ...runner.describe(args, cwd),
      test_files: [],
      method_identity: "direct_owner_definition",
      input_semantics: "effective_bound_values",
      argument_presence: "not_observed",
    },
  };
}

export function reportOfRun(
  start: ReportFacts,
  plan: RunPlan,
  result: SuiteResult,
  gathered: GatheredEvidence,
  { root, infer = [] }: { root: string; infer?: readonly string[] },
): CoverageReport {
  const testFiles = result.testFiles.map(({ url }) => displayUrl(root, url));
  const facts: ReportFacts = {
    ...start,
    tests_passed: result.passed,
    errors: [...plan.errors, ...gathered.errors],
    incomplete_reasons: gathered.incompleteReasons,
    unknown_reasons: gathered.unknownReasons,
    scope: { ...start.scope, runtime: result.runtime, test_files: [...new Set(testFiles)].sort() },
  };
  const { project, loaded } = plan;
  if (!project || !loaded) return assembleReport(facts, []);

  const evidenceOf = (target: string): Evidence => gathered.byTarget.get(target) ?? unseenTarget();
  const { contract_digest, findings, unmeasured_groups, excluded_pairs } = project.result;
  const scope: RunScope = {
    ...facts.scope,
    input_scope: project.result.scope.input_scope.map((inputs, position) =>
      withOtherInputsNamed(
        inputs,
        project.contracts[position],
        evidenceOf(inputs.target).parameters,
      )
    ),
    targets: project.contracts.map(({ id }) => id),
    declaration_sources: {
      specifications: loaded.files,
      ...infer.length > 0 ? { inferred: [...infer] } : {},
      ...loaded.excludedTargets.length > 0 ? { excluded: loaded.excludedTargets } : {},
    },
    ...loaded.unmeasuredRecords.length > 0 ? { unmeasured_records: loaded.unmeasuredRecords } : {},
  };
  const contracts = project.contracts.map(({ form }) => form);
  return assembleReport(
    { ...facts, contract_digest, findings, unmeasured_groups, excluded_pairs, contracts, scope },
    project.targets.map((target) => coverageOf(target, evidenceOf(target.layout.contract.id))),
  );
}

/** The evidence of a target whose module could not be probed, of which nothing is known. */
function unseenTarget(): Evidence {
  const evidence = new Evidence();
  evidence.mayHaveMissedCalls = true;
  return evidence;
}

/** Once the signature is known, `otherInputs` gives way to the names that it covers. */
function withOtherInputsNamed(
  scope: InputScope,
  contract: CompiledContract,
  parameters?: Parameter[],
): InputScope {
  const { otherInputs, exclusions } = contract;
  if (!otherInputs || !parameters) return scope;
  const others = unnamedParameters(contract, parameters).map((name) => ({ ...otherInputs, name }));
  return { ...scope, excluded_inputs: [...exclusions, ...others] };
}
