import { VERSION } from "../diagnostics/version.ts";
import { mustRestartForLibraries, restartWithLibraries } from "../host/restart.ts";
import { printLines } from "../host/terminal.ts";
import { commandNamed, EXIT_ERROR, EXIT_SUCCESS } from "./commands.ts";
import { commandHelp, mainHelp } from "./help.ts";

/**
 * Runs the command line, and returns its exit status.
 *
 * @example
 * ```ts
 * import { main } from "@specproof/core/cli";
 *
 * await main(["--version"]);
 * ```
 */
export async function main(args: string[]): Promise<number> {
  const { ownArgs, runnerArgs } = splitAtDoubleDash(args);
  const [name = "help", ...commandArgs] = ownArgs;
  if (name === "--version" || name === "-V") {
    printLines([`specproof ${VERSION}`]);
    return EXIT_SUCCESS;
  }
  if (name === "help") {
    printHelp(commandArgs[0]);
    // With no arguments at all, nobody asked for help, so it stands in for a usage error.
    return args.length === 0 ? EXIT_ERROR : EXIT_SUCCESS;
  }
  if (ownArgs.includes("--help") || ownArgs.includes("-h")) {
    printHelp(name);
    return EXIT_SUCCESS;
  }
  if (mustRestartForLibraries()) return await restartWithLibraries(args);
  // This is loaded late, so that --help starts about as fast as Deno does.
  const { dispatch } = await import("./dispatch.ts");
  return await dispatch(name, commandArgs, runnerArgs);
}

/** The arguments before the first `--` are SpecProof's own, and the rest are for `deno test`. */
function splitAtDoubleDash(args: string[]): { ownArgs: string[]; runnerArgs: string[] } {
  const index = args.indexOf("--");
  if (index === -1) return { ownArgs: args, runnerArgs: [] };
  return { ownArgs: args.slice(0, index), runnerArgs: args.slice(index + 1) };
}

/** Prints the help of a command, or the main help if `topic` names none. */
function printHelp(topic = ""): void {
  const entry = commandNamed(topic);
  printLines(entry ? commandHelp(topic, entry) : mainHelp());
}
