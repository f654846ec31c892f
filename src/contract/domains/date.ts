import { type Place, readFields, reject } from "../../diagnostics/fields.ts";
import { types } from "../safe_read.ts";
import type { Domain } from "./domain.ts";
import { INTEGERS } from "./integer.ts";
import { RANGE_KEYS, rangeDomain } from "./range.ts";
import type { Scale } from "./scale.ts";

const timeOf = Function.prototype.call.bind(Date.prototype.getTime);
// Without a zone, a time would mean something else on each machine.
const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d{1,3})?)?(Z|[+-]\d\d:\d\d))?$/;

const DATES: Scale = {
  ...INTEGERS,
  name: "date",
  readsObjects: true,
  practical: [-2_208_988_800_000n, 4_102_444_800_000n],
  rank(end, place): bigint {
    const day = `${end}`.slice(0, 10);
    const isReal = typeof end === "string" && ISO_DATE.test(end) &&
      new Date(day).toJSON()?.startsWith(day) && new Date(end).toJSON();
    if (isReal) return BigInt(Date.parse(end as string));
    reject(
      place,
      "invalid_contract",
      `${String(end)} is not a date.`,
      "Write 2027-01-31, or 2027-01-31T12:00Z with a zone.",
    );
  },
  valueAt: (rank) => ({ kind: "date", value: new Date(Number(rank)).toJSON() }),
  measure(value): number | undefined {
    const time = typeof value === "object" && types.isDate(value) ? timeOf(value) : NaN;
    return time === time ? time : undefined;
  },
};

/** A range of valid Dates, to the millisecond. */
export function dateDomain(form: unknown, place: Place): Domain {
  return rangeDomain(DATES, readFields(form, RANGE_KEYS, place), place);
}
