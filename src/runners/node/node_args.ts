// The command lines of Vitest, Jest and `node --test`.
import { join, resolve } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { sha256 } from "../../diagnostics/sha256.ts";
import { cacheFolder } from "../../host/cache.ts";
import { statOf } from "../../host/files.ts";
import { installedPackage } from "../../host/node.ts";
import type { RunnerChoice } from "../choose_runner.ts";

export interface NodeCommand {
  /** The arguments of `node`. */
  args: string[];
  /** The runner and its version, for a person. */
  title: string;
}

const PACKAGES = { vitest: { title: "Vitest", oldest: 3 }, jest: { title: "Jest", oldest: 29 } };
const WATCHING = /^(-w|--watch(All)?(=.*)?)$/;
/** The flags of `node` that may have their value in the next word. */
const NODE_FLAG_WITH_VALUE =
  /^(-r|-C|--(import|require|loader|conditions|env-file|test-(concurrency|reporter|reporter-destination|name-pattern|skip-pattern|shard|timeout|isolation|coverage-\w+)))$/;

/** By each runner's own name for it, what a flag that selects tests is called in a report. */
const SELECTING_FLAGS: Record<string, string> = {
  "-t": "--filter",
  "--testNamePattern": "--filter",
  "--test-name-pattern": "--filter",
  "--test-skip-pattern": "--filter",
  "--shard": "--shard",
  "--test-shard": "--shard",
};
const SELECTING_SWITCHES =
  /^(related|--(changed|changedSince|onlyChanged|lastCommit|onlyFailures|findRelatedTests|test-only)(=.*)?|-[of])$/;

export async function commandOf(
  { name, scriptArgs }: RunnerChoice,
  given: readonly string[],
  { cwd, root }: { cwd: string; root: string },
): Promise<NodeCommand> {
  const scripted = scriptArgs.filter((arg) => !WATCHING.test(arg));
  if (name === "node") return { args: nodeTestArgs(scripted, given), title: "node --test" };
  const { title, oldest } = PACKAGES[name as keyof typeof PACKAGES];
  const installed = await installedPackage(name, cwd);
  if (!installed) {
    fail(
      "runner_not_found",
      `The tests run under ${title}, and it is not installed in node_modules.`,
    );
  }
  const { version, bin } = installed.fields;
  if (parseInt(`${version}`) < oldest) {
    fail(
      "runner_unsupported",
      `SpecProof needs ${title} ${oldest} or later, and the project has ${version}.`,
      { remedy: `Upgrade ${title}.` },
    );
  }
  const program = resolve(installed.folder, typeof bin === "string" ? bin : Object(bin)[name]);
  const args = name === "vitest"
    ? vitestArgs(scripted, given)
    : await jestArgs([...scripted, ...given], root);
  return { args: [program, ...args], title: `${title} ${version}` };
}

/** Vitest must run once, whichever of its commands the script or the user names. */
function vitestArgs(scripted: string[], given: readonly string[]): string[] {
  const withoutCommand = (args: readonly string[]): readonly string[] =>
    ["run", "watch", "dev"].includes(args[0]) ? args.slice(1) : args;
  const args = [...withoutCommand(scripted), ...withoutCommand(given)];
  if (args[0] === "related") return [...args, "--run"];
  return ["run", ...args.filter((arg) => arg !== "--run")];
}

/** Jest keeps what it has transformed, and no plain run may ever find probes there. */
async function jestArgs(args: string[], root: string): Promise<string[]> {
  const cache = join(cacheFolder(root), "jest", (await sha256(root)).slice(0, 16));
  const withoutCache = args.filter((arg, position) =>
    !arg.startsWith("--cacheDirectory") && args[position - 1] !== "--cacheDirectory"
  );
  return [`--cacheDirectory=${cache}`, ...withoutCache];
}

/** Node takes flags only before the first file. Files that the user names replace those of the script. */
function nodeTestArgs(scripted: string[], given: readonly string[]): string[] {
  const isFile = (arg: string, position: number, args: readonly string[]): boolean =>
    !arg.startsWith("-") && !NODE_FLAG_WITH_VALUE.test(args[position - 1] ?? "");
  const flags = [scripted, given].flatMap((args) =>
    args.filter((arg, position) => !isFile(arg, position, args) && arg !== "--test")
  );
  const files = given.some(isFile) ? given.filter(isFile) : scripted.filter(isFile);
  if (
    flags.includes("--experimental-test-coverage") &&
    /-test-isolation[ =]none/.test(flags.join(" "))
  ) {
    fail("usage", "Without isolation, Node would measure the line coverage of the probes too.", {
      remedy: "Leave out one of the two flags.",
    });
  }
  return ["--test", ...flags, ...files];
}

/** Any argument may be a secret, so a report keeps the flags' names, and values only where they select tests. */
export function storedNodeArguments(args: readonly string[], cwd: string): string[] {
  return args.flatMap((arg, position) => {
    const [flag, value = args[position + 1]] = arg.split(/=(.*)/s);
    if (Object.hasOwn(SELECTING_FLAGS, flag)) return `${SELECTING_FLAGS[flag]}=${value}`;
    if (SELECTING_SWITCHES.test(arg)) return "--changed";
    if (arg.startsWith("-")) return /^(--[a-z][\w.-]*(?==|$)|-[a-z])/i.exec(arg)?.[0] ?? [];
    const isValueOfSelector = Object.hasOwn(SELECTING_FLAGS, args[position - 1] ?? "");
    return !isValueOfSelector && statOf(resolve(cwd, arg)) ? arg : [];
  });
}
