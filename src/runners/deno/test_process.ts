import { join } from "node:path";
import type { ContractForm } from "../../contract/form.ts";
import { fail } from "../../diagnostics/error.ts";
import { cacheFolder, makeScratchFolder, materialize, stateFolder } from "../../host/cache.ts";
import { Configs, readConfig } from "../../host/config.ts";
import { findDeno, killWithParent, runQuietly, type Runtime, stop } from "../../host/deno.ts";
import { PRELOAD } from "../../host/embedded/preload.ts";
import { PROBER } from "../../host/embedded/prober.ts";
import { withPath, writeAll } from "../../host/files.ts";
import { urlOf } from "../../host/urls.ts";
import {
  type EarlyHit,
  type IsolateRecord,
  PLAN_FILE,
  type PreloadOptions,
  RECORD_PREFIX,
  type RunIndex,
} from "./isolate/protocol.ts";
import { deliverProfiles, divertLineCoverage, type LineCoverage } from "./line_coverage.ts";
import { Permissions } from "./permissions.ts";
import { TestArgs } from "./test_args.ts";

export interface TestProcessOptions {
  cwd: string;
  root: string;
  args: readonly string[];
  /** Keeps standard output free for a JSON document. */
  outputToStderr?: boolean;
  signal?: AbortSignal;
}

/** One test file's isolate. It has no record when it crashed or was stopped. */
export interface Isolate {
  url?: string;
  record?: IsolateRecord;
  /** Those that no record includes. */
  earlyHits: EarlyHit[];
}

/** A `deno test` that starts at once, and whose isolates wait for `release`. */
export class TestProcess {
  readonly deno: Runtime = findDeno();
  /** Private to this run. */
  readonly folder: string;
  /** The flags with which a helper resolves imports as the tests do. */
  readonly resolutionFlags: string[];
  readonly #options: TestProcessOptions;
  readonly #planFile: Deno.FsFile;
  readonly #lineCoverage?: LineCoverage;
  readonly #released = Promise.withResolvers<void>();
  readonly #status: Promise<Deno.CommandStatus>;

  constructor(options: TestProcessOptions) {
    const { cwd, root } = this.#options = options;
    const args = new TestArgs(options.args);
    if (args.has("--watch")) {
      fail("usage", "deno test --watch never ends, so it gives no report.", {
        remedy: "Use specproof test --watch.",
      });
    }
    const configPath = args.configPath(cwd);
    const configs = configPath
      ? [readConfig(configPath)]
      : args.has("--no-config")
      ? []
      : new Configs().for(cwd);
    const flags = args.resolutionFlags(cwd);
    this.resolutionFlags = configs.length > 0 && !configPath
      ? [`--config=${configs[0].path}`, ...flags]
      : flags;

    materialize(PROBER, root);
    const preload = urlOf(materialize(PRELOAD, root));
    const permissions = new Permissions(args, cwd, configs);
    const home =
      [cacheFolder, stateFolder].find((folderOf) => !permissions.deniesInside(folderOf(root)))?.(
        root,
      ) ??
        fail("usage", "The tests' deny flags cover both SpecProof's cache and the project.", {
          remedy: "Set SPECPROOF_CACHE to a folder that is not denied.",
        });
    const folder = this.folder = makeScratchFolder(home);
    this.#planFile = Deno.openSync(join(folder, PLAN_FILE), { createNew: true, write: true });
    this.#planFile.lockSync(true);

    const invitation: PreloadOptions = { folder, revoke: permissions.grant(folder) };
    this.#lineCoverage = divertLineCoverage(args, cwd, folder);
    const query = encodeURIComponent(JSON.stringify(invitation));
    // First, so that the user's own preloads load their imports through the hook.
    const hook = `--preload=${preload.replaceAll(",", "%2C")}?run=${query}`;
    this.#status = this.#run(["test", hook, ...args.flags, ...args.forScripts]);
  }

  /** Hands the isolates their contracts, one list for each module, and lets them go on. */
  release(index: RunIndex, modules: ContractForm[][]): void {
    try {
      const lines = [index, ...modules].map((line) => JSON.stringify(line));
      withPath(this.folder, "write", () => writeAll(this.#planFile, lines.join("\n")));
    } finally {
      this.#planFile.close();
      this.#released.resolve();
    }
  }

  /** Waits for the tests. `passed` is null when a signal or an exit cut them short. */
  async finish(): Promise<{ passed: boolean | null; isolates: Isolate[] }> {
    const { success, signal } = await this.#status;
    const isolates = [...Deno.readDirSync(this.folder)].filter(({ name }) =>
      name.startsWith(RECORD_PREFIX)
    )
      .map(({ name }) => readIsolate(join(this.folder, name)));
    if (signal || this.#options.signal?.aborted) return { passed: null, isolates };
    const passed = await this.#reportLineCoverage(isolates) && success;
    return {
      passed: passed && isolates.some(({ record }) => record?.exited) ? null : passed,
      isolates,
    };
  }

  async dispose(): Promise<void> {
    await this.#status.catch(() => {});
    Deno.removeSync(this.folder, { recursive: true });
  }

  async #reportLineCoverage(isolates: Isolate[]): Promise<boolean> {
    const coverage = this.#lineCoverage;
    if (!coverage) return true;
    const probed = isolates.flatMap(({ record }) => record?.probed ?? []);
    if (
      !deliverProfiles(
        coverage,
        probed,
        (url) => url.includes(PRELOAD.name) || url.endsWith(PROBER.name),
      )
    ) return true;
    // Reports need the transpiled text, and a module that came through the hook left none behind.
    const urls = new Set(probed.map(({ url }) => url));
    if (urls.size > 0) {
      await runQuietly(this.deno, ["cache", ...this.resolutionFlags, ...urls], this.#options);
    }
    let isMet = true;
    for (const command of coverage.commands) {
      const { success } = await this.#run(command);
      // Without a threshold, deno test does not fail on a report that cannot be made.
      if (command.some((flag) => flag.startsWith("--threshold"))) isMet = success;
    }
    return isMet;
  }

  async #run(args: string[]): Promise<Deno.CommandStatus> {
    const { cwd, outputToStderr, signal } = this.#options;
    const child = new Deno.Command(this.deno.path, {
      args,
      cwd,
      stdout: outputToStderr ? "piped" : "inherit",
    }).spawn();
    const end = (): void => stop(child, "SIGTERM");
    signal?.addEventListener("abort", end);
    // Until the release, isolates see for themselves when the command has gone.
    const tethered = Promise.race([this.#released.promise, child.status]).then(() =>
      killWithParent(child, this.deno, 0)
    );
    try {
      if (outputToStderr) { for await (const chunk of child.stdout) writeAll(Deno.stderr, chunk); }
      return await child.status;
    } finally {
      end();
      await tethered;
      signal?.removeEventListener("abort", end);
    }
  }
}

function readIsolate(path: string): Isolate {
  // What follows the last line end is empty, unless a write was cut short.
  const [first, ...lines] = Deno.readTextFileSync(path).split("\n").slice(0, -1);
  const last = lines.findLastIndex((line) => line.startsWith("{"));
  return {
    url: first && JSON.parse(first),
    record: last < 0 ? undefined : JSON.parse(lines[last]),
    earlyHits: lines.slice(last + 1).map((line) => JSON.parse(line)),
  };
}
