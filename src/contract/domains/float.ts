import { type Place, readFields, reject } from "../../diagnostics/fields.ts";
import { toTyped } from "../value.ts";
import type { Domain } from "./domain.ts";
import { RANGE_KEYS, rangeDomain } from "./range.ts";
import type { Scale } from "./scale.ts";

// Captured, because numbers are measured inside tests, which may stub the built-ins.
const { isFinite } = Number;

// These are two views of the same eight bytes. Read as an integer, the bits of a positive float
// grow by one from each float to the next, so they serve as its rank. A negative float has the
// negated rank of its absolute value, which gives 0 and -0 the same rank.
const asFloat = new Float64Array(1);
const asBits = new BigInt64Array(asFloat.buffer);

function rankOf(value: number): bigint {
  asFloat[0] = Math.abs(value);
  return value < 0 ? -asBits[0] : asBits[0];
}

function floatAt(rank: bigint): number {
  asBits[0] = rank < 0n ? -rank : rank;
  return rank < 0n ? -asFloat[0] : asFloat[0];
}

const FLOATS: Scale = {
  name: "number",
  isContinuous: true,
  practical: [rankOf(-Number.MAX_VALUE), rankOf(Number.MAX_VALUE)],
  rank(end, place): bigint {
    if (!isFinite(end)) reject(place, "invalid_contract", `${String(end)} is not a finite number.`);
    return rankOf(end as number);
  },
  rankNear: rankOf,
  valueAt: (rank) => toTyped(floatAt(rank))!,
  threshold: floatAt,
  measure: (value) => isFinite(value) ? value as number : undefined,
};

/** A range of finite numbers. */
export function floatDomain(form: unknown, place: Place): Domain {
  return rangeDomain(FLOATS, readFields(form, RANGE_KEYS, place), place);
}
