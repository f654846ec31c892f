// Probes shift the offsets in V8's coverage profiles. So Deno is told to write the profiles to the
// run folder, and only corrected ones reach the user's coverage folder.

import { join, resolve } from "node:path";
import { runQuietly, runVisibly } from "../../host/child_process.ts";
import type { Config } from "../../host/config.ts";
import { environment } from "../../host/environment.ts";
import {
  createFolder,
  isFile,
  namesInFolder,
  readTextLeniently,
  removeFile,
  writeText,
} from "../../host/files.ts";
import type { Resolution } from "../../host/module_graph.ts";
import { type CoverageProfile, withoutProbes } from "../probing/coverage_profile.ts";
import type { ProbedModule } from "../probing/instrumenter.ts";
import type { SuiteOptions } from "../runner.ts";
import type { DenoArgs } from "./deno_args.ts";

const PROFILE_NAME = /^[0-9a-f-]{36}\.json$/;

/** The line coverage that the user asked for. */
export interface LineCoverage {
  /** Where Deno writes the profiles, and where they belong. */
  scratch: string;
  destination: string;
  clean: boolean;
  rawDataOnly: boolean;
  threshold?: string;
  /** Where flags choose the configuration, what `deno coverage` needs of it. It has no such flags. */
  chosenSettings?: Config["fields"];
}

/** Returns undefined if line coverage is off. */
export function lineCoverageOf(
  args: DenoArgs,
  cwd: string,
  runFolder: string,
  configs: Config[],
): LineCoverage | undefined {
  const fromEnvironment = environment("DENO_COVERAGE_DIR");
  if (!args.has("--coverage") && !fromEnvironment) return undefined;
  const threshold = args.value("--coverage-threshold");
  // Deno refuses such a threshold before it runs anything, and must get to do so.
  const isValid = threshold === undefined || (/^\d+$/.test(threshold) && Number(threshold) <= 100);
  if (!isValid) return undefined;
  const { coverage, compilerOptions } = configs[0]?.fields ?? {};
  const isChosen = args.has("--config") || args.has("--no-config");
  return {
    scratch: join(runFolder, "coverage"),
    destination: resolve(cwd, args.value("--coverage") || fromEnvironment || "coverage"),
    clean: args.has("--clean"),
    rawDataOnly: args.has("--coverage-raw-data-only"),
    threshold,
    chosenSettings: isChosen ? { coverage, compilerOptions } : undefined,
  };
}

/** The arguments with which `deno test` writes raw profiles to the run folder, and reports nothing. */
export function divertLineCoverage(args: DenoArgs, { scratch }: LineCoverage): DenoArgs {
  return args
    .without("--coverage", "--coverage-raw-data-only", "--clean", "--coverage-threshold")
    .with(`--coverage=${scratch}`, "--coverage-raw-data-only");
}

/** Gives the output that `deno test` would have given. `probed` has the modules that ran with probes, by URL. Returns false if a threshold was missed. */
export async function reportLineCoverage(
  { lineCoverage, ownFolderName, resolution }: {
    lineCoverage?: LineCoverage;
    ownFolderName: string;
    resolution: Resolution;
  },
  probed: Map<string, ProbedModule>,
  options: SuiteOptions,
): Promise<boolean> {
  if (!lineCoverage) return true;
  if (deliverProfiles(lineCoverage, probed, ownFolderName) === 0) return true;

  // Reports need the transpiled text, and a module that came through the hook left none behind.
  if (probed.size > 0) await runQuietly(["cache", ...resolution.flags, ...probed.keys()], options);
  return lineCoverage.rawDataOnly || await writeReports(lineCoverage, options);
}

/** Returns false if a threshold was missed, whether a flag or deno.json sets it. */
async function writeReports(lineCoverage: LineCoverage, options: SuiteOptions): Promise<boolean> {
  const { scratch, destination, threshold, chosenSettings } = lineCoverage;
  if (chosenSettings) writeText(join(scratch, "deno.json"), JSON.stringify(chosenSettings));
  const place = { ...options, cwd: chosenSettings ? scratch : options.cwd };
  const thresholdFlags = threshold ? [`--threshold=${threshold}`] : [];
  const command = (
    ...flags: string[]
  ): string[] => ["coverage", ...thresholdFlags, ...flags, destination];

  const summary = await runVisibly(command(), place);
  // After a failure, each further command would print the same error again.
  const run = summary === "succeeded" ? runVisibly : runQuietly;
  const lcovPath = join(destination, "lcov.info");
  if (isFile(lcovPath)) removeFile(lcovPath);
  await run(command("--lcov", `--output=${lcovPath}`), place);
  await run(command("--html"), place);
  // The summary also fails when no file is covered, and `deno test` lets that pass.
  const hasCoveredFiles = isFile(lcovPath) && readTextLeniently(lcovPath) !== "";
  return summary === "succeeded" || !hasCoveredFiles;
}

/** Writes the corrected profiles of the user's modules, and returns how many there were. */
function deliverProfiles(
  { scratch, destination, clean }: LineCoverage,
  probed: Map<string, ProbedModule>,
  ownFolderName: string,
): number {
  createFolder(destination);
  if (clean) {
    for (const name of profileNames(destination)) removeFile(join(destination, name));
  }
  let count = 0;
  for (const name of profileNames(scratch)) {
    const profile: CoverageProfile = JSON.parse(readTextLeniently(join(scratch, name)));
    if (profile.url.includes(`/${ownFolderName}/`)) continue;
    const module = probed.get(profile.url);
    // A Worker or a child process runs the same module without probes, and so at another length.
    const isProbed = module &&
      module.probedCode.length === profile.functions[0]?.ranges[0].endOffset;
    const corrected = isProbed ? withoutProbes(profile, module) : profile;
    writeText(join(destination, name), JSON.stringify(corrected));
    count++;
  }
  return count;
}

function profileNames(folder: string): string[] {
  return namesInFolder(folder).filter((name) => PROFILE_NAME.test(name));
}
