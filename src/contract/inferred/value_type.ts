// What a target's types allow, in as much detail as it takes to build and change whole calls.
import type { ValueForm } from "../form.ts";
import type { CodeImport, CodeValue } from "./call_value.ts";
import { ANY_ITEM } from "./distinctions.ts";

/**
 * The type of an argument, or of a part of one.
 *
 * @internal
 */
export type ValueType =
  /** `unread` is a type that is not described here. Its values are kept as they are. */
  | { kind: "string" | "number" | "bigint" | "Date" | "template" | "unread" }
  /** An `untyped` parameter has no annotation, so only the tests show what it is meant to take. */
  | { kind: "any"; untyped?: true }
  /** `code` spells a member of a string enum, which takes no plain literal. */
  | { kind: "literal"; value: ValueForm; code?: CodeValue }
  | { kind: "union"; members: ValueType[] }
  /** The item of a Map is a tuple of its key and its value. */
  | { kind: "array" | "Set" | "Map"; item: ValueType }
  | { kind: "typed_array"; of: string }
  | ListType
  /** With `others`, it takes properties of any other name too. */
  | { kind: "object"; properties: PropertyType[]; others?: ValueType }
  /** A function or an instance. `name` is `function`, or the name of its class. */
  | { kind: "made"; name: string; example?: CodeValue };

/**
 * A tuple, or a list of parameters.
 *
 * @internal
 */
export interface ListType {
  /** Marks a tuple. */
  kind: "tuple";
  /** Its first items. Their keys are their positions. */
  items: PropertyType[];
  /** The type of any further item. */
  others?: ValueType;
}

/**
 * A property, or an item of a tuple.
 *
 * @internal
 */
export interface PropertyType {
  /** Its name or position. */
  key: string;
  /** Its type, without the undefined of an optional one. */
  type: ValueType;
  /** True when it may be left out. */
  optional?: true;
  /** The literal that the parameter list gives it when it is left out. */
  default?: ValueForm;
}

/**
 * How code outside a target's module calls it.
 *
 * @internal
 */
export interface Calling {
  /** `method` and `setter` need a receiver. */
  style: "function" | "constructor" | "method" | "setter";
  /** The export through which a function or class is reached. It is absent if there is none. */
  from?: CodeImport;
  /** The properties that lead from that export, or from the receiver, to the target. */
  members: string[];
  /** A receiver that is made from types alone. */
  receiver?: CodeValue;
  /** The parameters of each overload. */
  signatures: ListType[];
  /** The declared type of its result, once awaited. It is absent for `void`, and where none is written. */
  result?: ValueType;
  /** The error classes and odd results that its comments mention, such as `RangeError` and `NaN`. */
  documented?: string[];
  /** The other public methods of its class that need no argument. */
  plainMethods?: string[];
}

export const ANY_TYPE: ValueType = { kind: "any" };
export const UNREAD_TYPE: ValueType = { kind: "unread" };
export const UNDEFINED_TYPE: ValueType = { kind: "literal", value: { kind: "undefined" } };

export function isUntyped(type: ValueType): boolean {
  return type.kind === "any" && type.untyped === true;
}

/** The members of a union, or else the type alone. */
export function alternativesOf(type: ValueType): ValueType[] {
  return type.kind === "union" ? type.members : [type];
}

/** Every type that a value at the path may have. None of them is a union. */
export function typesAt(types: ValueType[], path: string[]): ValueType[] {
  const alternatives = types.flatMap(alternativesOf);
  if (path.length === 0) return alternatives;
  return typesAt(alternatives.flatMap((type) => typesOfPart(type, path[0])), path.slice(1));
}

function typesOfPart(type: ValueType, key: string): ValueType[] {
  switch (type.kind) {
    case "any":
    case "unread":
      return [type];
    case "array":
    case "Set":
    case "Map":
      return key === ANY_ITEM || /^\d+$/.test(key) ? [type.item] : [];
    case "tuple":
    case "object": {
      const declared = type.kind === "tuple" ? type.items : type.properties;
      const others = type.others ? [type.others] : [];
      if (key === ANY_ITEM && type.kind === "object") return others;
      if (key === ANY_ITEM) return [...declared.map((part) => part.type), ...others];
      const part = declared.find((candidate) => candidate.key === key);
      if (!part) return others;
      return part.optional ? [part.type, UNDEFINED_TYPE] : [part.type];
    }
    default:
      return [];
  }
}
