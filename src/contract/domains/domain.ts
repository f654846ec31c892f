import type { Code } from "../../diagnostics/codes.ts";
import type { Source } from "../../diagnostics/error.ts";
import type { Sample } from "../sample.ts";
import type { TypedValue } from "../value.ts";
import type { Scale, Span } from "./scale.ts";

/** What `classify` answers for a value that is not in the domain. */
export const OUTSIDE = -1;
/** What `classify` answers when it would have to run the program's code to know. */
export const UNKNOWN = -2;

/** What `classify` answers for one of `Domain.outside`, and the reverse. */
export const outsideCode = (index: number): number => UNKNOWN - 1 - index;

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
  sample: Sample;
  /** Its members, in an ordered domain. */
  range?: { scale: Scale; span: Span };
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
  /** A second declaration that is involved. */
  source?: Source;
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
  /** The whole of a range that has no partitions. */
  undivided?: TypedValue;
  cells: Cell[];
  /** Invalid values that are obligations of their own. */
  outside?: { sample: Sample; mark: number }[];
  /** Present in an ordered domain. */
  scale?: Scale;
  partitions?: { value: TypedValue; span: Span }[];
  isRelation?: boolean;
  /** True when `classify` needs `prepareSafeReads`. */
  readsObjects?: boolean;
  /** True when it takes free text, which may be secret and so never goes into a report. */
  holdsText?: boolean;
  /** The index of the value's cell. It never runs the program's code. */
  classify(value: unknown): number;
}

/** The keys that every domain's declaration may have. */
export const COMMON_KEYS = ["kind", "source", "default", "when", "type", "cites"];

/** The parts of a domain in which each cell is one named category. */
export function categories(
  list: { name: string; sample: Sample }[],
): Omit<Domain, "identity" | "classify"> {
  return {
    finite: false,
    flaws: [],
    marks: list.map(({ name }) => ({
      value: { kind: "category", name },
      reasons: [`inside:${name}`],
    })),
    levels: list.map(({ name }) => ({ value: { kind: "category", name }, partitions: [name] })),
    cells: list.map(({ sample }, index) => ({ sample, marks: [index], level: index })),
  };
}
