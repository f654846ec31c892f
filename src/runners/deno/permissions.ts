// The preload needs to read and write its run folder. That grant is merged with the user's flags,
// and the preload revokes it before any test loads.

import { resolve } from "node:path";
import { type Fields, isObject } from "../../diagnostics/fields.ts";
import { type Config, stringsOf } from "../../host/config.ts";
import { EVERY_PERMISSION } from "../../host/environment.ts";
import { realPath } from "../../host/files.ts";
import { isInside } from "../../host/paths.ts";
import type { PreloadOptions } from "./isolate/protocol.ts";
import type { TestArgs } from "./test_args.ts";

type Access = PreloadOptions["revoke"][number];
/** The paths that a flag or a permission set speaks of. */
type Paths = "all" | string[];

/** A permission set of deno.json, with the folder that its paths are relative to. */
interface PermissionSet {
  fields: Fields;
  folder: string;
}

const ACCESSES: Access[] = ["read", "write"];

/** What the user's flags and permission set allow the tests. */
export class TestPermissions {
  readonly #args: TestArgs;
  readonly #cwd: string;
  readonly #set?: PermissionSet;

  constructor(args: TestArgs, cwd: string, configs: Config[]) {
    this.#args = args;
    this.#cwd = cwd;
    const [name] = args.uses("--permission-set");
    this.#set = name === undefined ? undefined : chosenSet(name, configs);
  }

  /** True when a denied path holds the folder, which no flag can then grant alone. */
  denies(folder: string): boolean {
    return ACCESSES.flatMap((access) => this.#denials(access))
      .some((paths) => paths !== "all" && holdsFolder(paths, folder));
  }

  /** The arguments with the folder granted, and the kinds of access that had to be added for it. */
  grant(folder: string): { args: TestArgs; added: Access[] } {
    let args = this.#args;
    const added: Access[] = [];
    for (const access of ACCESSES) {
      const allowed = this.#allowed(access);
      if (allowed === "all" || holdsFolder(allowed, folder)) continue;
      const list = [...allowed, folder].map((path) => path.replaceAll(",", ",,")).join(",");
      args = spellOutAllowAll(args).without(`--allow-${access}`).with(`--allow-${access}=${list}`);
      added.push(access);
    }
    return { args, added };
  }

  #allowed(access: Access): Paths {
    const allowed = this.#args.has("--allow-all") ? "all" : this.#pathsOf("allow", access);
    // A bare denial beats a bare grant, but not the grant of one path.
    return allowed === "all" && this.#denials(access).includes("all") ? [] : allowed;
  }

  #denials(access: Access): Paths[] {
    return [this.#pathsOf("deny", access), this.#pathsOf("ignore", access)];
  }

  /** A flag replaces what the permission set says of the same thing. */
  #pathsOf(verb: "allow" | "deny" | "ignore", access: Access): Paths {
    const uses = this.#args.uses(`--${verb}-${access}`);
    const listed = uses.flatMap(splitPathList).map((path) => resolve(this.#cwd, path));
    if (listed.length > 0) return listed;
    if (uses.length > 0) return "all";
    if (!this.#set) return [];

    const { fields, folder } = this.#set;
    const entry = fields[access] ?? fields.all;
    // An entry is an object of verbs, or else is itself what is allowed.
    const setting = (isObject(entry) ? entry : { allow: entry } as Fields)[verb];
    return setting === true ? "all" : stringsOf(setting).map((path) => resolve(folder, path));
  }
}

/** Deno refuses -A beside the grant of a path, so it is replaced by one flag for each permission. */
function spellOutAllowAll(args: TestArgs): TestArgs {
  if (!args.has("--allow-all")) return args;
  return args.without("--allow-all").with(...EVERY_PERMISSION.map((name) => `--allow-${name}`));
}

/** Commas separate the paths, and a doubled comma is part of one. */
function splitPathList(list: string): string[] {
  return (list.match(/(?:,,|[^,])+/g) ?? []).map((path) => path.replaceAll(",,", ","));
}

function holdsFolder(paths: string[], folder: string): boolean {
  return paths.some((path) => isInside(path, folder) || isInside(realPath(path), folder));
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
