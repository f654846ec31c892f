// Chooses the trials of an inferred target: its sampled calls, with one value after another changed.

import type { ContractForm } from "../../contract/form.ts";
import {
  type CallSample,
  type CallValue,
  type CodeValue,
  hasKind,
} from "../../contract/inferred/call_value.ts";
import type { Calling } from "../../contract/inferred/value_type.ts";
import { shownInput } from "../../contract/input_names.ts";
import type { Random } from "../../covering/random.ts";
import type { Source } from "../../diagnostics/error.ts";
import { callsWithTerms, WholeCalls } from "../../plan/sampled/whole_calls.ts";
import { argumentPartAt, argumentPartsOf, placesToVary } from "./argument_places.ts";
import { edgeValues } from "./edge_values.ts";
import { hasCallback, type InferredTrial, TrialMaker } from "./inferred_trials.ts";
import { editedCode, editedValue, type Literals } from "./random_values.ts";
import type { Sequence, Step } from "./sequence_code.ts";
import { simplerValues } from "./simpler_values.ts";
import { oneTimeIn, pick, type Subject } from "./trial.ts";

/** What a target's trials are made from. */
export interface TrialMaterial {
  form: ContractForm;
  samples: CallSample[];
  receiver?: CodeValue;
  /** The other methods of its class. */
  siblings: () => InferredSubject[];
  /** Texts and numbers that its module and its tests spell out. */
  literals: () => (string | number)[];
  /** Whether a change to an argument counts as a result, as it does when two versions are compared. */
  showsArguments: boolean;
}

const SAMPLES_PER_DISTINCTION = 3;
const CALLS_PER_DISTINCTION = 2;
const MOST_STEPS = 3;
/** Each way is listed as often as it should be drawn. */
const WAYS_TO_VARY = ["borrow", "edge", "edge", "edit", "edit", "edit", "edit", "edit"] as const;

export class InferredSubject implements Subject<InferredTrial> {
  readonly target: string;
  readonly source: Source;
  readonly documented: string[];
  readonly resultType: Calling["result"];
  readonly paths: string[];
  readonly hasFreeText: boolean;
  readonly hasReceiver: boolean;
  readonly #material: TrialMaterial;
  readonly #calling: Calling;
  readonly #calls: WholeCalls;
  readonly #maker: TrialMaker;
  #starts?: InferredTrial[];
  #literals?: Literals;
  readonly #places = new WeakMap<Sequence, string[][]>();

  constructor(material: TrialMaterial) {
    const { form, samples, receiver } = material;
    this.#material = material;
    this.#calling = form.calling!;
    this.#calls = new WholeCalls(form);
    this.#maker = new TrialMaker(form, this.#calls, () => this.starts()[0].sequence.arguments);
    this.resultType = this.#calling.result;
    this.target = form.target;
    this.source = form.source!;
    this.documented = this.#calling.documented ?? [];
    this.hasReceiver = this.#calling.style !== "function";
    this.hasFreeText = form.free_text !== undefined;
    this.paths = importedPaths([this.#calling, samples, receiver]);
  }

  starts(): InferredTrial[] {
    this.#starts ??= this.#findStarts();
    return this.#starts;
  }

  get #borrowed(): Literals {
    if (!this.#literals) {
      const all = this.#material.literals();
      this.#literals = {
        texts: all.filter((one) => typeof one === "string"),
        numbers: all.filter((one) => typeof one === "number"),
      };
    }
    return this.#literals;
  }

  #findStarts(): InferredTrial[] {
    const { samples, receiver } = this.#material;
    const maker = this.#maker;
    const needsReceiver = this.#calling.style === "method" || this.#calling.style === "setter";
    const sampled = samples.flatMap((sample) => {
      const isExact = !sample.altered && (!needsReceiver || sample.receiver !== undefined);
      const call = { arguments: sample.arguments, receiver: sample.receiver ?? receiver };
      return maker.trialOf(call, isExact ? "tested" : maker.standingOf(call)) ?? [];
    });
    const ordinary = this.#calls.ordinaryCalls(receiver)
      .flatMap((call) => maker.trialOf(call, maker.standingOf(call)) ?? []);
    const starts = [...sampled, ...ordinary];
    return [...starts, ...this.#showingFirstArgument(starts)];
  }

