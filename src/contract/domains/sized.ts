import { type Place, readFields, reject } from "../../diagnostics/fields.ts";
import { types } from "../safe_read.ts";
import { TYPED_ARRAY } from "../sample.ts";
import { readValue } from "../value_forms.ts";
import type { Domain } from "./domain.ts";
import { INTEGERS } from "./integer.ts";
import { RANGE_KEYS, rangeDomain } from "./range.ts";
import type { Scale } from "./scale.ts";

// The built-in getters, since a subclass may have its own.
const getter = <Result>(owner: object, key: PropertyKey): (value: unknown) => Result =>
  Function.prototype.call.bind(Object.getOwnPropertyDescriptor(owner, key)!.get!);
const typedArray = Object.getPrototypeOf(Uint8Array.prototype);
const [typedName, typedLength] = [
  getter<string>(typedArray, Symbol.toStringTag),
  getter<number>(typedArray, "length"),
];
const [mapSize, setSize] = [
  getter<number>(Map.prototype, "size"),
  getter<number>(Set.prototype, "size"),
];
const { isArray } = Array;

function measurer(of: unknown): Scale["measure"] | undefined {
  if (of === "string") return (value) => typeof value === "string" ? value.length : undefined;
  const sizeOf: Scale["measure"] | undefined = of === "array"
    ? (value) => isArray(value) ? value.length : undefined
    : of === "Map"
    ? (value) => types.isMap(value) ? mapSize(value) : undefined
    : of === "Set"
    ? (value) => types.isSet(value) ? setSize(value) : undefined
    : TYPED_ARRAY.test(`${of}`)
    ? (value) => typedName(value) === of ? typedLength(value) : undefined
    : undefined;
  return sizeOf &&
    ((value) =>
      typeof value !== "object" ? undefined : types.isProxy(value) ? null : sizeOf(value));
}

/** Strings by length, and arrays, typed arrays, Maps and Sets by size. */
export function sizedDomain(form: unknown, place: Place): Domain {
  const fields = readFields(form, [...RANGE_KEYS, "of", "item"], place);
  const of = `${fields.of}`;
  const item = fields.item === undefined ? undefined : readValue(fields.item, place);
  const scale: Scale = {
    ...INTEGERS,
    name: of,
    unit: of === "Map" || of === "Set" ? "size" : "length",
    least: 0n,
    practical: [0n, 20n],
    readsObjects: of !== "string",
    rank(end, place): bigint {
      const size = INTEGERS.rank(end, place);
      return size >= 0n ? size : reject(place, "invalid_contract", `a size cannot be ${size}.`);
    },
    valueAt: (rank) => ({ kind: "sized", of, size: Number(rank), ...item && { item } }),
    measure: measurer(of) ??
      reject(
        place,
        "invalid_contract",
        `${of} has no size.`,
        "Use string, array, Map, Set or a typed array's name.",
      ),
  };
  return rangeDomain(scale, fields, place);
}
