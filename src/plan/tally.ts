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
  /** The analyzed inputs of the first one, or a marker when a value at fault is an object. */
  witness?: Record<string, Sample> | "invalid_tuple";
}

/** What was seen of one target. */
export interface Tally {
  calls: number;
  /** For each slot that was earned: how often, and the index in `stacks` of the first such call. */
  hits: [slot: number, count: number, stack: number][];
  /** The stack trace of each call that was the first to earn some slot. */
  stacks: string[];
  // The calls that got each `Verdict` other than "counted".
  outside?: Rejected;
  forbidden?: Rejected;
  unreadable?: Rejected;
}

/** Sums two records, either of which may be absent. The earlier witness is kept. */
export function addRejected(total?: Rejected, more?: Rejected): Rejected | undefined {
  if (!total || !more) return total ?? more;
  return {
    count: total.count + more.count,
    inputs: [...new Set([...total.inputs, ...more.inputs])],
    witness: total.witness ?? more.witness,
  };
}
