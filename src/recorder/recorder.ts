import type { CompiledContract, CompiledInput } from "../contract/compiled.ts";
import { UNKNOWN } from "../contract/domains/domain.ts";
import { compare } from "../contract/domains/relation.ts";
import { holderOf, prepareSafeReads, readFrom, UNREADABLE } from "../contract/safe_read.ts";
import type { Sample } from "../contract/sample.ts";
import { fromTyped, toTyped } from "../contract/value.ts";
import { stackAbove } from "../diagnostics/call_site.ts";
import { Judge, type Verdict } from "../plan/judge.ts";
import type { Layout } from "../plan/layout.ts";
import type { Rejected, Tally } from "../plan/tally.ts";

/** Up to this many kinds of call get a counter each. Past it, every call is judged as it comes. */
const MOST_COUNTERS = 1 << 17;
const STACK_DEPTH = 24;
const compileFunction = Function;
const { create } = Object;
const { stringify } = JSON;

/** The parameters whose values a recorder needs, in the order that `enter` takes them. */
export function rootsOf({ inputs }: CompiledContract): string[] {
  return [...new Set(inputs.flatMap((input) => input.path.slice(0, 1)))];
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
  readonly #cells: Int32Array;
  /** The least code that each input's classifier gives, and how many codes it has. */
  readonly #lowest: number[];
  readonly #radixes: number[];
  /** Calls of each kind that are not yet in the totals, plus one once the kind has been seen. */
  readonly #counters: Float64Array;
  readonly #seen: number[] = [];
  readonly #hits: Float64Array;
  readonly #firstStack: Int32Array;
  readonly #stacks: string[] = [];
  readonly #rejected: Partial<Record<Verdict, Omit<Rejected, "inputs"> & { atFault: number[] }>> =
    {};
  #calls = 0;

  /** `onFirstHits` hears of each call that is the first to earn some slots. */
  constructor(layout: Layout, readonly onFirstHits?: (slots: number[]) => void) {
    const inputs = this.#inputs = layout.contract.inputs;
    this.#isInferred = layout.contract.form.inferred === true;
    this.#judge = new Judge(layout);
    this.#cells = new Int32Array(inputs.length);
    this.#hits = new Float64Array(layout.slotCount);
    this.#firstStack = new Int32Array(layout.slotCount);
    this.#lowest = inputs.map(({ domain }) => UNKNOWN - (domain.outside?.length ?? 0));
    this.#radixes = inputs.map(({ domain }, column) => domain.cells.length - this.#lowest[column]);
    const kinds = this.#radixes.reduce((product, radix) => product * radix, 1);
    this.#counters = new Float64Array(kinds <= MOST_COUNTERS ? kinds : 0);
    if (inputs.some(({ path, domain }) => path.length > 1 || domain.readsObjects)) {
      prepareSafeReads();
    }
    this.enter = this.#compileEnter(rootsOf(layout.contract));
  }

  /** What has been seen so far. */
  tally(): Tally {
    for (const kind of this.#seen) {
      for (let column = this.#cells.length - 1, rest = kind; column >= 0; column--) {
        this.#cells[column] = rest % this.#radixes[column] + this.#lowest[column];
        rest = rest / this.#radixes[column] | 0;
      }
      this.#add(this.#counters[kind] - 1, []);
      this.#counters[kind] = 1;
    }
    const tally: Tally = { calls: this.#calls, hits: [], stacks: this.#stacks };
    this.#hits.forEach((count, slot) =>
      count && tally.hits.push([slot, count, this.#firstStack[slot]])
    );
    for (const verdict of ["outside", "forbidden", "unreadable"] as const) {
      if (!this.#rejected[verdict]) continue;
      const { atFault, ...rejected } = this.#rejected[verdict];
      const inputs = this.#inputs.filter((_, column) => atFault[column]).map(({ name }) => name);
      tally[verdict] = { ...rejected, inputs };
    }
    return tally;
  }

  /** Each target gets code of its own, so that V8 can inline its classifiers. */
  #compileEnter(roots: string[]): Recorder["enter"] {
    const each = (line: (column: number) => string): string =>
      this.#inputs.map((_, column) => line(column)).join("");
    const holders = new Map<string, string>();
    const access = ({ path: [root, ...keys] }: CompiledInput): string =>
      keys.reduce((parent, key) => {
        if (!holders.has(parent)) holders.set(parent, `h${holders.size}`);
        return `readFrom(${holders.get(parent)}, ${stringify(key)})`;
      }, `r${roots.indexOf(root)}`);
    const reads = this.#inputs.map((input) =>
      input.operands
        ? `compare(${input.operands.map((n) => `measures[${n}](v${n})`)})`
        : access(input)
    );
    // A relation comes after the values that it compares.
    const relationsLast = [...reads.keys()].sort((a, b) =>
      Number(!this.#inputs[b].operands) - Number(!this.#inputs[a].operands)
    );
    const counting = `
      let kind = 0;
      ${each((n) => `kind = kind * ${this.#radixes[n]} + c${n} + ${-this.#lowest[n]};`)}
      if (counters[kind]++ !== 0) return;
      seen[seen.length] = kind;`;
    const classify = (n: number): string => `
      let v${n} = ${reads[n]};
      if (v${n} === undefined) v${n} = default${n};
      const c${n} = typeof v${n} === "symbol" && v${n} === unreadable ? ${UNKNOWN} : classify${n}(v${n});`;
    const source = `
      ${each((n) => `const classify${n} = classifiers[${n}], default${n} = defaults[${n}];`)}
      return function enter(${roots.map((_, index) => `r${index}`)}) {
        ${[...holders].map(([parent, name]) => `const ${name} = holderOf(${parent});`).join("")}
        ${relationsLast.map(classify).join("")}
        ${this.#counters.length > 0 ? counting : ""}
        ${each((n) => `cells[${n}] = c${n};`)}
        add([${each((n) => `v${n},`)}]);
      };`;
    const names =
      "classifiers, measures, compare, defaults, holderOf, readFrom, unreadable, counters, seen, cells, add";
    return compileFunction(names, source)(
      this.#inputs.map(({ domain }) => domain.classify),
      this.#inputs.map(({ domain }) => domain.scale?.measure),
      compare,
      this.#inputs.map(({ fallback }) => fallback && fromTyped(fallback)),
      holderOf,
      readFrom,
      UNREADABLE,
      this.#counters,
      this.#seen,
      this.#cells,
      (values: unknown[]) => this.#add(1, values),
    );
  }

  /** Adds `count` calls that have the current cells. */
  #add(count: number, values: unknown[]): void {
    this.#calls += count;
    const verdict = this.#judge.judge(this.#cells);
    const { earned, earnedCount, atFault } = this.#judge;
    const stack = this.#stacks.length;
    let fresh: number[] | undefined;
    for (let index = 0; index < earnedCount; index++) {
      if (this.#hits[earned[index]] === 0) {
        (fresh ??= [])[fresh.length] = earned[index];
        this.#stacks[stack] ??= stackAbove(this.enter, STACK_DEPTH);
        this.#firstStack[earned[index]] = stack;
      }
      this.#hits[earned[index]] += count;
    }
    if (fresh) this.onFirstHits?.(fresh);
    if (verdict === "counted") return;
    const rejected = this.#rejected[verdict] ??= {
      count: 0,
      atFault: [],
      // Nobody chose an inferred contract's inputs, so none of their values is kept.
      witness: verdict === "unreadable" || this.#isInferred ? undefined : this.#witness(values),
    };
    rejected.count += count;
    for (let column = 0; column < atFault.length; column++) {
      rejected.atFault[column] ||= atFault[column];
    }
  }

  #witness(values: unknown[]): Rejected["witness"] {
    const witness: Record<string, Sample> = create(null);
    for (let column = 0; column < values.length; column++) {
      const value = values[column];
      const isPrivate = typeof value === "string" &&
        (this.#inputs[column].domain.holdsText || !value.isWellFormed());
      const typed = isPrivate
        ? { kind: "sized", of: "string", size: value.length } as const
        : toTyped(value);
      if (typed) witness[this.#inputs[column].name] = typed;
      else if (this.#judge.atFault[column]) return "invalid_tuple";
    }
    return witness;
  }
}
