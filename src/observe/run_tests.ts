import { resolve } from "node:path";
import type { CompiledContract } from "../contract/compiled.ts";
import { type Parameter, unnamedParameters } from "../contract/signature.ts";
import { type Diagnostic, diagnostic, toDiagnostic } from "../diagnostics/error.ts";
import { assembleReport, type ReportFacts } from "../evidence/assemble.ts";
import { coverageOf, type TargetCoverage } from "../evidence/coverage.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { Configs } from "../host/config.ts";
import { nearestFile, realPath, statOf } from "../host/files.ts";
import { fingerprintRun } from "../host/fingerprint.ts";
import { reportPathOf, writeReport } from "../host/report_file.ts";
import { displayUrl, pathOf } from "../host/urls.ts";
import { readCriterion } from "../plan/criteria.ts";
import { type PlanOptions, planProject, type ProjectPlan } from "../plan/plan.ts";
import type { InputScope } from "../plan/scope.ts";
import { Gathering, type TargetModules } from "../runners/deno/gather.ts";
import { indexRun, readTestGraph } from "../runners/deno/reach.ts";
import { TestArgs } from "../runners/deno/test_args.ts";
import { TestProcess } from "../runners/deno/test_process.ts";
import { type ContractFile, findContractFiles, loadFiles } from "../sources/load.ts";
import type { LoadOptions } from "../sources/loaded.ts";

/** Options of {@linkcode runTests}. */
export interface TestOptions extends LoadOptions, PlanOptions {
  /** The arguments of `deno test`. */
  args?: readonly string[];
  /** Where the report goes. Defaults to `.specproof/coverage.json` in the project root. */
  report?: string;
  /** Sends the tests' standard output to standard error. */
  outputToStderr?: boolean;
}

/**
 * Runs an unchanged suite with `deno test`, and writes and returns the report of what it passed to
 * each target. Problems go into the report. It throws only when the report cannot be written.
 *
 * @example
 * ```ts
 * import { runTests } from "@specproof/core/project";
 *
 * const report = await runTests({ cwd: "examples/age_policy", args: ["age_test.ts"] });
 * console.log(report.missing.map((row) => row.id));
 * ```
 */
export async function runTests(options: TestOptions = {}): Promise<CoverageReport> {
  const cwd = realPath(resolve(options.cwd ?? "."));
  const root = new Configs().rootOf(cwd, cwd);
  const path = reportPathOf(options.report, cwd, root);
  const args = options.args ?? [];
  const facts = startingFacts(args);
  writeReport(path, { ...assembleReport(facts, []), completion: "running", integrity: false });

  let targets: TargetCoverage[] = [];
  try {
    facts.criterion = readCriterion(
      options.criterion ?? (options.infer?.length ? "full-v1" : undefined),
    );
    const files = findContractFiles(options, cwd);
    const tests = new TestProcess({ ...options, cwd, root, args });
    try {
      targets = await observeRun(tests, files, facts, { ...options, cwd, root, args });
    } finally {
      await tests.dispose();
    }
  } catch (error) {
    facts.errors.push(toDiagnostic(error));
  }
  const report = assembleReport(facts, targets);
  writeReport(path, report);
  return report;
}

type Run = TestOptions & { cwd: string; root: string; args: readonly string[] };

