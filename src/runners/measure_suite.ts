// One run of a suite, from its contracts to its report. It is the same for every runner.

import { toDiagnostic } from "../diagnostics/error.ts";
import { assembleReport, type ReportFacts } from "../evidence/assemble.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { SAMPLES_IN_REPORT } from "../evidence/samples.ts";
import { Configs } from "../host/config.ts";
import { workingFolder } from "../host/files.ts";
import { fingerprintRun } from "../host/fingerprint.ts";
import { pathOf } from "../host/paths.ts";
import { reportPathOf, writeReport } from "../host/report_file.ts";
import { readCriterion } from "../plan/criteria.ts";
import type { PlanOptions } from "../plan/plan.ts";
import { type GatheredEvidence, gatherEvidence } from "./gather_evidence.ts";
import { inspectTargetModules } from "./inspect_targets.ts";
import { type FoundContracts, planRun, type RunPlan } from "./plan_run.ts";
import { removePrivateValues } from "./private_values.ts";
import { reportOfRun, startingFacts } from "./run_report.ts";
import type { Runner, SuiteOptions, SuiteResult } from "./runner.ts";

export interface MeasureOptions extends PlanOptions {
  cwd?: string;
  /** The runner's own arguments. */
  args?: readonly string[];
  /** Where the report goes. */
  report?: string;
  /** What `--infer` was given. */
  infer?: readonly string[];
  /** How many calls of each inferred target the returned report has. The saved one has the usual few. */
  samplesPerTarget?: number;
  outputToStderr?: boolean;
  signal?: AbortSignal;
}

/**
 * Runs a suite, and writes and returns its report. Problems go into the report, so this throws only
 * when the report cannot be written. If `findContracts` fails, no test is started.
 */
export async function measureSuite(
  runner: Runner,
  findContracts: () => Promise<FoundContracts>,
  options: MeasureOptions,
): Promise<CoverageReport> {
  const cwd = workingFolder(options.cwd);
  const root = await new Configs().rootOf(cwd);
  const run = { ...options, cwd, root, args: options.args ?? [] };
  const path = reportPathOf(options.report, cwd, root);

  // The old report is replaced first, so that a killed run never leaves it as current.
  const start = startingFacts(runner, run.args, cwd);
  writeReport(path, { ...assembleReport(start, []), completion: "running", integrity: false });
  const report = await measure(runner, findContracts, start, run)
    .catch((error) => assembleReport({ ...start, errors: [toDiagnostic(error)] }, []));
  writeReport(path, options.samplesPerTarget === undefined ? report : withUsualSamples(report));
  return report;
}

function withUsualSamples(report: CoverageReport): CoverageReport {
  const targets = report.targets.map((target) => ({
    ...target,
    samples: target.samples?.slice(0, SAMPLES_IN_REPORT),
  }));
  return { ...report, targets };
}

async function measure(
  runner: Runner,
  findContracts: () => Promise<FoundContracts>,
  start: ReportFacts,
  options: MeasureOptions & SuiteOptions,
): Promise<CoverageReport> {
  const criterion = readCriterion(
    options.criterion ?? (options.infer?.length ? "full-v1" : undefined),
  );
  const found = await findContracts();
  const startTime = Date.now();
  const suite = await runner.start(options);
  try {
    const plan = await planRun(found.load(suite.resolutionFlags), { ...options, criterion });
    await suite.release(plan.modules, criterion);
    const [result, inspected] = await Promise.all([
      suite.finish(),
      inspectTargetModules(plan.modules),
    ]);
    const runFiles = filesOfRun(plan, result);
    const sourcePaths = (): string[] => [...runFiles, ...loadedFiles(result)];
    await removePrivateValues(result, sourcePaths, plan.loaded?.contracts, options.root);
    const gathered = gatherEvidence(plan.modules, result, inspected, options.root);
    await addSamples(gathered, plan, result, options);
    const fingerprints = await fingerprintRun(runFiles, options.root, startTime);
    return reportOfRun({ ...start, criterion, fingerprints }, plan, result, gathered, options);
  } finally {
    await suite.dispose();
  }
}

async function addSamples(
  { byTarget }: GatheredEvidence,
  { modules }: RunPlan,
  { testFiles }: SuiteResult,
  { root, samplesPerTarget = SAMPLES_IN_REPORT }: MeasureOptions & SuiteOptions,
): Promise<void> {
  if (!testFiles.some(({ tallies }) => tallies.some(([, { samples }]) => samples?.length))) return;
  const { collectSamples } = await import("./samples/collect_samples.ts");
  for (const [target, samples] of collectSamples(modules, testFiles, root, samplesPerTarget)) {
    if (samples.length > 0) byTarget.get(target)!.samples = samples;
  }
}

/** The files whose change makes the report stale. */
function filesOfRun({ modules, loaded }: RunPlan, { testFiles }: SuiteResult): string[] {
  const testPaths = testFiles.flatMap(({ url }) => pathOf(url) ?? []);
  return [...testPaths, ...modules.keys(), ...loaded?.filePaths ?? []];
}

function loadedFiles({ testFiles }: SuiteResult): string[] {
  return [...new Set(testFiles.flatMap(({ loaded }) => loaded))].map((url) => pathOf(url)!);
}
