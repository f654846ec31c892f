import { resolve } from "node:path";

/** The arguments meant for `deno test`, which SpecProof reads and sometimes has to change. */
export class TestArgs {
  flags: string[];
  /** From a second `--` on, arguments go to the tests themselves. */
  readonly forScripts: string[];

  constructor(args: readonly string[]) {
    const end = args.includes("--") ? args.indexOf("--") : args.length;
    this.forScripts = args.slice(end);
    this.flags = args.slice(0, end).flatMap((arg) => {
      const [, letters, value = ""] = /^-([APRWNESIq]+)(=.*)?$/s.exec(arg) ?? [];
      if (!letters) return [arg];
      return [...letters].map((letter, at) =>
        LONG_NAMES[letter] + (at === letters.length - 1 ? value : "")
      );
    });
  }

  /** What follows `=` in each use of a flag; an empty string for a bare use. */
  uses(name: string): string[] {
    return this.flags.filter((flag) => flag.split("=")[0] === name).map((flag) =>
      flag.slice(name.length + 1)
    );
  }

  has(name: string): boolean {
    return this.uses(name).length > 0;
  }

  /** The value of a flag that may also take it as the next argument. */
  value(name: string): string | undefined {
    return this.flags.includes(name)
      ? this.flags[this.flags.indexOf(name) + 1]
      : this.uses(name)[0];
  }

  /** Removes a flag, with its next argument where that is its value. */
  remove(name: string, takesNext = false): void {
    this.flags = this.flags.filter((flag, at, all) =>
      flag.split("=")[0] !== name && !(takesNext && all[at - 1] === name)
    );
  }

  configPath(cwd: string): string | undefined {
    const path = this.value("--config") ?? this.value("-c");
    return path && resolve(cwd, path);
  }

  /** The flags that decide how imports resolve, so that helpers resolve them as the tests do. */
  resolutionFlags(cwd: string): string[] {
    const config = this.configPath(cwd);
    const map = this.value("--import-map");
    return [
      ...config ? [`--config=${config}`] : this.has("--no-config") ? ["--no-config"] : [],
      ...map ? [`--import-map=${/^\w{2,}:/.test(map) ? map : resolve(cwd, map)}`] : [],
    ];
  }
}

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
