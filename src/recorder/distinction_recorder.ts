// Counts the calls of an inferred target. Each distinction is one slot, and is looked for only until
// a call has it, so a well-tested target costs little more than a counter.
//
// As in enter_code.ts, the function that runs at each call is generated. For `f(size)` with the one
// distinction size=NaN, it is:
//
//     function enter(root0) {
//       if (++state[0] >= state[1]) offerSample([root0]);
//       if (isOpen[0] === 1 && check0_0(root0)) hit(0);
//     }
import { compileCode } from "../contract/compile_code.ts";
import { rootsOf } from "../contract/compiled.ts";
import {
  ANY_DEPTH,
  ANY_ITEM,
  type Distinction,
  type TraitTerm,
} from "../contract/inferred/distinctions.ts";
import {
  looksIntoObjects,
  scansText,
  traitTest,
  usesPattern,
} from "../contract/inferred/trait_tests.ts";
import { holderOf, readFrom, typeTests, UNREADABLE } from "../contract/safe_read.ts";
import { primitiveOfForm } from "../contract/value_forms.ts";
import type { Layout } from "../plan/layout.ts";
import type { Rejected, Tally } from "../plan/tally.ts";
import { InnerValues } from "./inner_values.ts";
import type { CallRecorder, FirstCallListener } from "./recorder.ts";
import { Sampler } from "./sampler.ts";

/** The places in `#state`, which the generated code shares. */
const CALL_COUNT = 0;
const NEXT_SAMPLE = 1;
/** The number of a call that never comes. */
const NEVER = Infinity;

/** The program's own pattern may take quadratic time or more, so a longer text is not tried. */
const LONGEST_TEXT_FOR_PATTERN = 2000;
/** How many characters one trait may scan, over all calls. */
const MOST_CHARACTERS_SCANNED = 200_000_000;

/** A text up to this length is scanned every time, and outside the budget. */
const SHORT_TEXT = 24;

type Check = (value: unknown) => boolean;

export class DistinctionRecorder implements CallRecorder {
  readonly enter: (...roots: unknown[]) => void;

  readonly #state: Float64Array;
  /** For each slot, 1 until a call has it. */
  readonly #isOpen: Uint8Array;
  readonly #hits: Tally["hits"] = [];
  readonly #stacks: string[] = [];
  #callOfLastStack = 0;
  #latestStack?: { call: number; stack: string };
  readonly #unreadableInputs = new Set<string>();
  #unreadableCalls = 0;
  #lastUnreadableCall = 0;
  readonly #sampler = new Sampler();
  readonly #listener?: FirstCallListener;

  /** `prepareSafeReads` must be called first. Without a listener, no sample is kept. */
  constructor({ contract, distinctions = [] }: Layout, listener?: FirstCallListener) {
    this.#listener = listener;
    const firstSampledCall = listener ? 1 : NEVER;
    this.#state = Float64Array.of(0, firstSampledCall);
    this.#isOpen = new Uint8Array(distinctions.length).fill(1);
    const scope = {
      state: this.#state,
      isOpen: this.#isOpen,
      checks: distinctions.map(({ terms }) => terms.map((term) => this.#checkOf(term))),
      hit: (slot: number) => this.#hit(slot),
      offerSample: (roots: unknown[]) => this.#offerSample(roots),
      holderOf,
      readFrom,
    };
    const makeEnter = compileCode(Object.keys(scope), enterSource(distinctions, rootsOf(contract)));
    this.enter = makeEnter(...Object.values(scope)) as this["enter"];
  }

  tally(): Tally {
    return {
      calls: this.#state[CALL_COUNT],
      hits: this.#hits,
      stacks: this.#stacks,
      unreadable: this.#unreadable(),
      samples: this.#sampler.calls,
    };
  }

  /** The check takes the value at the term's fixed steps, and follows the others itself. */
  #checkOf(term: TraitTerm): Check {
    const check = this.#checkOfOneValue(term);
    const { varying } = stepsOf(term);
    if (varying.length === 0) return check;
    const inner = new InnerValues(varying);
    return (value) => inner.of(value).some(check);
  }

  #checkOfOneValue(term: TraitTerm): Check {
    const { input, trait } = term;
    const test = scansText(trait) ? this.#boundedScan(term) : traitTest(trait);
    const fallback = term.default === undefined ? undefined : primitiveOfForm(term.default);
    const isHiddenByProxy = looksIntoObjects(trait);
    return (value) => {
      const isHidden = typeof value === "symbol"
        ? value === UNREADABLE
        : isHiddenByProxy && typeTests.isProxy(value);
      if (!isHidden) return test(value === undefined ? fallback : value);
      this.#noteUnreadable(input);
      return false;
    };
  }

