// Reads the program's values without running any of its code.

/** Stands for a value that a getter, a Proxy or a computed default hides. */
export const UNREADABLE: unique symbol = Symbol("unreadable");

// Captured before any test can stub them.
const { getOwnPropertyDescriptor, getPrototypeOf, prototype: OBJECT_PROTOTYPE } = Object;
const toObject = Object;
const host = globalThis as unknown as {
  process: { getBuiltinModule(name: string): { types: TypeTests } };
};

type TypeTests = Record<"isProxy" | "isDate" | "isMap" | "isSet", (value: unknown) => boolean>;

/** Fit for SpecProof's own samples. The program's values need `prepareSafeReads` first. */
export let types: TypeTests = {
  isProxy: () => false,
  isDate: (value) => value instanceof Date,
  isMap: (value) => value instanceof Map,
  isSet: (value) => value instanceof Set,
};
let isPrepared = false;

/** Loads `node:util`, which is slow enough that it waits until an object must be read. */
export function prepareSafeReads(): void {
  if (isPrepared) return;
  const { isProxy, isDate, isMap, isSet } = host.process.getBuiltinModule("node:util").types;
  types = { isProxy, isDate, isMap, isSet };
  isPrepared = true;
}

/** What `readFrom` takes: an object that is no Proxy, or else the answer to every read. */
export function holderOf(parent: unknown): object | undefined | typeof UNREADABLE {
  if (typeof parent === "object" || typeof parent === "function") {
    return parent === null ? undefined : types.isProxy(parent) ? UNREADABLE : parent;
  }
  return parent === undefined || parent === UNREADABLE ? parent : toObject(parent);
}

/** Separate from `holderOf`, so that several reads of one object share its costly Proxy test. */
export function readFrom(holder: ReturnType<typeof holderOf>, key: string): unknown {
  while (typeof holder === "object" || typeof holder === "function") {
    let descriptor;
    try {
      descriptor = getOwnPropertyDescriptor(holder, key);
    } catch {
      // A module namespace throws for an export that is not initialized yet.
      return UNREADABLE;
    }
    if (descriptor !== undefined) {
      return descriptor.get === undefined ? descriptor.value : UNREADABLE;
    }
    const prototype = getPrototypeOf(holder);
    holder = prototype === OBJECT_PROTOTYPE
      ? key in prototype ? prototype : undefined
      : holderOf(prototype);
  }
  return holder;
}

/** A property's value. A missing parent reads as undefined. */
export function readProperty(parent: unknown, key: string): unknown {
  return readFrom(holderOf(parent), key);
}
