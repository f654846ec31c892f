// Probes shift the offsets in V8's coverage profiles. So Deno is told to write the profiles to the
// run folder, and only corrected ones reach the user's coverage folder.

import { join, resolve } from "node:path";
import { runQuietly, runVisibly } from "../../host/child_process.ts";
import { environment } from "../../host/environment.ts";
import {
  createFolder,
  namesInFolder,
  readTextLeniently,
  removeFile,
  writeText,
} from "../../host/files.ts";
import type { Resolution } from "../../host/module_graph.ts";
import type { SuiteOptions } from "../runner.ts";
import type { ProbedModule } from "./isolate/protocol.ts";
import type { Isolate } from "./isolates.ts";
import type { TestArgs } from "./test_args.ts";

interface ProfileRange {
  startOffset: number;
  endOffset: number;
}

/** What V8 counted in one module. The first range of the first function is the whole module. */
interface CoverageProfile {
  url: string;
  functions: { ranges: ProfileRange[] }[];
}

const PROFILE_NAME = /^[0-9a-f-]{36}\.json$/;

/** The line coverage that the user asked for. */
export interface LineCoverage {
  /** Where Deno writes the profiles, and where they belong. */
  scratch: string;
  destination: string;
  clean: boolean;
  rawDataOnly: boolean;
  threshold?: string;
}

/** Returns undefined if line coverage is off. */
export function lineCoverageOf(
  args: TestArgs,
  cwd: string,
  runFolder: string,
): LineCoverage | undefined {
  const fromEnvironment = environment("DENO_COVERAGE_DIR");
  if (!args.has("--coverage") && !fromEnvironment) return undefined;
  return {
    scratch: join(runFolder, "coverage"),
    destination: resolve(cwd, args.uses("--coverage")[0] || fromEnvironment || "coverage"),
    clean: args.has("--clean"),
    rawDataOnly: args.has("--coverage-raw-data-only"),
    threshold: args.value("--coverage-threshold"),
  };
}

/** The arguments with which `deno test` writes raw profiles to the run folder, and reports nothing. */
export function divertLineCoverage(args: TestArgs, { scratch }: LineCoverage): TestArgs {
  return args
    .without("--coverage", "--coverage-raw-data-only", "--clean")
    .withoutFlagAndValue("--coverage-threshold")
    .with(`--coverage=${scratch}`, "--coverage-raw-data-only");
}

/** Gives the output that `deno test` would have given. Returns false if a threshold was missed. */
export async function reportLineCoverage(
  { lineCoverage, ownFolderName, resolution }: {
    lineCoverage?: LineCoverage;
    ownFolderName: string;
    resolution: Resolution;
  },
  isolates: Isolate[],
  options: SuiteOptions,
): Promise<boolean> {
  if (!lineCoverage) return true;
  const probed = new Map(
    isolates.flatMap(({ record }) => record?.probed ?? []).map((module) => [module.url, module]),
  );
  if (deliverProfiles(lineCoverage, probed, ownFolderName) === 0) return true;

  // Reports need the transpiled text, and a module that came through the hook left none behind.
  if (probed.size > 0) await runQuietly(["cache", ...resolution.flags, ...probed.keys()], options);
  const { destination, threshold, rawDataOnly } = lineCoverage;
  if (rawDataOnly) return true;
  const denoCoverage = (...flags: string[]): ReturnType<typeof runVisibly> =>
    runVisibly(["coverage", ...flags, destination], options);
  const summary = await (threshold ? denoCoverage(`--threshold=${threshold}`) : denoCoverage());
  await denoCoverage("--lcov", `--output=${join(destination, "lcov.info")}`);
  await denoCoverage("--html");
  // Without a threshold, deno test does not fail on a report that cannot be made.
  return !threshold || summary === "succeeded";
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
    const isProbed = module && module.probedLength === profile.functions[0]?.ranges[0].endOffset;
    const corrected = isProbed ? withoutProbes(profile, module) : profile;
    writeText(join(destination, name), JSON.stringify(corrected));
    count++;
  }
  return count;
}

function profileNames(folder: string): string[] {
  return namesInFolder(folder).filter((name) => PROFILE_NAME.test(name));
}

function withoutProbes(profile: CoverageProfile, module: ProbedModule): CoverageProfile {
  const functions = profile.functions.map((entry) => {
    const ranges = entry.ranges.map((range) => ({
      ...range,
      startOffset: plainOffset(range.startOffset, module),
      endOffset: plainOffset(range.endOffset, module),
    }));
    // The first range is the function. Another that shrinks to nothing was a branch of the probe.
    const kept = ranges.filter((range, index) =>
      index === 0 || range.startOffset < range.endOffset
    );
    return { ...entry, ranges: kept };
  });
  return { ...profile, functions };
}

/** Where an offset of the probed text is in the plain text. One inside a probe goes to its start. */
function plainOffset(probedOffset: number, { splices, plainLength }: ProbedModule): number {
  let offset = probedOffset;
  for (const [start, length] of splices) {
    if (offset > start) offset = Math.max(start, offset - length);
  }
  return Math.min(offset, plainLength);
}
