import { join, resolve } from "node:path";
import { fail } from "../diagnostics/error.ts";
import {
  isObject,
  type Place,
  readEntries,
  readFields,
  readFlag,
  readList,
  reject,
} from "../diagnostics/fields.ts";
import { isReadableFile, workingFolder } from "../host/files.ts";
import { ancestors, displayPath, isInside } from "../host/paths.ts";
import type { ModuleSandbox } from "../sources/modules/sandbox.ts";

export const PROFILE_FILE = "specproof.trace.ts";

/** One way of running generated tests. */
export interface SuiteProfile {
  /** The arguments of `deno test`, such as permissions. */
  args?: string[];
  /** Reserves the suite for `specproof trace test --ci`. */
  ci?: boolean;
}

/** How the tests that name obligations are run. */
export interface NamedTestsProfile {
  /** Defaults to the project's own. */
  runner?: "deno" | "vitest" | "jest" | "node";
  /** The runner's arguments. Under Deno, they default to the permissions of the `test` task. */
  args?: string[];
}

/** All that is particular to a repository: the default export of specproof.trace.ts. */
export interface Profile {
  /** The folders of requirement documents. */
  requirements: string[];
  /** The folder of prose fixtures. */
  fixtures: string;
  /** The folder of bindings. */
  bindings: string;
  /** The folders in which every source needs an owner, and no test is handwritten. */
  implementation: string[];
  /** Where generated tests go. */
  generated: string;
  /** The file of tests, bindings and units. */
  registry: string;
  /** The file of reviewed fingerprints and texts. */
  lock: string;
  /** What an identifier looks like. */
  identifier: RegExp;
  /** The suites that tests may name. */
  suites: Record<string, SuiteProfile>;
  /** Lets an ordinary test claim an obligation by having its `id@revision` in its name. */
  namedTests?: NamedTestsProfile;
  /** Comment lines for the top of each generated file. */
  preamble?: string;
}

const PROFILE_KEYS: (keyof Profile)[] = [
  "requirements",
  "fixtures",
  "bindings",
  "implementation",
  "generated",
  "registry",
  "lock",
  "identifier",
  "suites",
  "namedTests",
  "preamble",
];

/** The profile is code, so its values have no lines of their own. */
const PLACE: Place = { label: "profile", source: { path: PROFILE_FILE, line: 1 } };

/** A suite's name becomes part of file names. */
const SUITE_NAME = /^[\w-]+$/;

/** The nearest folder at or above `cwd` that has a profile. */
export function findProfileRoot(cwd: string): string | undefined {
  return ancestors(workingFolder(cwd)).find((folder) => isReadableFile(join(folder, PROFILE_FILE)));
}

/** Runs the profile in the sandbox, and checks what it exports. Paths come relative to `root`. */
export async function loadProfile(root: string, sandbox: ModuleSandbox): Promise<Profile> {
  const exported = await sandbox.loadDefaultExport(join(root, PROFILE_FILE));
  if (!isObject(exported)) {
    fail("invalid_profile", "The profile has no default export.", { source: PLACE.source });
  }
  const fields = readFields(exported, PROFILE_KEYS, PLACE);
  const suites = readSuites(fields.suites);
  return {
    requirements: readPaths(fields.requirements, "requirements", root),
    fixtures: readPath(fields.fixtures, "fixtures", root),
    bindings: readPath(fields.bindings, "bindings", root),
    implementation: readPaths(fields.implementation, "implementation", root),
    generated: readPath(fields.generated, "generated", root),
    registry: readPath(fields.registry, "registry", root),
    lock: readPath(fields.lock, "lock", root),
    identifier: readIdentifierPattern(fields.identifier),
    suites,
    namedTests: fields.namedTests === undefined
      ? undefined
      : readNamedTestsProfile(fields.namedTests),
    preamble: fields.preamble === undefined ? undefined : readString(fields.preamble, "preamble"),
  };
}

function readNamedTestsProfile(value: unknown): NamedTestsProfile {
  const { runner, args } = readFields(value, ["runner", "args"], PLACE);
  return {
    runner: runner === undefined
      ? undefined
      : readString(runner, "runner") as NamedTestsProfile["runner"],
    args: args === undefined
      ? undefined
      : readList(args, "args", PLACE).map((arg) => readString(arg, "args")),
  };
}

function readSuites(value: unknown): Record<string, SuiteProfile> {
  const entries = readEntries(value, "suites", PLACE);
  return Object.fromEntries(entries.map(([name, suite]) => [name, readSuite(name, suite)]));
}

function readSuite(name: string, value: unknown): SuiteProfile {
  if (!SUITE_NAME.test(name)) {
    reject(PLACE, "invalid_profile", "a suite's name may have letters, digits, _ and - only.");
  }
  const fields = readFields(value, ["args", "ci"], PLACE);
  return {
    args: readList(fields.args ?? [], "args", PLACE).map((arg) => readString(arg, "args")),
    ci: readFlag(fields, "ci", false, PLACE),
  };
}

/** The child sends a regular expression as its source text. Here it must match a whole word. */
function readIdentifierPattern(value: unknown): RegExp {
  const pattern = readString(value, "identifier");
  return new RegExp(`^(?:${pattern})$`);
}

function readPaths(value: unknown, key: string, root: string): string[] {
  return readList(value, key, PLACE).map((item) => readPath(item, key, root));
}

function readPath(value: unknown, key: string, root: string): string {
  const path = resolve(root, readString(value, key));
  if (!isInside(root, path)) reject(PLACE, "invalid_profile", `${key} is outside the project.`);
  return displayPath(root, path);
}

function readString(value: unknown, key: string): string {
  if (typeof value !== "string" || value === "") {
    reject(PLACE, "invalid_profile", `${key} is missing, or is not text.`);
  }
  return value;
}
