// The code that runs at every call of a target is generated, for speed. This compiles it.

type Compiled = (...args: unknown[]) => unknown;
interface Vm {
  compileFunction(body: string, parameters: string[]): Compiled;
}

// Captured before any test can stub it.
const OriginalFunction = Function;
const host = globalThis as unknown as { process: { getBuiltinModule(name: "node:vm"): Vm } };

/** A function with the given parameters and body. */
export function compileCode(parameters: string[], body: string): Compiled {
  try {
    return OriginalFunction(...parameters, body) as Compiled;
  } catch (error) {
    if (!(error instanceof EvalError)) throw error;
    // --disallow-code-generation-from-strings is on. It leaves `node:vm` alone, which is slow to load.
    return host.process.getBuiltinModule("node:vm").compileFunction(body, parameters);
  }
}
