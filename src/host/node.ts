// The Node that runs a project's tests, and the packages that are installed for it.
import { join } from "node:path";
import { fail } from "../diagnostics/error.ts";
import type { Fields } from "../diagnostics/fields.ts";
import { type Config, Configs, readConfig } from "./config.ts";
import { isReadableFile } from "./files.ts";
import { ancestors } from "./paths.ts";

const OLDEST_NODE = [22, 15];

/** The version of the Node on PATH. Fails if there is none, or if it cannot hook module loading. */
export async function requireNodeVersion(): Promise<string> {
  let version: string;
  try {
    const { stdout } = await new Deno.Command("node", { args: ["--version"], stdin: "null" })
      .output();
    version = new TextDecoder().decode(stdout).trim().replace(/^v/, "");
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    fail("runner_not_found", "The tests run on Node, and there is no node on PATH.", {
      remedy: "Install Node.js, or choose --runner deno.",
    });
  }
  const [major, minor] = version.split(".").map(Number);
  if (major > OLDEST_NODE[0] || (major === OLDEST_NODE[0] && minor >= OLDEST_NODE[1])) {
    return version;
  }
  fail(
    "node_too_old",
    `SpecProof needs Node ${OLDEST_NODE.join(".")} or later, and the one on PATH is ${version}.`,
  );
}

/** The nearest package.json at or above a folder. */
export function nearestManifest(folder: string): Promise<Config | undefined> {
  return nearestFileNamed(folder, "package.json");
}

export async function nearestFileNamed(folder: string, name: string): Promise<Config | undefined> {
  const path = ancestors(folder).map((one) => join(one, name)).find(isReadableFile);
  return path === undefined ? undefined : await readConfig(path);
}

/** The manifest of a package as Node would find it from a folder. */
export function installedPackage(name: string, folder: string): Promise<Config | undefined> {
  return nearestFileNamed(folder, join("node_modules", name, "package.json"));
}

export function dependenciesOf({ fields }: Config): Fields {
  return { ...fields.dependencies as Fields, ...fields.devDependencies as Fields };
}

/** With these flags, Deno resolves the imports of a Node project as its tools do. A Deno project needs none. */
export async function flagsOfNodeProject(root: string): Promise<string[]> {
  const [config] = await new Configs().for(root);
  return !config && await nearestManifest(root) ? ["--unstable-sloppy-imports"] : [];
}
