// Reads a command line of `deno` as Deno does. It is used inside tests too, for their child processes.

const LONG_NAMES: Record<string, string | undefined> = {
  A: "--allow-all",
  P: "--permission-set",
  R: "--allow-read",
  W: "--allow-write",
  N: "--allow-net",
  E: "--allow-env",
  S: "--allow-sys",
  I: "--allow-import",
  L: "--log-level",
  c: "--config",
  h: "--help",
  q: "--quiet",
  r: "--reload",
  u: "--update-snapshots",
};
const LETTERS_WITHOUT_VALUE = "Ahqu";

/** The flags that take the next argument as their value, when they have no `=`. */
const FLAGS_WITH_VALUE = [
  "--cert",
  "--conditions",
  "--config",
  "--coverage-threshold",
  "--ext",
  "--filter",
  "--host",
  "--import",
  "--import-map",
  "--inspect-publish-uid",
  "--junit-path",
  "--location",
  "--log-level",
  "--min-dep-age",
  "--minimum-dependency-age",
  "--node-modules-linker",
  "--port",
  "--preload",
  "--related",
  "--repeats",
  "--reporter",
  "--require",
  "--retry",
  "--seed",
  "--shard",
];

/** A flag, under its long name, or else an operand such as a file name, whose `name` is empty. */
export interface Argument {
  name: string;
  value?: string;
}

/** Each change gives a new list. */
export class DenoArgs {
  readonly own: readonly Argument[];
  /** The arguments that go to the script, or to the tests themselves. */
  readonly forScripts: readonly string[];

  private constructor(own: readonly Argument[], forScripts: readonly string[]) {
    this.own = own;
    this.forScripts = forScripts;
  }

  /** For `deno test`, whose own arguments end at `--`. Those of `deno run` end at the script. */
  static parse(args: readonly string[], end: "at dashes" | "at script" = "at dashes"): DenoArgs {
    const own: Argument[] = [];
    let position = 0;
    while (position < args.length && args[position] !== "--") {
      if (end === "at script" && !isFlag(args[position])) break;
      const read = readArgument(args[position]);
      position++;
      const last = read.at(-1)!;
      if (takesNext(last, args[position])) {
        last.value = args[position];
        position++;
      }
      own.push(...read);
    }
    return new DenoArgs(own, args.slice(position));
  }

  /** The command line again, with each flag in its long form. */
  get all(): string[] {
    return [...this.own.map(argumentText), ...this.forScripts];
  }

  get operands(): string[] {
    return this.uses("");
  }

  /** The value in each use of a flag. That is an empty string for a bare use. */
  uses(name: string): string[] {
    return this.own.filter((one) => one.name === name).map(({ value = "" }) => value);
  }

  has(name: string): boolean {
    return this.uses(name).length > 0;
  }

  /** When a flag is repeated, its last value counts. */
  value(name: string): string | undefined {
    return this.uses(name).at(-1);
  }

  with(...flags: string[]): DenoArgs {
    return new DenoArgs([...flags.flatMap(readArgument), ...this.own], this.forScripts);
  }

  without(...names: string[]): DenoArgs {
    return new DenoArgs(this.own.filter(({ name }) => !names.includes(name)), this.forScripts);
  }
}

export function argumentText({ name, value }: Argument): string {
  if (name === "") return value!;
  return value === undefined ? name : `${name}=${value}`;
}

function isFlag(arg: string): boolean {
  return arg.startsWith("-") && arg !== "-";
}

function takesNext({ name, value }: Argument, next: string | undefined): boolean {
  if (value !== undefined || next === undefined) return false;
  return name === "--lock" ? !isFlag(next) : FLAGS_WITH_VALUE.includes(name);
}

function readArgument(arg: string): Argument[] {
  if (!isFlag(arg)) return [{ name: "", value: arg }];
  // What Deno would refuse stays as it is written, so that Deno does refuse it.
  if (!arg.startsWith("--")) return readShortFlags(arg.slice(1)) ?? [{ name: arg }];
  const equals = arg.indexOf("=");
  if (equals < 0) return [{ name: arg }];
  return [{ name: arg.slice(0, equals), value: arg.slice(equals + 1) }];
}

/** Reads letters written together, as in `-Au`, `-RW=.` and `-Acdeno.json`. */
function readShortFlags(letters: string): Argument[] | undefined {
  if (letters === "") return [];
  const name = LONG_NAMES[letters[0]];
  if (name === undefined) return undefined;
  const rest = letters.slice(1);
  // A flag whose value is optional takes the rest only if that does not start with another flag.
  const restIsValue = rest !== "" && !LETTERS_WITHOUT_VALUE.includes(letters[0]) &&
    (FLAGS_WITH_VALUE.includes(name) || LONG_NAMES[rest[0]] === undefined);
  if (restIsValue) return [{ name, value: rest.replace(/^=/, "") }];
  const others = readShortFlags(rest);
  return others && [{ name }, ...others];
}
