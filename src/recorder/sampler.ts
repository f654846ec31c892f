// Keeps a few of a target's calls, from which suggestions are made.
import type { RecordedCall } from "../plan/tally.ts";
import { snapshotOf } from "./snapshot.ts";

/** Most tests make few calls, so each of the first is looked at. Later ones are ever further apart. */
const CALLS_IN_A_ROW = 48;
const SPACING_GROWTH = 1.25;
const MOST_KEPT = 64;

export class Sampler {
  readonly calls: RecordedCall[] = [];
  readonly #seen = new Set<string>();

  /** Takes the values of a call, and returns the number of the next call to offer. */
  offer(roots: unknown[], callNumber: number, takeStack: () => string): number {
    const values = roots.map(snapshotOf);
    const text = JSON.stringify(values);
    // Calls that differ only in what is opaque may still come from different lines of a test.
    const stack = this.#seen.has(text) && !text.includes('"opaque"') ? undefined : takeStack();
    if (stack !== undefined && !this.#seen.has(text + stack)) {
      this.#seen.add(text).add(text + stack);
      this.calls.push({ values, stack });
    }
    if (this.calls.length >= MOST_KEPT) return Infinity;
    return callNumber < CALLS_IN_A_ROW ? callNumber + 1 : Math.ceil(callNumber * SPACING_GROWTH);
  }
}
