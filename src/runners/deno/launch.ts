// Works out the command line of `deno test`: the user's arguments, with our preload added.

import { basename, dirname } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { cacheFolder, stateFolder } from "../../host/cache.ts";
import { childModulePath } from "../../host/child_modules.ts";
import { type Config, Configs, readConfig } from "../../host/config.ts";
import { findDeno } from "../../host/deno.ts";
import type { Resolution } from "../../host/module_graph.ts";
import { urlOf } from "../../host/paths.ts";
import { RunFolder } from "../../host/run_folder.ts";
import type { SuiteOptions } from "../runner.ts";
import type { PreloadOptions } from "./isolate/protocol.ts";
import { divertLineCoverage, type LineCoverage, lineCoverageOf } from "./line_coverage.ts";
import { TestPermissions } from "./permissions.ts";
import { TestArgs } from "./test_args.ts";

export interface Launch {
  /** The arguments of `deno`. */
  args: string[];
  folder: RunFolder;
  /** The name of the folder that holds the preload and the prober. It has a hash in it. */
  ownFolderName: string;
  /** How the tests' imports resolve. */
  resolution: Resolution;
  /** Present when line coverage is on. */
  lineCoverage?: LineCoverage;
}

export async function prepareLaunch({ cwd, root, args: given }: SuiteOptions): Promise<Launch> {
  findDeno();
  const args = TestArgs.parse(given);
  if (args.has("--watch")) {
    fail("usage", "deno test --watch never ends, so it gives no report.", {
      remedy: "Use specproof test --watch.",
    });
  }
  const configs = await configsOfTests(args, cwd);
  const permissions = new TestPermissions(args, cwd, configs);
  await childModulePath("prober", root);
  const preloadPath = await childModulePath("preload", root);

  const folder = new RunFolder(homeOfRunFolder(permissions, root));
  const granted = permissions.grant(folder.path);
  const lineCoverage = lineCoverageOf(args, cwd, folder.path);
  const finalArgs = lineCoverage ? divertLineCoverage(granted.args, lineCoverage) : granted.args;
  const options: PreloadOptions = {
    folder: folder.path,
    planPath: folder.plan.path,
    revoke: granted.added,
  };
  return {
    // Our preload is first, so that the user's own preloads load their imports through the hook.
    args: ["test", preloadFlag(urlOf(preloadPath), options), ...finalArgs.all],
    folder,
    ownFolderName: basename(dirname(preloadPath)),
    resolution: { root, flags: resolutionFlagsOf(args, cwd, configs) },
    lineCoverage,
  };
}

async function configsOfTests(args: TestArgs, cwd: string): Promise<Config[]> {
  const named = args.configPath(cwd);
  if (named) return [await readConfig(named)];
  return args.has("--no-config") ? [] : await new Configs().for(cwd);
}

/** The flags name the configuration outright, since our helpers run in another folder. */
function resolutionFlagsOf(args: TestArgs, cwd: string, [nearest]: Config[]): string[] {
  const flags = args.resolutionFlags(cwd);
  return nearest && !args.configPath(cwd) ? [`--config=${nearest.path}`, ...flags] : flags;
}

/** The preload must be able to write to the run folder, so it cannot be in a denied one. */
function homeOfRunFolder(permissions: TestPermissions, root: string): string {
  const cache = cacheFolder(root);
  if (!permissions.denies(cache)) return cache;
  const state = stateFolder(root);
  if (!permissions.denies(state)) return state;
  fail("usage", "The tests' deny flags cover both SpecProof's cache and the project.", {
    remedy: "Set SPECPROOF_CACHE to a folder that is not denied.",
  });
}

function preloadFlag(url: string, options: PreloadOptions): string {
  // A comma would start a second preload.
  return `--preload=${url.replaceAll(",", "%2C")}?run=${
    encodeURIComponent(JSON.stringify(options))
  }`;
}
