import { readProperty, typeTests, UNREADABLE } from "../contract/safe_read.ts";
import type { BoundName } from "../instrument/parameters.ts";

/** In place of a value, when a destructuring pattern would throw before it got there. */
const PATTERN_THROWS = Symbol("pattern throws");
// Captured before any test can stub it.
const { isArray } = Array;

/**
 * Works out from outside a function what its parameters will hold at entry, without running any of
 * the program's code. The reader that it returns takes a call's arguments, and gives the value of
 * each name in `roots`. It gives undefined for a call that never enters the body, because a
 * destructuring pattern throws.
 */
export function argumentReader(
  parameters: BoundName[],
  roots: string[],
): (args: unknown[]) => unknown[] | undefined {
  const destructured = parameters.filter(({ path }) => path.length > 0);
  // A pattern without a default throws for a missing argument, even if it binds none of the roots.
  const required = destructured.filter(({ defaults }) => defaults[0] === undefined);
  const wanted = roots.map((root) => parameters.find(({ name }) => name === root)!);
  return (args) => {
    if (required.some(({ position }) => isNullish(args[position]))) return undefined;
    const values = wanted.map((parameter) => valueAtEntry(parameter, args));
    return values.includes(PATTERN_THROWS) ? undefined : values;
  };
}

/** Follows a name's path through the patterns, and applies each default on the way. */
function valueAtEntry(parameter: BoundName, args: unknown[]): unknown {
  const { position, path, defaults, rest, hidden } = parameter;
  if (hidden) return UNREADABLE;
  if (rest) return args.slice(position);
  let value = args[position] === undefined ? defaults[0] : args[position];
  for (let step = 0; step < path.length; step++) {
    if (isNullish(value)) return PATTERN_THROWS;
    // An array pattern runs the value's iterator, whose results are known only for a plain array.
    const isArrayPattern = typeof path[step] === "number";
    if (isArrayPattern && (typeTests.isProxy(value) || !isArray(value))) return UNREADABLE;
    value = readProperty(value, `${path[step]}`);
    if (value === undefined) value = defaults[step + 1];
  }
  return value;
}

function isNullish(value: unknown): boolean {
  return value === undefined || value === null;
}
