// Reads the program's values without running any of its code, such as its getter or a Proxy's trap.
//
// This runs inside the user's tests, on every call of a target. Tests may stub the built-ins, so
// those that it needs are captured when it loads. Each nanosecond counts, so it keeps to plain
// loops.

import type { Platform, TypeTests } from "./platform.ts";

/** Stands for a value that a getter, a Proxy or a computed default hides. */
export const UNREADABLE: unique symbol = Symbol("unreadable");

const { getOwnPropertyDescriptor, getPrototypeOf } = Object;
const { apply } = Reflect;
const toObject = Object;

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
let objectPrototype: object = Object.prototype;
let harmlessGetters: unknown[] = [];

/** Must be called before any of the program's objects is read. */
export function prepareSafeReads(platform: Platform): void {
  typeTests = platform.typeTests;
  objectPrototype = platform.objectPrototype;
  harmlessGetters = [...new Set([...harmlessGetters, ...platform.harmlessGetters])];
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

/** An own or inherited property's value, or `UNREADABLE` if the program's getter or Proxy hides it. */
export function readFrom(holder: Holder, key: PropertyKey): unknown {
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
      return descriptor.get === undefined
        ? descriptor.value
        : valueOfGetter(descriptor.get, holder);
    }
    const prototype = getPrototypeOf(current);
    if (prototype === objectPrototype) {
      // Most chains end here. Object.prototype is never a Proxy, so the costly test is skipped.
      if (!(key in prototype)) return undefined;
      current = prototype;
    } else {
      current = holderOf(prototype);
    }
  }
  return current;
}

function valueOfGetter(getter: () => unknown, holder: Holder): unknown {
  for (let index = 0; index < harmlessGetters.length; index++) {
    if (harmlessGetters[index] !== getter) continue;
    try {
      return apply(getter, holder, []);
    } catch {
      // The object only inherits from the class, or is a request that has been closed.
      return UNREADABLE;
    }
  }
  return UNREADABLE;
}

/** A property's value. A missing parent reads as undefined. */
export function readProperty(parent: unknown, key: string): unknown {
  return readFrom(holderOf(parent), key);
}

/** True for what an object literal or `Object.create(null)` makes. It must not be a Proxy. */
export function hasPlainPrototype(value: object): boolean {
  const prototype = getPrototypeOf(value);
  return prototype === null || prototype === objectPrototype;
}

/** Like `instanceof`, by the name of the class, since that may belong to another realm. */
export function hasPrototypeNamed(value: object, name: string): boolean {
  const prototype = holderOf(getPrototypeOf(value));
  if (typeof prototype !== "object") return false;
  const ownName = readProperty(readFrom(prototype, "constructor"), "name");
  return ownName === name || hasPrototypeNamed(prototype, name);
}
