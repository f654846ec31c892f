// `specproof try`, from the suite to the findings.
import { dirname, join, relative } from "node:path";
import { documentHeader } from "../diagnostics/document.ts";
import { fail, SpecProofError } from "../diagnostics/error.ts";
import { Acceptance } from "../evidence/baseline/acceptance.ts";
import type { Baseline } from "../evidence/baseline/baseline.ts";
import type { CoverageReport } from "../evidence/report.ts";
import type { TrialReport } from "../evidence/trial_report.ts";
import { inScratchFolder } from "../host/cache.ts";
import { childModulePath } from "../host/child_modules.ts";
import { Configs } from "../host/config.ts";
import { createFolder, isFile, workingFolder } from "../host/files.ts";
import { copyRevision, findRevision, type Revision } from "../host/git.ts";
import { flagOfLockCopy } from "../host/module_graph.ts";
import { flagsOfNodeProject } from "../host/node.ts";
import { isInside } from "../host/paths.ts";
import type { PlanOptions } from "../plan/plan.ts";
import { runnerFor, type RunnerOptions } from "../runners/choose_runner.ts";
import { DenoArgs } from "../runners/deno/deno_args.ts";
import { resolutionFlagsOf } from "../runners/deno/launch.ts";
import { measureSuite } from "../runners/measure_suite.ts";
import { findContracts } from "../sources/load.ts";
import { targetsChangedSince } from "../sources/reports/changed_targets.ts";
import type { LoadOptions } from "../sources/loaded.ts";
import type { Subject } from "./calls/trial.ts";
import { WrittenSubject } from "./calls/written_subject.ts";
import { subjectsThatReachChanges } from "./changed_code.ts";
import { type Exploration, explore } from "./explore.ts";
import { type Checkouts, type ConfirmedFinding, confirmFindings } from "./findings.ts";
import { changeJudge, symptomJudge } from "./judges.ts";
import { inParallel } from "./parallel.ts";
import { type Checkout, Sandbox } from "./sandbox.ts";
import { subjectsOf } from "./subjects.ts";

/** Options of {@linkcode tryCalls}. */
export interface TryOptions extends LoadOptions, PlanOptions, RunnerOptions {
  /** A git revision. Calls are then made on it too, and those that end otherwise are the findings. */
  against?: string;
  /** A git revision. Only the targets whose code has changed since then are tried. */
  since?: string;
  /** With `against`, also tries the targets that can reach no changed code. */
  all?: boolean;
  /** Another number gives other random variations. Defaults to 1. */
  seed?: number;
  /** The findings that it accepts are left out. */
  baseline?: Baseline;
  /** Called after each target. */
  onProgress?(progress: { tried: number; total: number; trials: number }): void;
}

export interface TrialRun {
  report: TrialReport;
  coverage: CoverageReport;
  confirmed: ConfirmedFinding[];
}

const SAMPLES_PER_TARGET = 40;
/** A process takes a tenth of a second to start, so the targets of a folder share one. */
const TARGETS_PER_SANDBOX = 16;
/** Few targets reach a change, and a difference needs just the right call, so each gets more calls. */
const EFFORT_AGAINST = { inAll: 40, most: 8 };

/**
 * Runs a suite as `runTests` does, then makes variations of its calls in a process with no
 * permissions. It returns those that hang, crash or give junk, and invents no expected result.
 *
 * @example
 * ```ts
 * import { tryCalls } from "@specproof/core/project";
 * import assert from "node:assert/strict";
 *
 * const { findings } = await tryCalls({ cwd: "examples/pages", infer: ["pages.ts"] });
 * assert.equal(findings[0].symptom, "hang");
 * ```
 */
export async function tryCalls(options: TryOptions = {}): Promise<TrialReport> {
  return (await runTrials(options)).report;
}

