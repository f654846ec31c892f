import Module, { type LoadHookSync, registerHooks } from "node:module";

const loader = Module as unknown as { _load(...args: unknown[]): unknown; _cache: object };
const { apply, ownKeys } = Reflect;

/**
 * Hooks every import, and no `require`. With any hook registered, Deno cannot require an ES module
 * that has imports, and many npm packages do.
 */
export function hookImports(load: LoadHookSync): void {
  const plainLoad = loader._load;
  let hooks = registerHooks({ load });
  let depth = 0;
  loader._load = function (...args): unknown {
    if (depth++ === 0) hooks.deregister();
    try {
      return apply(plainLoad, this, args);
    } finally {
      if (--depth === 0) hooks = registerHooks({ load });
    }
  };
}

/** The files that `require` has loaded and that may be ES modules, whose imports went unseen. */
export function requiredFiles(): string[] {
  return (ownKeys(loader._cache) as string[]).filter((path) =>
    !/node_modules|\.(cjs|json|node)$/.test(path)
  );
}
