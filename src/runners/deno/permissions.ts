// The preload needs its run folder. That grant is merged with the user's flags, and the preload
// revokes it before any test loads.
import { resolve } from "node:path";
import { type Fields, isObject } from "../../diagnostics/fields.ts";
import { type Config, stringsOf } from "../../host/config.ts";
import { isInside, realPath } from "../../host/files.ts";
import type { PreloadOptions } from "./isolate/protocol.ts";
import type { TestArgs } from "./test_args.ts";

type Kind = PreloadOptions["revoke"][number];
/** Everything, or some paths. */
type Reach = true | string[];

const ALL_KINDS = ["read", "write", "net", "env", "sys", "run", "ffi", "import"];

export class Permissions {
  readonly #args: TestArgs;
  readonly #cwd: string;
  readonly #set?: { fields: Fields; folder: string };

  constructor(args: TestArgs, cwd: string, configs: Config[]) {
    this.#args = args;
    this.#cwd = cwd;
    this.#set = chosenSet(args.uses("--permission-set")[0], configs);
  }

  /** True when a denied path holds the folder, which no flag can then grant alone. */
  deniesInside(folder: string): boolean {
    return (["read", "write"] as const).some((kind) =>
      this.#denials(kind).some((reach) => reach !== true && covers(reach, folder))
    );
  }

  /** Changes the flags to grant the folder. Returns the kinds that the preload must revoke. */
  grant(folder: string): Kind[] {
    const args = this.#args;
    return (["read", "write"] as const).filter((kind) => {
      let allowed = args.has("--allow-all") || this.#reach("allow", kind);
      if (allowed === true && this.#denials(kind).includes(true)) {
        // A bare denial beats a bare grant, but not the grant of one path.
        if (args.has("--allow-all")) {
          args.flags.unshift(...ALL_KINDS.map((name) => `--allow-${name}`));
        }
        args.remove("--allow-all");
        allowed = [];
      }
      if (allowed === true || covers(allowed, folder)) return false;
      args.remove(`--allow-${kind}`);
      args.flags.unshift(
        `--allow-${kind}=${[...allowed, folder].map((path) => path.replaceAll(",", ",,"))}`,
      );
      return true;
    });
  }

  #denials(kind: Kind): Reach[] {
    return [this.#reach("deny", kind), this.#reach("ignore", kind)];
  }

  /** A flag replaces what the permission set says of the same thing. */
  #reach(verb: "allow" | "deny" | "ignore", kind: Kind): Reach {
    const uses = this.#args.uses(`--${verb}-${kind}`);
    const paths = uses.flatMap((list) => list.match(/(?:,,|[^,])+/g) ?? []);
    if (paths.length > 0) {
      return paths.map((path) => resolve(this.#cwd, path.replaceAll(",,", ",")));
    }
    if (uses.length > 0) return true;
    if (!this.#set) return [];
    const { fields, folder } = this.#set;
    const entry = fields[kind] ?? fields.all;
    const reach = isObject(entry) ? entry[verb] : verb === "allow" && entry;
    return reach === true || stringsOf(reach).map((path) => resolve(folder, path));
  }
}

function covers(paths: string[], folder: string): boolean {
  return paths.some((path) => isInside(path, folder) || isInside(realPath(path), folder));
}

/** The set that -P names. A bare -P takes that of `test.permissions`, else the default one. */
function chosenSet(
  name: string | undefined,
  configs: Config[],
): { fields: Fields; folder: string } | undefined {
  if (name === undefined) return undefined;
  const find = (section: string, key: string): { fields: unknown; folder: string } | undefined =>
    configs.map(({ fields, folder }) => ({
      fields: (fields[section] as Fields | undefined)?.[key],
      folder,
    }))
      .find(({ fields }) => fields !== undefined);
  let set = name ? undefined : find("test", "permissions");
  if (!isObject(set?.fields)) set = find("permissions", name || String(set?.fields ?? "default"));
  return isObject(set?.fields) ? { fields: set.fields, folder: set.folder } : undefined;
}
