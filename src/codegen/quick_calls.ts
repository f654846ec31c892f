import { compileContract } from "../contract/compile.ts";
import type { ContractForm } from "../contract/form.ts";
import type { Parameter } from "../contract/signature.ts";
import { runJob } from "../covering/cover.ts";
import { requireSound } from "../plan/check/check.ts";
import type { Criterion } from "../plan/criteria.ts";
import { layOut } from "../plan/layout.ts";
import { type Obligation, planTarget } from "../plan/obligations.ts";
import { suggestFor } from "./suggestions.ts";

/** The parts of a report from which calls are proposed. */
export interface ReportedGaps {
  criterion: Criterion;
  contracts: ContractForm[];
  targets: { target: string; parameters?: Parameter[] }[];
  missing: Obligation[];
}

/** Calls for one target of a report at a time, found quickly, to show beside its gaps. */
export function quickCalls(report: ReportedGaps): (target: string) => string[] {
  const missing = Map.groupBy(report.missing, (row) => row.target);
  const forms = new Map(report.contracts.map((form) => [form.target, form]));
  const parameters = new Map(report.targets.map((summary) => [summary.target, summary.parameters]));
  return (target) => {
    const missingIds = new Set(missing.get(target)?.map((row) => row.id));
    if (missingIds.size === 0) return [];
    const contract = compileContract(forms.get(target)!);
    requireSound(contract);
    const plan = planTarget(layOut(contract, report.criterion));
    const options = { effort: "fast", maxRows: Infinity } as const;
    const { suggestions } = runJob(suggestFor(plan, missingIds, parameters.get(target), options));
    return suggestions.filter((suggestion) => !suggestion.forbidden).map(({ call }) => call);
  };
}
