import Module, { type LoadHookSync, registerHooks } from "node:module";
import { compileFunction } from "node:vm";

type ModuleMethod = (...args: string[]) => unknown;

// Captured before any test can stub it.
const { apply } = Reflect;

/**
 * Registers a load hook, which is off while `require` loads an ES module. With any hook on, Deno
 * cannot require one that has imports, and many npm packages do. It is off for no other file,
 * because coming back puts it in front of the tests' own hooks.
 */
export function hookLoads(load: LoadHookSync, onRequired: (path: string) => void): void {
  let hooks = registerHooks({ load });
  let depth = 0;

  function withoutHook(path: string, job: () => unknown): unknown {
    onRequired(path);
    if (depth === 0) hooks.deregister();
    depth++;
    try {
      return job();
    } finally {
      depth--;
      if (depth === 0) hooks = registerHooks({ load });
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

/** Asks the engine, as `require` itself does. Nothing of the text runs. */
function compilesAsCommonJs(text: string): boolean {
  try {
    compileFunction(text, ["exports", "require", "module", "__filename", "__dirname"]);
    return true;
  } catch {
    return false;
  }
}
