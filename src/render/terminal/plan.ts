import { plural } from "../../diagnostics/text.ts";
import type { CheckResult } from "../../plan/check/check.ts";
import { assignmentOf } from "../../plan/obligations.ts";
import type { PlanResult } from "../../plan/plan.ts";
import { aligned, detail, findingLines, scopeLines, showAssignment } from "./lines.ts";
import type { Style } from "./style.ts";

export function checkLines(
  { findings, scope }: Pick<CheckResult, "findings" | "scope">,
  style: Style,
): string[] {
  const contracts = plural(scope.input_scope.length, "contract");
  if (findings.length > 0) {
    const lines = findings.flatMap((finding) => findingLines(finding, style));
    return [...lines, style.red(`${plural(findings.length, "finding")} in ${contracts}.`)];
  }
  const scopes = scope.input_scope.flatMap((entry) => {
    const notes = scopeLines(entry, false, style);
    return notes.length > 0 ? [style.bold(entry.target), ...notes] : [];
  });
  return [...scopes, style.green(`No findings in ${contracts}.`)];
}

export function planLines(plan: PlanResult, style: Style): string[] {
  if (plan.findings.length > 0) return checkLines(plan, style);
  const rowsOf = Map.groupBy(plan.obligations, (row) => row.target);
  const excludedOf = Map.groupBy(plan.excluded_pairs, (row) => row.target);
  const unmeasured = new Set(plan.unmeasured_groups);
  const targets = plan.scope.input_scope.flatMap((scope) => {
    const rows = rowsOf.get(scope.target) ?? [];
    const values = rows.filter((row) => !row.inputs).map((row) => [
      ...showAssignment(assignmentOf(row)),
      row.reasons.filter((reason) => !/^(finite_value$|inside:)/.test(reason)).map(reasonText).join(
        ", ",
      ),
    ]);
    const tuples = rows.filter((row) => row.inputs).map((row) => showAssignment(assignmentOf(row)));
    const impossible = (excludedOf.get(scope.target) ?? [])
      .map((row) => [...showAssignment(assignmentOf(row)), row.because.join("; ")]);
    return [
      `${style.bold(scope.target.padEnd(40))} ${plural(rows.length, "obligation")}${
        scope.inferred ? "    inferred" : ""
      }`,
      ...aligned(values).map((text) => detail("pass", text, style.green, style)),
      ...aligned(tuples).map((text) => detail("pass together", text, style.green, style)),
      ...aligned(impossible).map((text) => detail("not allowed", text, style.dim, style)),
      ...scopeLines(scope, unmeasured.has(scope.target), style),
      "",
    ];
  });
  const excluded = plan.excluded_pairs.length > 0 ? `, ${plan.excluded_pairs.length} excluded` : "";
  return [
    ...targets,
    `${plural(plan.obligations.length, "obligation")}${excluded}.`,
    style.dim(`Criterion ${plan.criterion}, digest ${plan.contract_digest}.`),
  ];
}

function reasonText(reason: string): string {
  return reason.replace(/^[^:]*:?/, (kind) => kind.replace(/[_:]/g, " "));
}
