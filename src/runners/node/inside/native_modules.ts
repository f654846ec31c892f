// Probes the modules that Node loads by itself, with no runner's transform in between.
import { Buffer } from "node:buffer";
import Module, { registerHooks } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { PROBE_GLOBAL } from "../../../instrument/probe_global.ts";
import { shiftsByLine } from "../../../instrument/shifts.ts";
import { INLINE_MAP_START } from "../../probing/protocol.ts";
import type { Observer } from "./observer.ts";

const MAP_COMMENT = /\/\/# sourceMappingURL=/g;

/** `onLocalModule` is told of each of the project's own modules, before it runs. */
export function probeNativeModules(observer: Observer, onLocalModule: (url: string) => void): void {
  const usesOwnMaps = process.sourceMapsEnabled;
  registerHooks({
    load(url, context, next) {
      const loaded = next(url, context);
      const isLocal = url.startsWith("file:") && !url.includes("/node_modules/");
      const hasSource = loaded.source !== null && loaded.source !== undefined;
      const isCode = loaded.format === undefined || /^(module|commonjs)/.test(`${loaded.format}`);
      if (!isLocal || !hasSource || !isCode) return loaded;
      onLocalModule(url);
      const path = fileURLToPath(url);
      const text = typeof loaded.source === "string"
        ? loaded.source
        : Buffer.from(loaded.source as ArrayBuffer).toString();
      const probed = observer.probedText(path, text);
      // Source maps are on only for our sake, so one of the project's must not start to apply.
      const hidesMaps = !usesOwnMaps && process.sourceMapsEnabled;
      const withoutMap = (code: string): string =>
        hidesMaps ? code.replace(MAP_COMMENT, "//  sourceMappingURL=") : code;
      if (!probed) {
        return hidesMaps && text.includes("sourceMappingURL")
          ? { ...loaded, source: withoutMap(text) }
          : loaded;
      }

      const movesCode = shiftsByLine(probed.plainCode, probed.splices, "moving").size > 0;
      if (movesCode && !process.sourceMapsEnabled) {
        Module.setSourceMapsSupport(true, { nodeModules: false, generatedCode: false });
      }
      const needsMap = movesCode || (usesOwnMaps && !probed.plainCode.includes("sourceMappingURL"));
      const map = needsMap
        ? `\n${INLINE_MAP_START}${Buffer.from(probed.map).toString("base64")}`
        : "";
      return { ...loaded, source: withoutMap(probed.code) + map };
    },
  });
  noticeOtherLoaders(observer);
}

/** A loader such as ts-node reads a CommonJS file by itself, and passes no hook. */
function noticeOtherLoaders(observer: Observer): void {
  const prototype = Module.prototype as unknown as {
    _compile(code: string, path: string): unknown;
  };
  prototype._compile = new Proxy(prototype._compile, {
    apply(target, self, given): unknown {
      const [code, path] = given;
      const isUnprobedTarget = typeof path === "string" && !`${code}`.includes(PROBE_GLOBAL) &&
        observer.isTarget(path);
      if (isUnprobedTarget) observer.reportUnprobed(path);
      return Reflect.apply(target, self, given);
    },
  });
}
