// Finds the values that an input such as `rows.*.name` or `data.**` stands for. It runs none of the
// program's code.
import { ANY_DEPTH, ANY_ITEM } from "../contract/inferred/distinctions.ts";
import { readFrom, readProperty, typeTests, UNREADABLE } from "../contract/safe_read.ts";

const { keys } = Object;
const { isArray } = Array;
const { isView } = ArrayBuffer;
const uncurry = (method: CallableFunction): CallableFunction =>
  Function.prototype.call.bind(method);
const forEachInSet = uncurry(Set.prototype.forEach);
const forEachInMap = uncurry(Map.prototype.forEach);

/** Looking into arguments must not slow a suite down, so one input gets only so much of it. */
const MOST_VALUES_VISITED = 500_000;

/** Reads one input in call after call, within one budget for them all. */
export class InnerValues {
  readonly #steps: string[];
  #budget = MOST_VALUES_VISITED;

  constructor(steps: string[]) {
    this.#steps = steps;
  }

  /** `UNREADABLE` is among the values if some could not be read, or were too many to read. */
  of(root: unknown): unknown[] {
    let values = [root];
    for (const step of this.#steps) {
      if (step === ANY_DEPTH) return this.#withAllInside(values);
      values = step === ANY_ITEM
        ? values.flatMap((value) => this.#itemsOf(value, "iterable"))
        : values.map((value) => readProperty(value, step));
    }
    return values;
  }

  #withAllInside(values: unknown[]): unknown[] {
    // The loop also visits what it adds, and the set ends a cycle.
    const all = new Set(values);
    for (const value of all) {
      for (const item of this.#itemsOf(value, "data")) all.add(item);
    }
    return [...all];
  }

  /** Code that iterates over a value would also see what only its own iterator can give. */
  #itemsOf(value: unknown, takenAs: "iterable" | "data"): unknown[] {
    if (value === UNREADABLE) return [UNREADABLE];
    if (typeof value !== "object" || value === null || isView(value)) return [];
    if (this.#budget <= 0 || typeTests.isProxy(value)) return [UNREADABLE];
    if (isArray(value) && value.length > this.#budget) return [UNREADABLE];
    const items = itemsOfCollection(value);
    if (!items && takenAs === "iterable" && hasOwnIterator(value)) return [UNREADABLE];
    const found = items ?? keys(value).map((key) => readFrom(value, key));
    this.#budget -= found.length + 1;
    return found;
  }
}

/** The items of an array or a Set, or the entries of a Map. Returns undefined for anything else. */
export function itemsOfCollection(value: object): unknown[] | undefined {
  const items: unknown[] = [];
  if (isArray(value)) {
    for (let index = 0; index < value.length; index++) items.push(readFrom(value, index));
  } else if (typeTests.isSet(value)) {
    forEachInSet(value, (item: unknown) => items.push(item));
  } else if (typeTests.isMap(value)) {
    forEachInMap(value, (item: unknown, key: unknown) => items.push([key, item]));
  } else {
    return undefined;
  }
  return items;
}

function hasOwnIterator(value: object): boolean {
  return readFrom(value, Symbol.iterator) !== undefined ||
    readFrom(value, Symbol.asyncIterator) !== undefined;
}
