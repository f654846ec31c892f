// Finds a value's position in a list. This happens on every call of a target, so it must be quick.
import { compileCode } from "../compile_code.ts";
import { type ExactValue, fromTyped, type Primitive } from "../value.ts";
import { type Domain, OUTSIDE } from "./domain.ts";

// Captured, because this module runs inside tests, which may stub the built-ins.
const { is } = Object;
const { stringify } = JSON;

/** A longer list is looked up in a Map, whose cost does not grow with its length. */
const MOST_COMPARISONS = 12;

/** The classifier of a list of distinct values. -0 counts as 0 unless it is listed itself. */
export function valuesClassifier(listed: ExactValue[]): Domain["classify"] {
  const values = listed.map(fromTyped);
  // A symbol has no literal. The kind "number" includes NaN, which === never finds, and -0, which
  // it takes for 0. Safe integers are of another kind, so they can be compared.
  const canCompare = listed.every(({ kind }) => kind !== "symbol" && kind !== "number");
  if (canCompare && values.length <= MOST_COMPARISONS) return classifyByComparing(values);
  return classifyByLookup(values);
}

/**
 * Compiles one comparison for each value, which is several times quicker than a loop that all
 * domains share. The values are written as literals, because passing them in is slower. V8 would
 * compare long strings by content, and would optimize all lists of one length as a single function.
 */
function classifyByComparing(values: Primitive[]): Domain["classify"] {
  const comparisons = values
    .map((value, position) => `if (value === ${literalOf(value)}) return ${position};`);
  const body = `${comparisons.join("\n")}\nreturn ${OUTSIDE};`;
  return compileCode(["value"], body) as Domain["classify"];
}

/** The JavaScript literal of a string, an integer, a bigint, a boolean, null or undefined. */
function literalOf(value: Primitive): string {
  if (typeof value === "string") return stringify(value);
  return typeof value === "bigint" ? `${value}n` : String(value);
}

function classifyByLookup(values: Primitive[]): Domain["classify"] {
  // A Map takes -0 for 0, so the position of -0 is kept apart.
  const positions = new Map<unknown, number>();
  let negativeZeroPosition: number | undefined;
  for (const [position, value] of values.entries()) {
    if (is(value, -0)) negativeZeroPosition = position;
    else positions.set(value, position);
  }
  // Bound now, because a test may stub `Map.prototype.get` later.
  const positionOf = positions.get.bind(positions);
  return (value) => {
    if (negativeZeroPosition !== undefined && is(value, -0)) return negativeZeroPosition;
    return positionOf(value) ?? OUTSIDE;
  };
}
