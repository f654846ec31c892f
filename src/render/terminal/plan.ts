// What `specproof check` and `specproof plan` print.
import { plural } from "../../diagnostics/text.ts";
import type { CheckResult } from "../../plan/check/check.ts";
import type { ExcludedPair, Obligation } from "../../plan/obligations.ts";
import type { PlanResult } from "../../plan/plan.ts";
import { scopeNotes, showRowValues } from "../wording.ts";
import { alignColumns, findingLines, labelledLine, noteLines, targetHeading } from "./lines.ts";
import type { Style } from "./style.ts";

/** The findings or, if there are none, what each contract leaves out. */
export function checkLines(
  { findings, scope }: Pick<CheckResult, "findings" | "scope">,
  style: Style,
): string[] {
  const contracts = plural(scope.input_scope.length, "contract");
  if (findings.length > 0) {
    const lines = findings.flatMap((finding) => findingLines(finding, style));
    return [...lines, style.red(`${plural(findings.length, "finding")} in ${contracts}.`)];
  }
  const lines: string[] = [];
  for (const inputScope of scope.input_scope) {
    const notes = scopeNotes({ scope: inputScope, unmeasured: false });
    if (notes.length > 0) lines.push(style.bold(inputScope.target), ...noteLines(notes, style));
  }
  return [...lines, style.green(`No findings in ${contracts}.`)];
}

/** Every obligation of each target, or the findings if there are any. */
export function planLines(plan: PlanResult, style: Style): string[] {
  if (plan.findings.length > 0) return checkLines(plan, style);
  const rowsByTarget = Map.groupBy(plan.obligations, (row) => row.target);
  const excludedByTarget = Map.groupBy(plan.excluded_pairs, (row) => row.target);
  const unmeasured = new Set(plan.unmeasured_groups);
  const targetLines = plan.scope.input_scope.flatMap((scope) => {
    const rows = rowsByTarget.get(scope.target) ?? [];
    const facts = [plural(rows.length, "obligation")];
    if (scope.inferred) facts.push("inferred");
    return [
      targetHeading(scope.target, facts, style),
      ...valueLines(rows, style),
      ...combinationLines(rows, style),
      ...excludedLines(excludedByTarget.get(scope.target) ?? [], style),
      ...noteLines(scopeNotes({ scope, unmeasured: unmeasured.has(scope.target) }), style),
      "",
    ];
  });
  return [
    ...targetLines,
    totalText(plan),
    style.dim(`Criterion ${plan.criterion}, digest ${plan.contract_digest}.`),
  ];
}

function valueLines(rows: Obligation[], style: Style): string[] {
  const table = rows.filter((row) => !row.inputs)
    .map((row) => [...showRowValues(row), reasonsText(row)]);
  return alignColumns(table).map((text) => labelledLine("pass", text, style.green, style));
}

function combinationLines(rows: Obligation[], style: Style): string[] {
  const table = rows.filter((row) => row.inputs).map((
    row,
  ) => [...showRowValues(row), row.because ?? ""]);
  return alignColumns(table).map((text) => labelledLine("pass together", text, style.green, style));
}

function excludedLines(excluded: ExcludedPair[], style: Style): string[] {
  const table = excluded.map((pair) => [...showRowValues(pair), pair.because.join("; ")]);
  return alignColumns(table).map((text) => labelledLine("not allowed", text, style.dim, style));
}

function totalText({ obligations, excluded_pairs }: PlanResult): string {
  const count = plural(obligations.length, "obligation");
  return excluded_pairs.length > 0 ? `${count}, ${excluded_pairs.length} excluded.` : `${count}.`;
}

function reasonsText({ reasons, because }: Obligation): string {
  return because ?? reasons.filter((reason) => !isObviousReason(reason)).map(reasonText).join(", ");
}

/** That a value is listed, or is inside a partition, shows in the value itself. */
function isObviousReason(reason: string): boolean {
  return reason === "finite_value" || reason.startsWith("inside:");
}

/** Turns `partition_lower:my_name` into `partition lower my_name`. The name is the user's own. */
function reasonText(reason: string): string {
  const colon = reason.indexOf(":");
  if (colon === -1) return reason.replaceAll("_", " ");
  const kind = reason.slice(0, colon).replaceAll("_", " ");
  const partitionName = reason.slice(colon + 1);
  return `${kind} ${partitionName}`;
}
