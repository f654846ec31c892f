// What modules import, and what each import resolves to. Deno owns the answer, so `deno info` gives it.

import { join } from "node:path";
import { barrelOf } from "./barrel.ts";
import { runQuietly } from "./child_process.ts";
import { isFile, readTextLeniently, statOf, writeText } from "./files.ts";
import { ancestors, pathOf } from "./paths.ts";

/** One module in the output of `deno info --json`. */
export interface ModuleInfo {
  /** Its URL. */
  specifier: string;
  /** Why it could not be found or parsed. */
  error?: string;
  /** The file that holds its text, which for a remote module is in Deno's cache. */
  local?: string;
  mediaType?: string;
  dependencies?: {
    /** As it is written in the module. */
    specifier: string;
    /** Absent for an import of types alone. It has no specifier when it does not resolve. */
    code?: { specifier?: string };
    type?: { specifier?: string };
    /** Such as "text", when it is imported with that attribute. */
    assertionType?: string;
  }[];
  /** The declaration file of a JavaScript module. */
  typesDependency?: { dependency: { specifier?: string } };
}

export interface DenoInfo {
  modules: ModuleInfo[];
  redirects: Record<string, string>;
  /** Why `deno info` failed, in which case there are no modules. */
  failure?: string;
}

/** How imports are resolved. */
export interface Resolution {
  /** The project root. Unless the flags say otherwise, its configuration applies. */
  root: string;
  flags: readonly string[];
}

/** Keeps Deno off the network, and keeps it from changing the project's files. */
const LOCAL_ONLY = ["--no-remote", "--no-npm", "--no-lock"];

/** A copy of the lock file gives the project's versions, and leaves its own untouched. */
export function flagOfLockCopy(root: string, scratch: string): string {
  const lock = join(root, "deno.lock");
  const copy = join(scratch, "deno.lock");
  if (isFile(lock)) writeText(copy, readTextLeniently(lock));
  return `--lock=${copy}`;
}

/** What `deno info` says of some modules together. */
export async function denoInfo(urls: string[], { root, flags }: Resolution): Promise<DenoInfo> {
  // The command takes one module, so it gets one that imports them all.
  const entry = barrelOf(urls, root);
  const args = ["info", "--json", "--node-modules-dir=manual", ...flags, entry];
  const { success, stdout, stderr } = await runQuietly(args, { cwd: root });
  return success ? JSON.parse(stdout) : { modules: [], redirects: {}, failure: stderr.trim() };
}

/** Whether a module in a folder can import a bare name, through an import map or its workspace. */
export async function canImportFrom(folder: string, name: string): Promise<boolean> {
  // Deno resolves the name as a module in its working folder would, so `scopes` count.
  const cwd = ancestors(folder).find((path) => statOf(path)?.isDirectory)!;
  const args = ["info", "--json", "--node-modules-dir=manual", ...LOCAL_ONLY, name];
  const { success, stdout } = await runQuietly(args, { cwd });
  if (!success) return false;
  // A name that nothing maps is taken for a relative path.
  const [resolved] = JSON.parse(stdout).roots;
  return pathOf(resolved) !== join(cwd, name);
}

/** The local modules that some entry points import, directly or not. */
export class ModuleGraph {
  static readonly EMPTY: ModuleGraph = new ModuleGraph({ modules: [], redirects: {} });

  /** Why Deno could not be asked. The graph then has no modules. */
  readonly failure?: string;
  readonly #modules: Map<string, ModuleInfo>;
  readonly #urlsByPath = new Map<string, string>();

  private constructor({ modules, failure }: DenoInfo) {
    this.failure = failure;
    this.#modules = new Map(modules.map((module) => [module.specifier, module]));
    for (const { specifier } of modules) {
      const path = /[?#]/.test(specifier) ? undefined : pathOf(specifier);
      if (path) this.#urlsByPath.set(path, specifier);
    }
  }

  /** Asks Deno, which runs none of the modules and does not use the network. */
  static async of(urls: string[], { root, flags }: Resolution): Promise<ModuleGraph> {
    return new ModuleGraph(await denoInfo(urls, { root, flags: [...LOCAL_ONLY, ...flags] }));
  }

  get urls(): string[] {
    return [...this.#modules.keys()];
  }

  module(url: string): ModuleInfo | undefined {
    return this.#modules.get(url);
  }

  /** The URLs of the modules that something imports as text or bytes. */
  get importedAsData(): string[] {
    return [...this.#modules.values()]
      .flatMap(({ dependencies = [] }) => dependencies)
      .filter(({ assertionType }) => assertionType === "text" || assertionType === "bytes")
      .flatMap(({ code }) => code?.specifier ?? []);
  }

  /** The URLs of the entries and of all the code that they import. `UNRESOLVED` may be among them. */
  reachedFrom(entries: string[]): Set<string> {
    // Deno may escape a path otherwise than we do.
    const reached = new Set(entries.map((url) => this.#urlsByPath.get(pathOf(url)!) ?? url));
    for (const url of reached) {
      for (const { code } of this.#modules.get(url)?.dependencies ?? []) {
        if (code) reached.add(code.specifier ?? UNRESOLVED);
      }
    }
    return reached;
  }
}

/** Stands for the URL of an import that does not resolve. */
const UNRESOLVED = "unresolved:";
