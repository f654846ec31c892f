// Suggestions under a written contract: the fewest calls that close one target's gaps.

import type { CompiledContract } from "../contract/compiled.ts";
import type { Sample } from "../contract/sample.ts";
import { type Parameter, unnamedParameters } from "../contract/signature.ts";
import { nameKey, valueKey } from "../contract/value.ts";
import type { EngineOptions } from "../covering/cover.ts";
import type { Job } from "../covering/job.ts";
import type { Source } from "../diagnostics/error.ts";
import { compareText } from "../diagnostics/text.ts";
import { callsForGaps, type GapCall } from "../plan/calls/gap_calls.ts";
import type { Layout } from "../plan/layout.ts";
import type { TargetPlan } from "../plan/obligations.ts";
import { parametersInOrder } from "./arguments.ts";
import { suggestedCall } from "./suggested_call.ts";
import type { Expression } from "./whole_call_code.ts";

/** One call to write a test for. It has not been run, and it has no expected result. */
export interface Suggestion {
  /** Stable for the same target and values. */
  id: string;
  /** The target. */
  target: string;
  /** The values to pass. */
  inputs: Record<string, Sample>;
  /**
   * The call as source text. Under a written contract it may have `placeholders`. For an inferred
   * target of which no call can be built, it is a comment that says what to do.
   */
  call: string;
  /**
   * A module whose default export makes the call, for the project root. It is null where no whole
   * call can be built. The command also has `deno check` confirm it.
   */
  script: string | null;
  /** The names in `call` that stand for values which you must supply. */
  placeholders?: string[];
  /** For an inferred gap, its reason and line. */
  because?: string;
  /** The call of a test that it was made from, and what was changed. */
  basis?: string;
  /** The missing obligations that it covers, and that no earlier row does. */
  covers: string[];
  /** The inputs that the caller must supply. */
  unassigned_inputs: string[];
  /** True when only a forbidden call has the value, which `input-basics-v1` still asks for. */
  forbidden?: true;
  /** The declarations that it comes from. */
  sources: Source[];
}

/** A suggestion without its call, and the calls that it could have. */
export interface SuggestionDraft {
  /** What is shown if none of the calls will do. */
  suggestion: Suggestion;
  /** The best comes first. */
  calls: (Expression & { basis?: string })[];
}

/** `parameters` are those that a run found, if it found any. */
export function* draftFewestCalls(
  plan: TargetPlan,
  missingIds: Set<string>,
  parameters: Parameter[] | undefined,
  options: EngineOptions,
): Job<{ drafts: SuggestionDraft[]; lowerBound: number }> {
  const missing = plan.rows.filter((row) => missingIds.has(row.obligation.id));
  const { calls, lowerBound } = yield* callsForGaps(plan.layout, missing, options);
  const signature = signatureOf(plan.layout.contract, parameters);
  return {
    drafts: calls.map((call) => describeCall(plan.layout, signature, call)),
    lowerBound,
  };
}

export function signatureOf(contract: CompiledContract, found?: Parameter[]): Parameter[] {
  return contract.form.parameters ?? found ?? parametersInOrder(declaredNames(contract));
}

function declaredNames({ inputs, exclusions }: CompiledContract): string[] {
  return [...inputs.filter((input) => !input.operands), ...exclusions].map(({ name }) => name);
}

function describeCall(layout: Layout, signature: Parameter[], call: GapCall): SuggestionDraft {
  const { contract } = layout;
  const { id: target, inputs, groups, exclusions, otherInputs } = contract;
  const { samples, covers } = call;
  // A pairwise criterion says nothing of the inputs outside its groups.
  const plansEveryInput = layout.firstMarkSlot.length > 0;
  const assigned: [string, Sample][] = [];
  const unassigned: string[] = [];
  for (const [column, { name }] of inputs.entries()) {
    const sample = samples[column];
    if (!sample) continue;
    const isAssigned = plansEveryInput || groups.some((group) => group.columns.includes(column));
    if (isAssigned) assigned.push([name, sample]);
    else unassigned.push(name);
  }
  const valueKeys = assigned.toSorted(([a], [b]) => compareText(a, b))
    .map(([name, value]) => `${nameKey(name)}=${valueKey(value)}`);
  const isWanted = (column: number): boolean => covers.some((row) => row.columns.includes(column));
  const { placeholders, ...expression } = suggestedCall(contract, signature, samples, isWanted);
  const suggestion: Suggestion = {
    id: ["call", target, ...valueKeys].join("|"),
    target,
    inputs: Object.fromEntries(assigned),
    call: expression.text,
    script: null,
    placeholders: placeholders.length > 0 ? placeholders : undefined,
    covers: covers.map((row) => row.obligation.id),
    unassigned_inputs: [
      ...unassigned,
      ...exclusions.map(({ name }) => name),
      ...otherInputs ? unnamedParameters(contract, signature) : [],
    ],
    sources: [contract.source],
    forbidden: call.isForbidden || undefined,
  };
  // A target that was given as a function has no module yet, and so cannot be imported.
  const canBeRun = placeholders.length === 0 && !target.startsWith(":");
  return { suggestion, calls: canBeRun ? [expression] : [] };
}
