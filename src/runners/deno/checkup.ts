// The checkup's child process. It tries each part of Deno that we rely on and that Deno does not
// document, and prints the names of those that behave otherwise. check_internals.ts starts it.

import { createRequire, type LoadHookSync, registerHooks } from "node:module";
import { readStandardInput, writeToParent } from "../../host/inside_child.ts";
import { watchNodeChildren } from "../../host/watch_children.ts";
import { isCalledByAnotherHook } from "../probing/outer_hook.ts";
import { INLINE_MAP_START } from "../probing/protocol.ts";
import { hookLoads, loadAsUsual } from "./isolate/hook.ts";

/** The URL of the folder with the sample modules, with a slash at its end. */
const samples = await readStandardInput<string>();
const requireSample = createRequire(samples);
/** It maps the start of the module to its line 5. */
const MAP = btoa(`{"version":3,"sources":[""],"names":[],"mappings":"AAIA"}`);

let transpiledText = "";
let sawOuterHook = false;
const required: string[] = [];
const load: LoadHookSync = (url, context, next) => {
  sawOuterHook = isCalledByAnotherHook(load);
  if (!url.endsWith("/typed.ts")) return loadAsUsual(url, context, next, sawOuterHook);
  const loaded = next(url, context);
  transpiledText = `${loaded.source}`;
  return { ...loaded, source: `export default new Error().stack;\n${INLINE_MAP_START}${MAP}` };
};
hookLoads({ load }, (path) => required.push(path));

const CHECKS: Record<string, () => boolean | Promise<boolean>> = {
  "a load hook can leave a module to Deno": async () =>
    (await importSample("plain.mjs")).default === 1 && !sawOuterHook,
  "a source map from a load hook is applied": async () =>
    `${(await importSample("typed.ts")).default}`.includes("/typed.ts:5:"),
  "a load hook is given transpiled text": () =>
    transpiledText.includes(INLINE_MAP_START) && !transpiledText.includes(": number"),
  "require of an ES module can be noticed": () =>
    requireSample("./importing.mjs").default === 1 && required.length > 0,
  "node:child_process can be watched": () => {
    const programs: string[] = [];
    watchNodeChildren(({ program }) => {
      programs.push(program);
      return undefined;
    }, requireSample);
    try {
      requireSample("node:child_process").spawnSync("nothing");
    } catch {
      // This process may start no program. The watcher comes before that check.
    }
    return programs.length === 1;
  },
  "another load hook can be noticed": async () => {
    registerHooks({ load: (url, context, next) => next(url, context) });
    await importSample("plain.mjs?again");
    return sawOuterHook;
  },
};

/** The URL is computed, so that the bundler and Deno leave the import to run time. */
function importSample(name: string): Promise<{ default: unknown }> {
  return import(samples + name);
}

const failed: string[] = [];
for (const [name, check] of Object.entries(CHECKS)) {
  const holds = await Promise.resolve().then(check).catch(() => false);
  if (!holds) failed.push(name);
}
writeToParent(JSON.stringify(failed));
