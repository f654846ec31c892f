import Module, { type LoadHookSync, registerHooks, type RegisterHooksOptions } from "node:module";
import { compileFunction } from "node:vm";

type ModuleMethod = (...args: string[]) => unknown;

// Captured before any test can stub them.
const { apply } = Reflect;
const { includes } = Array.prototype;
const { startsWith } = String.prototype;

/**
 * Registers a load hook, which is off while `require` loads an ES module. With any hook on, Deno
 * cannot require one that has imports, and many npm packages do. It is off for no other file,
 * because coming back puts it in front of the tests' own hooks.
 */
export function hookLoads(given: RegisterHooksOptions, onRequired: (path: string) => void): void {
  let hooks = registerHooks(given);
  let depth = 0;

  function withoutHook(path: string, job: () => unknown): unknown {
    onRequired(path);
    if (depth === 0) hooks.deregister();
    depth++;
    try {
      return job();
    } finally {
      depth--;
      if (depth === 0) hooks = registerHooks(given);
    }
  }

  // `require` tells an ES module by its name in `load`, and by its text in `_compile`.
  const methods = Module.prototype as unknown as Record<"load" | "_compile", ModuleMethod>;
  const { load: plainLoad, _compile: plainCompile } = methods;
  methods.load = function (...args): unknown {
    const path = args[0];
    if (!/\.(m[jt]s|wasm)$/.test(path)) return apply(plainLoad, this, args);
    return withoutHook(path, () => apply(plainLoad, this, args));
  };
  methods._compile = function (...args): unknown {
    const [text, path, format] = args;
    const isEsModule = format ? format === "module" : !compilesAsCommonJs(text);
    if (!isEsModule) return apply(plainCompile, this, args);
    return withoutHook(path, () => apply(plainCompile, this, args));
  };
}

/**
 * Has a module load as it would with no hook. `next` breaks Wasm and --doc, so the answer is a null
 * source. That in turn breaks `node:` modules, and an outer hook that reads our answer.
 */
export function loadAsUsual(
  ...[url, context, next, hasOuterHook]: [...Parameters<LoadHookSync>, boolean]
): ReturnType<LoadHookSync> {
  if (hasOuterHook || apply(startsWith, url, ["node:"])) return next(url, context);
  // Under `require`, only this format may have no source.
  const format = isRequiring(context) ? "builtin" : undefined;
  return { source: null, format, shortCircuit: true } as unknown as ReturnType<LoadHookSync>;
}

export function isRequiring({ conditions = [] }: Parameters<LoadHookSync>[1]): boolean {
  return apply(includes, conditions, ["require"]);
}

/** Asks the engine, as `require` itself does. Nothing of the text runs. */
function compilesAsCommonJs(text: string): boolean {
  try {
    compileFunction(text, ["exports", "require", "module", "__filename", "__dirname"]);
    return true;
  } catch {
    return false;
  }
}
