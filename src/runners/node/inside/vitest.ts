// Adapts to Vitest. Its main process transforms every module, and its workers run the test files.
import { registerHooks } from "node:module";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { quote } from "../../../diagnostics/text.ts";
import { writeTextInNode } from "../../../host/inside_node.ts";
import type { Observer } from "./observer.ts";

// Vitest's own types are not ours to import, and differ between its versions.
// deno-lint-ignore no-explicit-any
type VitestPart = any;

/** A worker's `process` is the same object in every realm that Vitest makes. */
const BRIDGE = "specproof.vitest";
const OBSERVED_POOLS = ["forks", "threads", "vmForks", "vmThreads", "typescript"];
const MAIN_CLASS = /^(class Vitest |var Vitest = class)/m;
/** These queries import a file's text or address, and not its code. */
const DATA_QUERY = /[?&](raw|url|inline)\b/;

const SETUP_CODE = `import { afterAll, expect } from "vitest";
const bridge = process[Symbol.for(${quote(BRIDGE)})];
bridge.beginFile(expect.getState().testPath, globalThis);
afterAll(() => bridge.writeTotals());
`;

/** `onFirstFile` is called in a worker, before its first test file loads. */
export function adaptToVitest(observer: Observer, onFirstFile: () => void): void {
  const bridge = {
    beginFile(path: string, realm: typeof globalThis): void {
      if (!observer.isInTestFile) onFirstFile();
      observer.beginFile(pathToFileURL(path).href, realm);
      // Only the main process knows whether a file ran to its end, since a skipped file runs no hook.
      observer.report({ type: "end" });
    },
    writeTotals: () => observer.writeTotals(),
    adaptClass: (Vitest: VitestPart) => adaptClass(observer, Vitest),
  };
  Object.defineProperty(process, Symbol.for(BRIDGE), { value: bridge });
  if (/vitest\.m?js$/.test(process.argv[1] ?? "") && !process.env.VITEST) catchMainClass();
}

/** The command exports no way to its instance, and a plugin would not reach `projects`. */
function catchMainClass(): void {
  const hooks = registerHooks({
    load(url, context, next) {
      const loaded = next(url, context);
      if (!url.includes("/vitest/dist/") || !MAIN_CLASS.test(`${loaded.source}`)) return loaded;
      hooks.deregister();
      return {
        ...loaded,
        source: `${loaded.source}\n;process[Symbol.for(${quote(BRIDGE)})].adaptClass(Vitest);`,
      };
    },
  });
}

function adaptClass(observer: Observer, { prototype }: VitestPart): void {
  const { start } = prototype;
  prototype.start = async function (this: VitestPart, ...args: unknown[]): Promise<unknown> {
    const setupPath = join(observer.options.folder, "specproof_setup.mjs");
    writeTextInNode(setupPath, SETUP_CODE);
    // A cache is keyed by the file on disk. It must neither keep probes, nor serve a target without them.
    const bypassCache = ({ id }: { id: string }): false | undefined =>
      observer.isTarget(withoutQuery(id)) || id.includes("specproof_setup") ? false : undefined;
    this._fsCache?.defineCacheKeyGenerator(bypassCache);
    const projects = this.projects.filter((project: VitestPart) =>
      unseenPoolOf(project) === undefined
    );
    for (const { config, vite } of projects) {
      // For a DOM environment, Vite serves only the files that it has been told of.
      vite.config.server.fs.allow.push(observer.options.folder);
      config.setupFiles = [setupPath, ...config.setupFiles];
      // Vitest 4 has the one cache above, and Vitest 5 one for each project.
      if (this.cache?._modules) this.cache._modules.defineCacheKeyGenerator(config, bypassCache);
      else config.fsModuleCache &&= false;
    }
    const containers = new Set(
      projects.flatMap(({ vite }: VitestPart) => pluginContainersOf(vite)),
    );
    for (const container of containers) probeTransforms(observer, container);
    try {
      return await start.apply(this, args);
    } finally {
      reportFiles(observer, this);
    }
  };
}

function withoutQuery(id: string): string {
  return id.replace(/\?.*/s, "");
}

function unseenPoolOf({ config }: VitestPart): string | undefined {
  if (config.browser?.enabled) return "a browser";
  return OBSERVED_POOLS.includes(config.pool)
    ? undefined
    : "a pool of the project's own, such as workerd";
}

/** Vite 5 has one, and later versions have one for each environment. */
function pluginContainersOf(vite: VitestPart): VitestPart[] {
  return vite.environments
    ? Object.values(vite.environments).map((environment: VitestPart) => environment.pluginContainer)
    : [vite.pluginContainer];
}

function probeTransforms(observer: Observer, container: VitestPart): void {
  const { transform } = container;
  container.transform = (code: string, id: string, options?: object) => {
    const path = withoutQuery(id);
    const probed = DATA_QUERY.test(id) || id.startsWith("\0")
      ? undefined
      : observer.probedText(path, code);
    if (!probed) return transform.call(container, code, id, options);
    const inMap = { ...JSON.parse(probed.map), sources: [path], sourcesContent: [code] };
    return transform.call(container, probed.code, id, { ...options, inMap });
  };
}

function reportFiles(observer: Observer, vitest: VitestPart): void {
  for (const { filepath, projectName, result, tasks, mode, meta } of vitest.state.getFiles()) {
    if (meta?.typecheck) continue;
    const project = vitest.projects.find(({ name }: VitestPart) => name === (projectName ?? ""));
    const pool = project && unseenPoolOf(project);
    const isSkipped = mode === "skip" || mode === "todo" || result?.state === "skip";
    // A file that fails with no test in it has failed to load.
    const hasRun = result?.state === "pass" || (result?.state === "fail" && tasks.length > 0);
    if (pool) {
      observer.report({ type: "unseen_pool", pool });
    } else if (!isSkipped && !hasRun) {
      observer.report({ type: "unfinished_file", url: pathToFileURL(filepath).href });
    }
  }
}
