// What the user's flags and permission set allow the tests.

import { resolve } from "node:path";
import { type Fields, isObject } from "../../diagnostics/fields.ts";
import { type Config, stringsOf } from "../../host/config.ts";
import { realPath } from "../../host/files.ts";
import { isInside } from "../../host/paths.ts";
import type { DenoArgs } from "./deno_args.ts";
import {
  ACCESSES,
  type FileAccess,
  grantFolder,
  type Paths,
  pathsOfFlags,
  type Verb,
} from "./grant.ts";

/** A permission set of deno.json, with the folder that its paths are relative to. */
interface PermissionSet {
  fields: Fields;
  folder: string;
}

const PERMISSION_FLAG = /^--(permission-set|(allow|deny|ignore)-(?!scripts$).*)$/;

export class TestPermissions {
  readonly #args: DenoArgs;
  readonly #cwd: string;
  readonly #set?: PermissionSet;
  /** Deno refuses to run when deno.json has permissions for tests, and no flag says what to do. */
  readonly #lacksNeededFlag: boolean;

  constructor(args: DenoArgs, cwd: string, configs: Config[]) {
    this.#args = args;
    this.#cwd = cwd;
    const name = args.value("--permission-set");
    this.#set = name === undefined ? undefined : chosenSet(name, configs);
    this.#lacksNeededFlag = findSetting(configs, "test", "permissions") !== undefined &&
      !args.own.some(({ name }) => PERMISSION_FLAG.test(name));
  }

  /** True when a denied path holds the folder, which no flag can then grant alone. */
  denies(folder: string): boolean {
    const denials = ACCESSES.flatMap((access) =>
      (["deny", "ignore"] as const).map((verb) =>
        pathsOfFlags(this.#args, verb, access) ?? this.#pathsOfSet(verb, access)
      )
    );
    return denials.flatMap((paths) => paths === "all" ? [] : paths)
      .map((path) => resolve(this.#cwd, path))
      .some((path) => isInside(path, folder) || isInside(realPath(path), folder));
  }

  /** The arguments with the folder granted, and the kinds of access that had to be added for it. */
  grant(folder: string): ReturnType<typeof grantFolder> {
    // A flag of ours must not make a run start that would not start without it.
    if (this.#lacksNeededFlag) return { args: this.#args, added: [] };
    return grantFolder(this.#args, folder, (verb, access) => this.#pathsOfSet(verb, access));
  }

  #pathsOfSet(verb: Verb, access: FileAccess): Paths {
    if (!this.#set) return [];
    const { fields, folder } = this.#set;
    const entry = fields[access] ?? fields.all;
    // An entry is an object of verbs, or else is itself what is allowed.
    const setting = (isObject(entry) ? entry : { allow: entry } as Fields)[verb];
    return setting === true ? "all" : stringsOf(setting).map((path) => resolve(folder, path));
  }
}

/** The set that -P names. A bare -P takes `test.permissions`, which is a set or the name of one. */
function chosenSet(name: string, configs: Config[]): PermissionSet | undefined {
  const ofTests = name === "" ? findSetting(configs, "test", "permissions") : undefined;
  if (isObject(ofTests?.value)) return { fields: ofTests.value, folder: ofTests.folder };
  const setName = name !== "" ? name : String(ofTests?.value ?? "default");
  const named = findSetting(configs, "permissions", setName);
  return isObject(named?.value) ? { fields: named.value, folder: named.folder } : undefined;
}

function findSetting(
  configs: Config[],
  section: string,
  key: string,
): { value: unknown; folder: string } | undefined {
  for (const { fields, folder } of configs) {
    const value = (fields[section] as Fields | undefined)?.[key];
    if (value !== undefined) return { value, folder };
  }
  return undefined;
}
