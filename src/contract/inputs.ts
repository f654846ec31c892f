// Builders for inputs. They only write the JSON form; compile.ts validates it.
import { callSite } from "../diagnostics/call_site.ts";
import { type Place, readEntries, readFields, readList } from "../diagnostics/fields.ts";
import type { InputForm } from "./form.ts";
import { type Selector, whenForm } from "./selectors.ts";
import type { Primitive } from "./value.ts";
import { writeValue } from "./value_forms.ts";

/** An analyzed input with values of type `Value` and partitions named `Partition`. */
export interface Input<Value = unknown, Partition extends string = string> extends InputForm {
  /** Carries the types. It is absent at run time. */
  readonly "~types"?: { value: Value; partition: Partition };
}

/**
 * An input that is left out of the analysis.
 *
 * @internal
 */
export interface Excluded extends InputForm {
  /** Marks an exclusion. */
  kind: "excluded";
}

/**
 * The options of every input.
 *
 * @internal
 */
export interface InputOptions<Value> {
  /** The value that `undefined` at entry counts as, for a default applied in the body. */
  default?: Value;
  /** The input applies only in calls that match this. In others it is not checked and earns nothing. */
  when?: Record<string, Selector<Primitive, string>>;
}

/**
 * The options of an input whose values can be partitioned.
 *
 * @internal
 */
export interface PartitionOptions<Value, Partition extends string, Members>
  extends InputOptions<Value> {
  /** Named parts of the domain. */
  partitions?: Record<Partition, Members>;
  /** For each partition, the obligations that it comes from, as `id@revision`. */
  cites?: { [Name in NoInfer<Partition>]?: string | string[] };
  /** Whether a value may be in no partition. Defaults to true. */
  allowGaps?: boolean;
  /** Whether a value may be in several partitions. Defaults to true. */
  allowOverlaps?: boolean;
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

/**
 * Strings, by named pattern. A string belongs to the first pattern that it matches, and each pattern
 * comes with an example for suggested calls.
 *
 * @example
 * ```ts
 * import { matching } from "@specproof/core";
 *
 * matching({ email: [/^\S+@\S+$/, "ada@example.com"], phone: [/^\+\d+$/, "+4930123"] });
 * ```
 */
export function matching<Name extends string>(
  patterns: Record<Name, readonly [pattern: RegExp, example: string]>,
  options: InputOptions<string> = {},
): Input<string, NoInfer<Name>> {
  const place = { label: "matching", source: callSite(matching) };
  const entries = readEntries(patterns, "patterns", place).map(([name, pair]) => {
    const [pattern, example] = readList(pair, `pattern "${name}"`, place) as [RegExp?, string?];
    return [name, { pattern: pattern?.source, flags: pattern?.flags, example }];
  });
  return {
    kind: "patterns",
    patterns: Object.fromEntries(entries),
    ...optionsForm(options, place),
  };
}

/**
 * The values of an input.
 *
 * @internal
 */
export type ValueOf<Member> = Member extends Input<infer Value> ? Value : never;
/**
 * The names of an input's partitions.
 *
 * @internal
 */
export type PartitionOf<Member> = Member extends Input<unknown, infer Partition> ? Partition
  : never;

/**
 * A value of any of several domains.
 *
 * @example
 * ```ts
 * import { integer, oneOf, union } from "@specproof/core";
 *
 * union([integer(1, 64), oneOf(["auto", undefined])]);
 * ```
 */
export function union<Member extends Input>(
  members: readonly Member[],
  options: InputOptions<NoInfer<ValueOf<Member>>> = {},
): Input<ValueOf<Member>, PartitionOf<Member>> {
  return {
    kind: "union",
    members,
    ...optionsForm(options, { label: "union", source: callSite(union) }),
  };
}

/**
 * A domain, and `undefined`.
 *
 * @example
 * ```ts
 * import { optional, present } from "@specproof/core";
 *
 * optional(present()); // an object or callback that is there, or not
 * ```
 */
export function optional<Member extends Input>(
  member: Member,
): Input<ValueOf<Member> | undefined, PartitionOf<Member>> {
  const source = callSite(optional);
  const absent = { kind: "undefined" };
  if (member?.kind === "values") {
    const values = member.values as unknown[];
    return { ...member, values: [...values, absent], source } as InputForm;
  }
  // A member of a union cannot have a condition, so the member's moves to the union.
  return {
    kind: "union",
    members: [{ ...member, when: undefined }, { kind: "values", values: [absent] }],
    when: member?.when,
    source,
  };
}

/**
 * Any object or function. Nothing in it is read.
 *
 * @example
 * ```ts
 * import { present } from "@specproof/core";
 *
 * present();
 * ```
 */
export function present(options: InputOptions<never> = {}): Input<object, "present"> {
  return {
    kind: "present",
    ...optionsForm(options, { label: "present", source: callSite(present) }),
  };
}

/**
 * Whether one ordered input is less than, equal to or greater than another. Strings and collections
 * compare by size. The name that it gets in `inputs` is yours to choose.
 *
 * @example
 * ```ts
 * import { array, define, integer, relation } from "@specproof/core";
 *
 * define("./chunk.ts:chunk", {
 *   inputs: { items: array(), size: integer(1, Infinity), fit: relation("items", "size") },
 * });
 * ```
 */
export function relation(left: string, right: string): Input<"less" | "equal" | "greater", never> {
  return { kind: "relation", of: [left, right], source: callSite(relation) };
}

function valuesForm(values: unknown, options: unknown, place: Place): InputForm {
  const write = (value: unknown): unknown => writeValue(value, place);
  return {
    kind: "values",
    values: readList(values, "values", place).map(write),
    ...optionsForm(options, place, [], write),
  };
}

const SHARED_OPTIONS = ["default", "when"];
const PARTITION_OPTIONS = ["partitions", "cites", "allowGaps", "allowOverlaps"];

/**
 * Writes the options that inputs share in the JSON form, and leaves out those that are not set.
 *
 * @param ownKeys Further options to accept, which the caller writes itself.
 * @param writeMember Writes one value or end of a partition. Without it, partitions are refused.
 */
export function optionsForm(
  options: unknown,
  place: Place,
  ownKeys: string[] = [],
  writeMember?: (member: unknown) => unknown,
): Partial<InputForm> {
  const partitionKeys = writeMember ? PARTITION_OPTIONS : [];
  const fields = readFields(options, [...SHARED_OPTIONS, ...partitionKeys, ...ownKeys], place);
  const partitions = readEntries(fields.partitions ?? {}, "partitions", place)
    .map(([name, members]) => {
      const list = readList(members, `partition "${name}"`, place);
      return [name, list.map(writeMember!)];
    });

  const form: Partial<InputForm> = {};
  if (partitions.length > 0) form.partitions = Object.fromEntries(partitions);
  if (fields.cites !== undefined) form.cites = fields.cites;
  if (fields.allowGaps !== undefined) form.allow_gaps = fields.allowGaps;
  if (fields.allowOverlaps !== undefined) form.allow_overlaps = fields.allowOverlaps;
  if (fields.default !== undefined) form.default = writeValue(fields.default, place);
  if (fields.when !== undefined) form.when = whenForm(fields.when, place).when;
  form.source = place.source;
  return form;
}
