import { type Place, readFields, reject } from "../../diagnostics/fields.ts";
import { toTyped } from "../value.ts";
import type { Domain } from "./domain.ts";
import { RANGE_KEYS, rangeDomain } from "./range.ts";
import type { Scale } from "./scale.ts";

const { isFinite } = Number;
const float = new Float64Array(1);
const bits = new BigInt64Array(float.buffer);

// The bits of positive floats are in the floats' own order, so they serve as ranks.
function rankOf(value: number): bigint {
  float[0] = Math.abs(value);
  return value < 0 ? -bits[0] : bits[0];
}

function floatAt(rank: bigint): number {
  bits[0] = rank < 0n ? -rank : rank;
  return rank < 0n ? -float[0] : float[0];
}

const FLOATS: Scale = {
  name: "number",
  isContinuous: true,
  practical: [rankOf(-Number.MAX_VALUE), rankOf(Number.MAX_VALUE)],
  rank: (end, place) =>
    isFinite(end)
      ? rankOf(end as number)
      : reject(place, "invalid_contract", `${String(end)} is not a finite number.`),
  rankNear: rankOf,
  valueAt: (rank) => toTyped(floatAt(rank))!,
  threshold: floatAt,
  measure: (value) => isFinite(value) ? value as number : undefined,
};

/** A range of finite numbers. */
export function floatDomain(form: unknown, place: Place): Domain {
  return rangeDomain(FLOATS, readFields(form, RANGE_KEYS, place), place);
}
