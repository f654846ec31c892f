import { dirname, join, resolve, sep } from "node:path";
import { fail } from "../../diagnostics/error.ts";
import { sha256 } from "../../diagnostics/sha256.ts";
import { cacheFolder, inScratchFolder, materialize } from "../../host/cache.ts";
import { Configs } from "../../host/config.ts";
import { findDeno, runQuietly, type Runtime } from "../../host/deno.ts";
import { READER } from "../../host/embedded/reader.ts";
import { statOf, writeAtomically } from "../../host/files.ts";
import { moduleInfo } from "../../host/module_graph.ts";
import { pathOf, urlOf } from "../../host/urls.ts";
import type { Answer, Question, Request } from "./protocol.ts";

const EXTENSIONS: Record<string, string> = {
  TypeScript: ".ts",
  Mts: ".mts",
  TSX: ".tsx",
  Dts: ".d.ts",
  Dmts: ".d.mts",
  JSX: ".jsx",
  Json: ".json",
};

/** The compiler writes every path with forward slashes. */
export const slashed = (path: string): string => path.split(sep).join("/");

/** Reads types in a child process, or takes the answer from the cache when no file has changed. */
export async function askTypes(question: Question, denoFlags: string[]): Promise<Answer> {
  const { root, modules, selections } = question;
  const entries = [...modules, ...selections.map(({ path }) => path)];
  const deno = findDeno();
  const key = await sha256(JSON.stringify([READER.name, deno.version, question, denoFlags]));
  const cacheFile = join(cacheFolder(root), "types", `${key}.json`);
  const settings = settingsFiles(entries, root, denoFlags);
  if (statOf(cacheFile)) {
    const { digest, answer } = JSON.parse(Deno.readTextFileSync(cacheFile));
    if (digest === await digestOf([...settings, ...answer.files])) return answer;
  }

  const started = Date.now();
  const answer = await runReader(question, entries, deno, denoFlags);
  const files = answer.files && [...settings, ...answer.files];
  const digest = files && await digestOf(files);
  // A file that was saved while it was being read must not be cached under its new content.
  if (files?.every((path) => !(statOf(path)?.mtime?.getTime()! > started))) {
    writeAtomically(cacheFile, JSON.stringify({ digest, answer }));
  }
  return answer;
}

/** The files that decide how imports resolve. */
function settingsFiles(entries: string[], root: string, denoFlags: string[]): string[] {
  const configs = new Configs();
  const applying = [...new Set([root, ...entries.map((path) => dirname(path))])].flatMap((folder) =>
    configs.for(folder)
  );
  const named = applying.flatMap((
    { path, folder, fields: { importMap } },
  ) => [path, ...typeof importMap === "string" ? [resolve(folder, importMap)] : []]);
  return [
    ...new Set([
      ...named,
      join(root, "deno.lock"),
      join(root, "package.json"),
      ...denoFlags.map((flag) => flag.replace(/^.*?=/, "")),
    ]),
  ];
}

async function digestOf(paths: string[]): Promise<string> {
  const hashes = await Promise.all(
    paths.map((path) => statOf(path)?.isFile ? sha256(Deno.readFileSync(path)) : ""),
  );
  return await sha256(JSON.stringify([paths, hashes]));
}

async function runReader(
  question: Question,
  entries: string[],
  deno: Runtime,
  denoFlags: string[],
): Promise<Answer> {
  const { root } = question;
  const flags = [
    "--no-config",
    "--no-lock",
    "--node-modules-dir=none",
    "--allow-read",
    "--allow-env",
  ];
  // The compiler loads while Deno resolves the imports.
  const request = Promise.all([
    inScratchFolder(root, (scratch) => resolveImports(entries, root, deno, denoFlags, scratch)),
    denoTypesFile(root, deno),
  ])
    .then(([resolved, denoTypes]) =>
      JSON.stringify({ ...question, ...resolved, denoTypes } satisfies Request)
    );
  const { success, stdout, stderr } = await runQuietly(
    deno,
    ["run", "--quiet", ...flags, materialize(READER, root)],
    { cwd: root, input: request },
  );
  if (success) return JSON.parse(stdout);
  fail("types_unavailable", `Types could not be read: ${stderr.trim().split("\n")[0]}`);
}

async function denoTypesFile(root: string, deno: Runtime): Promise<string> {
  const path = join(cacheFolder(root), `deno-${deno.version}.d.ts`);
  if (!statOf(path)) {
    // Comments are most of the text, and the compiler would scan them on every run.
    writeAtomically(
      path,
      (await runQuietly(deno, ["types"])).stdout.replace(/^\s*\/\*[^]*?\*\//gm, ""),
    );
  }
  return slashed(path);
}

async function resolveImports(
  entries: string[],
  root: string,
  deno: Runtime,
  denoFlags: string[],
  scratch: string,
): Promise<Pick<Request, "imports" | "aliases">> {
  // A copy of the lock file gives the project's versions, and leaves its own untouched.
  const lock = join(scratch, "deno.lock");
  if (statOf(join(root, "deno.lock"))) Deno.copyFileSync(join(root, "deno.lock"), lock);
  const config = denoFlags.some((flag) => /^--(no-)?config/.test(flag))
    ? undefined
    : new Configs().in(root);
  const flags = [
    `--lock=${lock}`,
    "--no-npm",
    ...config ? [`--config=${config.path}`] : [],
    ...denoFlags,
  ];
  const { modules, redirects } = await moduleInfo(entries.map(urlOf), deno, flags, scratch);
  const aliases: Request["aliases"] = {};
  const files = new Map(
    modules.filter(({ local }) => local).map(({ specifier, local, mediaType }) => {
      const name = slashed(pathOf(specifier) ?? local + (EXTENSIONS[mediaType!] ?? ".js"));
      if (!pathOf(specifier)) aliases[name] = local!;
      return [specifier, name];
    }),
  );
  const typesOf = new Map(
    modules.map((
      { specifier, typesDependency },
    ) => [specifier, typesDependency?.dependency.specifier]),
  );
  const fileOf = (url = "", hops = 0): string | undefined => {
    const next = redirects[url] ?? typesOf.get(url);
    return next && hops < 10 ? fileOf(next, hops + 1) : files.get(url);
  };
  const imports = modules.filter(({ local }) => local).map(({ specifier, dependencies = [] }) => [
    files.get(specifier),
    Object.fromEntries(
      dependencies.map((
        { specifier, code, type },
      ) => [specifier, fileOf(type?.specifier ?? code?.specifier)]),
    ),
  ]);
  return { imports: Object.fromEntries(imports), aliases };
}
