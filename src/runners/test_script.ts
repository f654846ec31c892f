// Reads the `test` script of a package.json, to learn which runner it starts and how.
import { basename } from "node:path";

/** How a script starts a runner, which may be one that SpecProof cannot observe. */
export interface ScriptedRunner {
  name: string;
  /** What the script passes to the runner, and the variables that it sets. */
  scriptArgs: string[];
  scriptEnv: Record<string, string>;
}

/** The runners that SpecProof cannot observe, each with the name that people know it by. */
export const UNSUPPORTED_RUNNERS: Record<string, string> = {
  bun: "Bun",
  mocha: "Mocha",
  ava: "AVA",
  jasmine: "Jasmine",
  tap: "tap",
  tape: "tape",
  uvu: "uvu",
};
/** Quotes may stand anywhere in a word, as in `NODE_OPTIONS="--a --b"`. */
const SHELL_WORD = /(?:"[^"]*"|'[^']*'|\S)+/g;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)/s;
const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun"];
const MOST_SCRIPT_DEPTH = 3;

/** The first command of a script that starts a runner. It follows `npm run` and its like into other scripts. */
export function runnerInScript(
  scripts: Record<string, unknown>,
  name: string,
  depth = 0,
): ScriptedRunner | undefined {
  const script = scripts[name];
  if (typeof script !== "string" || depth > MOST_SCRIPT_DEPTH) return undefined;
  for (const command of script.split(/&&|\|\||[;|]/)) {
    const words = [...command.matchAll(SHELL_WORD)].map(([word]) => withoutQuotes(word));
    const own = runnerInCommand(words);
    if (own) return own;
    const other = delegatedScriptOf(words.filter((word) => !isSetting(word)));
    if (other === undefined || other === name) continue;
    const delegated = runnerInScript(scripts, other, depth + 1);
    if (!delegated) continue;
    return { ...delegated, scriptEnv: { ...variablesIn(words), ...delegated.scriptEnv } };
  }
  return undefined;
}

function withoutQuotes(word: string): string {
  return word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2");
}

/** Whether a word sets a variable, or is a program that only sets variables for another. */
function isSetting(word: string): boolean {
  return ASSIGNMENT.test(word) || word === "cross-env" || word === "env";
}

function variablesIn(words: string[]): Record<string, string> {
  const assignments = words.map((word) => ASSIGNMENT.exec(word)).filter((match) => match !== null);
  return Object.fromEntries(assignments.map(([, name, value]) => [name, value]));
}

/** The script that a command such as `npm run unit` starts. */
function delegatedScriptOf([program, ...args]: string[]): string | undefined {
  const startsScript = PACKAGE_MANAGERS.includes(program) ||
    (program === "node" && args[0] === "--run");
  return startsScript ? args.find((word) => word !== "run" && !word.startsWith("-")) : undefined;
}

function runnerInCommand(words: string[]): ScriptedRunner | undefined {
  for (const [position, word] of words.entries()) {
    if (isSetting(word)) continue;
    const program = basename(word).replace(/\.[cm]?js$/, "");
    const rest = words.slice(position + 1);
    const name = runnerNameOf(program, rest);
    if (name === undefined) continue;

    const before = words.slice(0, position);
    const scriptEnv = variablesIn(before);
    // Flags of Node before Jest's own script, such as --experimental-vm-modules, must still reach Node.
    const [launcher, ...nodeFlags] = before.filter((one) => !isSetting(one));
    if (launcher === "node" && nodeFlags.length > 0) {
      const givenOptions = scriptEnv.NODE_OPTIONS ? [scriptEnv.NODE_OPTIONS] : [];
      scriptEnv.NODE_OPTIONS = [...givenOptions, ...nodeFlags].join(" ");
    }
    const args = runnerArgsOf(program, rest);
    // Only a shell knows what these stand for.
    const needsShell = args.some((arg) => /[$`<>]/.test(arg));
    return { name, scriptArgs: needsShell || name === "deno" ? [] : args, scriptEnv };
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
  switch (program) {
    case "vitest":
    case "jest":
      return program;
    case "borp":
      return "node";
    case "node":
    case "tsx":
      return args.includes("--test") ? "node" : undefined;
    case "deno":
    case "bun":
      return args[0] === "test" ? program : undefined;
    case "vp":
      return args[0] === "test" ? "vitest" : undefined;
    default:
      return Object.hasOwn(UNSUPPORTED_RUNNERS, program) ? program : undefined;
  }
}
