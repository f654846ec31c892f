// Inside a test process, notices each program that is started, and may change its arguments.

/** A program that is about to start. */
export interface StartingChild {
  program: string;
  args: string[];
  folders: string[];
  /** The variables that it is given in place of this process's own. */
  env: Record<string, string | undefined>;
  /** True when it inherits none of this process's variables. */
  clearsEnv: boolean;
  isOtherUser: boolean;
}

/** Returns the arguments to start it with, or undefined to leave them as they are. */
export type ChildListener = (child: StartingChild) => string[] | undefined;

interface SpawnOptions {
  args?: unknown[];
  cwd?: string | URL;
  env?: Record<string, string | undefined>;
  clearEnv?: boolean;
  uid?: number;
  gid?: number;
}
type Starter = (...args: unknown[]) => unknown;

// Captured before any test can stub them.
const { apply, construct, defineProperty, getOwnPropertyDescriptor } = Reflect;
const { isArray } = Array;
const { cwd } = Deno;

export function watchDenoChildren(listener: ChildListener): void {
  // Each takes a program and then options. All but the class also take arguments in between.
  const withListener = (given: unknown[]): unknown[] => {
    const [program, second, third] = given;
    const options =
      (isArray(second) ? { ...third as object, args: second } : second ?? {}) as SpawnOptions;
    const args = tell(listener, program, options.args ?? [], options);
    if (!args) return given;
    return isArray(second) ? [program, args, third] : [program, { ...options, args }];
  };
  wrapOnFirstUse("Command", {
    construct: (target, given, newTarget) => construct(target, withListener(given), newTarget),
  });
  for (const name of ["spawn", "spawnAndWait", "spawnAndWaitSync"]) {
    wrapOnFirstUse(name, {
      apply: (target, self, given) => apply(target, self, withListener(given)),
    });
  }
  wrapOnFirstUse("run", {
    apply(target, self, given): unknown {
      const [program, ...args] = given[0]?.cmd ?? [];
      tell(listener, program, args, { ...given[0], clearEnv: true });
      return apply(target, self, given);
    },
  });
}

/** Deno loads these on first use, which takes 5 ms that most test files need not pay. */
function wrapOnFirstUse(name: string, traps: ProxyHandler<Starter>): void {
  const original = getOwnPropertyDescriptor(Deno, name);
  if (!original) return;
  const set = (value: unknown): boolean =>
    defineProperty(Deno, name, { value, writable: true, enumerable: true, configurable: true });
  defineProperty(Deno, name, {
    get(): unknown {
      const wrapped = new Proxy(
        original.get ? apply(original.get, Deno, []) : original.value,
        traps,
      );
      set(wrapped);
      return wrapped;
    },
    set,
  });
}

/** What `node:child_process` hands on once it has read its arguments. The first of `args` is the program. */
interface NodeSpawnOptions extends SpawnOptions {
  file: string;
  args: string[];
}

/** Deno's own module behind `node:child_process`. Every function of that ends in one of these two. */
interface NodeInternals {
  ChildProcess: { prototype: { spawn: Starter } };
  spawnSync: Starter;
}

export function watchNodeChildren(listener: ChildListener, require: (id: string) => unknown): void {
  const internals = require("internal/child_process") as NodeInternals;
  const traps: ProxyHandler<Starter> = {
    apply(target, self, [options]: NodeSpawnOptions[]): unknown {
      const [title, ...given] = options.args;
      const args = tell(listener, options.file, given, options);
      if (!args) return apply(target, self, [options]);
      const result = apply(target, self, [{ ...options, args: [title, ...args] }]);
      if (self?.spawnargs) self.spawnargs = options.args;
      return result;
    },
  };
  const { prototype } = internals.ChildProcess;
  prototype.spawn = new Proxy(prototype.spawn, traps);
  internals.spawnSync = new Proxy(internals.spawnSync, traps);
}

function tell(
  listener: ChildListener,
  program: unknown,
  args: unknown[],
  options: SpawnOptions,
): string[] | undefined {
  try {
    return listener({
      program: `${program}`,
      args: [...args].map(String),
      folders: options.cwd === undefined ? [cwd()] : [cwd(), `${options.cwd}`],
      env: options.env ?? {},
      clearsEnv: Boolean(options.clearEnv),
      isOtherUser: (options.uid ?? options.gid) !== undefined,
    });
  } catch {
    // The arguments are not valid, and Deno is the one to say so.
    return undefined;
  }
}