  /** A helper of a parser gets the same long text in every call, which is scanned once. */
  #boundedScan({ input, trait }: TraitTerm): Check {
    const test = traitTest(trait);
    const longest = usesPattern(trait) ? LONGEST_TEXT_FOR_PATTERN : Infinity;
    let budget = MOST_CHARACTERS_SCANNED;
    let lastWithout = "";
    return (value) => {
      if (typeof value !== "string") return false;
      if (value.length <= SHORT_TEXT) return test(value);
      if (value === lastWithout) return false;
      if (value.length > longest || value.length > budget) {
        this.#noteUnreadable(input);
        return false;
      }
      budget -= value.length;
      if (test(value)) return true;
      lastWithout = value;
      return false;
    };
  }

  #hit(slot: number): void {
    const call = this.#state[CALL_COUNT];
    if (this.#listener && call !== this.#callOfLastStack) {
      this.#stacks.push(this.#stackOfCall(this.#listener));
      this.#callOfLastStack = call;
    }
    this.#isOpen[slot] = 0;
    const stackIndex = this.#stacks.length - 1;
    this.#hits.push([slot, 1, stackIndex]);
    this.#listener?.onNews({ calls: 1, hits: [[slot, 1, 0]], stacks: [] });
  }

  /** Taking a stack is slow, so a sample and a first hit of one call share it. */
  #stackOfCall(listener: FirstCallListener): string {
    const call = this.#state[CALL_COUNT];
    if (this.#latestStack?.call !== call) {
      this.#latestStack = { call, stack: listener.stackAbove(this.enter) };
    }
    return this.#latestStack.stack;
  }

  #noteUnreadable(input: string): void {
    const call = this.#state[CALL_COUNT];
    if (call !== this.#lastUnreadableCall) this.#unreadableCalls++;
    this.#lastUnreadableCall = call;
    if (this.#unreadableInputs.has(input)) return;
    this.#unreadableInputs.add(input);
    this.#listener?.onNews({ calls: 1, hits: [], stacks: [], unreadable: this.#unreadable() });
  }

  #unreadable(): Rejected | undefined {
    if (this.#unreadableCalls === 0) return undefined;
    return { count: this.#unreadableCalls, inputs: [...this.#unreadableInputs].sort() };
  }

  #offerSample(roots: unknown[]): void {
    const listener = this.#listener!;
    const call = this.#state[CALL_COUNT];
    // A process that is killed writes no totals, and the target must still count as called.
    if (call === 1) listener.onNews({ calls: 1, hits: [], stacks: [] });
    const takeStack = (): string => this.#stackOfCall(listener);
    this.#state[NEXT_SAMPLE] = this.#sampler.offer(roots, call, takeStack);
  }
}

/** Splits an input's name at its first step that stands for several values. */
function stepsOf({ input }: TraitTerm): { fixed: string[]; varying: string[] } {
  const steps = input.split(".");
  const first = steps.findIndex((step) => step === ANY_ITEM || step === ANY_DEPTH);
  const end = first === -1 ? steps.length : first;
  return { fixed: steps.slice(0, end), varying: steps.slice(end) };
}

/** Most values plainly differ from a wanted number, text or flag, and those are spared the call. */
function checkCode(term: TraitTerm, check: string, value: string): string {
  const { trait } = term;
  const isSimple = trait.kind === "is" && typeof trait.value !== "object" && !trait.any_case &&
    stepsOf(term).varying.length === 0;
  if (!isSimple) return `${check}(${value})`;
  const wanted = JSON.stringify(trait.value);
  const mayHaveIt =
    `(value = ${value}) === ${wanted} || value === undefined || typeof value === "symbol"`;
  return `(${mayHaveIt}) && ${check}(value)`;
}

function enterSource(distinctions: Distinction[], roots: string[]): string {
  // Each property is read at most once in a call, and only if an open slot needs it.
  const variables = new Map<string, string>();
  const once = (code: string): string => {
    if (!variables.has(code)) variables.set(code, `read${variables.size}`);
    const name = variables.get(code)!;
    return `(${name} === unread ? ${name} = ${code} : ${name})`;
  };
  const valueCode = (term: TraitTerm): string => {
    const [root, ...keys] = stepsOf(term).fixed;
    let code = `root${roots.indexOf(root)}`;
    for (const key of keys) {
      code = once(`readFrom(${once(`holderOf(${code})`)}, ${JSON.stringify(key)})`);
    }
    return code;
  };
  const slotLines = distinctions.map(({ terms }, slot) => {
    const checks = terms.map((term, index) =>
      checkCode(term, `check${slot}_${index}`, valueCode(term))
    );
    return `if (isOpen[${slot}] === 1 && ${checks.join(" && ")}) hit(${slot});`;
  });
  const parameters = roots.map((_, index) => `root${index}`).join(", ");
  return [
    "const unread = {};",
    ...distinctions.flatMap(({ terms }, slot) =>
      terms.map((_, index) => `const check${slot}_${index} = checks[${slot}][${index}];`)
    ),
    `return function enter(${parameters}) {`,
    "let value;",
    ...[...variables.values()].map((name) => `let ${name} = unread;`),
    `if (++state[${CALL_COUNT}] >= state[${NEXT_SAMPLE}]) offerSample([${parameters}]);`,
    ...slotLines,
    "};",
  ].join("\n");
}
