// What probed code expects of the process that runs it. It is apart from probes.ts, so that a test
// process can provide it without loading a parser.

/** The name of the global that holds a `ProbeGlobal`. */
export const PROBE_GLOBAL = "__specproof__";

export interface ProbeGlobal {
  /**
   * The function that takes a target's values at each entry. A module is named by its first target,
   * and `position` counts among that module's contracts.
   */
  enterOf(firstTarget: string, position: number): (...roots: unknown[]) => void;
  /** What a probe passes in place of a value that it cannot reach. */
  unreadable: symbol;
  /**
   * The recorder has a realm of its own. When the stack overflows there, tests must still get a
   * `RangeError` of their realm.
   */
  asOwnError(error: Error): Error;
}
