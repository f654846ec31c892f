import { compileContract } from "../contract/compile.ts";
import type { ContractForm } from "../contract/form.ts";
import type { CallSample } from "../contract/inferred/call_value.ts";
import type { Parameter } from "../contract/signature.ts";
import { runJob } from "../covering/job.ts";
import { requireSound } from "../plan/check/check.ts";
import type { Criterion } from "../plan/criteria.ts";
import { layOut } from "../plan/layout.ts";
import { type Obligation, planTarget } from "../plan/obligations.ts";
import { SuggestionDrafter, suggestionsOf } from "./drafts.ts";
import type { Suggestion } from "./suggestions.ts";

/** The parts of a report from which calls are proposed. */
export interface ReportedGaps {
  criterion: Criterion;
  contracts: ContractForm[];
  targets: { target: string; parameters?: Parameter[]; samples?: CallSample[] }[];
  missing: Obligation[];
}

/** Calls for one target of a report at a time, found quickly, to show beside its gaps. */
export function quickCalls(report: ReportedGaps): (target: string) => Suggestion[] {
  const drafter = new SuggestionDrafter(report);
  const forms = new Map(report.contracts.map((form) => [form.target, form]));
  const targetsWithGaps = new Set(report.missing.map((row) => row.target));
  return (target) => {
    if (!targetsWithGaps.has(target)) return [];
    const contract = compileContract(forms.get(target)!);
    requireSound(contract);
    const plan = planTarget(layOut(contract, report.criterion));
    const { drafts } = runJob(drafter.draft(plan, { effort: "fast", maxRows: Infinity }));
    return suggestionsOf(drafts).filter((suggestion) => !suggestion.forbidden);
  };
}