  /** A function that returns nothing may do its work on its first argument, so these trials return that. */
  #showingFirstArgument(starts: InferredTrial[]): InferredTrial[] {
    const { result, style } = this.#calling;
    if (!this.#material.showsArguments || result !== undefined || style !== "function") return [];
    return starts.flatMap(({ sequence, standing }) => {
      const canBeChanged = hasKind(sequence.arguments[0], "object", "array", "code", "Map", "Set");
      if (!canBeChanged) return [];
      return this.#maker.trialOf({ ...sequence, showsArgument: true }, standing) ?? [];
    });
  }

  *plannedVariations(starts: InferredTrial[]): Iterable<InferredTrial> {
    yield* this.#trialsOfDistinctions();
    yield* this.#trialsOfEdges(starts);
  }

  *#trialsOfDistinctions(): Iterable<InferredTrial> {
    const { form, samples, receiver } = this.#material;
    const bestSamples = samples.slice(0, SAMPLES_PER_DISTINCTION);
    for (const { terms } of form.distinctions!) {
      const calls = callsWithTerms(this.#calls, terms, bestSamples, receiver);
      for (const call of calls.slice(0, CALLS_PER_DISTINCTION)) {
        const standing = call.sample ? "valid" : this.#maker.standingOf(call);
        const trial = this.#maker.trialOf(call, standing, shownInput(terms[0].input));
        if (trial) yield trial;
      }
    }
  }

  *#trialsOfEdges(starts: InferredTrial[]): Iterable<InferredTrial> {
    const changes: { from: InferredTrial; path: string[]; value: CallValue; turn: number }[] = [];
    for (const [startRank, from] of starts.entries()) {
      for (const path of this.#placesIn(from.sequence)) {
        const values = edgeValues(this.#calls.typesAt(path), argumentPartAt(from.sequence, path));
        for (const [valueRank, value] of values.entries()) {
          // By the product of the ranks, every start soon gets the likeliest values, and the best
          // starts run ahead.
          changes.push({ from, path, value, turn: (valueRank + 1) * (startRank + 2) });
        }
      }
    }
    for (const { from, path, value } of changes.sort((a, b) => a.turn - b.turn)) {
      const trial = this.#maker.withValue(from, path, value);
      if (trial) yield trial;
    }
  }

