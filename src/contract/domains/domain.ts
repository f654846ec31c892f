import type { Code } from "../../diagnostics/codes.ts";
import type { ExactValue, TypedValue } from "../value.ts";

/** What `classify` answers for a value that is not in the domain. */
export const OUTSIDE = -1;
/** What `classify` answers when it would have to run the program's code to know. */
export const UNKNOWN = -2;

/** A value or category that a suite should pass at least once. */
export interface Mark {
  value: TypedValue;
  reasons: string[];
}

/** A value or category that takes part in combinations. */
export interface Level {
  value: TypedValue;
  /** The partitions that hold all of it, by which a forbid can select it. */
  partitions: string[];
}

/** A set of values that no obligation tells apart. A domain's cells do not overlap. */
export interface Cell {
  sample: ExactValue;
  /** The marks that any value of the cell exercises. */
  marks: number[];
  /** Its level; 0 where the domain has none. */
  level: number;
}

/** A flaw in a domain that is well-formed. */
export interface Flaw {
  code: Code;
  problem: string;
  witness: TypedValue | TypedValue[];
  partitions?: string[];
}

/** All that the checker, planner and collector know of an input's values. */
export interface Domain {
  /** Equal for equivalent declarations. It goes into the digest. */
  identity: unknown;
  /** True when every level is one exact value. */
  finite: boolean;
  flaws: Flaw[];
  marks: Mark[];
  /** Absent when a value might belong to no level, or to two. */
  levels?: Level[];
  cells: Cell[];
  /** The index of the value's cell. It never runs the program's code. */
  classify(value: unknown): number;
}

/** The keys that every domain's declaration may have. */
export const COMMON_KEYS = ["kind", "source", "default", "when"];
