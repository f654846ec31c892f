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
// Steps 1 to 4 run inside users' tests, which may have stubbed built-ins or be spying on them. So
// they use captured built-ins, indexed loops, and `list[list.length] = item` in place of `push`.
import type { CompiledContract, CompiledInput } from "../contract/compiled.ts";
import { prepareSafeReads } from "../contract/safe_read.ts";
import type { Sample } from "../contract/sample.ts";
import { toTyped } from "../contract/value.ts";
import { stackAbove } from "../diagnostics/call_site.ts";
import { Judge, type Verdict } from "../plan/judge.ts";
import type { Layout } from "../plan/layout.ts";
import type { Rejected, Tally } from "../plan/tally.ts";
import { CallKinds } from "./call_kinds.ts";
import { compileEnter } from "./enter_code.ts";

const STACK_DEPTH = 24;
const { create } = Object;

type Rejection = Exclude<Verdict, "counted">;
const REJECTIONS: readonly Rejection[] = ["outside", "forbidden", "unreadable"];

/** The calls so far that were rejected for one reason. */
interface RejectedCalls extends Omit<Rejected, "inputs"> {
  /** For each input, whether it was at fault in any of them. */
  wasAtFault: boolean[];
}

/**
 * The parameters whose values a recorder needs, in the order that `enter` takes them. The root of
 * the input `options.page.size` is `options`.
 */
export function rootsOf({ inputs }: CompiledContract): string[] {
  const withPath = inputs.filter(({ path }) => path.length > 0);
  return [...new Set(withPath.map(({ path }) => path[0]))];
}

/**
 * Counts one target's calls. A call of a kind seen before costs its classification and one
 * increment, and memory does not grow with the number of calls.
 */
export class Recorder {
  /** Takes the values of `rootsOf(contract)` at entry. */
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

  /** Whenever a call is the first to earn some slots, `onFirstHits` is called with them. */
  constructor(layout: Layout, readonly onFirstHits?: (slots: number[]) => void) {
    const { contract, slotCount } = layout;
    const { inputs } = contract;
    this.#inputs = inputs;
    this.#isInferred = contract.form.inferred === true;
    this.#judge = new Judge(layout);
    this.#kinds = new CallKinds(inputs);
    this.#cells = new Int32Array(inputs.length);
    this.#hits = new Float64Array(slotCount);
    this.#firstStack = new Int32Array(slotCount);
    const readsObjects = inputs.some(({ path, domain }) => path.length > 1 || domain.readsObjects);
    if (readsObjects) prepareSafeReads();
    this.enter = compileEnter({
      inputs,
      roots: rootsOf(contract),
      kinds: this.#kinds,
      cells: this.#cells,
      judgeCall: (values) => this.#addCalls(1, values),
    });
  }

  /** What has been seen so far. */
  tally(): Tally {
    this.#addRepeats();
    const tally: Tally = { calls: this.#callCount, hits: [], stacks: this.#stacks };
    for (let slot = 0; slot < this.#hits.length; slot++) {
      if (this.#hits[slot] > 0) tally.hits.push([slot, this.#hits[slot], this.#firstStack[slot]]);
    }
    for (const rejection of REJECTIONS) {
      const rejected = this.#rejected[rejection];
      if (!rejected) continue;
      const { count, witness, wasAtFault } = rejected;
      const inputs = this.#inputs.filter((_, column) => wasAtFault[column]).map(({ name }) => name);
      tally[rejection] = { count, witness, inputs };
    }
    return tally;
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
    this.#addHits(count);
    if (verdict !== "counted") this.#addRejected(verdict, count, values);
  }

  #addHits(count: number): void {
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
    if (newSlots) this.#noteFirstHits(newSlots);
  }

  /** Keeps the stack of the running call, so that a report can say which test earned the slots. */
  #noteFirstHits(slots: number[]): void {
    const stackIndex = this.#stacks.length;
    this.#stacks[stackIndex] = stackAbove(this.enter, STACK_DEPTH);
    for (let index = 0; index < slots.length; index++) this.#firstStack[slots[index]] = stackIndex;
    this.onFirstHits?.(slots);
  }

  #addRejected(rejection: Rejection, count: number, values: unknown[]): void {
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
    for (let column = 0; column < atFault.length; column++) {
      rejected.wasAtFault[column] ||= atFault[column] === 1;
    }
  }

  /** The values of a rejected call, for a report to show. Objects are never kept. */
  #witness(values: unknown[]): Rejected["witness"] {
    const witness: Record<string, Sample> = create(null);
    for (let column = 0; column < values.length; column++) {
      const input = this.#inputs[column];
      const sample = storableSample(values[column], input);
      if (sample) witness[input.name] = sample;
      else if (this.#judge.atFault[column]) return "invalid_tuple";
    }
    return witness;
  }
}

/** A value in the form that a report may hold, or undefined for an object or a function. */
function storableSample(value: unknown, { domain }: CompiledInput): Sample | undefined {
  // Free text may be secret, and a lone surrogate is not valid text, so only the length is kept.
  if (typeof value === "string" && (domain.holdsText || !value.isWellFormed())) {
    return { kind: "sized", of: "string", size: value.length };
  }
  return toTyped(value);
}
