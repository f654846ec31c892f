// Works out the command line of `deno test`: the user's arguments, with our preload added.

import { basename, dirname, resolve } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { cacheFolder, stateFolder } from "../../host/cache.ts";
import { childModulePath } from "../../host/child_modules.ts";
import { type Config, Configs, readConfig } from "../../host/config.ts";
import { findDeno, programsOfDeno } from "../../host/deno.ts";
import type { Resolution } from "../../host/module_graph.ts";
import { urlOf } from "../../host/paths.ts";
import { RunFolder } from "../../host/run_folder.ts";
import type { SuiteOptions } from "../runner.ts";
import { requireExpectedInternals } from "./check_internals.ts";
import type { DenoArgs } from "./deno_args.ts";
import { preloadFlag, type PreloadOptions } from "./isolate/protocol.ts";
import { divertLineCoverage, type LineCoverage, lineCoverageOf } from "./line_coverage.ts";
import { TestPermissions } from "./permissions.ts";
import { withStackRoom } from "./stack_room.ts";

export interface Launch {
  /** The arguments of `deno`. */
  args: string[];
  folder: RunFolder;
  /** The name of the folder that holds the preload and the prober. It has a hash in it. */
  ownFolderName: string;
  /** Those of the user's flags that decide how imports resolve, with absolute paths. */
  givenResolutionFlags: string[];
  /** How the tests' imports resolve. */
  resolution: Resolution;
  /** Present when line coverage is on. */
  lineCoverage?: LineCoverage;
}

export async function prepareLaunch(args: DenoArgs, { cwd, root }: SuiteOptions): Promise<Launch> {
  findDeno();
  if (args.has("--watch")) {
    fail("usage", "deno test --watch never ends, so it gives no report.", {
      remedy: "Use specproof test --watch.",
    });
  }
  const configs = await configsOfTests(args, cwd);
  const permissions = new TestPermissions(args, cwd, configs);
  await requireExpectedInternals(root);
  await childModulePath("prober", root);
  const preloadPath = await childModulePath("preload", root);

  const folder = new RunFolder(homeOfRunFolder(permissions, root));
  const granted = permissions.grant(folder.path);
  const lineCoverage = lineCoverageOf(args, cwd, folder.path, configs);
  const finalArgs = lineCoverage ? divertLineCoverage(granted.args, lineCoverage) : granted.args;
  const options: PreloadOptions = {
    folder: folder.path,
    planPath: folder.plan.path,
    revoke: granted.added,
    denoPrograms: programsOfDeno(),
  };
  const givenResolutionFlags = resolutionFlagsOf(args, cwd);
  // Our helpers run in another folder, so they are told which configuration Deno would find.
  const foundConfigFlags = args.has("--config")
    ? []
    : configs.slice(0, 1).map(({ path }) => `--config=${path}`);
  return {
    // Our preload is first, so that the user's own preloads load their imports through the hook.
    args: ["test", preloadFlag(urlOf(preloadPath), options), ...withStackRoom(finalArgs).all],
    folder,
    ownFolderName: basename(dirname(preloadPath)),
    givenResolutionFlags,
    resolution: { root, flags: [...foundConfigFlags, ...givenResolutionFlags] },
    lineCoverage,
  };
}

async function configsOfTests(args: DenoArgs, cwd: string): Promise<Config[]> {
  const named = args.value("--config");
  if (named) return [await readConfig(resolve(cwd, named))];
  return args.has("--no-config") ? [] : await new Configs().for(cwd);
}

export function resolutionFlagsOf(args: DenoArgs, cwd: string): string[] {
  const flags: string[] = [];
  const config = args.value("--config");
  if (config) flags.push(`--config=${resolve(cwd, config)}`);
  else if (args.has("--no-config")) flags.push("--no-config");

  const importMap = args.value("--import-map");
  if (importMap) {
    // A scheme has two letters or more, which tells it from a Windows drive.
    const isUrl = /^\w{2,}:/.test(importMap);
    flags.push(`--import-map=${isUrl ? importMap : resolve(cwd, importMap)}`);
  }
  return flags;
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
