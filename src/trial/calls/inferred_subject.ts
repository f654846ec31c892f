// The trials of an inferred target: its sampled calls, with one value after another changed.
import type { Expression } from "../../codegen/whole_call_code.ts";
import type { ContractForm } from "../../contract/form.ts";
import { inputAtPath } from "../../contract/inferred/argument_paths.ts";
import {
  allPartsOf,
  type CallSample,
  type CallValue,
  type CodeValue,
  hasKind,
  mapParts,
  partAt,
  partsOf,
  UNDEFINED,
} from "../../contract/inferred/call_value.ts";
import { type Calling, isUntyped } from "../../contract/inferred/value_type.ts";
import { shownInput } from "../../contract/input_names.ts";
import type { Random } from "../../covering/random.ts";
import type { Source } from "../../diagnostics/error.ts";
import { callsWithTerms, WholeCalls } from "../../plan/sampled/whole_calls.ts";
import { WATCH_CALLBACK } from "../sandbox/protocol.ts";
import { edgeValues } from "./edge_values.ts";
import { editedCode, editedValue, type Literals } from "./random_values.ts";
import { type Sequence, sequenceExpression, type Step } from "./sequence_code.ts";
import { simplerValues } from "./simpler_values.ts";
import { pick, type Subject, type Trial } from "./trial.ts";

export interface InferredTrial extends Trial {
  sequence: Sequence;
}

/** What a target's trials are made from. */
export interface Material {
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

const MOST_PLACES = 40;
const MOST_STEPS = 3;
/** Each way is listed as often as it should be drawn. */
const WAYS_TO_VARY = ["borrow", "edge", "edge", "edit", "edit", "edit", "edit", "edit"] as const;

export class InferredSubject implements Subject<InferredTrial> {
  readonly target: string;
  readonly source: Source;
  readonly documented: string[];
  readonly paths: string[];
  readonly hasFreeText: boolean;
  readonly hasReceiver: boolean;
  readonly #material: Material;
  readonly #calling: Calling;
  readonly #calls: WholeCalls;
  #starts?: InferredTrial[];
  #literals?: Literals;
  readonly #places = new WeakMap<Sequence, string[][]>();

  constructor(material: Material) {
    const { form, samples, receiver } = material;
    this.#material = material;
    this.#calling = form.calling!;
    this.#calls = new WholeCalls(form);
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
    const { samples, receiver, showsArguments } = this.#material;
    const needsReceiver = this.#calling.style === "method" || this.#calling.style === "setter";
    const sampled = samples.flatMap((sample) => {
      const isExact = !sample.altered && (!needsReceiver || sample.receiver !== undefined);
      const call = { arguments: sample.arguments, receiver: sample.receiver ?? receiver };
      return this.#trialOf(call, isExact ? "tested" : this.#standingOf(call)) ?? [];
    });
    const ordinary = this.#calls.ordinaryCalls(receiver).flatMap((call) =>
      this.#trialOf(call, this.#standingOf(call)) ?? []
    );
    const starts = [...sampled, ...ordinary];
    const returnsNothing = this.#calling.result === undefined;
    const showing = showsArguments && returnsNothing && this.#calling.style === "function"
      ? starts.filter(({ sequence }) =>
        hasKind(sequence.arguments[0], "object", "array", "code", "Map", "Set")
      )
        .flatMap(({ sequence, standing }) =>
          this.#trialOf({ ...sequence, showsArgument: true }, standing) ?? []
        )
      : [];
    return [...starts, ...showing];
  }

