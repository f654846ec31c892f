import { parseArgs } from "node:util";
import { formatDocument } from "../diagnostics/document.ts";
import { type Diagnostic, fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { print, printError, printLines, usesColour } from "../host/terminal.ts";
import { diagnosticLines } from "../render/terminal/lines.ts";
import { createStyle, type Style } from "../render/terminal/style.ts";
import type { CommandEntry, Flag } from "./commands.ts";
import type { FlagValue } from "./defaults.ts";

/** Runs a command, and returns its exit status. */
export type Command = (invocation: Invocation) => Promise<number> | number;

/** How each kind of number is written. The keys are the words that messages use. */
const NUMBER_PATTERNS = {
  "whole number": /^\d+$/,
  "number": /^\d+(\.\d+)?$/,
};

/** A contract module such as `a.contract.ts`, or any JSON or JSONC file. */
const CONTRACT_PATH = /\.contract\.\w+$|\.jsonc?$/;

/** A parsed command line. Flags are named without their dashes. */
export class Invocation {
  readonly operands: string[];
  /** What came after `--`, which is for the test runner. */
  readonly runnerArgs: string[];
  /** The style of standard output. */
  readonly style: Style = createStyle(usesColour("stdout"));
  readonly #name: string;
  readonly #entry: CommandEntry;
  readonly #values = new Map<string, FlagValue>();

  /** Fails with a usage error if the command does not take these arguments. */
  constructor(name: string, entry: CommandEntry, args: string[], runnerArgs: string[]) {
    this.#name = name;
    this.#entry = entry;
    this.runnerArgs = runnerArgs;
    if (runnerArgs.length > 0 && !entry.takesRunnerArgs) {
      this.failUsage(`${name} takes nothing after --.`);
    }
    const { values, positionals } = parseLeniently(repeatGlobFlags(args), entry.flags);
    this.operands = positionals;
    for (const [flag, given] of Object.entries(values)) this.#readFlag(flag, given, args);
  }

  /** `given` has one value for each time that the flag appears. */
  #readFlag(flag: string, given: (string | boolean)[], args: string[]): void {
    const withoutNo = flag.replace(/^no-/, "");
    if (withoutNo !== flag && this.#isSwitch(withoutNo)) {
      this.#values.set(withoutNo, isLastMentionOn(withoutNo, args));
    } else if (this.#isSwitch(flag)) {
      if (given.some((value) => value !== true)) this.failUsage(`--${flag} takes no value.`);
      this.#values.set(flag, isLastMentionOn(flag, args));
    } else if (Object.hasOwn(this.#entry.flags, flag)) {
      for (const value of given) this.#addValue(flag, value);
    } else {
      this.#failUnknownFlag(flag);
    }
  }

  #isSwitch(flag: string): boolean {
    const { flags } = this.#entry;
    return Object.hasOwn(flags, flag) && !flags[flag].placeholder;
  }

  #addValue(flag: string, value: string | boolean): void {
    // When a value is left out, the parser takes the next flag for it.
    if (typeof value !== "string" || value === "" || value.startsWith("--")) {
      this.failUsage(`--${flag} needs a value.`);
    }
    const { choices, repeats } = this.#entry.flags[flag];
    if (choices && !choices.includes(value)) {
      this.failUsage(`--${flag} is one of ${choices.join(", ")}, not ${quote(value)}.`);
    }
    this.#values.set(flag, repeats ? [...this.list(flag), value] : value);
  }

  #failUnknownFlag(flag: string): never {
    const { flags, takesRunnerArgs } = this.#entry;
    const written = flag.length > 1 ? `--${flag}` : `-${flag}`;
    const spellingHint = didYouMean(`--${flag}`, Object.keys(flags).map((known) => `--${known}`));
    const runnerHint = takesRunnerArgs ? " Flags for the test runner go after --." : "";
    this.failUsage(`${this.#name} has no option ${written}.${spellingHint}${runnerHint}`);
  }

  /** Gives a default to each flag that the command line left out. */
  addDefaults(defaults: Map<string, FlagValue>): void {
    for (const [flag, value] of defaults) {
      if (!this.#values.has(flag)) this.#values.set(flag, value);
    }
  }

  /** The output format that was asked for, or else the first that the command offers. */
  get format(): string {
    return this.text("format") ?? this.#entry.flags.format.choices![0];
  }

  text(flag: string): string | undefined {
    return this.#values.get(flag) as string | undefined;
  }

  /** The values of a flag that may be repeated. */
  list(flag: string): string[] {
    const values = this.#values.get(flag) as string[] | undefined;
    return values ?? [];
  }

  isOn(flag: string): boolean {
    return this.#values.get(flag) === true;
  }

  wholeNumber(flag: string, least: number, most = Infinity): number | undefined {
    return this.#readNumber(flag, "whole number", least, most);
  }

  /** A number that may have a fraction. */
  number(flag: string, least: number, most: number): number | undefined {
    return this.#readNumber(flag, "number", least, most);
  }

  #readNumber(
    flag: string,
    kind: keyof typeof NUMBER_PATTERNS,
    least: number,
    most: number,
  ): number | undefined {
    const text = this.text(flag);
    if (text === undefined) return undefined;
    const value = Number(text);
    if (NUMBER_PATTERNS[kind].test(text) && value >= least && value <= most) return value;
    const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
    this.failUsage(`--${flag} takes a ${kind} ${range}, not ${quote(text)}.`);
  }

  failUsage(problem: string): never {
    fail("usage", problem, { remedy: `specproof ${this.#name} --help lists what it takes.` });
  }

  /** Prints problems that do not stop the command. */
  warn(warnings: Diagnostic[], severity = "warning"): void {
    for (const warning of warnings) printDiagnostic(warning, severity);
  }

  /** Prints the document under `--format json`, and otherwise its lines for a person. */
  show(document: object, lines: (style: Style) => string[]): void {
    if (this.format === "json") print(formatDocument(document));
    else printLines(lines(this.style));
  }
}

