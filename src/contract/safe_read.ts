// Reads the program's values without running any of its code, such as a getter or a Proxy's trap.
//
// This runs inside the user's tests, on every call of a target. Tests may stub the built-ins, so
// those that it needs are captured when it loads. Each nanosecond counts, so it keeps to plain
// loops.

/** Stands for a value that a getter, a Proxy or a computed default hides. */
export const UNREADABLE: unique symbol = Symbol("unreadable");

const { getOwnPropertyDescriptor, getPrototypeOf, prototype: OBJECT_PROTOTYPE } = Object;
const toObject = Object;
const host = globalThis as unknown as {
  process: { getBuiltinModule(name: string): { types: TypeTests } };
};

type TypeTests = Record<"isProxy" | "isDate" | "isMap" | "isSet", (value: unknown) => boolean>;

/**
 * Tests of what kind an object is. At first they use `instanceof`, which is good enough for
 * SpecProof's own samples but can run the program's code and cannot detect a Proxy.
 * `prepareSafeReads` replaces them with those of `node:util`, which have neither fault.
 */
export let typeTests: TypeTests = {
  isProxy: () => false,
  isDate: (value) => value instanceof Date,
  isMap: (value) => value instanceof Map,
  isSet: (value) => value instanceof Set,
};
let isPrepared = false;

/**
 * Must be called before any of the program's objects is read. It is not done when this module
 * loads, because `node:util` is slow to load and many contracts read no object.
 */
export function prepareSafeReads(): void {
  if (isPrepared) return;
  const { isProxy, isDate, isMap, isSet } = host.process.getBuiltinModule("node:util").types;
  typeTests = { isProxy, isDate, isMap, isSet };
  isPrepared = true;
}

/**
 * A holder is an object that is known not to be a Proxy, so that its properties are safe to look
 * up. Where there is no such object, it is what every property reads as: undefined or `UNREADABLE`.
 */
type Holder = object | undefined | typeof UNREADABLE;

/**
 * Makes a value ready for `readFrom`. The test for a Proxy is costly, so this is a step of its own,
 * which several reads of one object can share.
 */
export function holderOf(parent: unknown): Holder {
  if (typeof parent === "object" || typeof parent === "function") {
    if (parent === null) return undefined;
    return typeTests.isProxy(parent) ? UNREADABLE : parent;
  }
  if (parent === undefined || parent === UNREADABLE) return parent;
  // Primitives have properties too, such as a string's length.
  return toObject(parent);
}

/** An own or inherited property's value, or `UNREADABLE` if a getter or a Proxy is in the way. */
export function readFrom(holder: Holder, key: string): unknown {
  let current = holder;
  while (typeof current === "object" || typeof current === "function") {
    let descriptor: PropertyDescriptor | undefined;
    try {
      descriptor = getOwnPropertyDescriptor(current, key);
    } catch {
      // A module namespace throws for an export that is not initialized yet.
      return UNREADABLE;
    }
    if (descriptor !== undefined) {
      return descriptor.get === undefined ? descriptor.value : UNREADABLE;
    }
    const prototype = getPrototypeOf(current);
    if (prototype === OBJECT_PROTOTYPE) {
      // Most chains end here. Object.prototype is never a Proxy, so the costly test is skipped.
      if (!(key in prototype)) return undefined;
      current = prototype;
    } else {
      current = holderOf(prototype);
    }
  }
  return current;
}

/** A property's value. A missing parent reads as undefined. */
export function readProperty(parent: unknown, key: string): unknown {
  return readFrom(holderOf(parent), key);
}