  randomVariation(from: InferredTrial, random: Random): InferredTrial | undefined {
    const { sequence } = from;
    if (this.hasReceiver && oneTimeIn(3, random)) return this.#withStep(from, random);
    if (sequence.receiver && oneTimeIn(5, random)) {
      const receiver = editedCode(sequence.receiver, this.#borrowed.texts, random);
      return this.#maker.variationOf(from, { ...sequence, receiver }, "the receiver");
    }
    const places = this.#placesIn(sequence);
    if (places.length === 0) return undefined;
    const texts = places.filter((path) => typeof argumentPartAt(sequence, path) === "string");
    const prefersText = this.hasFreeText && texts.length > 0 && oneTimeIn(2, random);
    const path = pick(prefersText ? texts : places, random);
    const value = this.#randomValue(sequence, path, random);
    return value === undefined ? undefined : this.#maker.withValue(from, path, value);
  }

  #randomValue(sequence: Sequence, path: string[], random: Random): CallValue | undefined {
    const current = argumentPartAt(sequence, path);
    const way = pick(WAYS_TO_VARY, random);
    if (way === "borrow") return argumentPartAt(pick(this.starts(), random).sequence, path);
    const edited = way === "edit" ? editedValue(current, this.#borrowed, random) : undefined;
    if (edited !== undefined) return edited;
    // With undefined among the choices, there is one even where the type has no edges.
    return pick([...edgeValues(this.#calls.typesAt(path), current), undefined], random);
  }

  #withStep(from: InferredTrial, random: Random): InferredTrial | undefined {
    const { before = [] } = from.sequence;
    const methods = this.#material.siblings().filter((sibling) =>
      sibling.#calling.style === "method"
    );
    const plain = this.#calling.plainMethods ?? [];
    if (methods.length + plain.length === 0) return undefined;
    const choice = random.below(methods.length + plain.length);
    const step = choice < methods.length
      ? methods[choice].#randomStep(from.sequence, random)
      : stepWithoutArguments(plain[choice - methods.length]);
    if (!step) return undefined;
    const isLast = before.length >= MOST_STEPS || oneTimeIn(3, random);
    const sequence = isLast
      ? { ...from.sequence, after: step }
      : { ...from.sequence, before: [...before, step] };
    return this.#maker.variationOf(from, sequence, "the order of calls");
  }

  /** A call of this method, which often shares its first argument with the call that it joins. */
  #randomStep(joined: Sequence, random: Random): Step | undefined {
    if (this.starts().length === 0) return undefined;
    let trial = pick(this.starts(), random);
    if (joined.arguments.length > 0 && oneTimeIn(2, random)) {
      trial = this.#maker.withValue(trial, ["0"], joined.arguments[0]) ?? trial;
    }
    const places = this.#placesIn(trial.sequence);
    if (places.length > 0 && oneTimeIn(2, random)) {
      const path = pick(places, random);
      const value = this.#randomValue(trial.sequence, path, random);
      if (value !== undefined) trial = this.#maker.withValue(trial, path, value) ?? trial;
    }
    // A made-up callback, such as a reader with no end, could be to blame for what follows.
    const isSafe = trial.standing === "tested" || !trial.sequence.arguments.some(hasCallback);
    return isSafe ? { calling: this.#calling, arguments: trial.sequence.arguments } : undefined;
  }

  simplerThan(trial: InferredTrial): InferredTrial[] {
    const { sequence, standing, change } = trial;
    const { before = [], after } = sequence;
    const shorter: Sequence[] = before.map((_, index) => ({
      ...sequence,
      before: before.toSpliced(index, 1),
    }));
    if (after) shorter.push({ ...sequence, after: undefined });
    if (sequence.showsArgument) shorter.push({ ...sequence, showsArgument: undefined });
    const { receiver } = this.#material;
    if (receiver && sequence.receiver) shorter.push({ ...sequence, receiver });
    const withFewerCalls = shorter.flatMap((one) => this.#maker.trialOf(one, standing) ?? []);
    const withSimplerValue = argumentPartsOf(sequence).flatMap(({ path, value }) =>
      simplerValues(value).flatMap((other) => this.#maker.withValue(trial, path, other) ?? [])
    );
    return [...withFewerCalls, ...withSimplerValue]
      .filter(({ call }) => call.text.length < trial.call.text.length)
      .map((one) => ({ ...one, standing, change }))
      .sort((a, b) => a.call.text.length - b.call.text.length);
  }

  lineAbout(input: string): Source | undefined {
    return this.#material.form.distinctions!.find(({ terms }) =>
      shownInput(terms[0].input) === input
    )?.source;
  }

  #placesIn(sequence: Sequence): string[][] {
    if (!this.#places.has(sequence)) {
      this.#places.set(sequence, placesToVary(sequence, this.#calls));
    }
    return this.#places.get(sequence)!;
  }
}

function stepWithoutArguments(method: string): Step {
  return { calling: { style: "method", members: [method], signatures: [] }, arguments: [] };
}

/** The path of every import anywhere in some parts of a report. */
function importedPaths(parts: unknown): string[] {
  const paths = new Set<string>();
  // The text is thrown away. This is only a way to visit every value, at any depth.
  JSON.stringify(parts, (_, value) => {
    if (typeof value?.local === "string" && typeof value.path === "string") paths.add(value.path);
    return value;
  });
  return [...paths];
}
