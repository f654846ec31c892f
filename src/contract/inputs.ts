// Builders for inputs. They only write the JSON form; compile.ts validates it.
import { callSite } from "./call_site.ts";
import { type Place, readEntries, readFields, readList, writeValue } from "./fields.ts";
import type { InputForm } from "./form.ts";
import { type Selector, whenForm } from "./selectors.ts";
import type { Primitive } from "./value.ts";

/** An analyzed input with values of type `Value` and partitions named `Partition`. */
export interface Input<Value = unknown, Partition extends string = string> extends InputForm {
  /** Carries the types. It is absent at run time. */
  readonly "~types"?: { value: Value; partition: Partition };
}

/** An input that is left out of the analysis. */
export interface Excluded extends InputForm {
  /** Marks an exclusion. */
  kind: "excluded";
}

/** The options of every input. */
export interface InputOptions<Value> {
  /** The value that `undefined` at entry counts as, for a default applied in the body. */
  default?: Value;
  /** The input applies only in calls that match this. In others it is not checked and earns nothing. */
  when?: Record<string, Selector<Primitive, string>>;
}

/** The options of an input whose values can be partitioned. */
export interface PartitionOptions<Value, Partition extends string, Members>
  extends InputOptions<Value> {
  /** Named parts of the domain. */
  partitions?: Record<Partition, Members>;
  /** Whether a value may be in no partition. Defaults to true. */
  allowGaps?: boolean;
  /** Whether a value may be in several partitions. Defaults to true. */
  allowOverlaps?: boolean;
}

/**
 * Whole numbers from `min` to `max`. All ends, those of partitions too, are inclusive.
 *
 * @example
 * ```ts
 * import { integer } from "@specproof/core";
 *
 * integer(0, 120, { partitions: { minor: [0, 17], adult: [18, 120] }, allowGaps: false });
 * ```
 */
export function integer<Partition extends string = never>(
  min: number,
  max: number,
  options: PartitionOptions<number, Partition, readonly [number, number]> = {},
): Input<number, NoInfer<Partition>> {
  const place = { label: "integer", source: callSite(integer) };
  return { kind: "integer", min, max, ...partitionForm(options, place, (end) => end) };
}

/**
 * Bigints from `min` to `max`, inclusive. The range can have any size.
 *
 * @example
 * ```ts
 * import { bigint } from "@specproof/core";
 *
 * bigint(0n, 2n ** 64n - 1n);
 * ```
 */
export function bigint<Partition extends string = never>(
  min: bigint,
  max: bigint,
  options: PartitionOptions<bigint, Partition, readonly [bigint, bigint]> = {},
): Input<bigint, NoInfer<Partition>> {
  const place = { label: "bigint", source: callSite(bigint) };
  return { kind: "bigint", min: `${min}`, max: `${max}`, ...partitionForm(options, place, String) };
}

/**
 * A finite list of exact values. `undefined`, `null`, `false`, `0`, `"0"` and `0n` all differ.
 *
 * @example
 * ```ts
 * import { oneOf } from "@specproof/core";
 *
 * oneOf(["ro", "de", "us"], { partitions: { eu: ["ro", "de"] }, default: "ro" });
 * ```
 */
export function oneOf<const Value extends Primitive, Partition extends string = never>(
  values: readonly Value[],
  options: PartitionOptions<NoInfer<Value>, Partition, readonly NoInfer<Value>[]> = {},
): Input<NoInfer<Value>, NoInfer<Partition>> {
  return valuesForm(values, options, { label: "oneOf", source: callSite(oneOf) });
}

/**
 * `false` and `true`.
 *
 * @example
 * ```ts
 * import { boolean } from "@specproof/core";
 *
 * boolean({ default: false });
 * ```
 */
export function boolean(options: InputOptions<boolean> = {}): Input<boolean, never> {
  return valuesForm([false, true], options, { label: "boolean", source: callSite(boolean) });
}

/**
 * Leaves an input out. Its value is never read, and reports show the reason.
 *
 * @example
 * ```ts
 * import { exclude } from "@specproof/core";
 *
 * exclude("Only receives messages");
 * ```
 */
export function exclude(reason: string): Excluded {
  return { kind: "excluded", reason, source: callSite(exclude) };
}

function valuesForm(values: unknown, options: unknown, place: Place): InputForm {
  const write = (value: unknown): unknown => writeValue(value, place);
  return {
    kind: "values",
    values: readList(values, "values", place).map(write),
    ...partitionForm(options, place, write),
  };
}

function partitionForm(
  options: unknown,
  place: Place,
  writeMember: (member: unknown) => unknown,
): Partial<InputForm> {
  const fields = readFields(
    options,
    ["default", "when", "partitions", "allowGaps", "allowOverlaps"],
    place,
  );
  return {
    partitions: fields.partitions === undefined ? undefined : Object.fromEntries(
      readEntries(fields.partitions, "partitions", place).map((
        [name, members],
      ) => [name, readList(members, `partition "${name}"`, place).map(writeMember)]),
    ),
    allow_gaps: fields.allowGaps,
    allow_overlaps: fields.allowOverlaps,
    default: fields.default === undefined ? undefined : writeValue(fields.default, place),
    when: fields.when === undefined ? undefined : whenForm(fields.when, place).when,
    source: place.source,
  };
}
