// Tests stub and spy on built-ins. Our own work must neither trust a stub nor show up in a spy.

const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;

/** The classes whose methods are guarded, both the static ones and those of their instances. */
const CLASSES = [
  Object,
  Array,
  Map,
  Set,
  String,
  Number,
  RegExp,
  BigInt,
  // The parent of all the typed arrays holds their methods, and has no global name.
  getPrototypeOf(Int32Array) as typeof Array,
];
const METHOD_HOLDERS = [
  JSON,
  Math,
  Reflect,
  ...CLASSES.flatMap((builtIn) => [builtIn, builtIn.prototype]),
];
/** The globals that are guarded against being replaced as a whole. */
const GLOBALS = [
  "JSON",
  "Object",
  "Array",
  "Map",
  "Set",
  "String",
  "Number",
  "BigInt",
  "Date",
  "Int32Array",
  "Uint8Array",
  "Float64Array",
];

/** A property, with the value that it had before any test loaded. */
interface Original {
  holder: object;
  key: PropertyKey;
  value: unknown;
}

/** A property as a test has redefined it. */
interface Stub {
  holder: object;
  key: PropertyKey;
  descriptor: PropertyDescriptor;
}

const ORIGINALS = [
  ...GLOBALS.map((name) => originalOf(globalThis, name)),
  ...METHOD_HOLDERS.flatMap(originalMethodsOf),
];

function originalOf(holder: object, key: PropertyKey): Original {
  return { holder, key, value: getOwnPropertyDescriptor(holder, key)?.value };
}

function originalMethodsOf(holder: object): Original[] {
  const properties = ownKeys(holder).map((key) => originalOf(holder, key));
  return properties.filter(({ value }) => typeof value === "function");
}

/** Runs a job with the built-ins as they were before any test loaded, then puts the stubs back. */
export function withPristineBuiltIns<Result>(job: () => Result): Result {
  const stubs = removeStubs();
  try {
    return job();
  } finally {
    restoreStubs(stubs);
  }
}

// The next two functions run while stubs are in place, so they use no array method or iterator.

function removeStubs(): Stub[] {
  const stubs: Stub[] = [];
  for (let index = 0; index < ORIGINALS.length; index++) {
    const { holder, key, value } = ORIGINALS[index];
    const descriptor = getOwnPropertyDescriptor(holder, key);
    if (!descriptor || descriptor.value === value) continue;
    // This fails if the test has frozen the property, and the stub then stays.
    const wasRemoved = defineProperty(holder, key, { value });
    if (wasRemoved) stubs[stubs.length] = { holder, key, descriptor };
  }
  return stubs;
}

function restoreStubs(stubs: Stub[]): void {
  for (let index = 0; index < stubs.length; index++) {
    const { holder, key, descriptor } = stubs[index];
    defineProperty(holder, key, descriptor);
  }
}
