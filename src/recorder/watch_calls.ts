// How `observe()` gets between a test and its target. It has no module hook, so it uses a Proxy.

import { fail } from "../diagnostics/error.ts";
import { quote } from "../diagnostics/text.ts";
import { rememberWatcher, type WatchedFunction } from "./subject.ts";

export interface CallWatch {
  /** What the test gets in place of what it passed. */
  subject: object;
  stop(): void;
}

/** Calls `onCall` before each call of the subject, until `stop`. */
export function watchCalls(subject: WatchedFunction, onCall: (args: unknown[]) => void): CallWatch {
  const { given, callable, method, hasPrivateStatics } = subject;
  let isActive = true;
  const watcher: CallableFunction = new Proxy(callable, {
    apply(target, self, args): unknown {
      if (isActive) onCall(args);
      return Reflect.apply(target, self, args);
    },
    construct(target, args, newTarget): object {
      if (isActive) onCall(args);
      return Reflect.construct(target, args, newTarget === watcher ? target : newTarget);
    },
    ...hasPrivateStatics ? staticMethodTraps(() => watcher) : {},
  });
  rememberWatcher(watcher, callable);

  if (method) {
    const isPatched = Reflect.defineProperty(method.holder, method.key, { value: watcher });
    if (!isPatched) {
      fail("unsupported_target", `${quote(method.key)} is frozen, so observe() cannot patch it.`, {
        remedy: "Use specproof test, which patches nothing.",
      });
    }
  }
  return {
    subject: method ? given : watcher,
    stop(): void {
      isActive = false;
      // If the test has put something else there since, that stays.
      if (method?.holder[method.key] !== watcher) return;
      Object.defineProperty(method.holder, method.key, { value: callable });
    },
  };
}

/** Private statics work only when `this` is the class itself, so its Proxy hands each call on to that. */
function staticMethodTraps(watcher: () => unknown): ProxyHandler<CallableFunction> {
  const forwarders = new Map<unknown, CallableFunction>();
  return {
    set: (realClass, key, value) => Reflect.set(realClass, key, value),
    get(realClass, key): unknown {
      const value = Reflect.get(realClass, key);
      if (!isStaticMethod(realClass, key, value)) return value;
      if (!forwarders.has(value)) {
        const apply = (method: CallableFunction, self: unknown, args: unknown[]): unknown =>
          Reflect.apply(method, self === watcher() ? realClass : self, args);
        forwarders.set(value, new Proxy(value, { apply }));
      }
      return forwarders.get(value);
    },
  };
}

function isStaticMethod(
  owner: object,
  key: PropertyKey,
  value: unknown,
): value is CallableFunction {
  const isMethod = typeof value === "function" && !value.prototype && !(key in Function.prototype);
  // A Proxy must give the very value of a frozen property.
  return isMethod && Object.getOwnPropertyDescriptor(owner, key)?.writable !== false;
}
