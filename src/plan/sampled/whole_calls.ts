// Whole calls of an inferred target, and changes to them that stay within its types.
import type { ContractForm } from "../../contract/form.ts";
import { argumentPathOf } from "../../contract/inferred/argument_paths.ts";
import {
  allPartsOf,
  type CallSample,
  type CallValue,
  hasKind,
  partAt,
  partsOf,
  UNDEFINED,
  type WholeCall,
  withPartAt,
} from "../../contract/inferred/call_value.ts";
import { ANY_DEPTH, ANY_ITEM, type TraitTerm } from "../../contract/inferred/distinctions.ts";
import { type Calling, typesAt, type ValueType } from "../../contract/inferred/value_type.ts";
import type { Parameter } from "../../contract/signature.ts";
import { fitValue, ordinaryValues } from "./fit.ts";
import { isSoughtWord, soughtWordIn, valuesWithTrait } from "./trait_values.ts";

/** A call that was made from another. */
export interface ChangedCall extends WholeCall {
  /** How far it has strayed from the other, beyond the change that was asked for. */
  distance: number;
}

const MOST_PLACES = 3;
const MOST_PLACES_AT_ANY_DEPTH = 40;
/** How many ways to give a call one trait are taken on to the next trait. */
const MOST_CHANGES_PER_TRAIT = 2;
const DISTANCE_OF_NEW_VALUE = 0.5;
const DISTANCE_OF_GUESSED_PLACE = 0.5;
const DISTANCE_OF_OTHER_KIND = 0.75;

export class WholeCalls {
  readonly #calling: Calling;
  readonly #parameters: Parameter[];
  readonly #overloads: ValueType;
  /** The position of a rest parameter, whose arguments an input sees as one array. */
  readonly #restPosition?: number;
  readonly #terms: TraitTerm[];

  constructor({ calling, parameters, distinctions = [] }: ContractForm) {
    this.#terms = distinctions.flatMap(({ terms }) => terms);
    this.#calling = calling!;
    this.#parameters = parameters!;
    this.#overloads = { kind: "union", members: calling!.signatures };
    this.#restPosition = parameters!.find(({ rest, path }) => rest && path.length === 0)?.position;
  }

  /** A call for each overload that is made from types alone. */
  ordinaryCalls(receiver = this.#calling.receiver): WholeCall[] {
    return this.#calling.signatures.flatMap((signature) => {
      const [list] = ordinaryValues([signature]);
      const [further] = ordinaryValues(signature.others ? [signature.others] : []);
      if (!hasKind(list, "array")) return [];
      const takesFurther = further !== undefined && list.items.length === signature.items.length;
      return [{ receiver, arguments: takesFurther ? [...list.items, further] : list.items }];
    });
  }

  /** See `fitValue`. Returns undefined if the arguments fit no overload. */
  fit(args: CallValue[], kept?: string[]): { arguments: CallValue[]; repairs: number } | undefined {
    const fit = fitValue({ kind: "array", items: args }, this.#overloads, kept);
    return fit && hasKind(fit.value, "array")
      ? { arguments: fit.value.items, repairs: fit.repairs }
      : undefined;
  }

  /** The types of the value at a path, which starts with the position of an argument. */
  typesAt(path: string[]): ValueType[] {
    return typesAt([this.#overloads], path);
  }

  /** The call with one value changed. Returns undefined if no overload takes it. */
  withValue(call: WholeCall, path: string[], value: CallValue): ChangedCall | undefined {
    const list = withPartAt({ kind: "array", items: call.arguments }, path, value);
    const fit = hasKind(list, "array") ? this.fit(list.items, path) : undefined;
    return fit && { receiver: call.receiver, arguments: fit.arguments, distance: fit.repairs };
  }

  /** The ways to give a call one trait, the best first. */
  withTrait(call: WholeCall, { input, trait }: TraitTerm): ChangedCall[] {
    const path = argumentPathOf(input, this.#parameters);
    const isOfRest = path[0] === `${this.#restPosition}`;
    if (isOfRest && (path.length === 1 || path[1] === ANY_DEPTH)) {
      return this.#withRestChanged(call, { input, trait });
    }
    const start = isOfRest ? this.#restItemPath(call, path) : path;
    const seeksWord = trait.kind === "contains" && isSoughtWord(trait.text);
    const soughtWords = seeksWord ? this.#wordsSoughtIn(input) : [];
    return this.#placesIn(call, start).flatMap(({ base, place }) => {
      const current = partAt({ kind: "array", items: base.arguments }, place);
      const ofPlace = distanceOfWordPlace(current, soughtWords);
      return valuesWithTrait(trait, current, this.typesAt(place), soughtWords).flatMap((value) => {
        const changed = this.withValue(base, place, value);
        const distance = (base === call ? 0 : 1) + unlikeness(current, value) + ofPlace;
        return changed ? [{ ...changed, distance: changed.distance + distance }] : [];
      });
    }).sort((a, b) => a.distance - b.distance);
  }

  #wordsSoughtIn(name: string): string[] {
    return this.#terms.flatMap(({ input, trait }) =>
      input === name && trait.kind === "contains" && isSoughtWord(trait.text)
        ? [trait.text.toLowerCase()]
        : []
    );
  }

  /** The items of a rest parameter are arguments of their own. Any item is taken to be the last. */
  #restItemPath(call: WholeCall, [position, step, ...rest]: string[]): string[] {
    const isAny = step === ANY_ITEM;
    const last = Math.max(Number(position), call.arguments.length - 1);
    return [`${isAny ? last : Number(position) + Number(step)}`, ...rest];
  }

  #withRestChanged(call: WholeCall, { trait }: TraitTerm): ChangedCall[] {
    const position = this.#restPosition!;
    const types = this.#calling.signatures.flatMap(({ others }): ValueType[] =>
      others ? [{ kind: "array", item: others }] : []
    );
    const leading = Array.from(
      { length: position },
      (_, index) => index < call.arguments.length ? call.arguments[index] : UNDEFINED,
    );
    return valuesWithTrait(trait, { kind: "array", items: call.arguments.slice(position) }, types)
      .flatMap((rest) => {
        const fit = this.fit([...leading, ...hasKind(rest, "array") ? rest.items : [rest]]);
        return fit
          ? [{ receiver: call.receiver, arguments: fit.arguments, distance: fit.repairs }]
          : [];
      });
  }

  /** The paths that one with `*` or `**` stands for. A collection with no item is first given one. */
  #placesIn(call: WholeCall, path: string[]): { base: WholeCall; place: string[] }[] {
    const wildcard = path.findIndex((step) => step === ANY_ITEM || step === ANY_DEPTH);
    if (wildcard === -1) return [{ base: call, place: path }];
    const holderPath = path.slice(0, wildcard);
    const holderIn = (base: WholeCall): CallValue =>
      partAt({ kind: "array", items: base.arguments }, holderPath) ?? UNDEFINED;
    if (path[wildcard] === ANY_DEPTH) {
      const parts = allPartsOf(holderIn(call), holderPath).slice(0, MOST_PLACES_AT_ANY_DEPTH);
      return parts.map(({ path }) => ({ base: call, place: path }));
    }
    const bases = partsOf(holderIn(call)).length > 0
      ? [call]
      : ordinaryValues(this.typesAt(holderPath))
        .filter((value) => partsOf(value).length > 0)
        .flatMap((value) => this.withValue(call, holderPath, value) ?? []);
    return bases.flatMap((base) =>
      partsOf(holderIn(base)).slice(0, MOST_PLACES).flatMap(({ key }) =>
        this.#placesIn(base, path.with(wildcard, key))
      )
    );
  }
}

