import type { CallValue } from "../contract/inferred/call_value.ts";
import type { Sample } from "../contract/sample.ts";

/**
 * Calls that earned no coverage.
 *
 * @internal
 */
export interface Rejected {
  /** How many there were. */
  count: number;
  /** The inputs at fault in any of them. */
  inputs: string[];
  /**
   * The values at fault in one of them, or a marker when one is an object. It is absent when a value
   * is not written in the project's source or tests.
   */
  witness?: Record<string, Sample> | "invalid_tuple";
}

/** One call as it was at entry. Its values may be secret, so it never goes into a report as it is. */
export interface RecordedCall {
  /** The value of each name that the parameter list binds. */
  values: CallValue[];
  stack: string;
}

/** What was seen of one target. */
export interface Tally {
  calls: number;
  /** For each slot that was earned: how often, and the index in `stacks` of the first such call. */
  hits: [slot: number, count: number, stack: number][];
  /** The stack trace of each call that was the first to earn some slot, where one was taken. */
  stacks: string[];
  // The calls that got each `Verdict` other than "counted".
  outside?: Rejected;
  forbidden?: Rejected;
  unreadable?: Rejected;
  /** Some calls of an inferred target. */
  samples?: RecordedCall[];
}

/** Sums two records, either of which may be absent. The result does not depend on their order. */
export function addRejected(total?: Rejected, more?: Rejected): Rejected | undefined {
  if (!total || !more) return total ?? more;
  return {
    count: total.count + more.count,
    inputs: [...new Set([...total.inputs, ...more.inputs])].sort(),
    witness: betterWitness(total.witness, more.witness),
  };
}

/** One that has values is better than a marker, and of two such the one whose text sorts first. */
function betterWitness(a: Rejected["witness"], b: Rejected["witness"]): Rejected["witness"] {
  if (typeof a !== "object") return b ?? a;
  if (typeof b !== "object") return a;
  return JSON.stringify(a) <= JSON.stringify(b) ? a : b;
}
