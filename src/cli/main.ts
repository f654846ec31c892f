import { VERSION } from "../diagnostics/version.ts";
import { printLines } from "../host/terminal.ts";
import { commandNamed } from "./commands.ts";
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
  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const [name = "help", topic = ""] = own;
  if (["--version", "-V"].includes(name)) return printLines([`specproof ${VERSION}`]), 0;
  if (name === "help" || own.includes("--help") || own.includes("-h")) {
    const subject = name === "help" ? topic : name;
    const entry = commandNamed(subject);
    printLines(entry ? commandHelp(subject, entry) : mainHelp());
    return args.length === 0 ? 2 : 0;
  }
  // Loaded late, so that --help starts about as fast as Deno does.
  const { dispatch } = await import("./dispatch.ts");
  return await dispatch(name, own.slice(1), args.slice(own.length + 1));
}
