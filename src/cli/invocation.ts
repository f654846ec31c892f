import { parseArgs } from "node:util";
import { fail } from "../diagnostics/error.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { formatDocument } from "../host/json.ts";
import { createStyle, type Style } from "../report/style.ts";
import type { CommandEntry } from "./commands.ts";
import { flagDefaults, type FlagValue } from "./defaults.ts";
import { print, printLines } from "./output.ts";

/** Runs a command, and returns its exit status. */
export type Command = (invocation: Invocation) => Promise<number> | number;

/** A parsed command line, over the project's defaults. */
export class Invocation {
  readonly operands: string[] = [];
  /** What came after `--`. */
  readonly passed: string[];
  readonly style: Style = createStyle(!Deno.noColor && Deno.stdout.isTerminal());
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
      ) => [flag, { type: value ? "string" : "boolean" } as const]),
    );
    for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
      if (token.kind === "positional") this.operands.push(token.value);
      if (token.kind !== "option") continue;
      const { name: flag, rawName, value, inlineValue } = token;
      const negated = flag.replace(/^no-/, "");
      if (negated !== flag && options[negated]?.type === "boolean") {
        this.#values.set(negated, false);
        continue;
      }
      if (!Object.hasOwn(flags, flag)) {
        const hint = didYouMean(rawName, Object.keys(flags).map((known) => `--${known}`));
        const passing = operands.includes("[--") ? " Flags for deno test go after --." : "";
        this.misuse(`${name} has no option ${rawName}.${hint}${passing}`);
      }
      const { value: placeholder, choices, repeats } = flags[flag];
      if (!placeholder && value !== undefined) this.misuse(`${rawName} takes no value.`);
      if (placeholder && (!value || !inlineValue && value.startsWith("--"))) {
        this.misuse(`${rawName} needs a value.`);
      }
      if (choices?.includes(value!) === false) {
        this.misuse(`${rawName} is one of ${choices.join(", ")}, not ${quote(value!)}.`);
      }
      this.#values.set(flag, repeats ? [...this.list(flag), value!] : value ?? true);
    }
    for (const [flag, value] of flagDefaults(flags)) {
      if (!this.#values.has(flag)) this.#values.set(flag, value);
    }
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

  /** Prints the document, or its lines for a person. */
  show(document: object, lines: (style: Style) => string[]): void {
    if (this.format === "json") print(formatDocument(document));
    else printLines(lines(this.style));
  }
}
