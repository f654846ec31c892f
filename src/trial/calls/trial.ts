// A trial is one call that SpecProof makes by itself. A subject is a target with a way to make them.
import type { ValueType } from "../../contract/inferred/value_type.ts";
import type { Random } from "../../covering/random.ts";
import type { Source } from "../../diagnostics/error.ts";
import type { SandboxCall } from "../sandbox/protocol.ts";

export interface Trial {
  call: SandboxCall;
  /** The input that was changed. It is absent for a call that is the start of variations. */
  change?: string;
  /**
   * How much it says when the call goes wrong.
   *
   * - `tested`: a test makes this very call, so whatever it does is known.
   * - `valid`: it is within the types or the contract, and made of nothing but plain data and tests.
   * - `guessed`: it has an object or a callback that was made from a type, and may lack their state.
   */
  standing: "tested" | "valid" | "guessed";
  /** Whether an input of any type is an object, so that "[object Object]" is that input as text. */
  hasObjectAsUnknown?(): boolean;
  /** True when a callback has been replaced. It may well be one that never lets the call end. */
  hasOtherCallback?: boolean;
  /** The same call, with what its callbacks return noted. It is undefined if it has none. */
  withWatchedCallbacks?(): SandboxCall | undefined;
  /** For a sequence, its other calls without the target's. What goes wrong in those is not its fault. */
  stepsAlone?(): SandboxCall | undefined;
  /** The rule behind each of the call's expectations. */
  rules?: { because: string; source: Source }[];
}

export interface Subject<Own extends Trial = Trial> {
  target: string;
  source: Source;
  /** The words among errors and odd results that its comment mentions, such as `NaN`. */
  documented: string[];
  /** The declared type of its result, where that is known. */
  resultType: ValueType | undefined;
  /** The modules that its calls may import. */
  paths: string[];
  /** True when a grammar hides behind an input, which takes more trials to find. */
  hasFreeText: boolean;
  /** True for a method or a constructor. Another call on its object could settle what it waits for. */
  hasReceiver: boolean;
  /** The calls from which all others are made. There are none if no whole call can be built. */
  starts(): Own[];
  /** The variations that are made first, the likeliest to go wrong in front. */
  plannedVariations(starts: Own[]): Iterable<Own>;
  /** Returns undefined if the draw gave no call within the types. */
  randomVariation(from: Own, random: Random): Own | undefined;
  /** Calls that are a little simpler, the simplest first. */
  simplerThan(trial: Own): Own[];
  /** The line that is most to do with an input, where one is known. */
  lineAbout(input: string): Source | undefined;
}

export function pick<Item>(items: readonly Item[], random: Random): Item {
  return items[random.below(items.length)];
}

export function oneTimeIn(count: number, random: Random): boolean {
  return random.below(count) === 0;
}
