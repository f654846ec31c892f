// The preload needs to read and write its run folder. That grant is added to the user's flags, and
// the preload revokes it before any other code loads. This is used inside tests too, for their
// child processes.

import { EVERY_PERMISSION } from "../../host/environment.ts";
import type { DenoArgs } from "./deno_args.ts";

export type FileAccess = "read" | "write";
export const ACCESSES: FileAccess[] = ["read", "write"];

export type Verb = "allow" | "deny" | "ignore";
/** The paths that a flag or a permission set speaks of. */
export type Paths = "all" | string[];

/** What the chosen permission set says, with absolute paths. */
export type PathsOfSet = (verb: Verb, access: FileAccess) => Paths;

/** The arguments with the folder granted, and the kinds of access that had to be added for it. */
export function grantFolder(
  given: DenoArgs,
  folder: string,
  pathsOfSet: PathsOfSet,
): { args: DenoArgs; added: FileAccess[] } {
  let args = given;
  const added: FileAccess[] = [];
  for (const access of ACCESSES) {
    const paths = (verb: Verb): Paths =>
      pathsOfFlags(given, verb, access) ?? pathsOfSet(verb, access);
    const allowed = given.has("--allow-all") ? "all" : paths("allow");
    // A bare denial beats a bare grant, but not the grant of one path.
    const isAllDenied = paths("deny") === "all" || paths("ignore") === "all";
    if (allowed === "all" && !isAllDenied) continue;

    // The lists of repeated flags add up, while a flag replaces what a permission set says.
    const kept = allowed === "all" || given.has(`--allow-${access}`) ? [] : allowed;
    const list = [...kept, folder].map((path) => path.replaceAll(",", ",,")).join(",");
    args = spellOutAllowAll(args).with(`--allow-${access}=${list}`);
    added.push(access);
  }
  return { args, added };
}

/** Returns undefined if no flag speaks of it. */
export function pathsOfFlags(args: DenoArgs, verb: Verb, access: FileAccess): Paths | undefined {
  const uses = args.uses(`--${verb}-${access}`);
  if (uses.length === 0) return undefined;
  // Commas separate the paths, and a doubled comma is part of one.
  const listed = uses.flatMap((list) => list.match(/(?:,,|[^,])+/g) ?? []);
  return listed.length > 0 ? listed.map((path) => path.replaceAll(",,", ",")) : "all";
}

/** Deno refuses -A beside any other grant, so it is replaced by one flag for each permission. */
function spellOutAllowAll(args: DenoArgs): DenoArgs {
  const flags = EVERY_PERMISSION.map((name) => `--allow-${name}`);
  // If the user has written both, Deno must still refuse them.
  if (!args.has("--allow-all") || flags.some((flag) => args.has(flag))) return args;
  return args.without("--allow-all").with(...flags);
}