export async function runTrials(options: TryOptions): Promise<TrialRun> {
  const cwd = workingFolder(options.cwd);
  const root = await new Configs().rootOf(cwd);
  const revision = options.against === undefined
    ? undefined
    : await findRevision(options.against, root);
  if (options.since !== undefined) await findRevision(options.since, root);
  const coverage = await measureSuite(
    await runnerFor(cwd, options.runner),
    () => findContracts(options),
    {
      ...options,
      samplesPerTarget: SAMPLES_PER_TARGET,
    },
  );
  requirePlan(coverage, options.signal);
  return await trialsAfter(coverage, { ...options, cwd, root, revision });
}

/** Makes the trials for a suite that has been run. */
export async function trialsAfter(
  coverage: CoverageReport,
  options: TryOptions & { cwd: string; root: string; revision?: Revision },
): Promise<TrialRun> {
  const { cwd, root, revision } = options;
  const givenFlags = coverage.scope.runtime.name === "deno"
    ? resolutionFlagsOf(DenoArgs.parse(options.args ?? []), cwd)
    : [];
  return await inScratchFolder(root, async (scratch) => {
    const earlierRoot = revision && await copyRevision(revision, root, scratch);
    const checkouts: Checkouts = {
      now: await checkoutAt(root, root, givenFlags, join(scratch, "now")),
      before: earlierRoot === undefined
        ? undefined
        : await checkoutAt(earlierRoot, root, givenFlags, join(scratch, "before")),
    };
    let subjects = subjectsOf(coverage, root, earlierRoot);
    if (options.since !== undefined) {
      const changed = new Set(await targetsChangedSince(options.since, coverage, root));
      subjects = subjects.filter(({ target }) => changed.has(target));
    }
    if (earlierRoot && !options.all) {
      subjects = await subjectsThatReachChanges(subjects, root, earlierRoot, [
        ...givenFlags,
        ...await flagsOfNodeProject(root),
      ]);
    }
    const explored = await exploreAll(subjects, checkouts, options);
    const suspects = [...explored.values()].flatMap((exploration) => exploration.suspects);
    const all = await confirmFindings(suspects, checkouts, givenFlags, options.signal);
    requireNotStopped(options.signal);
    for (const { finding } of all) {
      if (finding.symptom === "changed") finding.against = options.against;
    }
    const acceptance = new Acceptance(coverage, options.baseline);
    const accepted = all.filter(({ finding }) => acceptance.dismissesFinding(finding));
    const confirmed = all.filter((one) => !accepted.includes(one));
    return {
      report: reportOf(coverage, explored, confirmed, accepted, options),
      coverage,
      confirmed,
    };
  });
}

function requireNotStopped(signal?: AbortSignal): void {
  if (signal?.aborted) fail("run_interrupted", "The trials were stopped before their end.");
}

/** Failed tests still leave samples. A run with no plan, or in which no test ran, leaves nothing. */
function requirePlan(
  { errors, findings, incomplete_reasons }: CoverageReport,
  signal?: AbortSignal,
): void {
  requireNotStopped(signal);
  const [problem] = [
    ...findings.map((finding) => ({ ...finding, source: finding.sources[0] })),
    ...errors,
    ...incomplete_reasons.filter(({ code }) => code === "tests_not_run"),
  ];
  if (problem) throw new SpecProofError(problem);
}

/** `root` is that of the working tree, in whose terms the flags name files. */
async function checkoutAt(
  folder: string,
  root: string,
  givenFlags: string[],
  scratch: string,
): Promise<Checkout> {
  createFolder(scratch);
  const [config] = await new Configs().for(root);
  const ofNodeProject = config ? [] : await flagsOfNodeProject(folder);
  const hasConfigFlag = ofNodeProject.length > 0 ||
    givenFlags.some((flag) => /^--(no-)?config/.test(flag));
  const configFlag = config ? `--config=${config.path}` : "--no-config";
  const flags = (hasConfigFlag ? givenFlags : [...givenFlags, configFlag])
    .map((flag) => withPathInCheckout(flag, root, folder));
  return {
    root: folder,
    flags: [...flags, ...ofNodeProject, flagOfLockCopy(folder, scratch)],
    program: await childModulePath("sandbox", root),
    scratch,
  };
}

