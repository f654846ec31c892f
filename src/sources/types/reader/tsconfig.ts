// Resolves an import as the project's tsconfig.json says, where Deno did not resolve it.
import { dirname, join } from "node:path";
import { withForwardSlashes } from "../../../host/paths.ts";
import { ts } from "./typescript.ts";

const PACKAGE_NAME = /^(@[^/]+\/)?[^/.][^/]*/;

interface Settings {
  options: ts.CompilerOptions;
  cache: ts.ModuleResolutionCache;
}

export class ProjectResolver {
  readonly #base: ts.CompilerOptions;
  readonly #host: ts.CompilerHost;
  readonly #plain: Settings;
  readonly #settingsByFolder = new Map<string, Settings[]>();
  readonly #settingsByConfig = new Map<string, Settings[]>();

  constructor(base: ts.CompilerOptions, host: ts.CompilerHost) {
    this.#base = base;
    this.#host = host;
    this.#plain = this.#settingsOf({});
  }

  resolve(specifier: string, importer: string): ts.ResolvedModuleWithFailedLookupLocations {
    const isOwnBareImport = !specifier.startsWith(".") && !importer.includes("/node_modules/");
    const candidates = [...isOwnBareImport ? this.#settingsIn(dirname(importer)) : [], this.#plain];
    let result: ts.ResolvedModuleWithFailedLookupLocations | undefined;
    for (const { options, cache } of candidates) {
      result = ts.resolveModuleName(specifier, importer, options, this.#host, cache);
      if (result.resolvedModule) return result;
    }
    return (isOwnBareImport && this.#sourceOfUnbuiltPackage(specifier, importer)) || result!;
  }

  /** The nearest tsconfig.json, and then those that it refers to, as one that only lists references does. */
  #settingsIn(folder: string): Settings[] {
    if (!this.#settingsByFolder.has(folder)) {
      const path = ts.findConfigFile(folder, this.#host.fileExists);
      this.#settingsByFolder.set(folder, path === undefined ? [] : this.#settingsOfConfig(path));
    }
    return this.#settingsByFolder.get(folder)!;
  }

  #settingsOfConfig(path: string): Settings[] {
    if (this.#settingsByConfig.has(path)) return this.#settingsByConfig.get(path)!;
    // References may go round in a circle.
    this.#settingsByConfig.set(path, []);
    const parsed = ts.getParsedCommandLineOfConfigFile(path, undefined, {
      ...ts.sys,
      // Asking whether a file exists makes the cached answer depend on it.
      readFile: (file) => this.#host.fileExists(file) ? this.#host.readFile(file) : undefined,
      readDirectory: () => [],
      onUnRecoverableConfigFileDiagnostic: () => {},
    });
    const { paths, baseUrl, pathsBasePath, customConditions } = parsed?.options ?? {};
    const own = paths || baseUrl || customConditions
      ? [this.#settingsOf({ paths, baseUrl, pathsBasePath, customConditions })]
      : [];
    const referenced = (parsed?.projectReferences ?? []).flatMap((reference) =>
      this.#settingsOfConfig(ts.resolveProjectReferencePath(reference))
    );
    this.#settingsByConfig.set(path, [...own, ...referenced]);
    return this.#settingsByConfig.get(path)!;
  }

  #settingsOf(own: ts.CompilerOptions): Settings {
    const options = { ...this.#base, ...own };
    return { options, cache: ts.createModuleResolutionCache(".", (name) => name, options) };
  }

  /** A member of the workspace is linked into node_modules, and its sources are usually in `src`. */
  #sourceOfUnbuiltPackage(
    specifier: string,
    importer: string,
  ): ts.ResolvedModuleWithFailedLookupLocations | undefined {
    const [name] = PACKAGE_NAME.exec(specifier) ?? [];
    const link = name &&
      ts.findConfigFile(
        dirname(importer),
        this.#host.fileExists,
        `node_modules/${name}/package.json`,
      );
    const folder = link && dirname(this.#host.realpath!(link));
    if (!folder || folder.includes("node_modules")) return undefined;
    const source = withForwardSlashes(join(folder, "src", specifier.slice(name.length)));
    return ts.resolveModuleName(source, importer, this.#base, this.#host);
  }
}
