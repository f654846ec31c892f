// Bundles the programs that run as child processes, from the source files of a checkout.

import { fail } from "../diagnostics/error.ts";
import { sha256 } from "../diagnostics/sha256.ts";
import { cacheFolder } from "./cache.ts";
import type { ChildBundles, ChildName } from "./child_modules.ts";
import { runQuietly } from "./child_process.ts";
import { ModuleGraph } from "./module_graph.ts";
import { pathOf } from "./paths.ts";

const ENTRY_POINTS: Record<ChildName, string> = {
  loader: "../sources/modules/loader.ts",
  reader: "../sources/types/reader/main.ts",
  preload: "../runners/deno/isolate/preload.ts",
  prober: "../runners/deno/isolate/prober.ts",
  session: "../runners/probing/session_main.ts",
  instrumenter: "../runners/probing/instrumenter.ts",
  transpiler: "../runners/deno/transpiler.ts",
  checkup: "../runners/deno/checkup.ts",
  sandbox: "../trial/sandbox/main.ts",
  node_preload: "../runners/node/inside/preload.ts",
};

/** The prober stays a file of its own, so that a test file which reaches no target never parses it. */
const PROBER_IMPORT = { source: "./prober.ts", bundle: "./prober.mjs" };

const entryUrl = (entry: string): string => new URL(entry, import.meta.url).href;

/** Every source file that goes into a bundle, and this one, which decides how. */
export async function childSourceFiles(root: string): Promise<string[]> {
  const urls = Object.values(ENTRY_POINTS).map(entryUrl);
  const graph = await ModuleGraph.of(urls, { root, flags: ["--no-config"] });
  return [import.meta.url, ...graph.reachedFrom(urls)].flatMap((url) => pathOf(url) ?? []);
}

export async function bundleChildren(root: string): Promise<ChildBundles> {
  const bundleEntry = async ([name, entry]: [string, string]): Promise<[string, string]> => [
    name,
    await bundle(entryUrl(entry), root),
  ];
  // The first goes alone, since it may have to download the bundler that Deno uses.
  const [first, ...others] = Object.entries(ENTRY_POINTS);
  const entries = [await bundleEntry(first), ...await Promise.all(others.map(bundleEntry))];
  const texts = Object.fromEntries(entries) as ChildBundles["texts"];
  return { version: (await sha256(JSON.stringify(texts))).slice(0, 16), texts };
}

async function bundle(url: string, root: string): Promise<string> {
  const { success, stdout, stderr } = await runQuietly([
    "bundle",
    "--quiet",
    "--minify",
    "--no-config",
    "--no-lock",
    "--node-modules-dir=none",
    "--external=npm:*",
    `--external=${PROBER_IMPORT.source}`,
    url,
  ], { cwd: cacheFolder(root) });
  if (!success) {
    fail("internal_error", `${url} could not be bundled: ${stderr.trim()}`, {
      remedy: "On its first run, a checkout of SpecProof needs access to the npm registry.",
    });
  }
  return stdout.replace(`"${PROBER_IMPORT.source}"`, `"${PROBER_IMPORT.bundle}"`);
}
