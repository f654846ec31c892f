import { join } from "node:path";
import { documentHeader } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { createFile, linkStatOf } from "../host/files.ts";
import type { TraceOptions } from "./load.ts";
import { PROFILE_FILE } from "./profile.ts";
import type { TraceFiles } from "./repair.ts";

const STARTER_PROFILE = `\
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
};
`;

const EMPTY_REGISTRY = { schema_version: 1, units: {}, bindings: {}, tests: {} };

const STARTER_FILES: Record<string, string> = {
  [PROFILE_FILE]: STARTER_PROFILE,
  "trace.json": JSON.stringify(EMPTY_REGISTRY, null, 2) + "\n",
};

/**
 * Writes a profile and an empty registry, which pass the gate. It never overwrites.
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
export function traceInit({ cwd = "." }: TraceOptions = {}): TraceFiles {
  const names = Object.keys(STARTER_FILES);
  const taken = names.find((name) => linkStatOf(join(cwd, name)));
  if (taken) fail("file_exists", `${taken} exists already.`, { path: taken });
  for (const name of names) createFile(join(cwd, name), STARTER_FILES[name]);
  return { ...documentHeader("trace_files"), written: names, removed: [] };
}
