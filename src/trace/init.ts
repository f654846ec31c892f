import { join } from "node:path";
import { documentHeader } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { createFile, linkStatOf } from "../host/files.ts";
import type { TraceOptions } from "./load.ts";
import { PROFILE_FILE } from "./profile.ts";
import type { TraceFiles } from "./repair.ts";

const NAMED_TESTS_LINES = `\
  // An ordinary test claims an obligation by having its ID@rev in its name.
  namedTests: {},
`;

const starterProfile = (namedTests: boolean): string =>
  `\
// All that is particular to this repository. Its type is Profile, from @specproof/core/trace.
export default {
  requirements: ["requirements"],
  fixtures: "fixtures",
  bindings: "bindings",
  // Here every source needs an owner and no test is handwritten. Add one folder at a time.
  implementation: [],
  generated: "generated",
  registry: "trace.json",
  lock: "trace.lock.json",
  identifier: /[A-Z][A-Z0-9]*([.-][A-Z0-9]+)*/,
  suites: { unit: { args: [] } },
${namedTests ? NAMED_TESTS_LINES : ""}};
`;

const EMPTY_REGISTRY = { schema_version: 1, units: {}, bindings: {}, tests: {} };

/**
 * Writes a profile and an empty registry, which pass the gate. It never overwrites. With
 * `namedTests`, an existing suite can claim obligations.
 *
 * @example
 * ```ts
 * import { traceInit } from "@specproof/core/trace";
 *
 * const cwd = Deno.makeTempDirSync();
 * console.log(traceInit({ cwd }).written);
 * Deno.removeSync(cwd, { recursive: true });
 * ```
 */
export function traceInit(
  { cwd = ".", namedTests = false }: TraceOptions & { namedTests?: boolean } = {},
): TraceFiles {
  const files: Record<string, string> = {
    [PROFILE_FILE]: starterProfile(namedTests),
    "trace.json": JSON.stringify(EMPTY_REGISTRY, null, 2) + "\n",
  };
  const names = Object.keys(files);
  const taken = names.find((name) => linkStatOf(join(cwd, name)));
  if (taken) fail("file_exists", `${taken} exists already.`, { path: taken });
  for (const name of names) createFile(join(cwd, name), files[name]);
  return { ...documentHeader("trace_files"), written: names, removed: [] };
}
