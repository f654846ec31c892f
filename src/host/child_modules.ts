// Child processes run bundles of our source, written to the cache folder. A bundle is quick to load
// in every test file, and the user's import map, lock file and type checker have no say in it.
// A checkout bundles its own source whenever that has changed. JSR, npm and the binary have no source
// files to bundle, so they carry what `deno task build` made.

import { join } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { cacheFileFor, cacheFolder, readCachedJson, writeUnlessCurrent } from "./cache.ts";
import { isCompiledBinary } from "./environment.ts";
import { isUnchanged, stampOf, writeAtomically } from "./files.ts";

/** The bundles of one version of the source. */
export interface ChildBundles {
  /** A hash of the texts, so that two versions never share a folder. */
  version: string;
  texts: Record<ChildName, string>;
}

export type ChildName =
  | "loader"
  | "reader"
  | "preload"
  | "prober"
  | "session"
  | "instrumenter"
  | "transpiler"
  | "checkup"
  | "sandbox"
  | "node_preload";

/** What a checkout remembers of its last bundling. */
interface CachedBundles extends ChildBundles {
  /** For each source file that went in, its `stampOf` at that time, or null if it had none. */
  stamps: Record<string, string | null>;
}

/** Writes a child's bundle to the cache folder, unless it is there, and returns its path. */
export async function childModulePath(name: ChildName, root: string): Promise<string> {
  const { version, texts } = await childBundles(root);
  const path = join(cacheFolder(root), `children-${version}`, `${name}.mjs`);
  writeUnlessCurrent(path, texts[name]);
  return path;
}

/** The text of a bundle that runs as a script, and so needs no file. */
export async function childModuleText(name: ChildName, root: string): Promise<string> {
  return (await childBundles(root)).texts[name];
}

let bundlesOfThisProcess: Promise<ChildBundles> | undefined;

function childBundles(root: string): Promise<ChildBundles> {
  const isCheckout = import.meta.url.startsWith("file:") && import.meta.url.endsWith(".ts") &&
    !isCompiledBinary();
  bundlesOfThisProcess ??= (isCheckout ? bundlesOfCheckout(root) : builtBundles()).catch(
    (error) => {
      // The cause may pass, as a full disk does, so the next call tries again.
      bundlesOfThisProcess = undefined;
      throw error;
    },
  );
  return bundlesOfThisProcess;
}

async function builtBundles(): Promise<ChildBundles> {
  try {
    return (await import("./built/children.ts")).BUNDLES;
  } catch {
    fail("internal_error", "This copy of SpecProof was packaged without its child modules.", {
      remedy: "Run deno task build before deno publish or deno compile.",
    });
  }
}

async function bundlesOfCheckout(root: string): Promise<ChildBundles> {
  const cacheFile = cacheFileFor(import.meta.dirname!, "bundles.json", root);
  const cached = readCachedJson<CachedBundles>(cacheFile);
  if (cached && isCurrent(cached)) return cached;

  const { bundleChildren, childSourceFiles } = await import("./bundle.ts");
  // The stamps are taken first, so that an edit made during the bundling is noticed next time.
  const sources = await childSourceFiles(root);
  const stamps = Object.fromEntries(sources.map((path) => [path, stampOf(path) ?? null]));
  const bundles = await bundleChildren(root);
  writeAtomically(cacheFile, JSON.stringify({ ...bundles, stamps }));
  return bundles;
}

function isCurrent({ stamps }: CachedBundles): boolean {
  return Object.entries(stamps).every(([path, stamp]) => isUnchanged(path, stamp));
}
