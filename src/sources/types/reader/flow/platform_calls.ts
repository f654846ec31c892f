// What the platform's functions and methods do with the values that they are given.
import { ANY_ITEM } from "../../../../contract/inferred/distinctions.ts";
import { TYPED_ARRAY } from "../../../../contract/sample.ts";
import { type Flow, inOneCase, madeFrom, type Operation, placedAt, propertyOf } from "./flows.ts";

export interface PlatformCall {
  /** What it does with the value that it is called on. */
  self?: Operation;
  /** What it does with each argument, by position. */
  args?: (Operation | undefined)[];
  /** What it does with that value, when the first argument is a constant. */
  withConstant?: "starts" | "ends" | "contains" | "splits" | "replaces" | "matches";
  /** The position of the parameter in which a callback gets each item. */
  itemParameter?: number;
  /** The flows of its result. For a callback, `args` has the flows of what that returns. */
  result?(self: Flow[], args: Flow[][]): Flow[];
}

const INDEXES: Operation = { kind: "indexes" };
const ALLOCATES: Operation = { kind: "allocates" };
const REPEATS: Operation = { kind: "repeats" };
const SETS_TIMER: Operation = { kind: "sets_timer" };
const IS_ITERATED: Operation = { kind: "is_iterated" };

const itself = (self: Flow[]): Flow[] => self;
const altered = (self: Flow[]): Flow[] => madeFrom(self, "altered");
const piece = (self: Flow[]): Flow[] => madeFrom(self, "piece");
const pieces = (self: Flow[]): Flow[] => placedAt(piece(self), ANY_ITEM);
const firstArgument = (_: Flow[], [first = []]: Flow[][]): Flow[] => first;

/** One item of a collection, or one character of a text. Types later tell which it is. */
export function itemOf(self: Flow[]): Flow[] {
  return [...propertyOf(self, ANY_ITEM), ...madeFrom(self, "piece")];
}

/** The result of matching a text against a pattern. */
export function matchOf(text: Flow[]): Flow[] {
  return [...pieces(text), ...placedAt(pieces(text), "groups")];
}

/** A slice of an array has the same items, and a slice of a text is a piece of it. */
function sliceOf(self: Flow[]): Flow[] {
  return [...placedAt(propertyOf(self, ANY_ITEM), ANY_ITEM), ...madeFrom(self, "piece")];
}

function table(rows: [names: string, call: PlatformCall][]): Map<string, PlatformCall> {
  return new Map(rows.flatMap(([names, call]) => names.split(" ").map((name) => [name, call])));
}

/** By name alone, since asking for the type of each receiver would take most of the time. */
export const PLATFORM_METHODS = table([
  ["startsWith", { withConstant: "starts" }],
  ["endsWith", { withConstant: "ends" }],
  ["includes indexOf lastIndexOf", { withConstant: "contains" }],
  ["split", { withConstant: "splits", result: pieces }],
  ["replace replaceAll", { withConstant: "replaces", result: altered }],
  ["match search", { withConstant: "matches", result: matchOf }],
  ["matchAll", { withConstant: "matches", result: (self) => placedAt(matchOf(self), ANY_ITEM) }],
  ["at", { self: { kind: "is_indexed" }, args: [INDEXES], result: itemOf }],
  ["charAt charCodeAt", { self: { kind: "is_indexed" }, args: [INDEXES], result: piece }],
  ["codePointAt", { args: [INDEXES], result: piece }],
  ["slice substring substr subarray", {
    self: { kind: "is_sliced" },
    args: [INDEXES, INDEXES],
    result: sliceOf,
  }],
  ["splice toSpliced", { args: [INDEXES, INDEXES] }],
  ["trim trimStart trimEnd normalize", { result: altered }],
  ["toLowerCase toUpperCase toLocaleLowerCase toLocaleUpperCase", {
    result: (self) => inOneCase(altered(self)),
  }],
  ["repeat", { args: [REPEATS] }],
  ["padStart padEnd", { self: { kind: "is_measured" }, args: [REPEATS], result: altered }],
  ["map", {
    self: IS_ITERATED,
    itemParameter: 0,
    result: (_, [returned = []]) => placedAt(returned, ANY_ITEM),
  }],
  ["filter", { self: IS_ITERATED, itemParameter: 0, result: sliceOf }],
  ["find findLast", { self: IS_ITERATED, itemParameter: 0, result: itemOf }],
  ["forEach some every flatMap findIndex", { self: IS_ITERATED, itemParameter: 0 }],
  ["reduce reduceRight", { self: IS_ITERATED, itemParameter: 1 }],
  ["sort toSorted reverse toReversed values flat", { result: sliceOf }],
  ["pop shift", { result: itemOf }],
  ["join", { self: IS_ITERATED }],
  ["toString valueOf", { result: itself }],
  [
    "getTime getFullYear getMonth getDate getDay getHours getUTCFullYear getUTCMonth getUTCDate " +
    "getUTCDay getUTCHours toISOString toUTCString",
    { self: { kind: "reads_date" } },
  ],
]);

const FUNCTIONS = table([
  ["setTimeout setInterval", { args: [undefined, SETS_TIMER] }],
  ["AbortSignal.timeout", { args: [SETS_TIMER] }],
  ["Array ArrayBuffer Buffer.alloc", { args: [ALLOCATES] }],
  ["Array.from Set", { result: (_, [source = []]) => placedAt(itemOf(source), ANY_ITEM) }],
  ["Array.isArray", { args: [{ kind: "tests_type", name: "array" }] }],
  ["Number.isInteger Number.isSafeInteger", { args: [{ kind: "tests_integer" }] }],
  ["Number.isFinite isFinite", { args: [{ kind: "tests_finite" }] }],
  ["Number.isNaN isNaN", { args: [{ kind: "equals", constant: { value: NaN } }] }],
  ["Boolean", { args: [{ kind: "tests_truth" }] }],
  ["JSON.parse", { args: [{ kind: "is_parsed" }] }],
  ["RegExp", { args: [{ kind: "becomes_pattern" }] }],
  ["Math.abs Math.floor Math.ceil Math.round Math.trunc Math.min Math.max", {
    result: (_, args) => altered(args.flat()),
  }],
  ["Number Object.freeze structuredClone Promise.resolve", { result: firstArgument }],
  ["String decodeURIComponent", { result: (_, [text = []]) => altered(text) }],
  ["Object.assign", { result: (_, args) => args.flat() }],
  ["Object.keys Reflect.ownKeys", {
    result: (_, [object = []]) => placedAt(madeFrom(object, "key"), ANY_ITEM),
  }],
  ["Object.values", {
    result: (_, [object = []]) => placedAt(propertyOf(object, ANY_ITEM), ANY_ITEM),
  }],
  ["Object.entries", {
    result: (_, [object = []]) => [
      ...placedAt(madeFrom(object, "key"), ANY_ITEM, "0"),
      ...placedAt(propertyOf(object, ANY_ITEM), ANY_ITEM, "1"),
    ],
  }],
]);

/** A global function or class, by a name such as `Math.floor`. */
export function platformFunction(name: string): PlatformCall | undefined {
  return TYPED_ARRAY.test(name) ? { args: [ALLOCATES] } : FUNCTIONS.get(name);
}