/** Where the code looks for several words, a text that has one of them shows where another belongs. */
function distanceOfWordPlace(current: CallValue | undefined, soughtWords: string[]): number {
  if (soughtWords.length < 2) return 0;
  const showsPlace = typeof current === "string" &&
    soughtWordIn(current, soughtWords) !== undefined;
  return showsPlace ? 0 : DISTANCE_OF_GUESSED_PLACE;
}

/** A change of a text into another text keeps more of a test's meaning than one of its kind. */
function unlikeness(current: CallValue | undefined, value: CallValue): number {
  if (current === undefined) return DISTANCE_OF_NEW_VALUE;
  return kindOf(current) === kindOf(value) ? 0 : DISTANCE_OF_OTHER_KIND;
}

function kindOf(value: CallValue): string {
  return typeof value === "object" && value !== null ? value.kind : typeof value;
}

/** What a suggestion for some terms starts from, and what it comes to. */
export interface CallForTerms extends ChangedCall {
  /** Absent when it was made from types alone. */
  sample?: CallSample;
}

/** A sample that a test made for an error is worth less than a call that is made from types. */
const DISTANCE_OF_ORDINARY_CALL = 4;
const DISTANCE_PER_ODDNESS = 0.4;

/** Calls that have all the terms, each as close as can be to one of the samples. The best is first. */
export function callsWithTerms(
  calls: WholeCalls,
  terms: TraitTerm[],
  samples: CallSample[],
  receiver: WholeCall["receiver"],
): CallForTerms[] {
  const starts: CallForTerms[] = [
    ...samples.map((sample) => ({
      arguments: sample.arguments,
      receiver: sample.receiver ?? receiver,
      sample,
      distance: sample.oddness * DISTANCE_PER_ODDNESS,
    })),
    ...calls.ordinaryCalls(receiver).map((call) => ({
      ...call,
      distance: DISTANCE_OF_ORDINARY_CALL,
    })),
  ];
  let found = starts;
  for (const term of terms) {
    found = found.flatMap((start) =>
      calls.withTrait(start, term).slice(0, MOST_CHANGES_PER_TRAIT).map((changed) => ({
        ...changed,
        sample: start.sample,
        distance: start.distance + changed.distance,
      }))
    );
  }
  return found.sort((a, b) => a.distance - b.distance);
}
