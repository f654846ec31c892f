// Gives our preload to a child process that is Deno, so that its calls are observed too.

import { environment } from "../../../host/environment.ts";
import type { StartingChild } from "../../../host/watch_children.ts";
import { DenoArgs } from "../deno_args.ts";
import { ACCESSES, grantFolder, pathsOfFlags } from "../grant.ts";
import { withStackRoom } from "../stack_room.ts";
import { preloadFlag, type PreloadOptions } from "./protocol.ts";

const RUNNING_COMMANDS = ["run", "serve", "test", "eval"];
const SCRIPT = /\.[cm]?[jt]sx?$|^(npm|jsr):/;

/**
 * With one of these flags a child is left as it is. It has hooks of its own, takes permissions from
 * a file, measures line coverage by itself, or does not simply run once.
 */
const UNSUITED_FLAG = /^--(preload|import|require|permission-set|coverage|watch.*|inspect.*|help)$/;

/** Returns undefined for a child that cannot be observed without a risk of changing it. */
export function argsWithPreload(
  child: StartingChild,
  preloadUrl: string,
  options: PreloadOptions,
): string[] | undefined {
  if (!isSameDeno(child, options)) return undefined;
  const beforeCommand = DenoArgs.parse(child.args, "at script");
  const [word, ...afterWord] = beforeCommand.forScripts;
  const hasCommand = RUNNING_COMMANDS.includes(word);
  const command = hasCommand ? word : "run";
  const given = hasCommand
    ? DenoArgs.parse(afterWord, command === "test" ? "at dashes" : "at script")
    : beforeCommand;
  // `deno run build` may mean a task.
  const runsScript = command === "test" || command === "eval" || SCRIPT.test(given.forScripts[0]);
  if (!runsScript || hasUnsuitedFlag(given)) return undefined;

  // `deno eval` has every permission.
  const { args, added } = command === "eval"
    ? { args: given, added: [] }
    : grantFolder(given, options.folder, () => []);
  const flag = preloadFlag(preloadUrl, { ...options, revoke: added });
  const globalFlags = hasCommand ? child.args.slice(0, -beforeCommand.forScripts.length) : [];
  return [...globalFlags, command, flag, ...withStackRoom(args).all];
}

function isSameDeno(child: StartingChild, options: PreloadOptions): boolean {
  const { program, env, clearsEnv, isOtherUser } = child;
  if (!options.denoPrograms.includes(program) || isOtherUser) return false;
  const changes = (name: string): boolean =>
    env[name] !== undefined && env[name] !== environment(name);
  const isFoundOnPath = !/[\\/]/.test(program);
  const mayBeAnother = isFoundOnPath && (clearsEnv || changes("PATH"));
  return !mayBeAnother && !changes("DENO_COVERAGE_DIR");
}

function hasUnsuitedFlag(args: DenoArgs): boolean {
  // A denied path might hold the run folder.
  const deniesPaths = ACCESSES.some((access) =>
    Array.isArray(pathsOfFlags(args, "deny", access)) ||
    Array.isArray(pathsOfFlags(args, "ignore", access))
  );
  return deniesPaths || args.own.some(({ name }) => UNSUITED_FLAG.test(name));
}
