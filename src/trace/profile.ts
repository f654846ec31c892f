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
import { Sandbox } from "../sources/modules/sandbox.ts";

export const PROFILE_FILE = "specproof.trace.ts";

/** One way of running generated tests. */
export interface SuiteProfile {
  /** The arguments of `deno test`, such as permissions. */
  args?: string[];
  /** Reserves the suite for `specproof trace test --ci`. */
  ci?: boolean;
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
  /** Comment lines for the top of each generated file. */
  preamble?: string;
}

export function findProfileRoot(cwd: string): string | undefined {
  return ancestors(workingFolder(cwd)).find((folder) => isReadableFile(join(folder, PROFILE_FILE)));
}

export async function loadProfile(root: string): Promise<Profile> {
  const sandbox = await Sandbox.start({ root, flags: [] });
  const data = await sandbox.loadDefaultExport(join(root, PROFILE_FILE));
  const place: Place = { label: "profile", source: { path: PROFILE_FILE, line: 1 } };
  if (!isObject(data)) {
    fail("invalid_profile", "The profile has no default export.", { source: place.source });
  }
  const keys = [
    "requirements",
    "fixtures",
    "bindings",
    "implementation",
    "generated",
    "registry",
    "lock",
    "identifier",
    "suites",
    "preamble",
  ];
  const fields = readFields(data, keys, place);
  const text = (value: unknown, key: string): string =>
    typeof value === "string" && value
      ? value
      : reject(place, "invalid_profile", `${key} is missing, or is not text.`);
  const path = (key: string, value = fields[key]): string => {
    const full = resolve(root, text(value, key));
    return isInside(root, full)
      ? displayPath(root, full)
      : reject(place, "invalid_profile", `${key} is outside the project.`);
  };
  const paths = (key: string): string[] =>
    readList(fields[key], key, place).map((value) => path(key, value));
  const suites = readEntries(fields.suites, "suites", place).map(([name, suite]) => {
    if (!/^[\w-]+$/.test(name)) {
      reject(place, "invalid_profile", "a suite's name may have letters, digits, _ and - only.");
    }
    const own = readFields(suite, ["args", "ci"], place);
    return [name, {
      args: readList(own.args ?? [], "args", place).map((arg) => text(arg, "args")),
      ci: readFlag(own, "ci", false, place),
    }];
  });
  return {
    requirements: paths("requirements"),
    fixtures: path("fixtures"),
    bindings: path("bindings"),
    implementation: paths("implementation"),
    generated: path("generated"),
    registry: path("registry"),
    lock: path("lock"),
    identifier: new RegExp(`^(?:${text(fields.identifier, "identifier")})$`),
    suites: Object.fromEntries(suites),
    preamble: fields.preamble === undefined ? undefined : text(fields.preamble, "preamble"),
  };
}
