// A draft is a suggestion whose call has not been chosen yet. The command lets the compiler refuse
// some of its calls first.

import type { EngineOptions } from "../covering/cover.ts";
import type { Job } from "../covering/job.ts";
import type { Obligation, TargetPlan } from "../plan/obligations.ts";
import type { ReportedGaps } from "./quick_calls.ts";
import { draftFromSamples, receiverFinder } from "./sampled_suggestions.ts";
import { draftFewestCalls, type Suggestion, type SuggestionDraft } from "./suggestions.ts";
import { scriptOf } from "./whole_call_code.ts";

export class SuggestionDrafter {
  readonly #missing: Map<string, Obligation[]>;
  readonly #summaries: Map<string, ReportedGaps["targets"][number]>;
  readonly #receiverOf: ReturnType<typeof receiverFinder>;

  constructor({ missing, targets, contracts }: ReportedGaps) {
    this.#missing = Map.groupBy(missing, (row) => row.target);
    this.#summaries = new Map(targets.map((summary) => [summary.target, summary]));
    this.#receiverOf = receiverFinder(contracts, targets);
  }

  /** The drafts for one target's gaps, the best first. No fewer calls than `lowerBound` close them. */
  *draft(
    plan: TargetPlan,
    options: EngineOptions,
  ): Job<{ drafts: SuggestionDraft[]; lowerBound: number }> {
    const { contract: { id }, distinctions } = plan.layout;
    const missing = this.#missing.get(id) ?? [];
    const { parameters, samples = [] } = this.#summaries.get(id) ?? {};
    if (!distinctions) {
      return yield* draftFewestCalls(
        plan,
        new Set(missing.map((row) => row.id)),
        parameters,
        options,
      );
    }
    const drafts = draftFromSamples(plan, missing, samples, this.#receiverOf(id));
    return { drafts, lowerBound: Math.min(drafts.length, 1) };
  }
}

/** Takes the first call of each draft. Drafts that come to the same call share one suggestion. */
export function suggestionsOf(drafts: SuggestionDraft[]): Suggestion[] {
  const byCall = new Map<string, Suggestion>();
  for (const { suggestion, calls: [call] } of drafts) {
    const key = `${suggestion.target} ${call?.text ?? suggestion.id}`;
    const earlier = byCall.get(key);
    if (earlier) {
      earlier.covers = [...earlier.covers, ...suggestion.covers];
    } else {
      const chosen = call && { call: call.text, script: scriptOf(call), basis: call.basis };
      byCall.set(key, { ...suggestion, ...chosen });
    }
  }
  return [...byCall.values()];
}