  /** The standing of a call that no test made as it is. */
  #standingOf({ arguments: args, receiver }: Sequence): Trial["standing"] {
    const hasUntyped = args.some((_, position) =>
      this.#calls.typesAt([`${position}`]).some(isUntyped)
    );
    return hasUntyped || args.some(hasCode) || receiver ? "guessed" : "valid";
  }

  *plannedVariations(starts: InferredTrial[]): Iterable<InferredTrial> {
    const { form, samples, receiver } = this.#material;
    for (const { terms } of form.distinctions!) {
      for (
        const call of callsWithTerms(this.#calls, terms, samples.slice(0, 3), receiver).slice(0, 2)
      ) {
        const trial = this.#trialOf(
          call,
          call.sample ? "valid" : this.#standingOf(call),
          shownInput(terms[0].input),
        );
        if (trial) yield trial;
      }
    }
    const choices = starts.flatMap((from) =>
      this.#placesIn(from.sequence).map((path) => ({
        from,
        path,
        values: edgeValues(this.#calls.typesAt(path), valueAt(from.sequence, path)),
      }))
    );
    // Each start gets a value of low rank before any gets one of high rank, though the best starts run ahead.
    const turns = choices.flatMap(({ from, path, values }) =>
      values.map((value, rank) => ({
        from,
        path,
        value,
        turn: (rank + 1) * (starts.indexOf(from) + 2),
      }))
    );
    for (const { from, path, value } of turns.sort((a, b) => a.turn - b.turn)) {
      const trial = this.#changed(from, path, value);
      if (trial) yield trial;
    }
  }

  randomVariation(from: InferredTrial, random: Random): InferredTrial | undefined {
    const { sequence } = from;
    if (this.hasReceiver && random.below(3) === 0) return this.#withStep(from, random);
    if (sequence.receiver && random.below(5) === 0) {
      const receiver = editedCode(sequence.receiver, this.#borrowed.texts, random);
      return this.#trialOf({ ...sequence, receiver }, variedStanding(from), "the receiver");
    }
    const places = this.#placesIn(sequence);
    if (places.length === 0) return undefined;
    const texts = places.filter((path) => typeof valueAt(sequence, path) === "string");
    const path = pick(
      this.hasFreeText && texts.length > 0 && random.below(2) === 0 ? texts : places,
      random,
    );
    const value = this.#randomValue(sequence, path, random);
    return value === undefined ? undefined : this.#changed(from, path, value);
  }

  #randomValue(sequence: Sequence, path: string[], random: Random): CallValue | undefined {
    const current = valueAt(sequence, path);
    const way = pick(WAYS_TO_VARY, random);
    if (way === "borrow") return valueAt(pick(this.starts(), random).sequence, path);
    const edited = way === "edit" ? editedValue(current, this.#borrowed, random) : undefined;
    return edited ?? pick([...edgeValues(this.#calls.typesAt(path), current), undefined], random);
  }

  #withStep(from: InferredTrial, random: Random): InferredTrial | undefined {
    const { before = [] } = from.sequence;
    const methods = this.#material.siblings().filter((sibling) =>
      sibling.#calling.style === "method"
    );
    const plain = this.#calling.plainMethods ?? [];
    if (methods.length + plain.length === 0) return undefined;
    const choice = random.below(methods.length + plain.length);
    const step: Step | undefined = choice < methods.length
      ? methods[choice].#randomStep(from.sequence, random)
      : {
        calling: { style: "method", members: [plain[choice - methods.length]], signatures: [] },
        arguments: [],
      };
    if (!step) return undefined;
    const isLast = before.length >= MOST_STEPS || random.below(3) === 0;
    const sequence = isLast
      ? { ...from.sequence, after: step }
      : { ...from.sequence, before: [...before, step] };
    return this.#trialOf(sequence, variedStanding(from), "the order of calls");
  }

  /** A call of this method, which often shares its first argument with the call that it joins. */
  #randomStep(joined: Sequence, random: Random): Step | undefined {
    if (this.starts().length === 0) return undefined;
    let trial = pick(this.starts(), random);
    if (joined.arguments.length > 0 && random.below(2) === 0) {
      trial = this.#changed(trial, ["0"], joined.arguments[0]) ?? trial;
    }
    const places = this.#placesIn(trial.sequence);
    if (places.length > 0 && random.below(2) === 0) {
      const path = pick(places, random);
      const value = this.#randomValue(trial.sequence, path, random);
      if (value !== undefined) trial = this.#changed(trial, path, value) ?? trial;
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
    const simpler = allPartsOf({ kind: "array", items: sequence.arguments }).slice(1)
      .flatMap(({ path, value }) =>
        simplerValues(value).flatMap((other) => this.#changed(trial, path, other) ?? [])
      );
    return [...shorter.flatMap((one) => this.#trialOf(one, standing) ?? []), ...simpler]
      .filter(({ call }) => call.text.length < trial.call.text.length)
      .map((one) => ({ ...one, standing, change }))
      .sort((a, b) => a.call.text.length - b.call.text.length);
  }

  lineAbout(input: string): Source | undefined {
    return this.#material.form.distinctions!.find(({ terms }) =>
      shownInput(terms[0].input) === input
    )?.source;
  }

  /** Each part of the arguments, and each optional argument and property that they lack. */
  #placesIn(sequence: Sequence): string[][] {
    if (!this.#places.has(sequence)) {
      const parts = allPartsOf({ kind: "array", items: sequence.arguments });
      const absentIn = (path: string[], value: CallValue): string[][] => {
        const given = partsOf(value).map(({ key }) => key);
        const declared = this.#calls.typesAt(path).flatMap((type) =>
          type.kind === "object" ? type.properties : type.kind === "tuple" ? type.items : []
        );
        return [...new Set(declared.map(({ key }) => key))].filter((key) => !given.includes(key))
          .map((key) => [...path, key]);
      };
      const absent = parts.filter(({ value }) => hasKind(value, "object", "array")).flatMap((
        { path, value },
      ) => absentIn(path, value));
      const inAbsent = absent.filter((path) => path.length === 1).flatMap((path) =>
        absentIn(path, UNDEFINED)
      );
      const paths = [...parts.slice(1).map(({ path }) => path), ...absent, ...inAbsent];
      this.#places.set(sequence, paths.sort((a, b) => a.length - b.length).slice(0, MOST_PLACES));
    }
    return this.#places.get(sequence)!;
  }

  #changed(from: InferredTrial, path: string[], value: CallValue): InferredTrial | undefined {
    const changed = this.#calls.withValue(from.sequence, path, value);
    if (!changed) return undefined;
    const input = inputAtPath(path, this.#material.form.parameters!) ??
      `argument ${Number(path[0]) + 1}`;
    const hasOtherCallback = from.sequence.hasOtherCallback || hasCallback(value);
    return this.#trialOf(
      { ...from.sequence, arguments: changed.arguments, hasOtherCallback },
      variedStanding(from),
      input.replace(/\.\d+/g, "[]"),
    );
  }

  #trialOf(
    sequence: Sequence,
    standing: Trial["standing"],
    change?: string,
  ): InferredTrial | undefined {
    if (sequence.showsArgument && sequence.arguments.length === 0) return undefined;
    const expression = sequenceExpression(this.#calling, sequence);
    const isOwnResult = !sequence.after && !sequence.showsArgument &&
      this.#calling.style !== "constructor";
    const hasObjectAsUnknown = (): boolean =>
      allPartsOf({ kind: "array", items: sequence.arguments }).some(({ path, value }) =>
        path.length > 0 && hasKind(value, "object", "code", "Map", "Set") &&
        this.#calls.typesAt(path).some(({ kind }) => kind === "any")
      );
    return expression &&
      {
        call: { ...expression, checksResult: isOwnResult },
        sequence,
        standing,
        change,
        hasObjectAsUnknown,
        hasOtherCallback: sequence.hasOtherCallback,
        stepsAlone: () => this.#stepsAlone(sequence, standing),
        withWatchedCallbacks: () =>
          sequence.arguments.some(hasCallback)
            ? sequenceExpression(this.#calling, {
              ...sequence,
              arguments: sequence.arguments.map(watched),
            })
            : undefined,
      };
  }

  /** A method with no parameter is no target, so what goes wrong in it shows only as a step. */
  #stepsAlone(sequence: Sequence, standing: Trial["standing"]): Expression | undefined {
    const steps = [...sequence.before ?? [], ...sequence.after ? [sequence.after] : []];
    const hasOtherTarget = steps.some((step) => step.arguments.length > 0);
    if (steps.length === 0 || (!hasOtherTarget && standing !== "guessed")) return undefined;
    if (this.#calling.style === "constructor") {
      return sequenceExpression(this.#calling, {
        ...sequence,
        arguments: this.starts()[0].sequence.arguments,
      });
    }
    const last = steps.at(-1)!;
    return sequenceExpression(last.calling, {
      receiver: sequence.receiver,
      arguments: last.arguments,
      before: steps.slice(0, -1),
    });
  }

  get resultType(): Calling["result"] {
    return this.#calling.result;
  }
}

function valueAt(sequence: Sequence, path: string[]): CallValue | undefined {
  return partAt({ kind: "array", items: sequence.arguments }, path);
}

function hasCode(argument: CallValue): boolean {
  return allPartsOf(argument).some(({ value }) => hasKind(value, "code"));
}

function isCallback(value: CallValue): value is CodeValue {
  return hasKind(value, "code") && /=>|\bfunction\b/.test(value.text);
}

function hasCallback(argument: CallValue): boolean {
  return allPartsOf(argument).some(({ value }) => isCallback(value));
}

function watched(value: CallValue): CallValue {
  return isCallback(value)
    ? { ...value, text: `${WATCH_CALLBACK}(${value.text})` }
    : mapParts(value, watched);
}

function variedStanding({ standing }: Trial): Trial["standing"] {
  return standing === "tested" ? "valid" : standing;
}

/** The path of every import anywhere in some parts of a report. */
function importedPaths(parts: unknown): string[] {
  const paths = new Set<string>();
  JSON.stringify(parts, (_, value) => {
    if (typeof value?.local === "string" && typeof value.path === "string") paths.add(value.path);
    return value;
  });
  return [...paths];
}
