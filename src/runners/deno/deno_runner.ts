// Runs `deno test` with a preload. The preload, in isolate/, swaps each target module for its probed code.

import { type Diagnostic, diagnostic } from "../../diagnostics/error.ts";
import { compareText } from "../../diagnostics/text.ts";
import { childModuleText } from "../../host/child_modules.ts";
import { runVisibly } from "../../host/child_process.ts";
import { findDeno } from "../../host/deno.ts";
import { readBytes, realPath } from "../../host/files.ts";
import { pathOf } from "../../host/paths.ts";
import type { Criterion } from "../../plan/criteria.ts";
import type { ProbedModule } from "../probing/instrumenter.ts";
import { planFileParts, type PlannedModule } from "../probing/plan_file.ts";
import { type ProcessLog, readLog, testFileResults } from "../probing/process_logs.ts";
import type { Runner, StartedSuite, SuiteOptions, SuiteResult, TargetModules } from "../runner.ts";
import { findBlindSpots } from "../probing/blind_spots.ts";
import { DenoArgs } from "./deno_args.ts";
import { type Launch, prepareLaunch } from "./launch.ts";
import { reportLineCoverage } from "./line_coverage.ts";
import { forgetProbedModule, matchesOf, probedModules } from "../probing/probed_modules.ts";
import { storedArguments } from "./stored_arguments.ts";
import { plainTestFiles, readTestGraph, type TestGraph } from "./test_graph.ts";

/** With one of these, `deno test` succeeds although it runs no test file. */
const FLAGS_THAT_RUN_NOTHING = ["--no-run", "--help"];

export const DENO_RUNNER: Runner = {
  describe(given, cwd) {
    const args = DenoArgs.parse(given);
    return {
      runtime: { name: "deno", version: "" },
      arguments: storedArguments(args, cwd),
      filter: args.value("--filter") ?? null,
      window: "deno_test_run",
    };
  },
  async start(options) {
    const args = DenoArgs.parse(options.args);
    return new DenoSuite(await prepareLaunch(args, options), args, options);
  },
};

class DenoSuite implements StartedSuite {
  readonly resolutionFlags: string[];
  readonly #launch: Launch;
  readonly #options: SuiteOptions;
  readonly #args: DenoArgs;
  readonly #released = Promise.withResolvers<void>();
  readonly #ending: ReturnType<typeof runVisibly>;
  readonly #testGraph: Promise<TestGraph>;
  #modules: TargetModules = new Map();
  #probed = new Map<string, ProbedModule>();

  constructor(launch: Launch, args: DenoArgs, options: SuiteOptions) {
    this.#launch = launch;
    this.#options = options;
    this.#args = args;
    this.resolutionFlags = launch.givenResolutionFlags;
    this.#ending = runVisibly(launch.args, {
      ...options,
      watchAfter: this.#released.promise,
      scratchFolder: launch.folder.path,
    });
    this.#testGraph = readTestGraph(args, options.cwd, launch.resolution);
  }

  async release(modules: TargetModules, criterion: Criterion): Promise<void> {
    this.#modules = modules;
    this.#probed = await probedModules(modules, this.#launch.resolution, "transpiled");
    const testGraph = await this.#testGraph;
    this.#launch.folder.plan.publish(planFileParts({
      criterion,
      modules: this.#plannedModules(testGraph),
      plainTestFiles: plainTestFiles(testGraph, modules),
      sessionScript: await childModuleText("session", this.#options.root),
    }));
    this.#released.resolve();
  }

  #plannedModules({ graph, reach }: TestGraph): PlannedModule[] {
    // A link gives a module a second path.
    const urlsByFile = Map.groupBy(reach.realPaths.keys(), (url) => reach.realPaths.get(url));
    const dataFiles = new Set(graph.importedAsData.map((url) => reach.realPaths.get(url)));
    return [...this.#modules].map(([path, contracts]) => ({
      paths: [path, ...(urlsByFile.get(path) ?? []).map((url) => pathOf(url)!)],
      contracts,
      probed: this.#probed.get(path),
      data: dataFiles.has(path) ? readBytes(path) : undefined,
    }));
  }

  async finish(): Promise<SuiteResult> {
    const ending = await this.#ending;
    const logs = this.#launch.folder.readLogFiles().map(readLog)
      .sort((a, b) => compareText(a.testFile ?? "", b.testFile ?? ""));
    const { passed, reason } = await this.#verdict(ending, logs);
    const blindSpots = await findBlindSpots(logs, this.#modules, this.#launch.resolution);
    for (const { reason, modules } of blindSpots) {
      if (reason.code === "module_not_observed") forgetProbedModule(modules[0], this.#options.root);
    }
    return {
      passed,
      runtime: { name: "deno", version: findDeno().version },
      matches: matchesOf(this.#probed, this.#modules),
      testFiles: testFileResults(logs),
      blindSpots: [...reason ? [{ reason, modules: "all" as const }] : [], ...blindSpots],
    };
  }

  async dispose(): Promise<void> {
    // Test files that still wait find an empty plan, and end.
    this.#launch.folder.plan.unlock();
    await this.#ending.catch(() => {});
    this.#launch.folder.remove();
  }

  /** The result of the tests, and the reason if the run as a whole proves no absence. */
  async #verdict(
    ending: Awaited<ReturnType<typeof runVisibly>>,
    logs: ProcessLog[],
  ): Promise<{ passed: boolean | null; reason?: Diagnostic }> {
    const interrupted = {
      passed: null,
      reason: diagnostic("run_interrupted", "The tests were stopped before their end."),
    };
    if (ending === "killed" || this.#options.signal?.aborted) return interrupted;

    const meetsThreshold = await this.#reportLineCoverage(logs);
    const ofTestFiles = logs.filter(({ child }) => child === undefined);
    const passed = ending === "succeeded" && meetsThreshold;
    // Deno.exit(0) in a test ends the run early, and looks like success.
    if (passed && ofTestFiles.some(({ state }) => state === "exited")) return interrupted;

    const ranNothing = !passed || FLAGS_THAT_RUN_NOTHING.some((flag) => this.#args.has(flag));
    if (ofTestFiles.length > 0 || !ranNothing) return { passed };
    return {
      passed: passed ? null : false,
      reason: diagnostic("tests_not_run", "No test file ran."),
    };
  }

  /** Returns false if a threshold was missed. */
  async #reportLineCoverage(logs: ProcessLog[]): Promise<boolean> {
    if (!this.#launch.lineCoverage) return true;
    const urls = new Set(logs.flatMap(({ probed }) => probed));
    const probed = [...urls].map((url) =>
      [url, this.#probed.get(realPath(pathOf(url)!))!] as const
    );
    return await reportLineCoverage(this.#launch, new Map(probed), this.#options);
  }
}
