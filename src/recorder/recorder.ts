// How an argument becomes coverage, with `isAdult(17)` as the example:
//
// 1. A probe at the top of the target calls `enter(17)`, which enter_code.ts has generated.
// 2. `enter` has the input's domain classify 17 into a cell: a set of values that no obligation
//    tells apart. The cells of all the inputs together are the call's kind (call_kinds.ts).
// 3. If that kind has been seen before, `enter` only increments its counter.
// 4. Otherwise the judge (plan/judge.ts) says which slots the cells earn. A slot is the number of
//    an obligation, such as `age=17`. The recorder adds a hit to each, and keeps the call's stack.
// 5. `tally` adds the repeats from step 3 to the same slots, and returns the totals.
//
// Under `observe()`, steps 1 to 4 share their built-ins with tests, which may stub or spy on them. So
// they use captured built-ins, indexed loops, and `list[list.length] = item` in place of `push`.
import { type CompiledInput, rootsOf } from "../contract/compiled.ts";
import type { Sample } from "../contract/sample.ts";
import { Judge, type Verdict } from "../plan/judge.ts";
import type { Layout } from "../plan/layout.ts";
import type { Rejected, Tally } from "../plan/tally.ts";
import { CallKinds } from "./call_kinds.ts";
import { compileEnter } from "./enter_code.ts";
import { witnessSample } from "./witness.ts";

const NO_STACK = -1;
const { create } = Object;

type Rejection = Exclude<Verdict, "counted">;
const REJECTIONS: readonly Rejection[] = ["outside", "forbidden", "unreadable"];

/** The calls so far that were rejected for one reason. */
interface RejectedCalls extends Omit<Rejected, "inputs"> {
  /** For each input, whether it was at fault in any of them. */
  wasAtFault: boolean[];
}

/** What `specproof test` wants of a call that is the first to show something. */
export interface FirstCallListener {
  /** The stack trace of the call that is running. */
  stackAbove(enter: CallableFunction): string;
  /** Gets a tally of that call alone, with only the slots and unreadable inputs that are new. */
  onNews(tally: Tally): void;
}

/** Counts the calls of one target. */
export interface CallRecorder {
  /** Takes the values of `rootsOf(contract)` at entry. */
  readonly enter: (...roots: unknown[]) => void;
  /** What has been seen so far. */
  tally(): Tally;
}

/**
 * Counts one target's calls. A call of a kind seen before costs its classification and one
 * increment, and memory does not grow with the number of calls.
 */
export class Recorder implements CallRecorder {
  readonly enter: (...roots: unknown[]) => void;

  readonly #inputs: CompiledInput[];
  readonly #isInferred: boolean;
  readonly #judge: Judge;
  readonly #kinds: CallKinds;
  /** The cell of each input in the call that is being judged. */
  readonly #cells: Int32Array;
  #callCount = 0;
  /** For each slot, how many calls have earned it. */
  readonly #hits: Float64Array;
  /** For each slot that has hits, the index in `#stacks` of the first call that earned it. */
  readonly #firstStack: Int32Array;
  readonly #stacks: string[] = [];
  readonly #rejected: Partial<Record<Rejection, RejectedCalls>> = {};

  readonly #listener?: FirstCallListener;

  /** `prepareSafeReads` must be called first, if any input is an object or a property of one. */
  constructor(layout: Layout, listener?: FirstCallListener) {
    this.#listener = listener;
    const { contract, slotCount } = layout;
    const { inputs } = contract;
    this.#inputs = inputs;
    this.#isInferred = contract.form.inferred === true;
    this.#judge = new Judge(layout);
    this.#kinds = new CallKinds(inputs);
    this.#cells = new Int32Array(inputs.length);
    this.#hits = new Float64Array(slotCount);
    this.#firstStack = new Int32Array(slotCount).fill(NO_STACK);
    this.enter = compileEnter({
      inputs,
      roots: rootsOf(contract),
      kinds: this.#kinds,
      cells: this.#cells,
      judgeCall: (values) => this.#addCalls(1, values),
    });
  }

