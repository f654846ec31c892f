// Adapts to Jest, which transforms each module by itself and runs each test file in a realm of its own.
import Module, { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { readTextInNode, writeTextInNode } from "../../../host/inside_node.ts";
import { segmentsToPlainText } from "../../../instrument/shifts.ts";
import { type Observer, type ProbedText, TEST_FILE_VARIABLE } from "./observer.ts";

// Jest's own types are not ours to import, and differ between its versions.
// deno-lint-ignore no-explicit-any
type JestPart = any;

/** Jest asks for a module again in each test file, and its map needs writing only once. */
const WRITTEN_MAPS = new Set<string>();

/** `onFirstFile` is called before the first test file of this process loads. */
export function adaptToJest(observer: Observer, onFirstFile: () => void): void {
  const adapters: Record<string, (exports: JestPart, path: string) => JestPart> = {
    "@jest/transform": (exports, path) => ({
      ...exports,
      __esModule: true,
      createScriptTransformer: async (...args: unknown[]) =>
        withProbes(await exports.createScriptTransformer(...args), observer, path),
    }),
    "jest-runtime": (exports) => ({
      ...exports,
      __esModule: true,
      default: observedRuntime(exports.default, observer, onFirstFile),
    }),
  };
  const adapted = new Map<unknown, JestPart>();
  const loader = Module as JestPart;
  loader._load = new Proxy(loader._load, {
    apply(target, self, given): unknown {
      const exports = Reflect.apply(target, self, given);
      const [name, parent] = given;
      if (!Object.hasOwn(adapters, name)) return exports;
      if (!adapted.has(exports)) {
        adapted.set(exports, adapters[name](exports, loader._resolveFilename(name, parent)));
      }
      return adapted.get(exports);
    },
  });
}

function observedRuntime(Runtime: JestPart, observer: Observer, onFirstFile: () => void): JestPart {
  // These are positions among the arguments of the runtime's constructor.
  const ENVIRONMENT_POSITION = 1;
  const TEST_PATH_POSITION = 6;
  return class extends Runtime {
    #testPath: string;
    #hasLoadFailed = false;

    constructor(...args: JestPart[]) {
      super(...args);
      const { global } = args[ENVIRONMENT_POSITION];
      this.#testPath = args[TEST_PATH_POSITION];
      const url = pathToFileURL(this.#testPath).href;
      if (!observer.isInTestFile) onFirstFile();
      observer.beginFile(url, global);
      // The tests have a copy of the environment, which they may hand to a child.
      global.process.env[TEST_FILE_VARIABLE] = url;
    }

    requireModule(from: string, name?: string, ...rest: unknown[]): unknown {
      if (from !== this.#testPath || name !== undefined) {
        return super.requireModule(from, name, ...rest);
      }
      try {
        return super.requireModule(from, name, ...rest);
      } catch (error) {
        this.#hasLoadFailed = true;
        throw error;
      }
    }

    teardown(): void {
      observer.writeTotals();
      if (!this.#hasLoadFailed) observer.report({ type: "end" });
      super.teardown();
    }
  };
}

/** `packagePath` is that of @jest/transform, beside which the codec for source maps is installed. */
function withProbes(transformer: JestPart, observer: Observer, packagePath: string): JestPart {
  const { transformSource, transformSourceAsync } = transformer;
  const withPlainMap = (result: JestPart, probed: ProbedText, path: string): JestPart => {
    // A file's name has a limit on its length, and the end of a path is what tells it apart.
    const inRunFolder = `${observer.options.folder}/${encodeURIComponent(path).slice(-200)}`;
    const sourceMapPath = `${result.sourceMapPath ?? inRunFolder}.plain`;
    if (!WRITTEN_MAPS.has(sourceMapPath)) {
      const map = result.sourceMapPath
        ? mapToPlainText(JSON.parse(readTextInNode(result.sourceMapPath)), probed, packagePath)
        : { ...JSON.parse(probed.map), sources: [path] };
      writeTextInNode(
        sourceMapPath,
        JSON.stringify({ ...map, sourcesContent: [probed.plainCode] }),
      );
      WRITTEN_MAPS.add(sourceMapPath);
    }
    return { ...result, originalCode: probed.plainCode, sourceMapPath };
  };
  transformer.transformSource = (path: string, content: string, options: unknown) => {
    const probed = observer.probedText(path, content);
    const result = transformSource.call(transformer, path, probed?.code ?? content, options);
    return probed ? withPlainMap(result, probed, path) : result;
  };
  transformer.transformSourceAsync = async (path: string, content: string, options: unknown) => {
    const probed = observer.probedText(path, content);
    const result = await transformSourceAsync.call(
      transformer,
      path,
      probed?.code ?? content,
      options,
    );
    return probed ? withPlainMap(result, probed, path) : result;
  };
  return transformer;
}

function mapToPlainText(
  map: { mappings: string },
  { plainCode, splices }: ProbedText,
  packagePath: string,
): object {
  const tracer = createRequire(packagePath).resolve("@jridgewell/trace-mapping");
  const { decode, encode } = createRequire(tracer)("@jridgewell/sourcemap-codec");
  return {
    ...map,
    mappings: encode(segmentsToPlainText(decode(map.mappings), plainCode, splices)),
  };
}
