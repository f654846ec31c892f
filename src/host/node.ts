// The Node that runs a project's tests, and the packages that are installed for it.
import { join, resolve } from "node:path";
import { fail } from "../diagnostics/error.ts";
import type { Fields } from "../diagnostics/fields.ts";
import { type Config, Configs, readConfig, stringsOf } from "./config.ts";
import { isReadableFile } from "./files.ts";
import { ancestors, urlOf } from "./paths.ts";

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
  if (config || !await nearestManifest(root)) return [];
  const tsconfig = await nearestFileNamed(root, "tsconfig.json");
  const imports = Object.fromEntries(tsconfig ? await aliasesIn(tsconfig, new Set()) : []);
  const encoded = encodeURIComponent(JSON.stringify({ imports }));
  const importMap = `--import-map=data:application/json,${encoded}`;
  return [
    "--unstable-sloppy-imports",
    "--unstable-detect-cjs",
    ...Object.keys(imports).length > 0 ? [importMap] : [],
  ];
}

/** The `paths` of a tsconfig.json, and of those that it extends or refers to, as entries of an import map. */
async function aliasesIn(
  { path, folder, fields }: Config,
  visited: Set<string>,
): Promise<[string, string][]> {
  visited.add(path);
  const aliases: [string, string][] = [];
  const references = Array.isArray(fields.references)
    ? fields.references.map((reference) => reference?.path)
    : [];
  for (const name of stringsOf([...references, fields.extends].flat())) {
    const other = [name, `${name}.json`, `${name}/tsconfig.json`].map((one) => resolve(folder, one))
      .find(isReadableFile);
    if (other && !visited.has(other)) {
      aliases.push(...await aliasesIn(await readConfig(other), visited));
    }
  }
  const { paths = {}, baseUrl = "." } = Object(fields.compilerOptions);
  for (const [pattern, places] of Object.entries(paths)) {
    const [place] = stringsOf(places);
    // An import map has wildcards only for whole folders.
    const isFolder = pattern.endsWith("/*") && place?.endsWith("/*");
    if (isFolder) {
      aliases.push([
        pattern.slice(0, -1),
        `${urlOf(resolve(folder, baseUrl, place.slice(0, -1)))}/`,
      ]);
    } else if (place && !pattern.includes("*")) {
      aliases.push([pattern, urlOf(resolve(folder, baseUrl, place))]);
    }
  }
  return aliases;
}
