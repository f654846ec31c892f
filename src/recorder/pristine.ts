// Tests stub and spy on built-ins. Our own work must neither trust a stub nor show up in a spy.

const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const CLASSES = [
  Object,
  Array,
  Map,
  Set,
  String,
  Number,
  RegExp,
  BigInt,
  getPrototypeOf(Int32Array) as typeof Array,
];
const HOLDERS = [JSON, Math, Reflect, ...CLASSES.flatMap((one) => [one, one.prototype])];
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

interface Original {
  holder: object;
  key: PropertyKey;
  value: unknown;
}

const originalsOf = (holder: object, keys: PropertyKey[]): Original[] =>
  keys.map((key) => ({ holder, key, value: getOwnPropertyDescriptor(holder, key)?.value }));
const ORIGINALS = [
  ...originalsOf(globalThis, GLOBALS),
  ...HOLDERS.flatMap((holder) => originalsOf(holder, ownKeys(holder))).filter(({ value }) =>
    typeof value === "function"
  ),
];

/** Runs a job with the built-ins as they were before any test loaded. */
export function withPristineBuiltIns<Result>(job: () => Result): Result {
  const stubs: (Original & { stub: PropertyDescriptor })[] = [];
  for (let index = 0; index < ORIGINALS.length; index++) {
    const { holder, key, value } = ORIGINALS[index];
    const stub = getOwnPropertyDescriptor(holder, key);
    if (stub && stub.value !== value && defineProperty(holder, key, { value })) {
      stubs[stubs.length] = { holder, key, value, stub };
    }
  }
  try {
    return job();
  } finally {
    for (let index = 0; index < stubs.length; index++) {
      defineProperty(stubs[index].holder, stubs[index].key, stubs[index].stub);
    }
  }
}
