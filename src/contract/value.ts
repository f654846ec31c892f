// A typed value is a value together with its kind, as in `{ kind: "bigint", value: "5" }`. Unlike
// the value itself, it passes through JSON unchanged.
import { printable, quote } from "../diagnostics/text.ts";
import type { Sample } from "./sample.ts";

/**
 * A value that a contract can list. Symbols must be registered ones.
 *
 * @internal
 */
export type Primitive = string | number | bigint | boolean | null | undefined | symbol;

/** One exact value, as documents write it. */
export type ExactValue =
  | { kind: "integer" | "bigint" | "string" | "symbol"; value: string }
  | { kind: "number"; value: number | "NaN" | "Infinity" | "-Infinity" | "-0" }
  | { kind: "boolean"; value: boolean }
  | { kind: "null"; value: null }
  | { kind: "undefined" };

/**
 * A named range of values. Its ends are inclusive unless marked as open.
 *
 * @internal
 */
export interface PartitionValue {
  /** Marks a partition. */
  kind: "partition";
  /** The partition's name. */
  name: string;
  /** Its least value. */
  lower: string;
  /** Its greatest value. */
  upper: string;
  /** True when `lower` itself is left out. */
  lower_open?: true;
  /** True when `upper` itself is left out. */
  upper_open?: true;
  /** What the range is of, when not of integers: `number`, `date`, or the sizes of a `string`, an `array` and so on. */
  of?: string;
}

/** A value or a category of values, as documents write it. */
export type TypedValue = Sample | PartitionValue | { kind: "category"; name: string };

// Captured, because the collector calls this while a test may have stubbed the globals.
const { isSafeInteger, isFinite } = Number;
const { is } = Object;
const { keyFor } = Symbol;

/** Returns undefined for a value that has no exact form, such as an object. */
export function toTyped(value: unknown): ExactValue | undefined {
  switch (typeof value) {
    case "string":
      return { kind: "string", value };
    case "boolean":
      return { kind: "boolean", value };
    case "bigint":
      return { kind: "bigint", value: `${value}` };
    case "undefined":
      return { kind: "undefined" };
    case "number":
      return typedNumber(value);
    case "symbol": {
      const key = keyFor(value);
      return key === undefined ? undefined : { kind: "symbol", value: key };
    }
    default:
      return value === null ? { kind: "null", value } : undefined;
  }
}

function typedNumber(value: number): ExactValue {
  if (is(value, -0)) return { kind: "number", value: "-0" };
  if (isSafeInteger(value)) return { kind: "integer", value: `${value}` };
  if (isFinite(value)) return { kind: "number", value };
  return { kind: "number", value: `${value}` as "NaN" | "Infinity" | "-Infinity" };
}

/** The reverse of `toTyped`. */
export function fromTyped(typed: ExactValue): Primitive {
  switch (typed.kind) {
    case "integer":
    case "number":
      return Number(typed.value);
    case "bigint":
      return BigInt(typed.value);
    case "symbol":
      return Symbol.for(typed.value);
    case "undefined":
      return undefined;
    default:
      return typed.value;
  }
}

/**
 * Text that tells typed values apart, such as `"de"`, `5n`, `adult[18..120]` or `<email>`.
 *
 * This is a stored format, and it must never change. It is a part of obligation IDs, digests and
 * the tables of rules, which users keep in baselines, reports and JSON contracts. Much of it looks
 * like JavaScript, but it is not meant for printing code.
 */
export function valueKey(typed: TypedValue): string {
  switch (typed.kind) {
    case "string":
      return quote(typed.value);
    case "bigint":
      return `${typed.value}n`;
    case "symbol":
      return `Symbol.for(${quote(typed.value)})`;
    case "undefined":
      return "undefined";
    case "partition":
      return partitionKey(typed);
    case "category":
      return `<${nameKey(typed.name)}>`;
    case "sized":
      return `${typed.of}(${typed.size})`;
    case "present":
      return `<${typed.of}>`;
    default:
      return String(typed.value);
  }
}

/** Such as `adult[18..120]` or `small:number(0..1]`. A round bracket marks an open end. */
function partitionKey({ name, of, lower, upper, lower_open, upper_open }: PartitionValue): string {
  const kind = of ? `:${of}` : "";
  const opening = lower_open ? "(" : "[";
  const closing = upper_open ? ")" : "]";
  return `${nameKey(name)}${kind}${opening}${lower}..${upper}${closing}`;
}

/**
 * A name as a part of a stored key, so this too must never change. The name is quoted only where it
 * could be confused with the text around it.
 */
export function nameKey(name: string): string {
  return /^[\p{L}\p{N}_$.-]+$/u.test(name) ? name : quote(name);
}

/** The value as a person reads it. */
export function showValue(typed: TypedValue): string {
  switch (typed.kind) {
    case "category":
      return printable(typed.name);
    case "sized":
      return typed.size > 0 ? `${typed.of} of ${typed.size}` : `empty ${typed.of}`;
    case "partition":
      return showPartition(typed);
    default:
      return valueKey(typed);
  }
}

/** Such as `adult (18..120)`, `short (string of 1..8)`, `any number` or `below 0`. */
function showPartition(partition: PartitionValue): string {
  const { name, of } = partition;
  if (of && name === "any") return `any ${of}`;
  if (of && name === "not empty") return `non-empty ${of}`;
  const isOfSizes = of && of !== "number" && of !== "date";
  if (isOfSizes && name === "empty" && Number(partition.upper) === 0) return `empty ${of}`;
  if (statesItsRange(name)) return printable(name);
  const unit = isOfSizes ? `${of} of ` : "";
  return `${printable(name)} (${unit}${showEnds(partition)})`;
}

/** True for the names that `splitAt` and inference give, after which the ends would add nothing. */
function statesItsRange(name: string): boolean {
  const isSign = name === "negative" || name === "positive";
  const isNumber = /^-?[\d.]+$/.test(name);
  const isBesidePoint = /^(below|above|between) .*$/.test(name);
  return isSign || isNumber || isBesidePoint;
}

function showEnds({ lower, upper, lower_open, upper_open }: PartitionValue): string {
  if (!lower_open && !upper_open) return `${lower}..${upper}`;
  return `${lower} ${lower_open ? "<" : "≤"} x ${upper_open ? "<" : "≤"} ${upper}`;
}
