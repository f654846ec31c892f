// Finds out which runner a project's tests are written for.
import { basename } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { choicesFor } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { Configs } from "../host/config.ts";
import { dependenciesOf, nearestManifest } from "../host/node.ts";
import { isInside } from "../host/paths.ts";
import type { Runner } from "./runner.ts";

/** A test runner that SpecProof can observe. `node` is `node --test`. */
export type RunnerName = "deno" | "vitest" | "jest" | "node";

/**
 * How a suite is run.
 *
 * @internal
 */
export interface RunnerOptions {
  /** Defaults to the one that deno.json, the test script or the dependencies point to. */
  runner?: RunnerName;
  /** The runner's arguments. */
  args?: readonly string[];
  /** Where the report goes. Defaults to `.specproof/coverage.json` in the project root. */
  report?: string;
  /** Sends the tests' standard output to standard error. */
  outputToStderr?: boolean;
}

export interface RunnerChoice {
  name: RunnerName;
  /** Why this one, as the end of a sentence. */
  reason: string;
  /** What the project's test script passes to it, and the variables that it sets. */
  scriptArgs: string[];
  scriptEnv: Record<string, string>;
}

const RUNNER_NAMES = ["deno", "vitest", "jest", "node"];
const UNSUPPORTED: Record<string, string> = {
  bun: "Bun",
  mocha: "Mocha",
  ava: "AVA",
  jasmine: "Jasmine",
  tap: "tap",
  tape: "tape",
  uvu: "uvu",
};
const SHELL_WORD = /"([^"]*)"|'([^']*)'|(\S+)/g;
const MOST_SCRIPT_DEPTH = 3;

export async function chooseRunner(cwd: string, asked?: string): Promise<RunnerChoice> {
  if (asked !== undefined && !RUNNER_NAMES.includes(asked)) {
    fail("usage", `${quote(asked)} is no runner.${choicesFor(asked, RUNNER_NAMES)}`);
  }
  const choice = (name: string, reason: string): RunnerChoice => ({
    name: name as RunnerName,
    reason,
    scriptArgs: [],
    scriptEnv: {},
  });
  const configs = await new Configs().for(cwd);
  const found = await nearestManifest(cwd);
  // A package.json above a Deno project is another project's.
  const manifest = found && (configs.length === 0 || isInside(configs.at(-1)!.folder, found.folder))
    ? found
    : undefined;
  const scripted = manifest && runnerInScript(Object(manifest.fields.scripts), "test", 0);
  if (asked !== undefined) {
    return { ...scripted?.name === asked ? scripted : choice(asked, ""), reason: "as asked" };
  }

  const hasDenoTask = configs.some(({ fields }) => Object(fields.tasks).test !== undefined);
  if (!manifest || hasDenoTask) return choice("deno", "as deno.json says");
  const isSupported = scripted !== undefined && RUNNER_NAMES.includes(scripted.name);
  if (isSupported) return scripted;
  if (configs.length > 0) return choice("deno", "since there is a deno.json");
  const dependencies = dependenciesOf(manifest);
  const name = scripted?.name ??
    ["vitest", "jest", ...Object.keys(UNSUPPORTED)].find((one) => one in dependencies);
  if (name === undefined) return choice("deno", "since package.json names no other");
  if (!(name in UNSUPPORTED)) return choice(name, "which package.json depends on");
  fail(
    "runner_unsupported",
    `The tests run under ${UNSUPPORTED[name]}, which SpecProof cannot observe.`,
  );
}

/** The first command of a script that starts a runner. It follows `npm run` and its like into other scripts. */
function runnerInScript(
  scripts: Record<string, unknown>,
  name: string,
  depth: number,
): RunnerChoice | undefined {
  const script = scripts[name];
  if (typeof script !== "string" || depth > MOST_SCRIPT_DEPTH) return undefined;
  for (const command of script.split(/&&|\|\||[;|]/)) {
    const words = [...command.matchAll(SHELL_WORD)].map(([, ...groups]) =>
      groups.find((text) => text !== undefined)!
    );
    const own = runnerInCommand(words);
    if (own) return own;
    const isDelegation = ["npm", "pnpm", "yarn", "bun"].includes(words[0]) ||
      words.slice(0, 2).join(" ") === "node --run";
    const other = isDelegation
      ? words.slice(1).find((word) => word !== "run" && !word.startsWith("-"))
      : undefined;
    const delegated = other === undefined || other === name
      ? undefined
      : runnerInScript(scripts, other, depth + 1);
    if (delegated) return delegated;
  }
  return undefined;
}

function runnerInCommand(words: string[]): RunnerChoice | undefined {
  const assignments = words.map((word) => /^([A-Z_]+)=(.*)/s.exec(word)).filter((match) =>
    match !== null
  );
  for (const [position, word] of words.entries()) {
    const program = basename(word).replace(/\.[cm]?js$/, "");
    const rest = words.slice(position + 1);
    const name = runnerNameOf(program, rest);
    if (name === undefined) continue;
    const args = runnerArgsOf(program, rest);
    // Flags of Node before Jest's own script, such as --experimental-vm-modules, must still reach Node.
    const nodeFlags = name !== "node" && words[0] === "node"
      ? words.slice(1, position).join(" ")
      : "";
    const scriptEnv = Object.fromEntries([
      ...assignments.map(([, key, value]) => [key, value]),
      ...nodeFlags ? [["NODE_OPTIONS", nodeFlags]] : [],
    ]);
    // Only a shell knows what these stand for.
    const needsShell = args.some((arg) => /[$`<>]/.test(arg));
    return {
      name: name as RunnerName,
      reason: "as the test script does",
      scriptArgs: needsShell || name === "deno" ? [] : args,
      scriptEnv,
    };
  }
  return undefined;
}

/** tsx, borp and vp start a runner, and their command lines differ from the runner's. */
function runnerArgsOf(program: string, args: string[]): string[] {
  if (program === "tsx") return ["--import", "tsx", ...args];
  if (program === "borp") {
    const files = args.filter((arg) => /^[^-].*(\*|\.[cm]?[jt]s$)/.test(arg));
    return files.length > 0 ? files : ["**/*.test.{js,mjs,cjs,ts,mts,cts}"];
  }
  return program === "vp" ? args.slice(1) : args;
}

function runnerNameOf(program: string, args: string[]): string | undefined {
  if (program === "borp") return "node";
  if (program === "node" || program === "tsx") return args.includes("--test") ? "node" : undefined;
  if (program === "deno" || program === "bun" || program === "vp") {
    return args[0] !== "test" ? undefined : program === "vp" ? "vitest" : program;
  }
  return program === "vitest" || program === "jest" || Object.hasOwn(UNSUPPORTED, program)
    ? program
    : undefined;
}

/** Each runner is loaded only when it is the one. */
export async function runnerFor(cwd: string, asked?: string): Promise<Runner> {
  const choice = await chooseRunner(cwd, asked);
  if (choice.name === "deno") return (await import("./deno/deno_runner.ts")).DENO_RUNNER;
  return (await import("./node/node_runner.ts")).nodeRunner(choice);
}
