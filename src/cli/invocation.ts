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

/** A parsed command line, over the project's defaults. */
export class Invocation {
  readonly operands: string[];
  /** What came after `--`. */
  readonly passed: string[];
  readonly style: Style = createStyle(usesColour("stdout"));
  readonly #values = new Map<string, FlagValue>();
  readonly #name: string;

  constructor(name: string, { flags, operands }: CommandEntry, args: string[], passed: string[]) {
    this.#name = name;
    this.passed = passed;
    if (passed.length > 0 && !operands.includes("[--")) {
      this.misuse(`${name} takes nothing after --.`);
    }
    const options = Object.fromEntries(
      Object.entries(flags).map((
        [flag, { value }],
      ) => [flag, { type: value ? "string" : "boolean", multiple: true } as const]),
    );
    const { values, positionals } = parseArgs({ args: spreadInfer(args), options, strict: false });
    this.operands = positionals;
    for (const [flag, uses] of Object.entries(values)) {
      const negated = flag.replace(/^no-/, "");
      if (negated !== flag && options[negated]?.type === "boolean") {
        this.#values.set(negated, false);
      } else if (Object.hasOwn(flags, flag)) {
        for (const use of uses as FlagValue[]) this.#accept(flag, flags[flag], use);
      } else {
        const hint = didYouMean(`--${flag}`, Object.keys(flags).map((known) => `--${known}`));
        const passing = operands.includes("[--") ? " Flags for deno test go after --." : "";
        this.misuse(
          `${name} has no option ${flag.length > 1 ? "--" : "-"}${flag}.${hint}${passing}`,
        );
      }
    }
  }

  /** Gives a default to each flag that the command line left out. */
  addDefaults(defaults: Map<string, FlagValue>): void {
    for (const [flag, value] of defaults) {
      if (!this.#values.has(flag)) this.#values.set(flag, value);
    }
  }

  #accept(flag: string, { value: placeholder, choices, repeats }: Flag, use: FlagValue): void {
    if (!placeholder && use !== true) this.misuse(`--${flag} takes no value.`);
    if (placeholder && (typeof use !== "string" || /^(--|$)/.test(use))) {
      this.misuse(`--${flag} needs a value.`);
    }
    if (choices?.includes(`${use}`) === false) {
      this.misuse(`--${flag} is one of ${choices.join(", ")}, not ${quote(`${use}`)}.`);
    }
    this.#values.set(flag, repeats ? [...this.list(flag), `${use}`] : use);
  }

  get format(): string | undefined {
    return this.text("format");
  }

  misuse(problem: string): never {
    fail("usage", problem, { remedy: `specproof ${this.#name} --help lists what it takes.` });
  }

  text(flag: string): string | undefined {
    return this.#values.get(flag) as string | undefined;
  }

  list(flag: string): string[] {
    return this.#values.get(flag) as string[] | undefined ?? [];
  }

  isOn(flag: string): boolean {
    return this.#values.get(flag) === true;
  }

  number(flag: string, least: number, most = Infinity, isWhole = true): number | undefined {
    const text = this.text(flag);
    if (text === undefined) return undefined;
    const value = (isWhole ? /^\d+$/ : /^\d+(\.\d+)?$/).test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
    this.misuse(`--${flag} takes a ${isWhole ? "whole " : ""}number ${range}, not ${quote(text)}.`);
  }

  /** Prints problems that do not stop the command. */
  warn(warnings: Diagnostic[], severity = "warning"): void {
    const style = createStyle(usesColour("stderr"));
    for (const warning of warnings) {
      printError(diagnosticLines(warning, style, severity).join("\n"));
    }
  }

  /** Prints the document, or its lines for a person. */
  show(document: object, lines: (style: Style) => string[]): void {
    if (this.format === "json") print(formatDocument(document));
    else printLines(lines(this.style));
  }
}

/** A shell turns `--infer src/*.ts` into several words, and each that is no contract is a module. */
function spreadInfer(args: string[]): string[] {
  let isInList = false;
  return args.flatMap((arg, at) => {
    if (arg.startsWith("-")) isInList = /^--infer(=|$)/.test(arg);
    else if (isInList && args[at - 1] !== "--infer" && !/\.contract\.\w+$|\.jsonc?$/.test(arg)) {
      return ["--infer", arg];
    }
    return [arg];
  });
}
