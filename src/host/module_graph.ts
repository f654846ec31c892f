import { runQuietly, type Runtime } from "./deno.ts";
import { realPath } from "./files.ts";
import { pathOf, urlOf } from "./urls.ts";

interface InfoModule {
  specifier: string;
  error?: string;
  local?: string;
  mediaType?: string;
  dependencies?: {
    specifier: string;
    code?: { specifier?: string };
    type?: { specifier?: string };
  }[];
  typesDependency?: { dependency: { specifier?: string } };
}

/** What `deno info` says of some modules together. When it fails, that is nothing. */
export async function moduleInfo(
  urls: string[],
  deno: Runtime,
  flags: string[],
  scratch: string,
): Promise<{ modules: InfoModule[]; redirects: Record<string, string> }> {
  const entry = Deno.makeTempFileSync({ dir: scratch, suffix: ".mjs" });
  Deno.writeTextFileSync(entry, urls.map((url) => `import ${JSON.stringify(url)};\n`).join(""));
  const { success, stdout } = await runQuietly(deno, [
    "info",
    "--json",
    "--node-modules-dir=manual",
    ...flags,
    urlOf(entry),
  ]);
  return success ? JSON.parse(stdout) : { modules: [], redirects: {} };
}

/** Ways to load a module that `deno info` cannot follow. */
const HIDDEN_LOAD =
  /\bimport\s*\((?!\s*["'][^"'\n]*["']\s*[,)])|\brequire\s*\(|createRequire|\bWorker\b|\beval\b|\bFunction\s*\(/;
/** Outside code that is known never to load a module of the project. */
const CLOSED_PACKAGE = /^(jsr:\/?@std\/|jsr:\/?@specproof\/|node:(?!module|vm|worker_threads))/;

/** The local modules that some entry points import, directly or not. */
export class ModuleGraph {
  readonly #modules: Map<string, InfoModule>;
  readonly #isOpen = new Map<string, boolean>();
  /** The real file behind each local URL. */
  readonly realPaths = new Map<string, string>();

  constructor(modules: InfoModule[]) {
    this.#modules = new Map(modules.map((module) => [module.specifier, module]));
    for (const { specifier } of modules) {
      const path = pathOf(specifier);
      if (path) this.realPaths.set(specifier, realPath(path));
    }
  }

  /** Asks Deno, without the network. When that fails, the graph knows nothing. */
  static async of(
    urls: string[],
    deno: Runtime,
    flags: string[],
    scratch: string,
  ): Promise<ModuleGraph> {
    return new ModuleGraph(
      (await moduleInfo(urls, deno, ["--no-remote", "--no-npm", "--no-lock", ...flags], scratch))
        .modules,
    );
  }

  /** The entries, and all that they import. */
  importsOf(entries: string[]): Set<string> {
    const reached = new Set(entries);
    for (const url of reached) {
      for (const { code } of this.#modules.get(url)?.dependencies ?? []) {
        if (code) reached.add(code.specifier ?? "unresolved:");
      }
    }
    return reached;
  }

  /** False only when the entry is sure to load none of the files. */
  canReach(entry: string, files: ReadonlySet<string>): boolean {
    const reached = [...this.importsOf([entry])];
    return reached.some((url) => files.has(this.realPaths.get(url)!)) ||
      reached.some((url) => this.#mayLoadAnything(url));
  }

  #mayLoadAnything(url: string): boolean {
    if (CLOSED_PACKAGE.test(url)) return false;
    if (/^data:[^;,]*,[^%]*$/.test(url) && this.#modules.has(url)) return HIDDEN_LOAD.test(url);
    const path = this.realPaths.get(url);
    if (!path || this.#modules.get(url)!.error || url.includes("/node_modules/")) return true;
    if (!this.#isOpen.has(url)) {
      this.#isOpen.set(url, HIDDEN_LOAD.test(Deno.readTextFileSync(path)));
    }
    return this.#isOpen.get(url)!;
  }
}
