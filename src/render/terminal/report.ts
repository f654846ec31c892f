import { grouped, plural } from "../../diagnostics/text.ts";
import type { CoverageReport, CoverageRow, TargetSummary } from "../../evidence/report.ts";
import { assignmentOf } from "../../plan/obligations.ts";
import type { Rejected } from "../../plan/tally.ts";
import { openRows } from "../ranking.ts";
import { type Extras, type TargetView, viewsOf } from "../views.ts";
import {
  aligned,
  detail,
  diagnosticLines,
  findingLines,
  firstOf,
  scopeLines,
  showAssignment,
} from "./lines.ts";
import type { Style } from "./style.ts";

const MOST_ROWS_SHOWN = 20;
/** With more inferred targets than this, only the best rows of the best targets are shown. */
const FEW_TARGETS = 3;
const MOST_INFERRED_SHOWN = 10;
const ROWS_WHEN_CROWDED = 4;

/** A report for a person: what is missing comes first. */
export function reportLines(
  report: CoverageReport,
  style: Style,
  { all, callsFor }: Extras = {},
): string[] {
  const ranked = viewsOf(report);
  const inferred = ranked.filter(({ scope }) => scope.inferred);
  const isCrowded = !all && inferred.length > FEW_TARGETS;
  const worthShowing = inferred.filter(({ summary, rows }) =>
    summary.calls > 0 && openRows(rows).length > 0
  );
  const shown = new Set(worthShowing.slice(0, MOST_INFERRED_SHOWN));
  const targets = ranked.filter((view) => !isCrowded || !view.scope.inferred || shown.has(view))
    .flatMap((view) => {
      const most = all
        ? Infinity
        : isCrowded && view.scope.inferred
        ? ROWS_WHEN_CROWDED
        : MOST_ROWS_SHOWN;
      const calls = callsFor?.(view.summary.target);
      const brief = {
        calls: calls?.slice(0, 1),
        outside: undefined,
        scope: { ...view.scope, unnamed_properties: [] },
      };
      return [
        ...targetLines({ ...view, calls, ...most === ROWS_WHEN_CROWDED && brief }, style, most),
        "",
      ];
    });
  if (isCrowded) targets.push(...restLines(inferred, worthShowing.length - shown.size, style));
  return [
    ...targets,
    ...report.findings.flatMap((finding) => findingLines(finding, style)),
    ...report.errors.flatMap((error) => diagnosticLines(error, style)),
    ...report.incomplete_reasons.flatMap((reason) => diagnosticLines(reason, style, "incomplete")),
    summaryLine(report, style),
    style.dim(
      `Run ${report.run_id}, criterion ${report.criterion}. Exercised inputs say nothing of correct results.`,
    ),
  ];
}

function restLines(inferred: TargetView[], unshown: number, style: Style): string[] {
  const idle = inferred.filter(({ summary, rows }) => isNeverCalled(summary, rows)).map((
    { summary },
  ) => summary.target);
  const cut =
    inferred.filter(({ scope }) => scope.excluded_inputs.length > 0 || scope.notes).length;
  const facts = [
    `${plural(inferred.length, "target")} inferred`,
    ...unshown > 0 ? [`${grouped(unshown)} more with gaps`] : [],
    ...cut > 0 ? [`${grouped(cut)} with inputs left out`] : [],
  ];
  const names = `${idle.slice(0, 5).join(", ")}${
    idle.length > 5 ? ` and ${grouped(idle.length - 5)} more` : ""
  }`;
  return [
    ...idle.length > 0 ? [`${style.yellow("never called")}  ${style.plain(names)}`] : [],
    style.dim(`${facts.join(", ")}. --all lists everything.`),
  ];
}

export function summaryText(report: CoverageReport): string {
  const { exercised_count, obligation_count, missing_count, unknown_count, completion_percent } =
    report;
  const share = completion_percent === null ? "" : ` (${completion_percent}%)`;
  const counts = [
    `${grouped(exercised_count)} of ${plural(obligation_count, "planned input")} exercised${share}`,
    ...missing_count > 0 ? [`${grouped(missing_count)} missing`] : [],
    ...unknown_count > 0 ? [`${grouped(unknown_count)} unknown`] : [],
  ];
  const tests = report.tests_passed === null
    ? "gave no result"
    : report.tests_passed
    ? "passed"
    : "failed";
  return `${counts.join(", ")}. Tests ${tests}.${
    report.integrity ? "" : " Collection is incomplete."
  }`;
}

function summaryLine(report: CoverageReport, style: Style): string {
  const isSound = report.integrity && report.tests_passed;
  return (!isSound ? style.red : report.missing_count > 0 ? style.yellow : style.green)(
    summaryText(report),
  );
}

export function targetLines(view: TargetView, style: Style, most = MOST_ROWS_SHOWN): string[] {
  const { summary: { target }, rows } = view;
  const open = openRows(rows);
  const callCount = callCountText(view.summary, rows);
  const assignments = aligned(open.map((row) => showAssignment(assignmentOf(row))));
  const gaps = open.map((row, index) =>
    detail(gapLabel(row), assignments[index], style.yellow, style)
  );
  return [
    `${style.bold(target.replace(/^:/, "").padEnd(40))} ${
      [callCount, ...ratios(rows), ...view.scope.inferred ? ["inferred"] : []].join("    ")
    }`,
    ...firstOf(gaps, most, style),
    ...firstOf(
      (view.calls ?? []).map((call) => detail("try", call, style.green, style)),
      most / 4,
      style,
    ),
    ...rejectedNotes(view).map(([label, text]) => detail(label, text, style.dim, style)),
    ...scopeLines(view.scope, view.unmeasured, style),
  ];
}

function isNeverCalled({ calls }: TargetSummary, rows: CoverageRow[]): boolean {
  return calls === 0 && rows.every((row) => row.status !== "unknown");
}

export function callCountText(summary: TargetSummary, rows: CoverageRow[]): string {
  if (summary.calls > 0) return plural(summary.calls, "call");
  return isNeverCalled(summary, rows) ? "never called" : "no call seen";
}

export function rejectedNotes({ outside, forbidden }: TargetView): string[][] {
  const invalid = (outside?.count ?? 0) - (forbidden?.count ?? 0);
  return [
    ...invalid > 0 ? [["outside domain", rejectedText(outside!, invalid)]] : [],
    ...forbidden ? [["forbidden", rejectedText(forbidden, forbidden.count)]] : [],
  ];
}

export function gapLabel(row: CoverageRow): string {
  if (row.status === "unknown") return "unknown";
  return assignmentOf(row).length > 1 ? "never together" : "never passed";
}

/** Such as `values 6/6` and `pairs 10/12`. */
export function ratios(rows: CoverageRow[]): string[] {
  const byWidth = Map.groupBy(rows, (row) => assignmentOf(row).length);
  return [...byWidth].map(([width, rows]) => {
    const noun = ["values", "pairs", "triples"][width - 1] ?? `${width}-tuples`;
    return `${noun} ${rows.filter((row) => row.status === "exercised").length}/${rows.length}`;
  });
}

function rejectedText({ inputs, witness }: Rejected, count: number): string {
  const example = typeof witness === "object"
    ? `such as ${showAssignment(Object.entries(witness)).join("  ")}`
    : `because of ${inputs.join(", ")}`;
  return `${plural(count, "call")}, ${example}`;
}
