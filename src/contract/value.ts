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
      if (is(value, -0)) return { kind: "number", value: "-0" };
      if (isSafeInteger(value)) return { kind: "integer", value: `${value}` };
      return { kind: "number", value: isFinite(value) ? value : `${value}` as "NaN" };
    case "symbol": {
      const key = keyFor(value);
      return key === undefined ? undefined : { kind: "symbol", value: key };
    }
    default:
      return value === null ? { kind: "null", value } : undefined;
  }
}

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

/** Text that tells any two typed values apart. For an exact value it is its JavaScript literal. */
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
      return `${nameKey(typed.name)}${typed.of ? `:${typed.of}` : ""}${
        typed.lower_open ? "(" : "["
      }${typed.lower}..${typed.upper}${typed.upper_open ? ")" : "]"}`;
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

/** Quotes a name only where it could be confused with the text around it. */
export function nameKey(name: string): string {
  return /^[\p{L}\p{N}_$.-]+$/u.test(name) ? name : quote(name);
}

/** The value as a person reads it. */
export function showValue(typed: TypedValue): string {
  if (typed.kind === "category") return printable(typed.name);
  if (typed.kind === "sized") {
    return typed.size > 0 ? `${typed.of} of ${typed.size}` : `empty ${typed.of}`;
  }
  if (typed.kind !== "partition") return valueKey(typed);
  const { name, lower, upper, lower_open, upper_open, of } = typed;
  if (/^(not empty|any)$/.test(name) && of) return name === "any" ? `any ${of}` : `non-empty ${of}`;
  // These names say it all.
  if (/^(negative|positive|-?[\d.]+|(below|above|between) .*)$/.test(name)) return printable(name);
  const unit = !of || of === "number" || of === "date" ? "" : `${of} of `;
  const range = lower_open || upper_open
    ? `${lower} ${lower_open ? "<" : "≤"} x ${upper_open ? "<" : "≤"} ${upper}`
    : `${lower}..${upper}`;
  return `${printable(name)} (${unit}${range})`;
}
