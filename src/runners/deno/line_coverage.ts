// Probes shift the offsets in V8's coverage profiles. Deno writes the profiles to the run folder,
// and only corrected ones reach the user's.
import { join, resolve } from "node:path";
import { environment } from "../../host/deno.ts";
import { statOf, withPath } from "../../host/files.ts";
import type { ProbedModule } from "./isolate/protocol.ts";
import type { TestArgs } from "./test_args.ts";

interface Range {
  startOffset: number;
  endOffset: number;
}

interface Profile {
  url: string;
  functions: { ranges: Range[] }[];
}

const PROFILE_NAME = /^[0-9a-f-]{36}\.json$/;

export interface LineCoverage {
  scratch: string;
  destination: string;
  clean: boolean;
  /** The `deno coverage` commands that give the output which `deno test` would have given. */
  commands: string[][];
}

/** Points --coverage at the run folder, if it is on. */
export function divertLineCoverage(
  args: TestArgs,
  cwd: string,
  folder: string,
): LineCoverage | undefined {
  const fromEnvironment = environment("DENO_COVERAGE_DIR");
  if (!args.has("--coverage") && !fromEnvironment) return undefined;
  const destination = resolve(cwd, args.uses("--coverage")[0] || fromEnvironment || "coverage");
  const threshold = args.value("--coverage-threshold");
  const commands = args.has("--coverage-raw-data-only") ? [] : [
    threshold ? [`--threshold=${threshold}`] : [],
    ["--lcov", `--output=${join(destination, "lcov.info")}`],
    ["--html"],
  ].map((flags) => ["coverage", ...flags, destination]);
  const scratch = join(folder, "coverage");
  const clean = args.has("--clean");
  for (const name of ["--coverage", "--coverage-raw-data-only", "--clean"]) args.remove(name);
  args.remove("--coverage-threshold", true);
  args.flags.unshift(`--coverage=${scratch}`, "--coverage-raw-data-only");
  return { scratch, destination, clean, commands };
}

/** Returns whether any profile was delivered. */
export function deliverProfiles(
  { scratch, destination, clean }: LineCoverage,
  probed: ProbedModule[],
  isOurs: (url: string) => boolean,
): boolean {
  const profilesIn = (folder: string): string[] =>
    statOf(folder)
      ? [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) =>
        PROFILE_NAME.test(name)
      )
      : [];
  const byUrl = new Map(probed.map((module) => [module.url, module]));
  return withPath(destination, "write", () => {
    Deno.mkdirSync(destination, { recursive: true });
    if (clean) {
      for (const name of profilesIn(destination)) Deno.removeSync(join(destination, name));
    }
    return profilesIn(scratch).filter((name) => {
      const profile: Profile = JSON.parse(Deno.readTextFileSync(join(scratch, name)));
      if (isOurs(profile.url)) return false;
      const module = byUrl.get(profile.url);
      // A Worker or a child process runs the same module without probes.
      if (module?.probedLength === profile.functions[0]?.ranges[0].endOffset) {
        unsplice(profile, module!);
      }
      Deno.writeTextFileSync(join(destination, name), JSON.stringify(profile));
      return true;
    }).length > 0;
  });
}

function unsplice(profile: Profile, { splices, plainLength }: ProbedModule): void {
  const original = (offset: number): number => {
    let rest = offset;
    for (const [at, length] of splices) if (rest > at) rest = Math.max(at, rest - length);
    return Math.min(rest, plainLength);
  };
  for (const entry of profile.functions) {
    // A range that shrinks to nothing was a branch of the probe itself.
    entry.ranges = entry.ranges
      .map((range) => ({
        ...range,
        startOffset: original(range.startOffset),
        endOffset: original(range.endOffset),
      }))
      .filter((range, index) => index === 0 || range.startOffset < range.endOffset);
  }
}
