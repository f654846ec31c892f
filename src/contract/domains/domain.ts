// A domain is the set of values that one input accepts. Every kind of domain describes itself in
// the same three lists, so that nothing outside this folder needs to know the kinds:
//
// - A mark is a value, or a category of values, that a test suite should pass at least once.
// - A level is a value or category that takes part in combinations with other inputs.
// - A cell is a set of values that exercise the same marks and have the same level.
//
// For example, the integers 0 to 120 have the marks 0, 1, 119 and 120. Their cells are those four
// values and 2..118.
import type { Code } from "../../diagnostics/codes.ts";
import type { Source } from "../../diagnostics/error.ts";
import type { Sample } from "../sample.ts";
import type { PartitionValue, TypedValue } from "../value.ts";
import type { Scale, Span } from "./scale.ts";

/** What `classify` answers for a value that is not in the domain. */
export const OUTSIDE = -1;
/** What `classify` answers when it would have to run the program's code to know. */
export const UNKNOWN = -2;

/**
 * What `classify` answers for the value at `index` in `Domain.outside`: -3 for the first and -4 for
 * the second. The function is its own inverse, so it also turns such an answer back into the index.
 */
export const outsideCode = (index: number): number => UNKNOWN - 1 - index;

/** A value or category that a suite should pass at least once. */
export interface Mark {
  value: TypedValue;
  /** Why it is planned, such as `domain_lower` or `inside:adult`. */
  reasons: string[];
}

/** A value or category that takes part in combinations. */
export interface Level {
  value: TypedValue;
  /** The names of the partitions that hold all of it. A forbid can select it by any of them. */
  partitions: string[];
}

/** A set of values that no obligation tells apart. A domain's cells do not overlap. */
export interface Cell {
  /** One of its values, for suggested and generated calls. */
  sample: Sample;
  /** Its members, in an ordered domain. */
  range?: { scale: Scale; span: Span };
  /** The marks that any value of the cell exercises, as indexes into `Domain.marks`. */
  marks: number[];
  /** An index into `Domain.levels`, or 0 where the domain has no levels. */
  level: number;
}

/** A mistake in a declaration that can still be read, such as a gap between two partitions. */
export interface Flaw {
  code: Code;
  problem: string;
  /** The value that shows the mistake, or the two ends of a range of such values. */
  witness: TypedValue | TypedValue[];
  /** The names of the partitions that are involved. */
  partitions?: string[];
  /** A second declaration that is involved. */
  source?: Source;
}

/** All that the checker, planner and collector know of an input's values. */
export interface Domain {
  /** Equal for equivalent declarations. It goes into the digest, so its shape must not change. */
  identity: unknown;
  /** True when every level is one exact value. */
  finite: boolean;
  flaws: Flaw[];
  marks: Mark[];
  /** Absent when a value might belong to no level, or to two. */
  levels?: Level[];
  /** The whole of a range that has no partitions. In a union, it serves as that range's level. */
  undivided?: TypedValue;
  cells: Cell[];
  /** Invalid values that are obligations of their own, each with its index into `marks`. */
  outside?: { sample: Sample; mark: number }[];
  /** Present in an ordered domain. */
  scale?: Scale;
  /** The partitions of an ordered domain, in ascending order. */
  partitions?: { value: PartitionValue; span: Span }[];
  /** True when its values say how two other inputs compare. */
  isRelation?: boolean;
  /**
   * True when `prepareSafeReads` must be called before `classify` is given the program's values.
   */
  readsObjects?: boolean;
  /** True when it takes free text, which may be secret and so never goes into a report. */
  holdsText?: boolean;
  /**
   * The index of the value's cell. A value in no cell gives a negative number: `OUTSIDE`, `UNKNOWN`
   * or an `outsideCode`.
   *
   * This runs inside the user's tests, on every call of the target. So it never runs the program's
   * code, it uses only built-ins that were captured before a test could stub them, and it keeps to
   * plain loops, which allocate nothing and call no iterator.
   */
  classify(value: unknown): number;
}

/** The keys that every domain's declaration may have. */
export const COMMON_KEYS = ["kind", "source", "default", "when", "type", "cites"];

/** The parts of a domain in which each named category is one mark, one level and one cell. */
export function categoryDomainParts(
  categories: { name: string; sample: Sample }[],
): Omit<Domain, "identity" | "classify"> {
  return {
    finite: false,
    flaws: [],
    marks: categories.map(({ name }) => ({
      value: { kind: "category", name },
      reasons: [`inside:${name}`],
    })),
    levels: categories.map(({ name }) => ({
      value: { kind: "category", name },
      partitions: [name],
    })),
    cells: categories.map(({ sample }, index) => ({ sample, marks: [index], level: index })),
  };
}
