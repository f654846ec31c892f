// The JavaScript that Deno will load for each target module, with its source map.

import { Buffer } from "node:buffer";
import { childModulePath } from "../../host/child_modules.ts";
import { runQuietly } from "../../host/child_process.ts";
import { isReadableFile, readSource, readTextLeniently } from "../../host/files.ts";
import type { Resolution } from "../../host/module_graph.ts";
import { pathOf, urlOf } from "../../host/paths.ts";
import type { PlainModule } from "../probing/instrumenter.ts";
import { INLINE_MAP_START } from "../probing/protocol.ts";

const JAVASCRIPT_FILE = /\.[cm]?js$/;
const MAP_COMMENT = /^\/\/[#@] sourceMappingURL=(\S+)\s*$/gm;
const TRANSPILER_FLAGS = [
  "--quiet",
  "--no-lock",
  "--no-npm",
  "--no-remote",
  "--node-modules-dir=manual",
  "--allow-read",
];

/** In the order of `paths`. A module that Deno cannot transpile is undefined. */
export async function plainModules(
  paths: string[],
  resolution: Resolution,
): Promise<(PlainModule | undefined)[]> {
  const transpiled = await transpile(
    paths.filter((path) => !JAVASCRIPT_FILE.test(path)),
    resolution,
  );
  return paths.map((path) =>
    JAVASCRIPT_FILE.test(path) ? writtenModule(path) : transpiledModule(transpiled.get(path))
  );
}

async function transpile(
  paths: string[],
  { root, flags }: Resolution,
): Promise<Map<string, string | null>> {
  if (paths.length === 0) return new Map();
  const args = ["run", ...TRANSPILER_FLAGS, ...flags, await childModulePath("transpiler", root)];
  const input = Promise.resolve(JSON.stringify(paths.map(urlOf)));
  const { success, stdout } = await runQuietly(args, { cwd: root, input });
  // It fails on a broken configuration. The tests then fail too, and Deno tells the user why.
  const texts: (string | null)[] = success ? JSON.parse(stdout) : [];
  return new Map(texts.map((text, position) => [paths[position], text]));
}

function transpiledModule(text?: string | null): PlainModule | undefined {
  if (typeof text !== "string") return undefined;
  const start = text.lastIndexOf(INLINE_MAP_START);
  if (start < 0) return { code: text, isTranspiled: true };
  const map = textOfDataUrl(text.slice(start));
  return { code: text.slice(0, start), map, isTranspiled: true };
}

/** JavaScript that a build wrote may name a map of its own, which stack traces follow. */
function writtenModule(path: string): PlainModule {
  const code = readTextLeniently(path);
  const reference = [...code.matchAll(MAP_COMMENT)].at(-1)?.[1];
  try {
    return { code, map: reference && ownMapText(reference, path), isTranspiled: false };
  } catch {
    // Deno too ignores a reference that is no URL.
    return { code, isTranspiled: false };
  }
}

function ownMapText(reference: string, modulePath: string): string | undefined {
  if (reference.startsWith("data:")) return textOfDataUrl(reference);
  const path = pathOf(new URL(reference, urlOf(modulePath)).href);
  return path !== undefined && isReadableFile(path) ? readSource(path) : undefined;
}

function textOfDataUrl(url: string): string {
  return Buffer.from(url.slice(url.indexOf(",") + 1), "base64").toString();
}
