// Suggestions for an inferred target: each is a call that the tests make, with one thing changed.
import type { ContractForm } from "../contract/form.ts";
import {
  type CallSample,
  type CodeValue,
  codeValue,
  ODDNESS_OF_FAILURE,
} from "../contract/inferred/call_value.ts";
import { type TraitTerm, traitValue } from "../contract/inferred/distinctions.ts";
import { shownInput } from "../contract/input_names.ts";
import type { Sample } from "../contract/sample.ts";
import { nameOfTarget } from "../contract/target.ts";
import { showValue } from "../contract/value.ts";
import { isNeverCalledRow, rankGaps } from "../plan/distinction_rows.ts";
import type { Obligation, TargetPlan } from "../plan/obligations.ts";
import { type CallForTerms, callsWithTerms, WholeCalls } from "../plan/sampled/whole_calls.ts";
import type { Suggestion, SuggestionDraft } from "./suggestions.ts";
import { wholeCallExpression } from "./whole_call_code.ts";

const MOST_CALLS = 4;

/** The class of a constructor or a method, as `path:name`. Any other target stands for itself. */
export function classOfTarget(target: string): string {
  return nameOfTarget(target).includes("#") ? target.slice(0, target.lastIndexOf("#")) : target;
}

/** Finds the receivers with which the tests call the methods of each class. */
export function receiverFinder(
  forms: ContractForm[],
  targets: { target: string; samples?: CallSample[] }[],
): (target: string) => CodeValue | undefined {
  const callings = new Map(forms.map(({ target, calling }) => [target, calling]));
  const byClass = new Map<string, CodeValue>();
  for (const { target, samples = [] } of targets) {
    const calling = callings.get(target);
    for (const sample of samples.filter(({ oddness }) => oddness < ODDNESS_OF_FAILURE)) {
      const made = calling?.style === "constructor"
        ? wholeCallExpression(calling, sample)
        : undefined;
      const receiver = made ? codeValue(made.text, made.imports) : sample.receiver;
      // The shortest has the least in it that is about some other test.
      const known = byClass.get(classOfTarget(target));
      if (receiver && (!known || receiver.text.length < known.text.length)) {
        byClass.set(classOfTarget(target), receiver);
      }
    }
  }
  return (target) => byClass.get(classOfTarget(target)) ?? callings.get(target)?.receiver;
}

/** One draft for each gap. The best comes first. */
export function draftFromSamples(
  plan: TargetPlan,
  missing: Obligation[],
  samples: CallSample[],
  receiver?: CodeValue,
): SuggestionDraft[] {
  const { contract: { form }, distinctions } = plan.layout;
  const slots = new Map(plan.rows.map(({ obligation, slot }) => [obligation.id, slot]));
  const wholeCalls = new WholeCalls(form);
  return rankGaps(missing).map((gap) => {
    const terms = isNeverCalledRow(gap) ? [] : distinctions![slots.get(gap.id)!].terms;
    return {
      suggestion: suggestionWithoutCall(gap, terms, samples.at(0)),
      calls: distinctCalls(form, terms, callsWithTerms(wholeCalls, terms, samples, receiver)),
    };
  });
}

function distinctCalls(
  { calling }: ContractForm,
  terms: TraitTerm[],
  candidates: CallForTerms[],
): SuggestionDraft["calls"] {
  const byText = new Map<string, SuggestionDraft["calls"][number]>();
  for (const candidate of candidates) {
    const expression = wholeCallExpression(calling!, candidate);
    if (!expression || byText.has(expression.text)) continue;
    byText.set(expression.text, { ...expression, basis: basisText(candidate, terms) });
    if (byText.size === MOST_CALLS) break;
  }
  return [...byText.values()];
}

function suggestionWithoutCall(
  gap: Obligation,
  terms: TraitTerm[],
  sample?: CallSample,
): Suggestion {
  const inputs: Record<string, Sample> = {};
  for (const { input, trait } of terms) {
    const value = traitValue(trait);
    if (value.kind !== "category" && value.kind !== "partition") inputs[input] = value;
  }
  return {
    id: gap.id.replace(/^[^|]*/, "call"),
    target: gap.target,
    inputs,
    call: instruction(terms, sample),
    script: null,
    because: gap.because,
    covers: [gap.id],
    unassigned_inputs: [],
    sources: gap.sources,
  };
}

function placeOf({ test_file, test_line }: CallSample): string {
  return test_line === undefined ? test_file : `${test_file}:${test_line}`;
}

function basisText({ sample }: CallForTerms, terms: TraitTerm[]): string | undefined {
  if (!sample) return undefined;
  const inputs = terms.map(({ input }) => shownInput(input)).join(" and ");
  return `${sample.altered ? "like" : "as"} ${placeOf(sample)}, with ${inputs} changed`;
}

/** Takes the place of a call that cannot be built. It is a comment, so that nobody takes it for code. */
function instruction(terms: TraitTerm[], sample?: CallSample): string {
  const values = terms.map(({ input, trait }) =>
    `${shownInput(input)}=${showValue(traitValue(trait))}`
  ).join(" and ");
  if (terms.length === 0) return "// Write a first call of it.";
  return sample
    ? `// Copy the call at ${placeOf(sample)}, and pass ${values}.`
    : `// Write a call that passes ${values}.`;
}
