// Builders for ordered inputs. Each takes its ends, its ends and options, or options alone.
import { callSite } from "../diagnostics/call_site.ts";
import { type Fields, isObject, type Place, readList } from "../diagnostics/fields.ts";
import type { InputForm } from "./form.ts";
import { type Input, optionsForm, type PartitionOptions } from "./inputs.ts";
import type { Primitive } from "./value.ts";
import { writeValue } from "./value_forms.ts";

/**
 * An end that is itself left out of its range.
 *
 * @internal
 */
export interface OpenEnd<Value> {
  /** The value that is left out. */
  open: Value;
}

/**
 * A value, which is included, or an open end. `Infinity` and `-Infinity` mean no end.
 *
 * @internal
 */
export type RangeEnd<Value> = Value | OpenEnd<Value>;

/**
 * The options of an ordered input with values of type `Value` and ends of type `Bound`.
 *
 * @internal
 */
export interface RangeOptions<Value, Partition extends string, Bound = Value>
  extends PartitionOptions<Value, Partition, readonly [RangeEnd<Bound>, RangeEnd<Bound>]> {
  /** Partitions without names: each point, and each stretch beside one. */
  splitAt?: readonly Bound[];
  /** Also plans the value just past each end. It counts when no other input is invalid. */
  outside?: boolean;
}

/**
 * The ends and the options, or the options alone. A missing end is no end.
 *
 * @internal
 */
export type RangeArguments<Bound, Options> =
  | [min?: RangeEnd<Bound>, max?: RangeEnd<Bound>, options?: Options]
  | [options: Options];

/**
 * The options of an input that is measured by size.
 *
 * @internal
 */
export interface SizeOptions<Value, Partition extends string>
  extends RangeOptions<Value, Partition, number> {
  /** What suggested calls fill an array with. */
  item?: Primitive;
}

/**
 * Makes an end of a range exclusive.
 *
 * @example
 * ```ts
 * import { number, open } from "@specproof/core";
 *
 * number(open(0), 1); // 0 < x ≤ 1
 * ```
 */
export function open<Value>(value: Value): OpenEnd<Value> {
  return { open: value };
}

/**
 * Whole numbers. All ends, those of partitions too, are inclusive.
 *
 * @example
 * ```ts
 * import { integer } from "@specproof/core";
 *
 * integer(0, 120, { partitions: { minor: [0, 17], adult: [18, 120] }, allowGaps: false });
 * integer(1, Infinity, { outside: true });
 * ```
 */
export function integer<Partition extends string = never>(
  ...range: RangeArguments<number, RangeOptions<number, Partition>>
): Input<number, NoInfer<Partition>> {
  return rangeForm("integer", range, integer);
}

/**
 * Bigints. The range can have any size, since it is never listed.
 *
 * @example
 * ```ts
 * import { bigint } from "@specproof/core";
 *
 * bigint(0n, 2n ** 64n - 1n);
 * ```
 */
export function bigint<Partition extends string = never>(
  ...range: RangeArguments<bigint | number, RangeOptions<bigint, Partition, bigint | number>>
): Input<bigint, NoInfer<Partition>> {
  return rangeForm("bigint", range, bigint);
}

/**
 * Finite numbers. NaN and the infinities are valid only when `also` lists them, and -0 counts as 0
 * unless it does.
 *
 * @example
 * ```ts
 * import { number } from "@specproof/core";
 *
 * number({ splitAt: [0], also: [NaN] }); // below 0, 0, above 0 and NaN
 * ```
 */
export function number<Partition extends string = never>(
  ...range: RangeArguments<number, RangeOptions<number, Partition> & { also?: readonly number[] }>
): Input<number, NoInfer<Partition>> {
  const { also, ...form } = rangeForm("number", range, number, ["also"]);
  if (also === undefined) return form;
  // The extra values make it a union. A union's members cannot have a default or a condition, so
  // those move to the union itself.
  const { default: fallback, when, source, ...member } = form;
  return {
    kind: "union",
    members: [{ kind: "values", values: also }, member],
    default: fallback,
    when,
    source,
  };
}

