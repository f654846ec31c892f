// Sets up the TypeScript compiler so that it sees a project as Deno does.
import { join } from "node:path";
import { withForwardSlashes } from "../../../host/paths.ts";
import type { TypesRequest } from "../protocol.ts";
import { ProjectResolver } from "./tsconfig.ts";
import { ts } from "./typescript.ts";

const OPTIONS: ts.CompilerOptions = {
  strict: true,
  allowJs: true,
  jsx: ts.JsxEmit.Preserve,
  allowImportingTsExtensions: true,
  resolveJsonModule: true,
  noEmit: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ["lib.esnext.d.ts"],
  types: [],
};

const NODE_TYPES = /\/node_modules\/(@types\/node|undici-types)\//;
/** A whole `/// <reference … />` line. */
const REFERENCE_DIRECTIVE = /^\/\/\/ <reference .*/gm;
/** A file's extension, where `.d.ts` and the like count as one. */
const EXTENSION = /(\.d)?\.\w+$/;

/** A project's files, parsed and ready for questions about types. */
export interface TypedProgram {
  program: ts.Program;
  checker: ts.TypeChecker;
  /** True when the file declares the language's or Deno's own types. */
  isBuiltIn(file: ts.SourceFile): boolean;
  /** Whether a file is there. The answer is dropped from the cache when that changes. */
  fileExists(path: string): boolean;
  /** The file that has the types of a JavaScript module, if there is one. */
  declarationFileOf(file: ts.SourceFile): ts.SourceFile | undefined;
  /** The paths that decided how an import resolved, whether or not a file is there. */
  lookups: Set<string>;
}

/** Imports resolve as Deno resolved them and, where it did not, as a bundler would, with the project's tsconfig.json. */
export function openTypedProgram(request: TypesRequest): TypedProgram {
  const { modules, selections, imports, denoTypes } = request;
  const host = ts.createCompilerHost(OPTIONS, /* setParentNodes */ true);
  const libraryFolder = host.getDefaultLibLocation!();
  const isBuiltInPath = (path: string): boolean =>
    path === denoTypes || path.startsWith(libraryFolder) || NODE_TYPES.test(path);
  readDenoFiles(host, request);
  parseCommentsExceptIn(host, isBuiltInPath);

  const lookups = new Set<string>();
  noteLookups(host, lookups);
  const resolver = new ProjectResolver(OPTIONS, host);
  const resolveImport = (
    specifier: string,
    importer: string,
  ): ts.ResolvedModuleWithFailedLookupLocations => {
    const path = imports[importer]?.[specifier];
    if (path) {
      const extension = EXTENSION.exec(path)?.[0] ?? ".ts";
      return { resolvedModule: { resolvedFileName: path, extension } };
    }
    return resolver.resolve(specifier, importer);
  };
  host.resolveModuleNameLiterals = (specifiers, importer) =>
    specifiers.map(({ text }) => resolveImport(text, importer));

  const entries = [...modules, ...selections.map(({ path }) => path)];
  const declarationPaths = new Map(
    entries.map((path) => [path, declarationPathOf(path, request, host)]),
  );
  const nodeTypes = ts.findConfigFile(
    request.root,
    host.fileExists,
    "node_modules/@types/node/index.d.ts",
  );
  const declarations = [...declarationPaths.values()].filter((path) => path !== undefined);
  const program = ts.createProgram(
    [denoTypes, ...nodeTypes ? [nodeTypes] : [], ...entries, ...declarations],
    OPTIONS,
    host,
  );
  return {
    program,
    checker: program.getTypeChecker(),
    isBuiltIn: (file) => isBuiltInPath(file.fileName),
    fileExists: host.fileExists,
    declarationFileOf: ({ fileName }) =>
      program.getSourceFile(declarationPaths.get(fileName) ?? ""),
    lookups,
  };
}

/** The file that `@ts-self-types` names, or one beside the module, or the one that package.json names. */
function declarationPathOf(
  path: string,
  { root, selfTypes }: TypesRequest,
  host: ts.CompilerHost,
): string | undefined {
  const [, stem, format] = /^(.*)\.([cm]?)jsx?$/.exec(path) ?? [];
  if (stem === undefined) return undefined;
  const candidates = [selfTypes[path], `${stem}.d.${format}ts`, `${stem}.d.ts`];
  const found = candidates.find((candidate) => candidate && host.fileExists(candidate));
  const manifestPath = join(root, "package.json");
  if (found || !host.fileExists(manifestPath)) return found;
  const { config: manifest } = ts.readConfigFile(manifestPath, host.readFile);
  const entry = manifest?.exports?.["."] ?? manifest?.exports;
  const inRoot = (name: unknown): string => withForwardSlashes(join(root, String(name)));
  const entryNames = [manifest?.main, manifest?.module, entry, entry?.default, entry?.import];
  const isEntry = entryNames.some((name) => inRoot(name) === path);
  const declared = inRoot(entry?.types ?? manifest?.types);
  return isEntry && host.fileExists(declared) ? declared : undefined;
}

/** An answer changes when a file or folder appears where the compiler looked for one. */
function noteLookups(host: ts.CompilerHost, lookups: Set<string>): void {
  const { fileExists, directoryExists } = host;
  host.fileExists = (path) => {
    lookups.add(path);
    return fileExists(path);
  };
  host.directoryExists = (path) => {
    const exists = directoryExists!(path);
    if (!exists) lookups.add(path);
    return exists;
  };
}

/** Lets the host read Deno's own types, and the files in Deno's cache by their aliases. */
function readDenoFiles(host: ts.CompilerHost, { aliases, denoTypes }: TypesRequest): void {
  const readFile = host.readFile;
  host.readFile = (path) => {
    // Deno's types refer to libraries, such as `deno.ns`, that only Deno's own compiler knows.
    if (path === denoTypes) return readFile(path)?.replace(REFERENCE_DIRECTIVE, "");
    return readFile(aliases[path] ?? path);
  };
}

/**
 * The project's JSDoc comments are needed for their `@default` tags. Those of the built-in types
 * are most of their text and nothing here reads them, so they are skipped to save time.
 */
function parseCommentsExceptIn(host: ts.CompilerHost, isSkipped: (path: string) => boolean): void {
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseAll;
  const getSourceFile = host.getSourceFile;
  host.getSourceFile = (path, options, ...rest) => {
    if (!isSkipped(path)) return getSourceFile(path, options, ...rest);
    const withoutComments = {
      ...(options as ts.CreateSourceFileOptions),
      jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    };
    return getSourceFile(path, withoutComments, ...rest);
  };
}
