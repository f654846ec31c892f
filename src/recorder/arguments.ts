import { prepareSafeReads, readProperty, types, UNREADABLE } from "../contract/safe_read.ts";
import type { BoundName } from "../instrument/parameters.ts";

const NO_ENTRY = Symbol("no entry");
const { isArray } = Array;

/**
 * Works out from outside a function what its parameters will hold at entry. The reader returns
 * undefined for a call that throws in a pattern and so never enters the body.
 */
export function argumentReader(
  parameters: BoundName[],
  roots: string[],
): (args: unknown[]) => unknown[] | undefined {
  if (parameters.some(({ path }) => path.length > 0)) prepareSafeReads();
  const wanted = roots.map((root) => parameters.find(({ name }) => name === root)!);
  const required = parameters.filter(({ path, defaults }) =>
    path.length > 0 && defaults[0] === undefined
  );
  return (args) => {
    if (required.some(({ position }) => args[position] === undefined || args[position] === null)) {
      return;
    }
    const values = wanted.map((parameter) => valueOf(parameter, args));
    return values.includes(NO_ENTRY) ? undefined : values;
  };
}

function valueOf({ position, path, defaults, rest, hidden }: BoundName, args: unknown[]): unknown {
  if (hidden) return UNREADABLE;
  if (rest) return args.slice(position);
  let value = args[position] === undefined ? defaults[0] : args[position];
  for (let step = 0; step < path.length; step++) {
    if (value === undefined || value === null) return NO_ENTRY;
    // An array pattern runs an iterator, which only a plain array's makes safe to predict.
    if (typeof path[step] === "number" && (types.isProxy(value) || !isArray(value))) {
      return UNREADABLE;
    }
    value = readProperty(value, `${path[step]}`);
    if (value === undefined) value = defaults[step + 1];
  }
  return value;
}
