// Reads the program's values without running any of its code.

/** Stands for a value that a getter, a Proxy or a computed default hides. */
export const UNREADABLE: unique symbol = Symbol("unreadable");

// Captured before any test can stub them.
const { getOwnPropertyDescriptor, getPrototypeOf, hasOwn } = Object;
const toObject = Object;
const host = globalThis as unknown as {
  process: { getBuiltinModule(name: string): { types: TypeTests } };
};

interface TypeTests {
  isProxy(value: unknown): boolean;
}

/** Valid after `prepareSafeReads`. */
export let isProxy: TypeTests["isProxy"];

/** Loads `node:util`, which is slow enough that it waits until an object must be read. */
export function prepareSafeReads(): void {
  isProxy ??= host.process.getBuiltinModule("node:util").types.isProxy;
}

/** A property's value. A missing parent reads as undefined. */
export function readProperty(parent: unknown, key: string): unknown {
  if (parent === undefined || parent === null) return undefined;
  if (parent === UNREADABLE) return UNREADABLE;
  for (let holder = toObject(parent); holder !== null; holder = getPrototypeOf(holder)) {
    if (isProxy(holder)) return UNREADABLE;
    let descriptor;
    try {
      descriptor = getOwnPropertyDescriptor(holder, key);
    } catch {
      // A module namespace throws for an export that is not initialized yet.
      return UNREADABLE;
    }
    if (descriptor) return hasOwn(descriptor, "value") ? descriptor.value : UNREADABLE;
  }
  return undefined;
}