/** Where a flag names a file of the working tree, it names the checkout's copy instead, if there is one. */
function withPathInCheckout(flag: string, root: string, checkoutFolder: string): string {
  const [name, path] = flag.split(/=(.*)/s);
  if (!path || !isInside(root, path)) return flag;
  const copy = join(checkoutFolder, relative(root, path));
  return isFile(copy) ? `${name}=${copy}` : flag;
}

function groupsThatShareSandbox(subjects: Subject[]): Subject[][] {
  const groups: Subject[][] = [];
  for (const inFolder of Map.groupBy(subjects, ({ source }) => dirname(source.path)).values()) {
    for (let start = 0; start < inFolder.length; start += TARGETS_PER_SANDBOX) {
      groups.push(inFolder.slice(start, start + TARGETS_PER_SANDBOX));
    }
  }
  return groups;
}

async function exploreAll(
  subjects: Subject[],
  { now, before }: Checkouts,
  { seed = 1, signal, onProgress }: TryOptions,
): Promise<Map<Subject, Exploration>> {
  const effort = before
    ? Math.max(1, Math.min(Math.floor(EFFORT_AGAINST.inAll / subjects.length), EFFORT_AGAINST.most))
    : 1;
  const groups = groupsThatShareSandbox(subjects);
  const explored = new Map<Subject, Exploration>();
  let trials = 0;
  await inParallel(groups, async (group) => {
    const paths = group.flatMap((subject) => subject.paths);
    const sandbox = new Sandbox(now, paths);
    const earlierSandbox = before && new Sandbox(before, paths);
    try {
      for (const subject of group) {
        if (signal?.aborted) return;
        // A target that the other revision lacks has nothing to be compared with, and is tried alone.
        const isCompared = earlierSandbox && await existsIn(earlierSandbox, subject);
        const judge = isCompared
          ? changeJudge(sandbox, earlierSandbox)
          : symptomJudge(sandbox, subject);
        const exploration = await explore(subject, judge, { seed, effort, signal });
        explored.set(subject, exploration);
        trials += exploration.trialCount;
        onProgress?.({ tried: explored.size, total: subjects.length, trials });
      }
    } finally {
      await Promise.all([sandbox.stop(), earlierSandbox?.stop()]);
    }
  }, signal);
  // The groups end in any order, and the report must have one.
  const inOrder = subjects.filter((subject) => explored.has(subject));
  return new Map(inOrder.map((subject) => [subject, explored.get(subject)!]));
}

async function existsIn(sandbox: Sandbox, subject: Subject): Promise<boolean> {
  const [start] = subject.starts();
  if (!start) return false;
  const [{ ending, error }] = await sandbox.run([start.call]);
  // A method that is missing shows as an error in the call itself, outside any of the project's files.
  const isMissingMethod = error?.url === undefined &&
    / is not a function$/.test(error?.message ?? "");
  return ending !== "unavailable" && !isMissingMethod;
}

function reportOf(
  coverage: CoverageReport,
  explored: Map<Subject, Exploration>,
  confirmed: ConfirmedFinding[],
  accepted: ConfirmedFinding[],
  { seed = 1, against }: TryOptions,
): TrialReport {
  const entries = [...explored];
  const not_tried = entries.flatMap(([subject, { obstacle }]) => {
    const unsupplied = subject instanceof WrittenSubject ? [...subject.unsupplied] : [];
    const reason = obstacle && unsupplied.length > 0
      ? `its contract gives no value for ${unsupplied.join(", ")}`
      : obstacle;
    return reason === undefined ? [] : [{ target: subject.target, reason }];
  });
  return {
    ...documentHeader("trial"),
    seed,
    against,
    tests_passed: coverage.tests_passed,
    target_count: entries.length - not_tried.length,
    trial_count: entries.reduce((sum, [, { trialCount }]) => sum + trialCount, 0),
    findings: confirmed.map(({ finding }) => finding),
    accepted: accepted.map(({ finding }) => finding.id),
    not_tried,
    cut_short: entries.filter(([, { isCutShort }]) => isCutShort).map(([{ target }]) => target),
  };
}
