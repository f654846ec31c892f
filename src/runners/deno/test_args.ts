import { resolve } from "node:path";

const LONG_NAMES: Record<string, string> = {
  A: "--allow-all",
  P: "--permission-set",
  R: "--allow-read",
  W: "--allow-write",
  N: "--allow-net",
  E: "--allow-env",
  S: "--allow-sys",
  I: "--allow-import",
  q: "--quiet",
};

/** Short flags written together, such as `-RW=.`. The value belongs to the last. */
const SHORT_FLAGS = /^-([APRWNESIq]+)(=.*)?$/s;

/** The arguments meant for `deno test`. Each change gives a new list. */
export class TestArgs {
  /** Flags in their long form, and file names. */
  readonly #own: readonly string[];
  /** From `--` on, arguments go to the tests themselves. */
  readonly #forScripts: readonly string[];

  private constructor(own: readonly string[], forScripts: readonly string[]) {
    this.#own = own;
    this.#forScripts = forScripts;
  }

  static parse(args: readonly string[]): TestArgs {
    const end = args.includes("--") ? args.indexOf("--") : args.length;
    return new TestArgs(args.slice(0, end).flatMap(expandShortFlags), args.slice(end));
  }

  get all(): string[] {
    return [...this.#own, ...this.#forScripts];
  }

  /** What follows `=` in each use of a flag. That is an empty string for a bare use. */
  uses(name: string): string[] {
    return this.#own.filter((arg) => nameOfFlag(arg) === name).map((arg) =>
      arg.slice(name.length + 1)
    );
  }

  has(name: string): boolean {
    return this.uses(name).length > 0;
  }

  /** The value of a flag that may also take it as the next argument. */
  value(name: string): string | undefined {
    const position = this.#own.indexOf(name);
    return position >= 0 ? this.#own[position + 1] : this.uses(name)[0];
  }

  with(...flags: string[]): TestArgs {
    return new TestArgs([...flags, ...this.#own], this.#forScripts);
  }

  without(...names: string[]): TestArgs {
    return new TestArgs(
      this.#own.filter((arg) => !names.includes(nameOfFlag(arg))),
      this.#forScripts,
    );
  }

  /** Also leaves out the next argument, where that is the flag's value. */
  withoutFlagAndValue(name: string): TestArgs {
    const own = this.#own.filter((_, position) => this.#own[position - 1] !== name);
    return new TestArgs(own, this.#forScripts).without(name);
  }

  configPath(cwd: string): string | undefined {
    const path = this.value("--config") ?? this.value("-c");
    return path && resolve(cwd, path);
  }

  /** The flags that decide how imports resolve, with absolute paths. */
  resolutionFlags(cwd: string): string[] {
    const flags: string[] = [];
    const config = this.configPath(cwd);
    if (config) flags.push(`--config=${config}`);
    else if (this.has("--no-config")) flags.push("--no-config");

    const importMap = this.value("--import-map");
    if (importMap) {
      // A scheme has two letters or more, which tells it from a Windows drive.
      const isUrl = /^\w{2,}:/.test(importMap);
      flags.push(`--import-map=${isUrl ? importMap : resolve(cwd, importMap)}`);
    }
    return flags;
  }
}

function nameOfFlag(arg: string): string {
  return arg.split("=")[0];
}

function expandShortFlags(arg: string): string[] {
  const match = SHORT_FLAGS.exec(arg);
  if (!match) return [arg];
  const [, letters, value = ""] = match;
  const names = [...letters].map((letter) => LONG_NAMES[letter]);
  return names.with(-1, names.at(-1) + value);
}
