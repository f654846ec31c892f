// The values that one place in a call is given in turn, within its types.
import {
  type CallValue,
  codeValue,
  hasKind,
  type ValueEntry,
} from "../../contract/inferred/call_value.ts";
import { HUGE_NUMBER } from "../../contract/inferred/trait_tests.ts";
import type { ValueType } from "../../contract/inferred/value_type.ts";
import type { Primitive } from "../../contract/value.ts";
import { formOfPrimitive } from "../../contract/value_forms.ts";
import { ordinaryValue } from "../../plan/sampled/fit.ts";
import { valuesWithTrait } from "../../plan/sampled/trait_values.ts";
import { edgeTexts } from "./text_edits.ts";

export const EDGE_NUMBERS = [
  0,
  -1,
  NaN,
  0.5,
  1,
  HUGE_NUMBER,
  Infinity,
  2,
  -0.5,
  -Infinity,
  1000,
  256,
  1e-7,
  2 ** 53,
  1e21,
];
const EDGE_BIGINTS = [0n, -1n, 1n, 2n ** 63n, 2n ** 64n, -(2n ** 63n)];
const EDGE_DATES = [
  "NaN",
  "0",
  '"2024-02-29T23:59:59.999Z"',
  '"2021-01-31T00:00:00Z"',
  '"0099-12-31T00:00:00Z"',
  "-1",
]
  .map((argument) => codeValue(`new Date(${argument})`));
const POLLUTING: ValueEntry = {
  key: "constructor",
  value: objectOf([{ key: "prototype", value: objectOf([{ key: "polluted", value: 1 }]) }]),
};
const ANY_VALUES: CallValue[] = [
  ...([null, undefined, 0, "", NaN, false, "😀", -1, "constructor", 1.5, 1n] as Primitive[]).map(
    formOfPrimitive,
  ),
  { kind: "array", items: [] },
  objectOf([]),
  EDGE_DATES[1],
  { kind: "array", items: [null] },
  objectOf([POLLUTING]),
  codeValue("Object.create(null)"),
];

function objectOf(entries: ValueEntry[]): CallValue {
  return { kind: "object", entries };
}

/** The likeliest to upset code come first, with those of each type taking turns. */
export function edgeValues(types: ValueType[], current: CallValue | undefined): CallValue[] {
  const lists = types.map((type) => edgeValuesOf(type, current));
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from(
    { length: longest },
    (_, rank) => lists.flatMap((list) => rank < list.length ? [list[rank]] : []),
  ).flat();
}

function edgeValuesOf(type: ValueType, current: CallValue | undefined): CallValue[] {
  const ordinary = ordinaryValue(type);
  const basis = kindOfValue(current) === kindOfValue(ordinary) ? current : ordinary;
  const ordinaryOnly = ordinary === undefined ? [] : [ordinary];
  switch (type.kind) {
    case "number": {
      const near = typeof current === "number"
        ? [current + 1, current - 1, -current, current + 0.5]
        : [];
      return [...EDGE_NUMBERS, ...near].map(formOfPrimitive);
    }
    case "bigint":
      return EDGE_BIGINTS.map(formOfPrimitive);
    case "string":
      return edgeTexts(basis as string);
    case "Date":
      return EDGE_DATES;
    case "any":
      if (type.untyped && typeof current === "number") {
        return edgeValuesOf({ kind: "number" }, current);
      }
      if (type.untyped) return sameKindEdges(current);
      return [...ANY_VALUES, ...sameKindEdges(current)];
    case "array":
    case "Set":
    case "Map":
    case "typed_array":
      return [...sameKindEdges(basis), ...ordinaryOnly];
    case "object":
      return type.others && type.others.kind !== "unread"
        ? [...sameKindEdges(basis), ...ordinaryOnly]
        : ordinaryOnly;
    default:
      return ordinaryOnly;
  }
}

function kindOfValue(value: CallValue | undefined): string {
  return typeof value === "object" && value !== null ? value.kind : typeof value;
}

function sameKindEdges(value: CallValue | undefined): CallValue[] {
  const withEdge = (name: "offset_view" | "proto_key" | "inherited_key"): CallValue[] =>
    valuesWithTrait({ kind: "edge", name }, value, []);
  if (typeof value === "string") return edgeTexts(value);
  if (hasKind(value, "array", "Set", "Map")) {
    const { items } = value;
    const lists = [[], items.slice(0, 1), [...items, ...items], items.toReversed(), items.slice(1)];
    // A list of texts may be a path of keys.
    const isOfTexts = items.length > 0 && items.every((item) => typeof item === "string");
    if (isOfTexts) lists.push(["constructor", "prototype", "polluted"]);
    return lists.map((list) => ({ ...value, items: list }));
  }
  if (hasKind(value, "typed_array")) {
    const { numbers } = value;
    const changed = [
      [],
      numbers.slice(0, -1),
      numbers.slice(0, 1),
      numbers.map(() => 255),
      [...numbers, 0],
    ];
    return [...changed.map((list) => ({ ...value, numbers: list })), ...withEdge("offset_view")];
  }
  if (!hasKind(value, "object")) return [];
  const held = value.entries.length > 0 ? value.entries[0].value : 1;
  const withKey = (key: string): CallValue => objectOf([...value.entries, { key, value: held }]);
  return [
    objectOf([]),
    objectOf([...value.entries, POLLUTING]),
    ...withEdge("proto_key"),
    ...["constructor", "", "toString", "hasOwnProperty", "a.b", "😀"].map(withKey),
    ...withEdge("inherited_key"),
  ];
}
