import { type Place, readFields, reject } from "../../diagnostics/fields.ts";
import { typeTests } from "../safe_read.ts";
import type { Domain } from "./domain.ts";
import { INTEGERS } from "./integer.ts";
import { RANGE_KEYS, rangeDomain } from "./range.ts";
import type { Scale } from "./scale.ts";

// Captured, because dates are measured inside tests, which may stub the built-ins or fake time.
const timeOf = Function.prototype.call.bind(Date.prototype.getTime);
const { isNaN } = Number;

/** A day, or a day with a time and a zone. Without a zone, a time would differ between machines. */
const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d{1,3})?)?(Z|[+-]\d\d:\d\d))?$/;

const START_OF_1900 = -2_208_988_800_000n;
const START_OF_2100 = 4_102_444_800_000n;

/** A date's rank is its time in milliseconds. */
const DATES: Scale = {
  ...INTEGERS,
  name: "date",
  readsObjects: true,
  practical: [START_OF_1900, START_OF_2100],
  rank(end, place): bigint {
    const text = `${end}`;
    if (typeof end === "string" && isRealDate(text)) return BigInt(Date.parse(text));
    const remedy = "Write 2027-01-31, or 2027-01-31T12:00Z with a zone.";
    reject(place, "invalid_contract", `${text} is not a date.`, remedy);
  },
  valueAt: (rank) => ({ kind: "date", value: new Date(Number(rank)).toJSON() }),
  measure(value): number | undefined {
    if (typeof value !== "object" || !typeTests.isDate(value)) return undefined;
    const time = timeOf(value);
    return isNaN(time) ? undefined : time;
  },
};

function isRealDate(text: string): boolean {
  if (!ISO_DATE.test(text) || isNaN(Date.parse(text))) return false;
  // Date takes February 30 for a day in March, so the day must come back as it was written.
  const day = text.slice(0, "YYYY-MM-DD".length);
  return new Date(day).toJSON()?.startsWith(day) ?? false;
}

/** A range of valid Dates, to the millisecond. */
export function dateDomain(form: unknown, place: Place): Domain {
  return rangeDomain(DATES, readFields(form, RANGE_KEYS, place), place);
}
