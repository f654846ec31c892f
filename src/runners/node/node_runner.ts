// Runs the project's own Vitest, Jest or `node --test` on the project's own Node. One preload, in
// inside/, reaches every process through NODE_OPTIONS, and adapts to the runner that it finds itself in.

import { join } from "node:path";
import { type Diagnostic, diagnostic } from "../../diagnostics/error.ts";
import { compareText, quote } from "../../diagnostics/text.ts";
import { cacheFolder } from "../../host/cache.ts";
import { childModulePath, childModuleText } from "../../host/child_modules.ts";
import { runVisibly } from "../../host/child_process.ts";
import { environment } from "../../host/environment.ts";
import { writeText } from "../../host/files.ts";
import { flagsOfNodeProject, requireNodeVersion } from "../../host/node.ts";
import { displayUrl } from "../../host/paths.ts";
import { RunFolder } from "../../host/run_folder.ts";
import { printError } from "../../host/terminal.ts";
import type { Criterion } from "../../plan/criteria.ts";
import type { RunnerChoice } from "../choose_runner.ts";
import { findBlindSpots } from "../probing/blind_spots.ts";
import type { ProbedModule } from "../probing/instrumenter.ts";
import { planFileParts } from "../probing/plan_file.ts";
import { matchesOf, probedModules } from "../probing/probed_modules.ts";
import { type ProcessLog, readLog, testFileResults } from "../probing/process_logs.ts";
import type {
  BlindSpot,
  Runner,
  StartedSuite,
  SuiteOptions,
  SuiteResult,
  TargetModules,
} from "../runner.ts";
import type { NodePreloadOptions } from "./inside/observer.ts";
import { commandOf, type NodeCommand, storedNodeArguments } from "./node_args.ts";
import { withUrlsInStacks } from "./stack_urls.ts";

export function nodeRunner(choice: RunnerChoice): Runner {
  return {
    describe(given, cwd) {
      const stored = storedNodeArguments([...choice.scriptArgs, ...given], cwd);
      const filterFlag = stored.find((argument) => argument.startsWith("--filter="));
      const filter = filterFlag?.slice("--filter=".length) ?? null;
      return {
        runtime: { name: "node", version: "", runner: choice.name },
        arguments: stored,
        filter,
        window: "test_run",
      };
    },
    async start(options) {
      const [version, command] = await Promise.all([
        requireNodeVersion(),
        commandOf(choice, options.args, options),
      ]);
      printError(`Testing with ${command.title} on Node ${version}, ${choice.reason}.`);
      return new NodeSuite(choice, command, version, options);
    },
  };
}

class NodeSuite implements StartedSuite {
  readonly resolutionFlags = [];
  readonly #folder: RunFolder;
  #modules: TargetModules = new Map();
  #probed = new Map<string, ProbedModule>();
  #ending?: ReturnType<typeof runVisibly>;

  constructor(
    readonly choice: RunnerChoice,
    readonly command: NodeCommand,
    readonly version: string,
    readonly options: SuiteOptions,
  ) {
    this.#folder = new RunFolder(cacheFolder(options.root));
  }

  /** Node cannot wait on a lock, so the tests start only now. */
  async release(modules: TargetModules, criterion: Criterion): Promise<void> {
    const { root } = this.options;
    this.#modules = modules;
    // With no target, the contracts did not load, and then no test runs under any runner.
    if (modules.size === 0) return;
    this.#probed = await probedModules(modules, { root, flags: [] }, "as written");
    this.#folder.plan.publish(planFileParts({
      criterion,
      modules: [...modules].map(([path, contracts]) => ({
        paths: [path],
        contracts,
        probed: this.#probed.get(path),
      })),
      plainTestFiles: {},
      sessionScript: await childModuleText("session", root),
    }));
    const settings: NodePreloadOptions = {
      runner: this.choice.name,
      folder: this.#folder.path,
      planPath: this.#folder.plan.path,
    };
    const preload = join(this.#folder.path, "specproof_preload.cjs");
    const bundle = await childModulePath("node_preload", root);
    writeText(preload, `require(${quote(bundle)}).startPreload(${JSON.stringify(settings)});\n`);
    const { scriptEnv } = this.choice;
    const usersOptions = scriptEnv.NODE_OPTIONS ?? environment("NODE_OPTIONS") ?? "";
    // Ours is first, so that the hooks of a loader such as tsx get the probed text from it.
    const NODE_OPTIONS = `--require ${quote(preload)} ${usersOptions}`.trim();
    this.#ending = runVisibly(this.command.args, {
      ...this.options,
      program: "node",
      env: { ...scriptEnv, NODE_OPTIONS, SPECPROOF_TEST_FILE: "" },
      scratchFolder: this.#folder.path,
    });
  }

  async finish(): Promise<SuiteResult> {
    const { root, signal } = this.options;
    const ending = await this.#ending;
    const logs = this.#folder.readLogFiles().map(readLog).sort((a, b) =>
      compareText(a.testFile ?? "", b.testFile ?? "")
    );
    const isInterrupted = ending === "killed" || Boolean(signal?.aborted);
    const reasons: Diagnostic[] = [];
    if (isInterrupted) {
      reasons.push(diagnostic("run_interrupted", "The tests were stopped before their end."));
    } else if (ending) {
      reasons.push(...this.#reasonsIn(logs, ending === "succeeded"));
    }
    const blindSpots: BlindSpot[] = [
      ...reasons.map((reason) => ({ reason, modules: "all" as const })),
      ...logs.flatMap(({ unseenPools }) => unseenPools).map((pool) => ({
        reason: diagnostic(
          "pool_not_observed",
          `Some tests ran in ${pool}, where calls cannot be seen.`,
        ),
        modules: [...this.#modules.keys()],
      })),
      ...await findBlindSpots(logs, this.#modules, {
        root,
        flags: await flagsOfNodeProject(root),
      }),
    ];
    return {
      passed: isInterrupted || !ending ? null : ending === "succeeded",
      runtime: { name: "node", version: this.version, runner: this.choice.name },
      matches: matchesOf(this.#probed, this.#modules),
      testFiles: testFileResults(logs).map(withUrlsInStacks),
      blindSpots,
    };
  }

  async dispose(): Promise<void> {
    this.#folder.plan.unlock();
    await this.#ending?.catch(() => {});
    this.#folder.remove();
  }

  /** Why the run as a whole proves no absence. */
  #reasonsIn(logs: ProcessLog[], hasSucceeded: boolean): Diagnostic[] {
    const unfinished = logs.flatMap((log) => log.unfinishedFiles).map((url) =>
      displayUrl(this.options.root, url)
    );
    if (unfinished.length > 0) {
      return unfinished.map((path) =>
        diagnostic("test_file_unfinished", `${path} did not run to its end.`, { path })
      );
    }
    const hasRunTests = logs.some(({ testFile, unseenPools }) =>
      testFile !== undefined || unseenPools.length > 0
    );
    if (hasRunTests) return [];
    const how = hasSucceeded ? "ran no test file that could be observed" : "ran no test file";
    return [diagnostic("tests_not_run", `${this.command.title} ${how}.`)];
  }
}
