import { type Place, readFields, reject } from "../../diagnostics/fields.ts";
import { typeTests } from "../safe_read.ts";
import { type Sample, TYPED_ARRAY } from "../sample.ts";
import { readValue } from "../value_forms.ts";
import type { Domain } from "./domain.ts";
import { INTEGERS } from "./integer.ts";
import { RANGE_KEYS, rangeDomain } from "./range.ts";
import type { Scale } from "./scale.ts";

// Sizes are measured inside the user's tests. The built-in getters are captured here, because a
// test may stub them and a subclass may override them, and either would run the program's code.
const TYPED_ARRAY_PROTOTYPE = Object.getPrototypeOf(Uint8Array.prototype);
export const typedArrayName = captureGetter<string | undefined>(
  TYPED_ARRAY_PROTOTYPE,
  Symbol.toStringTag,
);
const typedArrayLength = captureGetter<number>(TYPED_ARRAY_PROTOTYPE, "length");
const typedArrayOffset = captureGetter<number>(TYPED_ARRAY_PROTOTYPE, "byteOffset");
const mapSize = captureGetter<number>(Map.prototype, "size");
const setSize = captureGetter<number>(Set.prototype, "size");
const { isArray } = Array;

/** A getter as a function that takes the object to read. */
function captureGetter<Result>(prototype: object, key: PropertyKey): (value: unknown) => Result {
  const getter = Object.getOwnPropertyDescriptor(prototype, key)!.get!;
  return Function.prototype.call.bind(getter);
}

/** How many bytes into its buffer a typed array starts. That is 0 for any other object. */
export function viewOffset(value: object): number {
  return typedArrayName(value) === undefined ? 0 : typedArrayOffset(value);
}

/** Strings by length, and arrays, typed arrays, Maps and Sets by size. */
export function sizedDomain(form: unknown, place: Place): Domain {
  const fields = readFields(form, [...RANGE_KEYS, "of", "item"], place);
  const of = `${fields.of}`;
  const item = fields.item === undefined ? undefined : readValue(fields.item, place);
  const measure = measureFor(of);
  if (!measure) {
    const remedy = "Use string, array, Map, Set or a typed array's name.";
    reject(place, "invalid_contract", `${of} has no size.`, remedy);
  }
  const scale: Scale = {
    ...INTEGERS,
    name: of,
    unit: of === "Map" || of === "Set" ? "size" : "length",
    least: 0n,
    practical: [0n, 20n],
    readsObjects: of !== "string",
    rank: readSize,
    valueAt(rank): Sample {
      const sample: Sample = { kind: "sized", of, size: Number(rank) };
      if (item) sample.item = item;
      return sample;
    },
    measure,
  };
  return rangeDomain(scale, fields, place);
}

function readSize(end: unknown, place: Place): bigint {
  const size = INTEGERS.rank(end, place);
  if (size < 0n) reject(place, "invalid_contract", `a size cannot be ${size}.`);
  return size;
}

/** How to measure the named kind of value. Returns undefined for a kind that has no size. */
export function measureFor(kind: string): Scale["measure"] | undefined {
  switch (kind) {
    case "string":
      return (value) => typeof value === "string" ? value.length : undefined;
    case "array":
      return measureObjects((value) => isArray(value) ? value.length : undefined);
    case "Map":
      return measureObjects((value) => typeTests.isMap(value) ? mapSize(value) : undefined);
    case "Set":
      return measureObjects((value) => typeTests.isSet(value) ? setSize(value) : undefined);
    default:
      if (!TYPED_ARRAY.test(kind)) return undefined;
      return measureObjects((value) =>
        typedArrayName(value) === kind ? typedArrayLength(value) : undefined
      );
  }
}

/** Keeps Proxies away from `sizeOf`, because to read one would run the program's code. */
function measureObjects(sizeOf: (value: unknown) => number | undefined): Scale["measure"] {
  return (value) => {
    if (typeof value !== "object") return undefined;
    return typeTests.isProxy(value) ? null : sizeOf(value);
  };
}
