import { type Place, readFields, reject } from "../../diagnostics/fields.ts";
import type { Domain } from "./domain.ts";
import { RANGE_KEYS, rangeDomain } from "./range.ts";
import type { Scale } from "./scale.ts";

// Captured, because numbers are measured inside tests, which may stub the built-ins.
const { isInteger } = Number;

/** Reads a safe integer, or decimal text of any size, which is how JSON holds a bigint. */
function readWholeNumber(end: unknown, place: Place): bigint {
  const isDecimalText = typeof end === "string" && /^-?\d+$/.test(end);
  if (isDecimalText || Number.isSafeInteger(end)) return BigInt(end as string | number);
  const remedy = isInteger(end) ? "Use bigint(…) for values beyond 2^53." : undefined;
  reject(place, "invalid_contract", `${String(end)} is not a safe whole number.`, remedy);
}

function readSafeInteger(end: unknown, place: Place): bigint {
  const asNumber = Number(readWholeNumber(end, place));
  // Text can be of any size. Reading it again as a number rejects what is beyond 2^53.
  return readWholeNumber(asNumber, place);
}

/** An integer's rank is the integer itself. The scales of dates and sizes build on this one. */
export const INTEGERS: Scale = {
  name: "integer",
  practical: [BigInt(Number.MIN_SAFE_INTEGER), BigInt(Number.MAX_SAFE_INTEGER)],
  rankNear: (measure) => BigInt(Math.round(measure)),
  rank: readSafeInteger,
  valueAt: (rank) => ({ kind: "integer", value: `${rank}` }),
  threshold: Number,
  measure: (value) => isInteger(value) ? value as number : undefined,
};

const BIGINTS: Scale = {
  ...INTEGERS,
  name: "bigint",
  practical: [-(2n ** 128n), 2n ** 128n],
  rank: readWholeNumber,
  valueAt: (rank) => ({ kind: "bigint", value: `${rank}` }),
  threshold: (rank) => rank,
  measure: (value) => typeof value === "bigint" ? value : undefined,
};

/** A range of whole numbers. */
export function integerDomain(form: unknown, place: Place): Domain {
  return rangeDomain(INTEGERS, readFields(form, RANGE_KEYS, place), place);
}

/** A range of bigints. */
export function bigintDomain(form: unknown, place: Place): Domain {
  return rangeDomain(BIGINTS, readFields(form, RANGE_KEYS, place), place);
}
