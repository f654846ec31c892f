/** A small seeded generator (mulberry32), so that every machine gives the same rows. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed | 0;
  }

  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number {
    const state = (this.#state + 0x6d2b79f5) | 0;
    this.#state = state;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    mixed ^= mixed >>> 14;
    // Dropping one bit leaves a positive 32-bit integer, whose remainder is quick to take.
    return (mixed >>> 1) % bound;
  }
}
