// The places in a call's arguments at which a value can be changed. A place is a path that starts with
// the argument's position.

import {
  allPartsOf,
  type CallValue,
  hasKind,
  partAt,
  partsOf,
  UNDEFINED,
  type WholeCall,
} from "../../contract/inferred/call_value.ts";
import type { ValueType } from "../../contract/inferred/value_type.ts";
import type { WholeCalls } from "../../plan/sampled/whole_calls.ts";

const MOST_PLACES = 40;

/** Each argument, and each part of one. */
export function argumentPartsOf(call: WholeCall): ReturnType<typeof allPartsOf> {
  return allPartsOf(argumentListOf(call)).filter(({ path }) => path.length > 0);
}

export function argumentPartAt(call: WholeCall, path: string[]): CallValue | undefined {
  return partAt(argumentListOf(call), path);
}

/** Each part of the arguments, and each optional argument and property that they lack. The outermost come first. */
export function placesToVary(call: WholeCall, calls: WholeCalls): string[][] {
  const absentIn = (path: string[], value: CallValue): string[][] => {
    const given = partsOf(value).map(({ key }) => key);
    const declared = new Set(calls.typesAt(path).flatMap(declaredKeysOf));
    return [...declared].filter((key) => !given.includes(key)).map((key) => [...path, key]);
  };
  const present = argumentPartsOf(call).map(({ path }) => path);
  const absent = allPartsOf(argumentListOf(call))
    .filter(({ value }) => hasKind(value, "object", "array"))
    .flatMap(({ path, value }) => absentIn(path, value));
  const insideAbsentArguments = absent
    .filter((path) => path.length === 1)
    .flatMap((path) => absentIn(path, UNDEFINED));
  return [...present, ...absent, ...insideAbsentArguments]
    .sort((a, b) => a.length - b.length)
    .slice(0, MOST_PLACES);
}

function argumentListOf(call: WholeCall): CallValue {
  return { kind: "array", items: call.arguments };
}

function declaredKeysOf(type: ValueType): string[] {
  if (type.kind === "object") return type.properties.map(({ key }) => key);
  return type.kind === "tuple" ? type.items.map(({ key }) => key) : [];
}