  tally(): Tally {
    this.#addRepeats();
    const tally: Tally = { calls: this.#callCount, hits: [], stacks: this.#stacks };
    for (let slot = 0; slot < this.#hits.length; slot++) {
      if (this.#hits[slot] > 0) tally.hits.push([slot, this.#hits[slot], this.#firstStack[slot]]);
    }
    for (const rejection of REJECTIONS) tally[rejection] = this.#totalOf(rejection);
    return tally;
  }

  #totalOf(rejection: Rejection): Rejected | undefined {
    const rejected = this.#rejected[rejection];
    if (!rejected) return undefined;
    const { count, witness, wasAtFault } = rejected;
    const inputs = this.#inputs.filter((_, column) => wasAtFault[column]).map(({ name }) => name);
    return { count, witness, inputs };
  }

  /** Adds the calls that `enter` has only counted. */
  #addRepeats(): void {
    for (const kind of this.#kinds.seen) {
      this.#kinds.decodeInto(this.#cells, kind);
      // No values are needed, since a witness is taken from the first call of a kind.
      this.#addCalls(this.#kinds.takeRepeats(kind), []);
    }
  }

  /** Judges the cells in `#cells`, and adds `count` such calls to the totals. */
  #addCalls(count: number, values: unknown[]): void {
    this.#callCount += count;
    const verdict = this.#judge.judge(this.#cells);
    const newSlots = this.#addHits(count);
    try {
      const hasNewFault = verdict !== "counted" && this.#addRejected(verdict, count, values);
      const isNewlyUnreadable = hasNewFault && verdict === "unreadable";
      if (this.#listener && (newSlots || isNewlyUnreadable)) this.#tell(newSlots ?? []);
    } catch (error) {
      // The target is deep in a recursion. The call is counted, and only its details are lost.
      if (!(error instanceof RangeError)) throw error;
    }
  }

  /** Returns the slots that had no hit before, if there are any. */
  #addHits(count: number): number[] | undefined {
    const { earned, earnedCount } = this.#judge;
    let newSlots: number[] | undefined;
    for (let index = 0; index < earnedCount; index++) {
      const slot = earned[index];
      if (this.#hits[slot] === 0) {
        newSlots ??= [];
        newSlots[newSlots.length] = slot;
      }
      this.#hits[slot] += count;
    }
    return newSlots;
  }

  /** Keeps the stack of the running call, so that a report can say which test earned the slots. */
  #tell(newSlots: number[]): void {
    const stack = this.#listener!.stackAbove(this.enter);
    for (const slot of newSlots) this.#firstStack[slot] = this.#stacks.length;
    this.#stacks.push(stack);
    const unreadable = this.#totalOf("unreadable");
    const hits: Tally["hits"] = newSlots.map((slot) => [slot, 1, 0]);
    this.#listener!.onNews({ calls: 1, hits, stacks: [], unreadable });
  }

  /** Returns true if an input is at fault in this way for the first time. */
  #addRejected(rejection: Rejection, count: number, values: unknown[]): boolean {
    let rejected = this.#rejected[rejection];
    if (!rejected) {
      // Nobody chose an inferred contract's inputs, so none of their values is kept.
      const hasWitness = rejection !== "unreadable" && !this.#isInferred;
      const witness = hasWitness ? this.#witness(values) : undefined;
      rejected = { count: 0, witness, wasAtFault: [] };
      this.#rejected[rejection] = rejected;
    }
    rejected.count += count;
    const { atFault } = this.#judge;
    let hasNewFault = false;
    for (let column = 0; column < atFault.length; column++) {
      if (atFault[column] === 0 || rejected.wasAtFault[column]) continue;
      rejected.wasAtFault[column] = true;
      hasNewFault = true;
    }
    return hasNewFault;
  }

  /** The values at fault in a rejected call. Objects are never kept. */
  #witness(values: unknown[]): Rejected["witness"] {
    const witness: Record<string, Sample> = create(null);
    for (let column = 0; column < values.length; column++) {
      if (this.#judge.atFault[column] === 0) continue;
      const input = this.#inputs[column];
      const sample = witnessSample(values[column], input);
      if (!sample) return "invalid_tuple";
      witness[input.name] = sample;
    }
    return witness;
  }
}
