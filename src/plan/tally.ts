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
  /** Slot, count, and the index in `stacks` of the slot's first hit. */
  hits: [slot: number, count: number, stack: number][];
  stacks: string[];
  outside?: Rejected;
  forbidden?: Rejected;
  unreadable?: Rejected;
}

export function addRejected(total?: Rejected, more?: Rejected): Rejected | undefined {
  if (!total || !more) return total ?? more;
  return {
    count: total.count + more.count,
    inputs: [...new Set([...total.inputs, ...more.inputs])],
    witness: total.witness ?? more.witness,
  };
}
