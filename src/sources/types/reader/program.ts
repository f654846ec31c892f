import type { Request } from "../protocol.ts";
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

export interface TypedProgram {
  program: ts.Program;
  checker: ts.TypeChecker;
  /** True when the file declares the language's or Deno's own types. */
  isBuiltIn(file: ts.SourceFile): boolean;
  hasMissingImport: boolean;
}

/** Imports resolve as Deno resolved them and, where it did not, as a bundler would. */
export function openTypedProgram(
  { modules, selections, imports, aliases, denoTypes }: Request,
): TypedProgram {
  const host = ts.createCompilerHost(OPTIONS, true);
  const read = host.readFile;
  let hasMissingImport = false;
  host.readFile = (path) =>
    path === denoTypes
      ? read(path)?.replace(/^\/\/\/ <reference .*/gm, "")
      : read(aliases[path] ?? path);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseAll;
  const parse = host.getSourceFile;
  const libraries = host.getDefaultLibLocation!();
  const isLibrary = (path: string): boolean => path === denoTypes || path.startsWith(libraries);
  // The libraries' comments are most of their text, and nothing here reads them.
  host.getSourceFile = (path, options, ...rest) =>
    parse(
      path,
      isLibrary(path)
        ? {
          ...options as ts.CreateSourceFileOptions,
          jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
        }
        : options,
      ...rest,
    );
  const cache = ts.createModuleResolutionCache(".", (name) => name, OPTIONS);
  host.resolveModuleNameLiterals = (literals, file) =>
    literals.map(({ text }) => {
      const path = imports[file]?.[text];
      if (path) {
        return {
          resolvedModule: {
            resolvedFileName: path,
            extension: /(\.d)?\.\w+$/.exec(path)?.[0] ?? ".ts",
          },
        };
      }
      const found = ts.resolveModuleName(text, file, OPTIONS, host, cache);
      hasMissingImport ||= !found.resolvedModule && text.startsWith(".");
      return found;
    });
  const program = ts.createProgram(
    [denoTypes, ...modules, ...selections.map(({ path }) => path)],
    OPTIONS,
    host,
  );
  return {
    program,
    checker: program.getTypeChecker(),
    isBuiltIn: (file) => isLibrary(file.fileName),
    hasMissingImport,
  };
}
