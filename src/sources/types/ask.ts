// Asks the type reader, which runs in a child process, and caches its answers.

import { dirname, join, resolve } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { sha256 } from "../../diagnostics/sha256.ts";
import { cacheFolder, readCachedJson } from "../../host/cache.ts";
import { childModulePath } from "../../host/child_modules.ts";
import { runQuietly } from "../../host/child_process.ts";
import { Configs } from "../../host/config.ts";
import { findDeno } from "../../host/deno.ts";
import { isFile, readBytes, statOf, writeAtomically } from "../../host/files.ts";
import { withForwardSlashes } from "../../host/paths.ts";
import type { TypesAnswer, TypesQuestion, TypesRequest } from "./protocol.ts";
import { resolveImports } from "./resolve_imports.ts";

/** The reader runs under none of the project's settings. Deno has resolved the imports for it. */
const READER_FLAGS = [
  "--quiet",
  "--no-config",
  "--no-lock",
  "--node-modules-dir=none",
  "--allow-read",
  "--allow-env",
];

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
  const settings = await settingsFiles(question, resolutionFlags);
  const cached = readCachedJson<CachedAnswer>(cacheFile);
  if (cached && cached.digest === await digestOf([...settings, ...cached.answer.files!])) {
    return cached.answer;
  }

  const startTime = Date.now();
  const answer = await runReader(readerPath, question, resolutionFlags);
  if (answer.files) {
    const files = [...settings, ...answer.files];
    const digest = await digestOf(files);
    // A file that was saved while it was being read must not be cached under its new content.
    const wasSaved = files.some((path) => (statOf(path)?.mtime?.getTime() ?? 0) > startTime);
    if (!wasSaved) {
      writeAtomically(cacheFile, JSON.stringify({ digest, answer } satisfies CachedAnswer));
    }
  }
  return answer;
}

function entryPathsOf({ modules, selections }: TypesQuestion): string[] {
  return [...modules, ...selections.map(({ path }) => path)];
}

/** The files that decide how imports resolve. */
async function settingsFiles(
  question: TypesQuestion,
  resolutionFlags: string[],
): Promise<string[]> {
  const { root } = question;
  const configs = new Configs();
  const files = new Set([join(root, "deno.lock"), join(root, "package.json")]);
  for (const folder of new Set([root, ...entryPathsOf(question).map((path) => dirname(path))])) {
    for (const config of await configs.for(folder)) {
      files.add(config.path);
      const { importMap } = config.fields;
      if (typeof importMap === "string") files.add(resolve(config.folder, importMap));
    }
  }
  for (const flag of resolutionFlags) files.add(flag.slice(flag.indexOf("=") + 1));
  return [...files];
}

async function digestOf(paths: string[]): Promise<string> {
  const hashes = await Promise.all(
    paths.map((path) => isFile(path) ? sha256(readBytes(path)) : ""),
  );
  return await sha256(JSON.stringify([paths, hashes]));
}

async function runReader(
  readerPath: string,
  question: TypesQuestion,
  resolutionFlags: string[],
): Promise<TypesAnswer> {
  // The compiler loads while Deno resolves the imports.
  const { success, stdout, stderr } = await runQuietly(["run", ...READER_FLAGS, readerPath], {
    cwd: question.root,
    input: requestFor(question, resolutionFlags).then((request) => JSON.stringify(request)),
  });
  if (success) return JSON.parse(stdout);
  fail("types_unavailable", `Types could not be read: ${stderr.trim().split("\n")[0]}`);
}

async function requestFor(
  question: TypesQuestion,
  resolutionFlags: string[],
): Promise<TypesRequest> {
  const { root } = question;
  const [resolved, denoTypes] = await Promise.all([
    resolveImports(entryPathsOf(question), { root, flags: resolutionFlags }),
    denoTypesFile(root),
  ]);
  return { ...question, ...resolved, denoTypes };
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