/** Prints to standard error. */
export function printDiagnostic(problem: Diagnostic, severity: string): void {
  const style = createStyle(usesColour("stderr"));
  printError(diagnosticLines(problem, style, severity).join("\n"));
}

/** Of `--flag` and `--no-flag`, the one that comes last decides. */
function isLastMentionOn(flag: string, args: string[]): boolean {
  return args.lastIndexOf(`--${flag}`) > args.lastIndexOf(`--no-${flag}`);
}

/** The parser refuses nothing, so that `Invocation` can word the errors and suggest a flag. */
function parseLeniently(
  args: string[],
  flags: Record<string, Flag>,
): { values: Record<string, (string | boolean)[]>; positionals: string[] } {
  const options: Record<string, { type: "string" | "boolean"; multiple: true }> = {};
  for (const [flag, { placeholder }] of Object.entries(flags)) {
    options[flag] = { type: placeholder ? "string" : "boolean", multiple: true };
  }
  const { values, positionals } = parseArgs({ args, options, strict: false });
  // Only a declared flag really has a list, but the values of the others are never read.
  return { values: values as Record<string, (string | boolean)[]>, positionals };
}

/**
 * A shell expands `--infer src/*.ts` to `--infer src/a.ts src/b.ts`, and `--exclude` alike. This puts
 * the flag before each further word up to the next flag, except for contracts, which stay operands.
 */
function repeatGlobFlags(args: string[]): string[] {
  const result: string[] = [];
  let globFlag: string | undefined;
  for (const arg of args) {
    if (arg.startsWith("-")) {
      globFlag = /^--(infer|exclude)(?==|$)/.exec(arg)?.[0];
    } else if (globFlag && result.at(-1) !== globFlag && !CONTRACT_PATH.test(arg)) {
      result.push(globFlag);
    }
    result.push(arg);
  }
  return result;
}
