// Which target modules a piece of code can load. The load hook is costly, so a test file that can
// reach no target goes without it.

import { isReadableFile, readSource, realPath } from "../../host/files.ts";
import type { ModuleGraph } from "../../host/module_graph.ts";
import { isInNodeModules, pathOf } from "../../host/paths.ts";

/** Outside code that is known never to load a module of the project. */
const SELF_CONTAINED_PACKAGE =
  /^(jsr:\/?@std\/|jsr:\/?@specproof\/|node:(?!module|vm|worker_threads|child_process|cluster))/;

/** A `data:` URL whose code stands in it as it is, with no encoding. */
const PLAIN_DATA_URL = /^data:[^;,]*,([^%]*)$/;

/**
 * The words without which `hasHiddenLoad` cannot be true. A text that has none of them need not be
 * parsed, which spares most modules.
 */
const WORDS_OF_HIDDEN_LOADS =
  /import\s*[(./]|require\s*[(./?<]|createRequire|getBuiltinModule|Worker|\beval\b|\bFunction\s*[(./?<]/;

export class Reach {
  readonly #graph: ModuleGraph;
  readonly #hasHiddenLoad = new Map<string, boolean>();
  /** The real file behind each local URL of the graph. */
  readonly realPaths = new Map<string, string>();

  constructor(graph: ModuleGraph) {
    this.#graph = graph;
    for (const url of graph.urls) {
      const path = pathOf(url);
      if (path) this.realPaths.set(url, realPath(path));
    }
  }

  /** The real paths of the files that the entries can load, or "any" if that cannot be told. */
  async filesReachedFrom(entries: string[]): Promise<Set<string> | "any"> {
    const reached = [...this.#graph.reachedFrom(entries)];
    if (await this.#anyHasHiddenLoad(reached)) return "any";
    return new Set(reached.flatMap((url) => this.realPaths.get(url) ?? []));
  }

  async #anyHasHiddenLoad(urls: string[]): Promise<boolean> {
    for (const url of urls) {
      if (!this.#hasHiddenLoad.has(url)) {
        this.#hasHiddenLoad.set(url, await this.#mayLoadAnything(url));
      }
      if (this.#hasHiddenLoad.get(url)) return true;
    }
    return false;
  }

  async #mayLoadAnything(url: string): Promise<boolean> {
    if (SELF_CONTAINED_PACKAGE.test(url)) return false;
    const source = this.#sourceOf(url);
    if (source === undefined) return true;
    if (!WORDS_OF_HIDDEN_LOADS.test(source.text)) return false;
    const { hasHiddenLoad } = await import("../../instrument/module_facts.ts");
    const { tryParseModule } = await import("../../instrument/parser.ts");
    const parsed = tryParseModule(source.fileName, source.text);
    return parsed === undefined || hasHiddenLoad(parsed);
  }

  /** Returns undefined for code that is not the project's own, or that cannot be read. */
  #sourceOf(url: string): { fileName: string; text: string } | undefined {
    const module = this.#graph.module(url);
    if (!module) return undefined;
    const inline = PLAIN_DATA_URL.exec(url);
    if (inline) return { fileName: "inline.ts", text: inline[1] };
    const path = this.realPaths.get(url);
    if (!path || module.error || isInNodeModules(path) || !isReadableFile(path)) return undefined;
    return { fileName: path, text: module.mediaType === "Json" ? "" : readSource(path) };
  }
}