async function observeRun(
  tests: TestProcess,
  files: ContractFile[],
  facts: ReportFacts,
  run: Run,
): Promise<TargetCoverage[]> {
  const started = Date.now();
  let plan: ProjectPlan | undefined;
  let modules: TargetModules = new Map();
  let index = { modules: [], unrelated: [] } as ReturnType<typeof indexRun>;
  const args = new TestArgs(run.args);
  const denoFlags = args.resolutionFlags(run.cwd);
  const loading = loadFiles(files, { ...run, denoFlags }, run.cwd);
  const graph = readTestGraph(run.args, run.cwd, tests);
  await Promise.allSettled([loading, graph]);
  try {
    const loaded = await loading;
    plan = await planProject(loaded.contracts, { ...run, criterion: facts.criterion });
    const { contract_digest, findings, unmeasured_groups, excluded_pairs, scope } = plan.result;
    Object.assign(facts, { contract_digest, findings, unmeasured_groups, excluded_pairs });
    facts.contracts = plan.contracts.map((contract) => contract.form);
    facts.scope = { ...facts.scope, ...scope, targets: plan.contracts.map(({ id }) => id) };
    facts.scope.declaration_sources.specifications = loaded.files;
    if (run.infer?.length) facts.scope.declaration_sources.inferred = [...run.infer];
    modules = Map.groupBy(
      plan.targets.map(({ layout }) => layout.contract),
      ({ id }) => loaded.modules.get(id)!,
    );
    for (const [path, contracts] of modules) {
      const error = moduleError(path, contracts[0]);
      if (error) facts.errors.push(error), modules.delete(path);
    }
    index = indexRun(await graph, [...modules.keys()]);
  } catch (error) {
    // The tests still run, so that a broken contract never hides their result.
    if (!run.signal?.aborted) facts.errors.push(toDiagnostic(error));
    modules = new Map();
  }
  const forms = [...modules.values()].map((contracts) => contracts.map(({ form }) => form));
  tests.release({ ...index, criterion: facts.criterion }, forms);

  const { passed, isolates } = await tests.finish();
  facts.tests_passed = passed;
  facts.scope.runtime.version = tests.deno.version;
  facts.scope.test_files = [
    ...new Set(isolates.flatMap(({ url }) => url ? displayUrl(run.root, url) : [])),
  ].sort();
  const testPaths = isolates.flatMap(({ url }) => url && pathOf(url) || []);
  facts.fingerprints = await fingerprintRun(
    [
      ...modules.keys(),
      ...testPaths,
      ...files.map(({ path }) => path),
    ],
    run.root,
    started,
  );
  const gathering = new Gathering(modules, tests, run.root);
  if (passed === null) {
    gathering.doubt(diagnostic("run_interrupted", "The tests were stopped before their end."));
  } else if (
    isolates.length === 0 &&
    (!passed || ["--no-run", "--help", "-h"].some((flag) => args.has(flag)))
  ) {
    facts.tests_passed = passed && null;
    gathering.doubt(diagnostic("tests_not_run", "No test file ran."));
  }
  await gathering.add(isolates);
  facts.errors.push(...gathering.errors);
  facts.incomplete_reasons = gathering.reasons;

  return (plan?.targets ?? []).map((target, position) => {
    const { contract } = target.layout;
    const evidence = gathering.evidenceOf(contract.id);
    evidence.partial ||= !evidence.parameters;
    nameOtherInputs(facts.scope.input_scope[position], contract, evidence.parameters);
    return coverageOf(target, evidence);
  });
}

function moduleError(
  path: string,
  { id: target, target: { module }, source }: CompiledContract,
): Diagnostic | undefined {
  if (!statOf(path)?.isFile) {
    return diagnostic("module_not_found", `There is no module ${module}.${nearestFile(path)}`, {
      source,
      target,
    });
  }
  if (/\.(m?[jt]s|[jt]sx)$/.test(path) && !/\.d\.m?ts$|[\\/]node_modules[\\/]/.test(path)) {
    return undefined;
  }
  return diagnostic("unsupported_target", `${module} is not an ES module of the project.`, {
    source,
    target,
  });
}

/** Once the signature is known, `otherInputs` gives way to the names that it covers. */
function nameOtherInputs(
  scope: InputScope,
  contract: CompiledContract,
  parameters?: Parameter[],
): void {
  const { otherInputs, exclusions } = contract;
  if (!otherInputs || !parameters) return;
  const others = unnamedParameters(contract, parameters).map((name) => ({ ...otherInputs, name }));
  scope.excluded_inputs = [...exclusions, ...others];
}

function startingFacts(args: readonly string[]): ReportFacts {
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
      runtime: { name: "deno", version: "" },
      arguments: [...args],
      filter: new TestArgs(args).value("--filter") ?? null,
      test_files: [],
      window: "deno_test_run",
      method_identity: "direct_owner_definition",
      input_semantics: "effective_bound_values",
      argument_presence: "not_observed",
    },
  };
}
