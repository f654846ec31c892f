// Asks the type reader, which runs in a child process, and caches its answers.

import { dirname, join, resolve } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { sha256 } from "../../diagnostics/sha256.ts";
import { cacheFolder, readCachedJson } from "../../host/cache.ts";
import { childModulePath } from "../../host/child_modules.ts";
import { runOwnProgram, runQuietly } from "../../host/child_process.ts";
import { type Config, Configs, readConfig } from "../../host/config.ts";
import { findDeno } from "../../host/deno.ts";
import { isFile, mayRead, readBytes, statOf, writeAtomically } from "../../host/files.ts";
import { isInNodeModules, isInside, withForwardSlashes } from "../../host/paths.ts";
import type { TypesAnswer, TypesQuestion, TypesRequest } from "./protocol.ts";
import { type ResolvedImports, resolveImports } from "./resolve_imports.ts";

interface CachedAnswer {
  /** Of the content of the settings, and of the files that the answer lists. */
  digest: string;
  answer: TypesAnswer;
}

/** Reads types, or takes the answer from the cache when no file has changed. */
export async function askTypes(
  question: TypesQuestion,
  resolutionFlags: string[],
): Promise<TypesAnswer> {
  const { root } = question;
  const readerPath = await childModulePath("reader", root);
  // The reader's path has a hash of its code in it.
  const key = await sha256(
    JSON.stringify([readerPath, findDeno().version, question, resolutionFlags]),
  );
  const cacheFile = join(cacheFolder(root), "types", `${key}.json`);
  const cached = readCachedJson<CachedAnswer>(cacheFile);
  const digestWith = async (files: string[]): Promise<string> =>
    digestOf([...await settingsFiles(root, files, resolutionFlags), ...files]);
  if (cached && cached.digest === await digestWith(cached.answer.files)) return cached.answer;

  const startTime = Date.now();
  // The compiler loads while Deno resolves the imports.
  const resolving = resolveImports(entryPathsOf(question), { root, flags: resolutionFlags });
  const answer = await runReader(readerPath, question, resolving);
  const { localPaths, isRepeatable } = await resolving;
  answer.files = [...new Set([...answer.files, ...localPaths])];
  const digest = await digestWith(answer.files);
  // A file that was saved while it was being read must not be cached under its new content.
  const wasSaved = [...await settingsFiles(root, answer.files, resolutionFlags), ...answer.files]
    .some((path) => mayRead(path) && (statOf(path)?.mtime?.getTime() ?? 0) > startTime);
  if (isRepeatable && !wasSaved) {
    writeAtomically(cacheFile, JSON.stringify({ digest, answer } satisfies CachedAnswer));
  }
  return answer;
}

function entryPathsOf({ modules, selections }: TypesQuestion): string[] {
  return [...modules, ...selections.map(({ path }) => path)];
}

/** The files that decide how the imports of some modules resolve. */
async function settingsFiles(
  root: string,
  modulePaths: string[],
  resolutionFlags: string[],
): Promise<string[]> {
  const configs = new Configs();
  const files = new Set([join(root, "deno.lock"), join(root, "package.json")]);
  const addConfig = ({ path, folder, fields }: Config): void => {
    files.add(path);
    if (typeof fields.importMap === "string") files.add(resolve(folder, fields.importMap));
  };
  // A member or a link that nothing imports yet can make a bare name resolve.
  for (const config of await configs.packagesOf(root)) addConfig(config);
  const ownModules = modulePaths.filter((path) => isInside(root, path) && !isInNodeModules(path));
  for (const folder of new Set([root, ...ownModules.map((path) => dirname(path))])) {
    for (const config of await configs.for(folder)) addConfig(config);
  }
  for (const flag of resolutionFlags) {
    const path = flag.slice(flag.indexOf("=") + 1);
    if (flag.startsWith("--config=")) addConfig(await readConfig(path));
    else files.add(path);
  }
  return [...files];
}

async function digestOf(paths: string[]): Promise<string> {
  const hashes = await Promise.all(paths.map((path) => {
    const info = mayRead(path) ? statOf(path) : undefined;
    // For what is no file, it only matters whether a folder is there.
    return info?.isFile ? sha256(readBytes(path)) : `${info?.isDirectory}`;
  }));
  return await sha256(JSON.stringify([paths, hashes]));
}

async function runReader(
  readerPath: string,
  question: TypesQuestion,
  resolving: Promise<ResolvedImports>,
): Promise<TypesAnswer> {
  const { root } = question;
  const input = Promise.all([resolving, denoTypesFile(root)]).then(([resolved, denoTypes]) => {
    const { imports, aliases, selfTypes } = resolved;
    return JSON.stringify(
      { ...question, imports, aliases, selfTypes, denoTypes } satisfies TypesRequest,
    );
  });
  const { success, stdout, stderr } = await runOwnProgram(readerPath, { cwd: root, input });
  if (success) return JSON.parse(stdout);
  fail("types_unavailable", `Types could not be read: ${stderr.trim().split("\n")[0]}`);
}

/** The declarations of Deno's own API, which are kept in the cache folder. */
async function denoTypesFile(root: string): Promise<string> {
  const path = join(cacheFolder(root), `deno-${findDeno().version}.d.ts`);
  if (!isFile(path)) {
    const { stdout } = await runQuietly(["types"]);
    // Comments are most of the text, and the compiler would scan them on every run.
    writeAtomically(path, stdout.replace(/^\s*\/\*[^]*?\*\//gm, ""));
  }
  return withForwardSlashes(path);
}