/**
 * Valid `Date`s, to the millisecond. An end is a `Date` or ISO text.
 *
 * @example
 * ```ts
 * import { date } from "@specproof/core";
 *
 * date("2020-01-01", "2029-12-31T23:59:59.999Z");
 * ```
 */
export function date<Partition extends string = never>(
  ...range: RangeArguments<
    Date | string | number,
    RangeOptions<never, Partition, Date | string | number>
  >
): Input<Date, NoInfer<Partition>> {
  return rangeForm("date", range, date);
}

/**
 * Strings, by their `length`.
 *
 * @example
 * ```ts
 * import { string } from "@specproof/core";
 *
 * string(1, 64); // plans lengths 1, 2, 63 and 64
 * ```
 */
export function string<Partition extends string = never>(
  ...range: RangeArguments<number, RangeOptions<string, Partition, number>>
): Input<string, NoInfer<Partition>> {
  return { of: "string", ...rangeForm("sized", range, string) };
}

/**
 * Arrays by their length, which is also how a rest parameter is counted.
 *
 * @example
 * ```ts
 * import { array } from "@specproof/core";
 *
 * array(0, 10, { item: "a" });
 * ```
 */
export function array<Partition extends string = never>(
  ...range: RangeArguments<number, SizeOptions<never, Partition>>
): Input<unknown[], NoInfer<Partition>> {
  return { of: "array", ...rangeForm("sized", range, array, ["item"]) };
}

/**
 * Maps, Sets or one kind of typed array, by size.
 *
 * @example
 * ```ts
 * import { sized } from "@specproof/core";
 *
 * sized(Uint8Array, 16, 32);
 * sized(Map, { splitAt: [0] });
 * ```
 */
export function sized<Value, Partition extends string = never>(
  kind: { name: string; prototype: Value },
  ...range: RangeArguments<number, SizeOptions<never, Partition>>
): Input<NoInfer<Value>, NoInfer<Partition>> {
  return { of: kind?.name, ...rangeForm("sized", range, sized, ["item"]) };
}

/**
 * Writes a builder's arguments in the JSON form.
 *
 * @param builder The public function that is running. The form's source is the line that called it.
 * @param ownKeys The options that only this builder accepts.
 */
function rangeForm(
  kind: string,
  args: unknown[],
  builder: CallableFunction,
  ownKeys: string[] = [],
): InputForm {
  const place: Place = { label: builder.name, source: callSite(builder) };
  const { min, max, options } = nameArguments(args);
  const shared = optionsForm(options, place, ["splitAt", "outside", ...ownKeys], writeEnd);
  const { splitAt, outside, also, item } = options as Fields;
  const form: InputForm = {
    kind,
    // An infinity on the wrong side must not pass for a missing end. As text, it is refused later.
    min: min === Infinity ? "Infinity" : writeEnd(min),
    max: max === -Infinity ? "-Infinity" : writeEnd(max),
    split_at: splitAt === undefined ? undefined : readList(splitAt, "splitAt", place).map(writeEnd),
    outside,
  };
  if (also !== undefined) {
    form.also = readList(also, "also", place).map((value) => writeValue(value, place));
  }
  if (item !== undefined) form.item = writeValue(item, place);
  return { ...form, ...shared };
}

/**
 * Tells `(min, max, options)` from `(options)`. An end can be an object too: a Date, or `open(…)`.
 */
function nameArguments(args: unknown[]): { min?: unknown; max?: unknown; options: unknown } {
  const [first] = args;
  const isOptionsAlone = isObject(first) && !("open" in first) && !(first instanceof Date);
  if (isOptionsAlone) return { options: first };
  const [min, max, options = {}] = args;
  return { min, max, options };
}

/** Writes an end of a range in the JSON form, where null means that there is no end. */
function writeEnd(end: unknown): unknown {
  // JSON would turn an invalid Date or NaN into null, and so into no end. As text, they are
  // refused.
  if (end instanceof Date) return `${end.toJSON()}`;
  if (Number.isNaN(end)) return "NaN";
  if (typeof end === "bigint") return `${end}`;
  if (end === Infinity || end === -Infinity) return null;
  if (isObject(end)) {
    const excluded = writeEnd(end.open);
    return excluded === null ? null : { open: excluded };
  }
  return end;
}
