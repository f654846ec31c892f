// The kinds of input in the JSON form, written out for the contract schema only.
import type { ContractForm, SelectorForm, ValueForm } from "../src/contract/form.ts";
import type { TypeBounds } from "../src/contract/type_bounds.ts";
import type { Source } from "../src/diagnostics/error.ts";

interface Common {
  /** What undefined at entry counts as. */
  default?: ValueForm;
  /** The input applies only in calls that match this. */
  when?: Record<string, SelectorForm>;
  /** What the TypeScript type admits. */
  type?: TypeBounds;
  source?: Source;
}

interface Partitioned<Members> extends Common {
  partitions?: Record<string, Members>;
  /** For each partition, obligations as `id@revision`. */
  cites?: Record<string, string | string[]>;
  allow_gaps?: boolean;
  allow_overlaps?: boolean;
}

/** Null means no end. Bigints are decimal strings, and dates are ISO text. */
type End = number | string | null | { open: number | string };

interface Range extends Partitioned<End[]> {
  min?: End;
  max?: End;
  split_at?: (number | string)[];
  /** More single values to plan. */
  points?: (number | string)[];
  /** False plans any value of each partition in place of its boundaries. */
  boundaries?: boolean;
  /** Also plans the value just past each end. */
  outside?: boolean;
}

export type AnyInput =
  | { kind: "excluded"; reason: string; source?: Source }
  | { kind: "values"; values: ValueForm[] } & Partitioned<ValueForm[]>
  | { kind: "integer" | "bigint" | "number" | "date" } & Range
  | { kind: "sized"; of: string; item?: ValueForm } & Range
  | {
    kind: "patterns";
    patterns: Record<string, { pattern: string; flags?: string; example: string }>;
  } & Common
  | { kind: "present"; of?: "object" | "function" } & Common
  | { kind: "union"; members: AnyInput[] } & Common
  | { kind: "relation"; of: string[]; source?: Source };

export type ContractFile = ContractForm | ContractForm[];
