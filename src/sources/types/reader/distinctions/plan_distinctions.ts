// Turns what a function does with its inputs into the rows of its plan.
import type { ForbidForm } from "../../../../contract/form.ts";
import {
  ANY_DEPTH,
  ANY_ITEM,
  type Distinction,
  REASON_WEIGHTS,
  type Trait,
  type TraitTerm,
  traitValue,
} from "../../../../contract/inferred/distinctions.ts";
import { isPathInside } from "../../../../contract/input_names.ts";
import { type Primitive, valueKey } from "../../../../contract/value.ts";
import type { Meeting, Use } from "../flow/flows.ts";
import { choiceProposals, statesOfFlag } from "./choices.ts";
import { exactly, type InputFacts } from "./input_facts.ts";
import { numberProposals, sizedKindsOf } from "./numbers.ts";
import { objectProposals } from "./objects.ts";
import { type FunctionUnderPlan, TargetInputs } from "./target_inputs.ts";
import { isFreeText, textProposals } from "./texts.ts";

const MOST_SINGLES = 60;
const FEW_SINGLES = 2;
const MOST_PAIRS = 16;
const RULES = [choiceProposals, numberProposals, textProposals, objectProposals];

export interface PlannedDistinctions {
  /** The likeliest to matter come first. */
  distinctions: Distinction[];
  freeText?: string;
  /** What was cut to keep the plan short. */
  notes: string[];
}

export function planDistinctions(target: FunctionUnderPlan): PlannedDistinctions {
  const inputs = new TargetInputs(target);
  const singles = bestOfEach(
    [...inputs.byName.keys()].flatMap((name) => singlesOf(name, inputs, target)),
  );
  if (singles.length < FEW_SINGLES && target.isPlainFunction) {
    singles.push(...emptyMainInput(inputs, target));
  }
  const pairs = bestOfEach(
    target.summary.meetings.flatMap((meeting) => pairsOf(meeting, inputs, target)),
  );
  const { name: first } = target.parameters[0];
  const main = inputs.byName.get(first);
  return {
    distinctions: bestOfEach([...singles.slice(0, MOST_SINGLES), ...pairs.slice(0, MOST_PAIRS)]),
    freeText: main && isFreeText(main) ? first : undefined,
    notes: [...cutNotes(singles, MOST_SINGLES, "values"), ...cutNotes(pairs, MOST_PAIRS, "pairs")],
  };
}

/** Where the code tells next to nothing apart, the one value that is still worth asking for. */
function emptyMainInput(inputs: TargetInputs, target: FunctionUnderPlan): Distinction[] {
  const [{ name }] = target.parameters;
  const input = inputs.byName.get(name);
  if (!input) return [];
  const isOnlyRead = input.uses.every(({ operation }) =>
    operation.kind === "reads" || operation.kind === "tests_type"
  );
  // Where the code does more with it than to take or return it, the other rules have had their say.
  if (!isOnlyRead) return [];
  return sizedKindsOf(input).slice(0, 1).map((of) => ({
    terms: [{ input: name, trait: { kind: "size", of, size: 0 } }],
    reason: "minor_edge",
    does: "takes it at any size",
    source: target.sourceOf(input.place),
  }));
}

function cutNotes({ length }: Distinction[], most: number, noun: string): string[] {
  return length > most
    ? [`${length - most} more ${noun} are not planned, as a target gets at most ${most}`]
    : [];
}

function singlesOf(name: string, inputs: TargetInputs, target: FunctionUnderPlan): Distinction[] {
  const input = inputs.byName.get(name)!;
  // A function that calls itself on the items of a value does to each what it does to the value.
  const deepName = `${name}.${ANY_DEPTH}`;
  const recurses = inputs.byName.get(deepName)?.usesOf(["same"], "recurses").length;
  return RULES.flatMap((rule) => rule(input))
    .filter(({ trait }) => !name.endsWith(ANY_ITEM) || !isAboutPresence(trait))
    .map(({ trait, reason, does, node }) => ({
      terms: [termOf(recurses ? deepName : name, input, trait)],
      reason,
      does,
      source: target.sourceOf({ node }),
    }));
}

/** An item is there or not by the size of its collection. */
function isAboutPresence(trait: Trait): boolean {
  return meansAnyValue(trait) || traitValue(trait).kind === "undefined";
}

function meansAnyValue(trait: Trait): boolean {
  return trait.kind === "other" && trait.than.length === 0;
}

function termOf(name: string, input: InputFacts, trait: Trait): TraitTerm {
  const isEmptyText = trait.kind === "is" && trait.value === "" && input.has("string");
  return {
    input: name,
    trait: isEmptyText ? { kind: "size", of: "string", size: 0 } : trait,
    // A default must not make an option look set.
    default: meansAnyValue(trait) ? undefined : input.place.default,
  };
}

function pairsOf(
  { uses, node }: Meeting,
  inputs: TargetInputs,
  target: FunctionUnderPlan,
): Distinction[] {
  const [firsts, seconds] = uses.map((use) => {
    const name = inputs.nameOf(use);
    const input = name === undefined || name.includes(ANY_ITEM)
      ? undefined
      : inputs.byName.get(name);
    return input ? statesAt(use, input).map((trait) => termOf(name!, input, trait)) : [];
  });
  return firsts.flatMap((first) =>
    seconds.filter((second) => canBeTogether(first, second, target.forbids))
      .map((second): Distinction => ({
        terms: [first, second],
        reason: "pair",
        does: "depends on both",
        source: target.sourceOf({ node }),
      }))
  );
}

/** The states of an option that one test in a condition tells apart. */
function statesAt({ operation }: Use, input: InputFacts): Trait[] {
  const states = statesOfFlag(input);
  if (states.length > 0) return states.map(exactly);
  const value = "constant" in operation ? operation.constant?.value as Primitive : undefined;
  if (value !== undefined && value !== null) {
    return input.literals.includes(value) ? [exactly(value)] : [];
  }
  const isOption = input.canBeMissing && !input.has("object");
  return isOption && operation.kind !== "joins_condition" ? [{ kind: "other", than: [] }] : [];
}

/** Where the types tie two inputs together, only pairs that no forbid names are sure to be possible. */
function canBeTogether(first: TraitTerm, second: TraitTerm, forbids: ForbidForm[]): boolean {
  const isNested = isPathInside(first.input, second.input) ||
    isPathInside(second.input, first.input);
  if (isNested || first.input === second.input) return false;
  return !forbids.some(({ when }) =>
    [first, second].every(({ input, trait }) =>
      input in when && (trait.kind !== "is" || when[input] === trait.value)
    )
  );
}

/** Sorts by weight, and keeps the weightiest reason for each row. */
function bestOfEach(distinctions: Distinction[]): Distinction[] {
  const best = new Map<string, Distinction>();
  const sorted = distinctions.toSorted((a, b) =>
    REASON_WEIGHTS[b.reason] - REASON_WEIGHTS[a.reason]
  );
  for (const distinction of sorted) {
    const key = distinction.terms.map(({ input, trait }) =>
      `${input}=${valueKey(traitValue(trait))}`
    ).sort().join();
    if (!best.has(key)) best.set(key, distinction);
  }
  return [...best.values()];
}
