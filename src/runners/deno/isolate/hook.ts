import Module, { type LoadHookSync, registerHooks } from "node:module";

type Method = (...args: string[]) => unknown;

const { apply } = Reflect;
const MODULE_SYNTAX = /^\s*(import\s*[\w{*"']|export\s*[{*]|export\s+\w)/m;

/**
 * Registers a load hook, which is off while `require` loads an ES module. With any hook on, Deno
 * cannot require one that has imports, and many npm packages do. It is off for no other file,
 * because coming back puts it in front of the tests' own hooks.
 */
export function hookLoads(load: LoadHookSync, onRequired: (path: string) => void): void {
  const methods = Module.prototype as unknown as Record<"load" | "_compile", Method>;
  let hooks = registerHooks({ load });
  let depth = 0;
  const guard = (
    name: keyof typeof methods,
    esModuleOf: (args: string[]) => string | false,
  ): void => {
    const plain = methods[name];
    methods[name] = function (...args): unknown {
      const path = esModuleOf(args);
      if (!path) return apply(plain, this, args);
      onRequired(path);
      if (depth++ === 0) hooks.deregister();
      try {
        return apply(plain, this, args);
      } finally {
        if (--depth === 0) hooks = registerHooks({ load });
      }
    };
  };
  guard("load", ([path]) => /\.(m[jt]s|wasm)$/.test(path) && path);
  guard(
    "_compile",
    ([text, path, format]) => (format ? format === "module" : MODULE_SYNTAX.test(text)) && path,
  );
}
