import type { CompiledInput } from "../contract/compiled.ts";
import { UNKNOWN } from "../contract/domains/domain.ts";

/** Up to this many kinds of call get a counter each. Past it, every call is judged as it comes. */
const MOST_COUNTERS = 1 << 17;

/**
 * Counts calls by kind. Two calls are of one kind when each input has the same cell in both, so
 * they earn the same slots, and only the first needs to be judged at once.
 *
 * A kind is a number with one digit for each input, first input highest. The digit is the input's
 * cell less `lowestCells[input]`, and its base is `bases[input]`.
 *
 * The generated code of enter_code.ts does the counting, by writing to `counters` and `seen`.
 */
export class CallKinds {
  /**
   * The least that each input's `classify` answers. Codes for values without a cell are negative.
   */
  readonly lowestCells: number[];
  /** How many different answers each input's `classify` has. */
  readonly bases: number[];
  /** False when there are too many kinds for a counter each. */
  readonly areCounted: boolean;
  /**
   * For each kind, 0 until its first call. After that, 1 plus the number of its repeats that have
   * not been taken. One number thus says both whether a call is new and how many are pending.
   */
  readonly counters: Float64Array;
  /** The kinds that have had a call. */
  readonly seen: number[] = [];

  constructor(inputs: CompiledInput[]) {
    // Each planned invalid value has a code of its own, counting down from just below UNKNOWN.
    this.lowestCells = inputs.map(({ domain }) => UNKNOWN - (domain.outside?.length ?? 0));
    this.bases = inputs.map(({ domain }, column) => domain.cells.length - this.lowestCells[column]);
    const kindCount = this.bases.reduce((product, base) => product * base, 1);
    this.areCounted = kindCount <= MOST_COUNTERS;
    this.counters = new Float64Array(this.areCounted ? kindCount : 0);
  }

  /** How often a kind that has been seen was repeated since this was last asked. */
  takeRepeats(kind: number): number {
    const repeats = this.counters[kind] - 1;
    this.counters[kind] = 1;
    return repeats;
  }

  /** Writes the cell that each input has in a kind of call. */
  decodeInto(cells: Int32Array, kind: number): void {
    let digits = kind;
    for (let column = cells.length - 1; column >= 0; column--) {
      const digit = digits % this.bases[column];
      cells[column] = digit + this.lowestCells[column];
      digits = (digits - digit) / this.bases[column];
    }
  }
}
