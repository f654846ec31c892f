// Runs `deno test` with a preload. The preload, in isolate/, probes the targets as their modules load.

import { type Diagnostic, diagnostic } from "../../diagnostics/error.ts";
import { compareText } from "../../diagnostics/text.ts";
import { runVisibly } from "../../host/child_process.ts";
import { findDeno } from "../../host/deno.ts";
import type { Criterion } from "../../plan/criteria.ts";
import type { Runner, StartedSuite, SuiteOptions, SuiteResult, TargetModules } from "../runner.ts";
import { findBlindSpots } from "./blind_spots.ts";
import { type Isolate, readIsolate } from "./isolates.ts";
import { type Launch, prepareLaunch } from "./launch.ts";
import { reportLineCoverage } from "./line_coverage.ts";
import { TestArgs } from "./test_args.ts";
import { indexRun, readTestGraph, type TestGraph } from "./test_graph.ts";

/** With one of these, `deno test` succeeds although it runs no test file. */
const FLAGS_THAT_RUN_NOTHING = ["--no-run", "--help", "-h"];

export const DENO_RUNNER: Runner = {
  describe: (args) => ({
    runtime: { name: "deno", version: "" },
    filter: TestArgs.parse(args).value("--filter") ?? null,
    window: "deno_test_run",
  }),
  start: async (options) => new DenoSuite(await prepareLaunch(options), options),
};

class DenoSuite implements StartedSuite {
  readonly resolutionFlags: string[];
  readonly #launch: Launch;
  readonly #options: SuiteOptions;
  readonly #args: TestArgs;
  readonly #released = Promise.withResolvers<void>();
  readonly #ending: ReturnType<typeof runVisibly>;
  readonly #testGraph: Promise<TestGraph>;
  #modules: TargetModules = new Map();

  constructor(launch: Launch, options: SuiteOptions) {
    this.#launch = launch;
    this.#options = options;
    this.#args = TestArgs.parse(options.args);
    this.resolutionFlags = this.#args.resolutionFlags(options.cwd);
    this.#ending = runVisibly(launch.args, { ...options, watchAfter: this.#released.promise });
    this.#testGraph = readTestGraph(options, launch.resolution);
  }

  async release(modules: TargetModules, criterion: Criterion): Promise<void> {
    this.#modules = modules;
    const index = await indexRun(await this.#testGraph, [...modules.keys()], criterion);
    const forms = [...modules.values()].map((contracts) => contracts.map(({ form }) => form));
    this.#launch.folder.plan.publish(
      [index, ...forms].map((line) => JSON.stringify(line)).join("\n"),
    );
    this.#released.resolve();
  }

  async finish(): Promise<SuiteResult> {
    const ending = await this.#ending;
    const isolates = this.#launch.folder.readRecordFiles().map(readIsolate)
      .sort((a, b) => compareText(a.url ?? "", b.url ?? ""));
    const { passed, reason } = await this.#verdict(ending, isolates);
    return {
      passed,
      runtime: { name: "deno", version: findDeno().version },
      testFiles: isolates.flatMap(({ url, record, earlyHits }) => {
        if (url === undefined) return [];
        return { url, matches: record?.matches ?? [], tallies: record?.tallies ?? [], earlyHits };
      }),
      blindSpots: [
        ...reason ? [{ reason, modules: "all" as const }] : [],
        ...await findBlindSpots(isolates, this.#modules, this.#launch.resolution),
      ],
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
    isolates: Isolate[],
  ): Promise<{ passed: boolean | null; reason?: Diagnostic }> {
    const interrupted = {
      passed: null,
      reason: diagnostic("run_interrupted", "The tests were stopped before their end."),
    };
    if (ending === "killed" || this.#options.signal?.aborted) return interrupted;

    const meetsThreshold = await reportLineCoverage(this.#launch, isolates, this.#options);
    const passed = ending === "succeeded" && meetsThreshold;
    // Deno.exit(0) in a test ends the run early, and looks like success.
    if (passed && isolates.some(({ record }) => record?.exited)) return interrupted;

    const ranNothing = !passed || FLAGS_THAT_RUN_NOTHING.some((flag) => this.#args.has(flag));
    if (isolates.length > 0 || !ranNothing) return { passed };
    return {
      passed: passed ? null : false,
      reason: diagnostic("tests_not_run", "No test file ran."),
    };
  }
}
