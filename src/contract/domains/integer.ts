import { type Place, readFields, reject } from "../../diagnostics/fields.ts";
import type { Domain } from "./domain.ts";
import { RANGE_KEYS, rangeDomain } from "./range.ts";
import type { Scale } from "./scale.ts";

const { isInteger } = Number;

function wholeNumber(end: unknown, place: Place): bigint {
  const isDecimal = typeof end === "string" && /^-?\d+$/.test(end);
  if (isDecimal || Number.isSafeInteger(end)) return BigInt(end as string);
  const remedy = isInteger(end) ? "Use bigint(…) for values beyond 2^53." : undefined;
  reject(place, "invalid_contract", `${String(end)} is not a safe whole number.`, remedy);
}

export const INTEGERS: Scale = {
  name: "integer",
  practical: [-(2n ** 53n) + 1n, 2n ** 53n - 1n],
  rankNear: (measure) => BigInt(Math.round(measure)),
  rank: (end, place) => wholeNumber(Number(wholeNumber(end, place)), place),
  valueAt: (rank) => ({ kind: "integer", value: `${rank}` }),
  threshold: Number,
  measure: (value) => isInteger(value) ? value as number : undefined,
};

const BIGINTS: Scale = {
  ...INTEGERS,
  name: "bigint",
  practical: [-(2n ** 128n), 2n ** 128n],
  rank: wholeNumber,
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
